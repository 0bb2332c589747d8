/** Tiling noise, a whole image at a time: a call for each texel would hold up the first frame for a second. */
import { ease, mix } from '../../base/interpolation.js';
import { discard } from '../../base/native.js';

export const PATTERN_SIDE = 256;
const TEXELS = PATTERN_SIDE * PATTERN_SIDE;

/** A number for each texel, row by row. */
export type NoiseField = Float32Array;
/** Where in the unit square each texel looks. */
export type Places = readonly [u: NoiseField, v: NoiseField];

export const blank = (): NoiseField => new Float32Array(TEXELS);

/** The sum of the fields, each times its weight. */
export function sum(...terms: (readonly [weight: number, field: NoiseField])[]): NoiseField {
  const total = blank();
  for (const [weight, field] of terms) addTo(total, weight, field);
  return total;
}

function addTo(total: NoiseField, weight: number, field: NoiseField): void {
  for (let index = 0; index < TEXELS; index++) total[index] += weight * field[index];
}

export const U = blank().map((_, index) => (index % PATTERN_SIDE) / PATTERN_SIDE);
export const V = blank().map((_, index) => Math.floor(index / PATTERN_SIDE) / PATTERN_SIDE);

/** From 0 to 1. */
function hash(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 2 ** 24;
}

/** Cells beyond each side of the unit square, which repeat those at the other side. */
const RIM = 4;

/** `hash` for each cell of a grid with its rim. */
function lattice(columns: number, rows: number, seed: number): Float32Array {
  const width = columns + 2 * RIM;
  const values = new Float32Array(width * (rows + 2 * RIM));
  for (let index = 0; index < values.length; index++) {
    const column = (index % width) + RIM * (columns - 1);
    const row = Math.floor(index / width) + RIM * (rows - 1);
    values[index] = hash(column % columns, row % rows, seed);
  }
  return values;
}

/** From −1 to 1, and unrelated from texel to texel. */
export const grain = (seed: number): NoiseField =>
  blank().map((_, index) => 2 * hash(index % PATTERN_SIDE, Math.floor(index / PATTERN_SIDE), seed) - 1);

/** Two numbers from −1 to 1 for each cell, from the high and the low bits of its hash. */
function pairs(columns: number, rows: number, seed: number): [Float32Array, Float32Array] {
  const hashes = lattice(columns, rows, seed);
  return [hashes.map((value) => 2 * value - 1), hashes.map((value) => ((value * 4096) % 1) * 2 - 1)];
}

/** Gradient noise of about −1 to 1, with whole numbers of cells across the unit square so that it tiles. */
export function tilingNoise(
  columns: number,
  rows: number,
  seed: number,
  [us, vs]: Places = [U, V],
): NoiseField {
  const [across, down] = pairs(columns, rows, seed);
  const field = blank();
  const width = columns + 2 * RIM;
  for (let index = 0; index < TEXELS; index++) {
    const u = us[index] * columns + RIM;
    const v = vs[index] * rows + RIM;
    const x = u - (u | 0);
    const y = v - (v | 0);
    const top = (v | 0) * width + (u | 0);
    const bottom = top + width;
    const upper = mix(
      across[top] * x + down[top] * y,
      across[top + 1] * (x - 1) + down[top + 1] * y,
      ease(x),
    );
    const lower = mix(
      across[bottom] * x + down[bottom] * (y - 1),
      across[bottom + 1] * (x - 1) + down[bottom + 1] * (y - 1),
      ease(x),
    );
    field[index] = 2 * mix(upper, lower, ease(y));
  }
  return field;
}

export function clouds(cells: number, octaves: number, seed: number, gain = 0.55): NoiseField {
  const total = blank();
  for (let octave = 0, weight = 0.7; octave < octaves; octave++, weight *= gain) {
    const layer = tilingNoise(cells << octave, cells << octave, seed + octave);
    addTo(total, weight, layer);
    discard(layer);
  }
  return total;
}

/** For each texel, the stone that holds it: its own three random numbers, and how far its centre and its rim are. */
export function stones(columns: number, rows: number, seed: number, jitter = 0.9, [us, vs]: Places = [U, V]) {
  const [east, south] = pairs(columns, rows, seed);
  const [tones, acrosses, ups] = [1, 2, 3].map((offset) => lattice(columns, rows, seed + offset));
  const [tone, across, up, centre, rim] = [blank(), blank(), blank(), blank(), blank()];
  const width = columns + 2 * RIM;
  for (let index = 0; index < TEXELS; index++) {
    const x = us[index] * columns + RIM;
    const y = vs[index] * rows + RIM;
    let nearest = 81;
    let second = 81;
    let holder = 0;
    for (let row = (y | 0) - 1; row <= (y | 0) + 1; row++) {
      for (let column = (x | 0) - 1; column <= (x | 0) + 1; column++) {
        const cell = row * width + column;
        const dx = column + 0.5 + (east[cell] * jitter) / 2 - x;
        const dy = row + 0.5 + (south[cell] * jitter) / 2 - y;
        const squared = dx * dx + dy * dy;
        if (squared >= second) continue;
        second = squared < nearest ? nearest : squared;
        if (squared >= nearest) continue;
        nearest = squared;
        holder = cell;
      }
    }
    tone[index] = 2 * tones[holder] - 1;
    across[index] = 2 * acrosses[holder] - 1;
    up[index] = 2 * ups[holder] - 1;
    centre[index] = Math.sqrt(nearest);
    rim[index] = Math.sqrt(second) - centre[index];
  }
  return { tone, across, up, centre, rim };
}
