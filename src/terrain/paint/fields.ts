/** Tiling noise, a whole picture at a time: a call for each texel would hold up the first frame for a second. */
import { ease, mix } from '../../base/interpolation.js';
import { hash } from '../presets/noise.js';

/** A number for each texel, row by row. */
export type NoiseField = Float32Array;
/** Where in the unit square each texel looks. */
export type Places = readonly [u: NoiseField, v: NoiseField];

/** The sum of the fields, each times its weight. */
export function sum(...terms: (readonly [weight: number, field: NoiseField])[]): NoiseField {
  const total = new Float32Array(terms[0][1].length);
  for (const [weight, field] of terms) addTo(total, weight, field);
  return total;
}

function addTo(total: NoiseField, weight: number, field: NoiseField): void {
  for (let index = 0; index < total.length; index++) total[index] += weight * field[index];
}

/** From 0 to 1. */
export const randomAt = (x: number, y: number, seed: number): number =>
  (hash(x, y, seed + 1) >>> 8) / 0x1000000;

/** Cells beyond each side of the unit square, which repeat those at the other side. */
const RIM = 4;

/** A random number for each cell of a grid with its rim. */
function lattice(columns: number, rows: number, seed: number): Float32Array {
  const width = columns + 2 * RIM;
  const values = new Float32Array(width * (rows + 2 * RIM));
  for (let index = 0; index < values.length; index++) {
    const column = (index % width) + RIM * (columns - 1);
    const row = Math.floor(index / width) + RIM * (rows - 1);
    values[index] = randomAt(column % columns, row % rows, seed);
  }
  return values;
}

/** Two numbers from −1 to 1 for each cell, from the high and the low bits of its hash. */
function pairs(columns: number, rows: number, seed: number): [Float32Array, Float32Array] {
  const hashes = lattice(columns, rows, seed);
  return [hashes.map((value) => 2 * value - 1), hashes.map((value) => ((value * 4096) % 1) * 2 - 1)];
}

/** Makes square fields of one size. Each has whole numbers of cells across, so that it tiles. */
export class TilingFields {
  readonly places: Places;

  constructor(readonly side: number) {
    this.places = [
      this.from((index) => (index % side) / side),
      this.from((index) => Math.floor(index / side) / side),
    ];
  }

  blank(): NoiseField {
    return new Float32Array(this.side * this.side);
  }

  from(valueAt: (index: number) => number): NoiseField {
    const field = this.blank();
    for (let index = 0; index < field.length; index++) field[index] = valueAt(index);
    return field;
  }

  /** From −1 to 1, and unrelated from texel to texel. */
  grain(seed: number): NoiseField {
    return this.from((index) => 2 * randomAt(index, 0, seed) - 1);
  }

  /** Gradient noise of about −1 to 1. */
  noise(columns: number, rows: number, seed: number, places = this.places): NoiseField {
    const field = this.blank();
    addNoise(field, 1, columns, rows, seed, places);
    return field;
  }

  /** Octaves of noise. Those finer than the texels are left out. */
  clouds(cells: number, octaves: number, seed: number, gain = 0.55): NoiseField {
    const total = this.blank();
    for (let octave = 0, weight = 0.7; octave < octaves; octave++, weight *= gain) {
      const count = cells << octave;
      if (count < this.side) addNoise(total, weight, count, count, seed + octave, this.places);
    }
    return total;
  }

  /** Places that wander from their own by about this share of the side, which bends straight edges. */
  bent(share: number, cells: number, octaves: number, seed: number): Places {
    const [u, v] = this.places;
    return [
      sum([1, u], [share, this.clouds(cells, octaves, seed)]),
      sum([1, v], [share, this.clouds(cells, octaves, seed + 5)]),
    ];
  }

  /**
   * For each texel, the stone that holds it: its own three random numbers, how far its rim is, and the height of a
   * face that `across` and `up` tilt.
   */
  stones(columns: number, rows: number, seed: number, jitter = 0.9, [us, vs] = this.places) {
    const [east, south] = pairs(columns, rows, seed);
    const [tones, acrosses, ups] = [1, 2, 3].map((offset) => lattice(columns, rows, seed + offset));
    const [tone, across, up, face, rim] = Array.from({ length: 5 }, () => this.blank());
    const width = columns + 2 * RIM;
    for (let index = 0; index < tone.length; index++) {
      const x = us[index] * columns + RIM;
      const y = vs[index] * rows + RIM;
      let nearest = 81;
      let second = 81;
      let holder = 0;
      let toX = 0;
      let toY = 0;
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
          toX = dx;
          toY = dy;
        }
      }
      tone[index] = 2 * tones[holder] - 1;
      across[index] = 2 * acrosses[holder] - 1;
      up[index] = 2 * ups[holder] - 1;
      face[index] = across[index] * toX + up[index] * toY;
      rim[index] = Math.sqrt(second) - Math.sqrt(nearest);
    }
    return { tone, across, up, face, rim };
  }
}

function addNoise(
  field: NoiseField,
  weight: number,
  columns: number,
  rows: number,
  seed: number,
  [us, vs]: Places,
): void {
  const [across, down] = pairs(columns, rows, seed);
  const width = columns + 2 * RIM;
  for (let index = 0; index < field.length; index++) {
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
    field[index] += 2 * weight * mix(upper, lower, ease(y));
  }
}
