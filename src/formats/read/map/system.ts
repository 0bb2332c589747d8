/** From a map's coordinates to metres on the ground. Nothing is reprojected: the scale is that at the grid's centre. */
import { InputError } from '../../../base/input-error.js';
import { rounded } from '../../files.js';
import { type Ellipsoid, groundScale, type Projection, RADIANS, radiiAt, WGS_84 } from './projection.js';

export const FOOT = 0.3048;
export const SURVEY_FOOT = 1200 / 3937;

/** Where a grid lies on its map, in the map's own units, be they metres, feet or degrees. y runs north. */
export interface MapPlace {
  /** The coordinates of the grid's centre. */
  readonly x: number;
  readonly y: number;
  /** The distances between samples, both above 0. */
  readonly east: number;
  readonly south: number;
}

/** As much of a coordinate system as decides the scale. */
export interface MapSystem {
  /** A projection's code or name. One system may go by several. */
  readonly name?: string;
  /** The degrees in one unit, where the coordinates are longitude and latitude. */
  readonly degrees?: number;
  /** Otherwise, the metres in one unit; 1 if absent. */
  readonly metres?: number;
  /** WGS 84 if absent. */
  readonly ellipsoid?: Ellipsoid;
  readonly projection?: Projection;
}

export const WEB_MERCATOR: MapSystem = {
  ellipsoid: { radius: WGS_84.radius, flattening: 0 },
  projection: { kind: 'mercator' },
};

export const isFoot = (metres = 1): boolean => Math.abs(metres / FOOT - 1) < 1e-4;

/** The metres in a unit that a file spells out, such as "US survey foot" or "m". */
export function metresOfName(name: string): number | undefined {
  if (/^ft|foot|feet/i.test(name)) return /us|survey/i.test(name) ? SURVEY_FOOT : FOOT;
  const [, prefix] = /^(k|d|c|m|kilo|deci|centi|milli|)m(?:et(?:re|er)s?)?$/.exec(name.toLowerCase()) ?? [];
  return prefix === undefined ? undefined : ({ k: 1000, d: 0.1, c: 0.01, m: 0.001 }[prefix[0]] ?? 1);
}

/** Takes (column, row), counted from the first sample's outer corner, to x = a·column + b·row + c and y likewise. */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export function placeOf([a, b, c, d, e, f]: Transform, width: number, height: number): MapPlace {
  const [column, row] = [width / 2, height / 2];
  return {
    x: a * column + b * row + c,
    y: d * column + e * row + f,
    east: Math.hypot(a, d),
    south: Math.hypot(b, e),
  };
}

export const isSouthFirst = ([a, b, , d, e]: Transform): boolean => a * e - b * d > 0;

interface Spacing {
  /** Metres between samples. */
  readonly cell: readonly [east: number, south: number];
  readonly notes: string[];
}

const spell = (cell: readonly number[]) => cell.map((metres) => rounded(metres, 2)).join(' × ');

/** The size of a cell that is given in degrees. */
export function degreeCell(east: number, south: number, latitude: number, ellipsoid = WGS_84): Spacing {
  if (!(Math.abs(latitude) < 90)) {
    throw new InputError(
      `Its coordinates are said to be degrees, but put it at latitude ${rounded(latitude, 2)}°. ` +
        'Give it the right coordinate system.',
    );
  }
  const radii = radiiAt(latitude * RADIANS, ellipsoid);
  const cell = [east * RADIANS * radii[0], south * RADIANS * radii[1]] as const;
  const isEarth = Math.abs(ellipsoid.radius / WGS_84.radius - 1) < 0.01;
  const body = isEarth ? '' : `, on a body with a radius of ${rounded(ellipsoid.radius / 1000, 1)} km`;
  return {
    cell,
    notes: [`The cells are in degrees: ${spell(cell)} m at latitude ${rounded(latitude, 2)}°${body}.`],
  };
}

/** The metres between samples. With no system, small cells at a place on the globe are degrees. */
export function spacingOnGround({ east, south, x, y }: MapPlace, system: MapSystem | undefined): Spacing {
  if (!system) {
    const isOnGlobe = Math.abs(x) <= 360 && Math.abs(y) < 90;
    if (isOnGlobe && Math.max(east, south) < 0.045) return degreeCell(east, south, y);
    return { cell: [east, south], notes: ['Took the coordinates for metres; --cell overrides that.'] };
  }
  const { degrees, metres = 1, ellipsoid, projection } = system;
  if (degrees) return degreeCell(east * degrees, south * degrees, y * degrees, ellipsoid);
  const easting = (x - (projection?.falseEasting ?? 0)) * metres;
  const northing = (y - (projection?.falseNorthing ?? 0)) * metres;
  const scales = projection ? groundScale(projection, easting, northing, ellipsoid) : [1, 1];
  const [across, down] = scales.map((scale) => scale * metres);
  const unit = [...new Set([rounded(across), rounded(down)])].join(' × ');
  return {
    cell: [east * across, south * down],
    notes: unit === '1' ? [] : [`One unit of the file's map is ${unit} m on the ground.`],
  };
}
