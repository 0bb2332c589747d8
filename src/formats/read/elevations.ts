/** What the readers of measured heights share: voids, units and cells in degrees. */
import { rounded } from '../files.js';
import { rangeOf } from '../grid.js';
import type { Heightmap } from './heightmap.js';

const COMMON_VOIDS = new Set([-9999, -32_767, -32_768, 32_767, -99_999, -999_999]);
const HUGE = 1e30;

/** Sets voids to NaN: the declared value, and those that elevation files use without saying so. */
export function markVoids(values: Float32Array, declared: number | undefined): string[] {
  const nodata = Math.fround(declared ?? NaN);
  const undeclared = new Set<number>();
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value === nodata) values[i] = NaN;
    else if (Math.abs(value) >= 9999 && (COMMON_VOIDS.has(value) || Math.abs(value) > HUGE)) {
      if (undeclared.size < 3) undeclared.add(value);
      values[i] = NaN;
    }
  }
  return Array.from(undeclared, (value) => `Took ${value} for a void, though the file does not say so.`);
}

/** Real numbers are metres, unless they all lie from 0 to 1 and the user gives a range. Filters overshoot a little. */
export function scaleOfReals(values: Float32Array): Pick<Heightmap, 'fullScale'> {
  const [min, max] = rangeOf(values);
  return min >= -0.05 && max <= 1.05 ? { fullScale: 1 } : {};
}

const EQUATOR_RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
const RADIANS = Math.PI / 180;

type Spacing = Pick<Heightmap, 'cell' | 'notes'>;

/** The size on WGS 84 of a cell given in degrees. */
export function degreeCell(east: number, south: number, latitude: number): Spacing {
  const squeeze = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * RADIANS) ** 2;
  const radius = EQUATOR_RADIUS / Math.sqrt(squeeze);
  const cell = [
    east * RADIANS * radius * Math.cos(latitude * RADIANS),
    (south * RADIANS * radius * (1 - ECCENTRICITY_SQUARED)) / squeeze,
  ] as const;
  const size = cell.map((metres) => rounded(metres, 2)).join(' × ');
  return { cell, notes: [`The cells are in degrees: ${size} m at latitude ${rounded(latitude, 2)}°.`] };
}

/** Web Mercator's metres are too long by the secant of the latitude. */
export const mercatorScale = (northing: number): number => 1 / Math.cosh(northing / EQUATOR_RADIUS);

export interface Placement {
  readonly east: number;
  readonly south: number;
  /** The coordinates of the grid's centre. */
  readonly x: number;
  readonly y: number;
}

/** For a file that gives coordinates and no unit: small cells at a place on the globe are degrees. */
export function cellOfUnknownUnit({ east, south, x, y }: Placement): Spacing {
  const isOnGlobe = Math.abs(x) <= 360 && Math.abs(y) <= 90;
  if (isOnGlobe && Math.max(east, south) < 0.045) return degreeCell(east, south, y);
  return { cell: [east, south], notes: ['Took the coordinates for metres; --cell overrides that.'] };
}
