/** What the readers of measured heights share: the values that stand for voids, and the scale of real numbers. */
import { rounded } from '../files.js';
import { type Grid, rangeOf } from '../grid.js';
import type { Heightmap } from './heightmap.js';

/** The ends of the 32-bit integers round to the powers of two. */
const COMMON_VOIDS = new Set([-9999, -32_767, -32_768, 32_767, -99_999, -999_999, 2 ** 31, -(2 ** 31)]);
const HUGE = 1e30;
/** The ends of the integer types, and −9999 as it comes out in 16 unsigned bits. */
const EXTREMES = new Set([32_767, 32_768, 55_537, 65_534, 65_535, 2 ** 31, 2 ** 32]);

const tookForVoid = (value: number) => `Took ${value} for a void, though the file does not say so.`;

/** Sets the samples that have this value to NaN. They were rounded to 32 bits, so the value is too. */
export function markValue(values: Float32Array, nodata: number | undefined): void {
  if (nodata === undefined) return;
  const rounded = Math.fround(nodata);
  for (let i = 0; i < values.length; i++) if (values[i] === rounded) values[i] = NaN;
}

/** Sets voids to NaN: the declared value, and those that elevation files use without saying so. */
export function markVoids(values: Float32Array, declared: number | undefined): string[] {
  markValue(values, declared);
  const undeclared = new Set<number>();
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Math.abs(value) >= 9999 && (COMMON_VOIDS.has(value) || Math.abs(value) > HUGE)) {
      if (undeclared.size < 3) undeclared.add(value);
      values[i] = NaN;
    }
  }
  return Array.from(undeclared, tookForVoid);
}

/**
 * Sets values such as 65535 to NaN where they stand far above all the others. Among unsigned samples that reach up to
 * them, they are real heights.
 */
export function markLoneExtremes(values: Float32Array): string[] {
  const extremes = new Set<number>();
  let highest = 0;
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] > highest)) continue;
    if (values[i] >= 32_767 && EXTREMES.has(values[i])) extremes.add(values[i]);
    else highest = values[i];
  }
  const voids = [...extremes].filter((value) => highest > 0 && value > 1.5 * highest);
  for (const value of voids) markValue(values, value);
  return voids.map(tookForVoid);
}

/** Turns values into heights as their file says, and gives the note on that. */
export function scaleValues(values: Float32Array, scale: number, offset: number): string {
  for (let i = 0; i < values.length; i++) values[i] = values[i] * scale + offset;
  return `The file's values are ${rounded(scale, 6)} each, from ${offset}.`;
}

/** How many times steeper than the rest of the land its drop to the zeros must be, for them to be no sea. */
const CLIFF = 5;

/** Warping leaves zeros round a map. They may be the sea instead, so they are kept, and the user is told. */
export function zeroBorderNotes({ width, height, values }: Grid): string[] {
  const isZero = (i: number) => values[i] === 0;
  let isOnEdge = false;
  for (let x = 0; x < width; x++) isOnEdge ||= isZero(x) || isZero(values.length - 1 - x);
  for (let z = 0; z < height; z++) isOnEdge ||= isZero(z * width) || isZero(z * width + width - 1);
  if (!isOnEdge) return [];
  const [shore, land] = [0, 0].map(() => ({ rise: 0, steps: 0 }));
  const compare = (a: number, b: number) => {
    if (Number.isNaN(a - b) || (a === 0 && b === 0)) return;
    const part = a === 0 || b === 0 ? shore : land;
    part.rise += Math.abs(a - b);
    part.steps++;
  };
  for (let i = 0; i < values.length; i++) {
    if (i % width > 0) compare(values[i], values[i - 1]);
    if (i >= width) compare(values[i], values[i - width]);
  }
  const isCliff = shore.rise / shore.steps > Math.max(1, (CLIFF * land.rise) / land.steps);
  return isCliff ? ['The land drops sharply to zeros at its edge. If they are voids, pass --nodata 0.'] : [];
}

/** Real numbers are metres, unless they all lie from 0 to 1 and the user gives a range. Filters overshoot a little. */
export function scaleOfReals(values: Float32Array): Pick<Heightmap, 'fullScale'> {
  const [min, max] = rangeOf(values);
  return min >= -0.05 && max <= 1.05 ? { fullScale: 1 } : {};
}
