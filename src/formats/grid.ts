/** Rectangles of samples, north row first, and what both import and export do with them. */
import { clamp } from '../base/clamp.js';
import { InputError } from '../base/input-error.js';

export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;
}

export type HeightRange = readonly [min: number, max: number];

/** Leaves out NaN. With no number at all, min is above max. */
export function rangeOf(values: Float32Array): HeightRange {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

export function checkHeightRange(range: HeightRange | undefined): void {
  if (range && !(range[0] < range[1]))
    throw new InputError(`The height range ${range.join(':')} must run from a lower height to a higher one.`);
}

/** Swaps north and south in place. */
export function flipRows(values: Float32Array | Uint16Array | Uint8Array, rowLength: number): void {
  for (let top = 0, bottom = values.length - rowLength; top < bottom; top += rowLength, bottom -= rowLength) {
    const row = values.slice(top, top + rowLength);
    values.copyWithin(top, bottom, bottom + rowLength);
    values.set(row, bottom);
  }
}

/** Where new samples lie on a grid: sample (i, j) is at (x + i·stepX, z + j·stepZ), in the grid's own cells. */
export interface Lattice {
  readonly width: number;
  readonly height: number;
  readonly x: number;
  readonly z: number;
  readonly stepX: number;
  readonly stepZ: number;
}

/** Bilinear, and so never beyond the grid's own range. Places outside the grid repeat its edge. */
export function resample({ width, height, values }: Grid, to: Lattice): Grid {
  const result = new Float32Array(to.width * to.height);
  const isPlainCopy = to.stepX === 1 && to.x % 1 === 0 && to.x >= 0 && to.x + to.width <= width;
  const columns = Float64Array.from({ length: to.width }, (_, i) => clamp(to.x + i * to.stepX, 0, width - 1));
  for (let j = 0; j < to.height; j++) {
    const z = clamp(to.z + j * to.stepZ, 0, height - 1);
    const [north, south, down] = [Math.floor(z) * width, Math.ceil(z) * width, z % 1];
    if (isPlainCopy && down === 0) {
      result.set(values.subarray(north + to.x, north + to.x + to.width), j * to.width);
      continue;
    }
    for (let i = 0; i < to.width; i++) {
      const west = Math.floor(columns[i]);
      const across = columns[i] - west;
      const east = across > 0 ? west + 1 : west;
      const top = values[north + west] + (values[north + east] - values[north + west]) * across;
      const bottom = values[south + west] + (values[south + east] - values[south + west]) * across;
      result[j * to.width + i] = top + (bottom - top) * down;
    }
  }
  return { width: to.width, height: to.height, values: result };
}

/** The lattice of `width` × `height` samples whose corners are the grid's. */
export const across = (grid: Omit<Grid, 'values'>, width: number, height: number): Lattice => ({
  width,
  height,
  x: 0,
  z: 0,
  stepX: (grid.width - 1) / Math.max(1, width - 1),
  stepZ: (grid.height - 1) / Math.max(1, height - 1),
});
