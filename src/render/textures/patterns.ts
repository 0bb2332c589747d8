/** Generates the tiling patterns of the materials. They hold no colour: 128 is the layer's own, less is darker. */
import { clamp } from '../../base/clamp.js';
import { ease, mix, shareBetween } from '../../base/interpolation.js';
import {
  blank,
  clouds,
  type NoiseField,
  grain,
  tilingNoise,
  type Places,
  stones,
  sum,
  U,
  V,
} from './fields.js';

export interface Patterns {
  /** Two clouds of noise, then the slopes of a third for ripples. */
  readonly noise: Uint8Array;
  /** Layers 0–3 and 4–7 from close by. */
  readonly natural: Uint8Array;
  readonly painted: Uint8Array;
  /** A cliff face: its tone, and the tilt of its facets across and upwards. */
  readonly cliff: Uint8Array;
}

// Each material runs from about −1 to 1.

const grass = () => sum([0.5, clouds(12, 4, 10, 0.9)], [0.22, grain(15)]);
const snow = () => sum([0.1, tilingNoise(5, 14, 40)], [0.04, grain(45)]);
const forest = () => sum([0.5, clouds(5, 3, 60)], [0.4, stones(64, 56, 65).tone]);

function sand(): NoiseField {
  const phase = sum([9, U], [14, V], [1.6, clouds(4, 2, 20)]);
  return sum([0.09, phase.map((turns) => Math.sin(2 * Math.PI * turns))], [0.1, grain(25)]);
}

function rock(): NoiseField {
  const { tone, rim } = stones(6, 11, 30, 0.9, [sum([1, U], [0.02, tilingNoise(12, 12, 31)]), V]);
  const cracks = tilingNoise(5, 5, 32).map(
    (depth, index) => shareBetween(0.07, 0, rim[index]) * shareBetween(-0.3, 0.4, depth),
  );
  return sum([0.15, tone], [0.36, clouds(8, 5, 35, 0.8)], [-0.3, cracks]);
}

function dirt(): NoiseField {
  const { tone, centre } = stones(30, 30, 50);
  const pebbles = tone.map(
    (value, index) => shareBetween(0.35, 0.2, centre[index]) * shareBetween(0.4, 0.8, value),
  );
  return sum([0.4, clouds(6, 5, 55, 0.8)], [0.1, grain(54)], [0.6, pebbles]);
}

function gravel(): NoiseField {
  const { tone, rim } = stones(48, 48, 70);
  return sum(
    [0.45, tone],
    [1, rim.map((way) => 0.7 * shareBetween(0, 0.3, way) - 0.45)],
    [0.15, tilingNoise(6, 6, 75)],
  );
}

function paving(): NoiseField {
  const { tone, rim } = stones(12, 12, 80, 0.55);
  const slabs = rim.map((way, index) =>
    mix(-0.85, 0.15 + 0.3 * tone[index], ease(shareBetween(0.02, 0.16, way))),
  );
  return sum([1, slabs], [0.12, clouds(32, 2, 85)]);
}

function cliff(): NoiseField[] {
  const bent: Places = [sum([1, U], [0.02, clouds(6, 3, 90)]), sum([1, V], [0.012, clouds(4, 3, 95)])];
  let tones = sum([0.25, tilingNoise(2, 24, 99, bent)], [0.15, tilingNoise(3, 70, 98, bent)]);
  let [acrosses, ups] = [blank(), blank()];
  for (const [columns, rows, weight] of [
    [7, 9, 0.45],
    [15, 26, 0.36],
    [38, 54, 0.25],
  ]) {
    const { tone, across, up, rim } = stones(columns, rows, 100 + columns, 1, bent);
    tones = sum(
      [1, tones],
      [0.35 * weight, tone],
      [-0.45 * weight, rim.map((way) => shareBetween(0.08, 0, way))],
    );
    acrosses = sum([1, acrosses], [weight, across]);
    ups = sum([1, ups], [weight, up]);
  }
  return [tones, acrosses, ups, blank()];
}

function ripples(): NoiseField[] {
  const swell = (...at: Places) =>
    sum(
      [1, tilingNoise(9, 14, 5, at)],
      [0.4, tilingNoise(22, 31, 6, at)],
      [0.15, tilingNoise(53, 60, 7, at)],
    );
  const nudged = (field: NoiseField) => field.map((value) => value + 1 / 1024);
  const height = swell(U, V);
  return [swell(nudged(U), V), swell(U, nudged(V))].map((beside) => sum([16, beside], [-16, height]));
}

function image(channels: readonly NoiseField[]): Uint8Array {
  const bytes = new Uint8Array(4 * U.length);
  for (let index = 0; index < bytes.length; index++)
    bytes[index] = 128 + 127 * clamp(channels[index & 3][index >> 2], -1, 1);
  return bytes;
}

export function makePatterns(): Patterns {
  return {
    noise: image([clouds(4, 6, 0), clouds(8, 5, 200, 0.7), ...ripples()]),
    natural: image([grass(), sand(), rock(), snow()]),
    painted: image([dirt(), forest(), gravel(), paving()]),
    cliff: image(cliff()),
  };
}
