/** Mends what is wrong with real heightmaps: voids, and the steps of too few bits. Both work in place. */
import { clamp } from '../../base/clamp.js';
import { type Grid, resample } from '../grid.js';

/** Half the size: each sample the mean of those of its 2×2 that are no voids. */
function halved({ width, height, values }: Grid): Grid {
  const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const sums = new Float32Array(half.width * half.height);
  const counts = new Uint8Array(sums.length);
  for (let z = 0, i = 0; z < height; z++) {
    for (let x = 0; x < width; x++, i++) {
      if (Number.isNaN(values[i])) continue;
      sums[(z >> 1) * half.width + (x >> 1)] += values[i];
      counts[(z >> 1) * half.width + (x >> 1)]++;
    }
  }
  return { ...half, values: sums.map((sum, i) => sum / counts[i]) };
}

function voidsOf(values: Float32Array): Uint32Array {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) count++;
  const voids = new Uint32Array(count);
  for (let i = 0, next = 0; next < count; i++) if (Number.isNaN(values[i])) voids[next++] = i;
  return voids;
}

const RELAXATIONS = 12;

/**
 * Stretches a smooth skin over each void: a guess from a coarser copy, then relaxed against the void's rim.
 * At least one sample must be no void. Returns how many were filled.
 */
export function fillVoids(grid: Grid): number {
  const { width, height, values } = grid;
  const voids = voidsOf(values);
  if (voids.length === 0) return 0;
  const coarse = halved(grid);
  fillVoids(coarse);
  const guess = resample(coarse, { width, height, x: -0.25, z: -0.25, stepX: 0.5, stepZ: 0.5 }).values;
  for (const i of voids) values[i] = guess[i];
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    for (let next = 0; next < voids.length; next++) {
      const i = voids[pass % 2 ? voids.length - 1 - next : next];
      const x = i % width;
      const along = values[x > 0 ? i - 1 : i] + values[x < width - 1 ? i + 1 : i];
      values[i] =
        (along + values[i >= width ? i - width : i] + values[i < values.length - width ? i + width : i]) / 4;
    }
  }
  return voids.length;
}

/** A running mean along one line of the grid, over a window that shrinks at the ends so that slopes stay. */
function blurLine(
  values: Float32Array,
  start: number,
  stride: number,
  sums: Float64Array,
  radius: number,
): void {
  const count = sums.length - 1;
  for (let i = 0; i < count; i++) sums[i + 1] = sums[i] + values[start + i * stride];
  for (let i = 0; i < count; i++) {
    const reach = Math.min(radius, i, count - 1 - i);
    values[start + i * stride] = (sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1);
  }
}

const RADII = [8, 4, 2, 1, 1];

/** Blurs away terraces, and moves no sample by more than half a `step`: real edges and ridges stay. */
export function smoothSteps({ width, height, values }: Grid, step: number): void {
  const original = values.slice();
  const [row, column] = [new Float64Array(width + 1), new Float64Array(height + 1)];
  for (const radius of RADII) {
    for (let z = 0; z < height; z++) blurLine(values, z * width, 1, row, radius);
    for (let x = 0; x < width; x++) blurLine(values, x, width, column, radius);
    for (let i = 0; i < values.length; i++)
      values[i] = clamp(values[i], original[i] - step / 2, original[i] + step / 2);
  }
}
