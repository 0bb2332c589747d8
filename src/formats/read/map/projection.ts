/** How far a projection stretches the ground at one place. */
import { InputError } from '../../../base/input-error.js';

export const RADIANS = Math.PI / 180;
/** Nearer to a pole than this many metres the scale is the same, and the formula loses its precision. */
const NEAR_POLE = 1000;

/** The shape of the Earth, or of whichever body the map shows. */
export interface Ellipsoid {
  /** At the equator, in metres. */
  readonly radius: number;
  readonly flattening: number;
}

export const WGS_84: Ellipsoid = { radius: 6_378_137, flattening: 1 / 298.257223563 };

/** A projection whose scale changes much with the latitude. The others are made to be nearly true where they are used. */
export interface Projection {
  /** `polar` is stereographic, and the others are cylindrical. */
  readonly kind: 'mercator' | 'equirectangular' | 'equal-area' | 'polar';
  /** The latitude at which its scale is true, in degrees. If absent, the equator or the pole. */
  readonly trueLatitude?: number;
  /** A factor on all its distances; 1 if absent. */
  readonly scale?: number;
  /** The x of the pole, and the y of the pole or the equator, in the map's unit; 0 if absent. */
  readonly falseEasting?: number;
  readonly falseNorthing?: number;
}

const eccentricitySquared = ({ flattening }: Ellipsoid) => flattening * (2 - flattening);

/** The metres in a radian of longitude and in one of latitude, at a latitude in radians. */
export function radiiAt(latitude: number, ellipsoid: Ellipsoid): [east: number, south: number] {
  const squared = eccentricitySquared(ellipsoid);
  const squeeze = 1 - squared * Math.sin(latitude) ** 2;
  const radius = ellipsoid.radius / Math.sqrt(squeeze);
  return [radius * Math.cos(latitude), (radius * (1 - squared)) / squeeze];
}

/** The latitude in radians at a y of a Mercator map whose equator has a radius of 1. */
function mercatorLatitude(y: number, ellipsoid: Ellipsoid): number {
  const eccentricity = Math.sqrt(eccentricitySquared(ellipsoid));
  let sine = Math.tanh(y);
  for (let pass = 0; pass < 4; pass++) sine = Math.tanh(y + eccentricity * Math.atanh(eccentricity * sine));
  return Math.asin(sine);
}

/** The same for an equal-area map. NaN past a pole. */
function equalAreaLatitude(y: number, ellipsoid: Ellipsoid): number {
  const squared = eccentricitySquared(ellipsoid);
  let sine = y;
  for (let pass = 0; pass < 4; pass++) {
    const term = squared * sine * sine;
    sine = y / ((1 - squared) * (1 + (2 / 3) * term + (3 / 5) * term * term));
  }
  return Math.asin(sine);
}

/** `distance` is the map's metres from the pole. Both poles are alike. */
function polarScale(
  { trueLatitude = 90, scale = 1 }: Projection,
  distance: number,
  ellipsoid: Ellipsoid,
): number {
  const eccentricity = Math.sqrt(eccentricitySquared(ellipsoid));
  const trueAt = Math.min(Math.abs(trueLatitude) * RADIANS, Math.PI / 2 - NEAR_POLE / ellipsoid.radius);
  const sine = Math.sin(trueAt);
  const mercatorY = Math.atanh(sine) - eccentricity * Math.atanh(eccentricity * sine);
  const toEquator = scale * radiiAt(trueAt, ellipsoid)[0] * Math.exp(mercatorY);
  const away = Math.max(distance, NEAR_POLE);
  return radiiAt(mercatorLatitude(Math.log(toEquator / away), ellipsoid), ellipsoid)[0] / away;
}

/** The metres on the ground in one metre of the map, east and south, at these metres from the projection's origin. */
export function groundScale(
  projection: Projection,
  easting: number,
  northing: number,
  ellipsoid = WGS_84,
): [number, number] {
  const { kind, trueLatitude = 0, scale = 1 } = projection;
  if (kind === 'polar') {
    const bothWays = polarScale(projection, Math.hypot(easting, northing), ellipsoid);
    return [bothWays, bothWays];
  }
  const equator = scale * radiiAt(trueLatitude * RADIANS, ellipsoid)[0];
  const latitude = {
    mercator: () => mercatorLatitude(northing / equator, ellipsoid),
    equirectangular: () => northing / ellipsoid.radius,
    'equal-area': () => equalAreaLatitude((northing * equator) / ellipsoid.radius ** 2, ellipsoid),
  }[kind]();
  const east = radiiAt(latitude, ellipsoid)[0] / equator;
  if (!(east > 1e-6))
    throw new InputError('Its coordinates lie past a pole. Give it the right coordinate system.');
  return [east, { mercator: east, equirectangular: 1, 'equal-area': 1 / east }[kind]];
}
