/** Generates the large tiling patterns that vary the land, the sea and the sky. 128 stands for zero. */
import { clamp } from '../../base/clamp.js';
import { shareBetween } from '../../base/interpolation.js';
import { type NoiseField, type Places, sum, TilingFields } from './fields.js';

const NOISE_SIDE = 256;

function image(channels: readonly NoiseField[]): Uint8Array {
  const bytes = new Uint8Array(4 * channels[0].length);
  for (let index = 0; index < bytes.length; index++)
    bytes[index] = 128 + 127 * clamp(channels[index & 3][index >> 2], -1, 1);
  return bytes;
}

/** A cliff face: its tone, and the tilt of its facets across and upwards. */
export function makeCliff(side: number): Uint8Array {
  const fields = new TilingFields(side);
  const [u, v] = fields.places;
  const bent: Places = [
    sum([1, u], [0.02, fields.clouds(6, 3, 90)]),
    sum([1, v], [0.012, fields.clouds(4, 3, 95)]),
  ];
  let tones = sum([0.25, fields.noise(2, 24, 99, bent)], [0.15, fields.noise(3, 70, 98, bent)]);
  let [acrosses, ups] = [fields.blank(), fields.blank()];
  for (const [columns, rows, weight] of [
    [7, 9, 0.45],
    [15, 26, 0.36],
    [38, 54, 0.25],
  ]) {
    const { tone, across, up, rim } = fields.stones(columns, rows, 100 + columns, 1, bent);
    tones = sum(
      [1, tones],
      [0.35 * weight, tone],
      [-0.45 * weight, rim.map((way) => shareBetween(0.08, 0, way))],
    );
    acrosses = sum([1, acrosses], [weight, across]);
    ups = sum([1, ups], [weight, up]);
  }
  return image([tones, acrosses, ups, fields.blank()]);
}

function ripples(fields: TilingFields): NoiseField[] {
  const swell = (...at: Places) =>
    sum(
      [1, fields.noise(9, 14, 5, at)],
      [0.4, fields.noise(22, 31, 6, at)],
      [0.15, fields.noise(53, 60, 7, at)],
    );
  const nudged = (field: NoiseField) => field.map((value) => value + 1 / 1024);
  const [u, v] = fields.places;
  const height = swell(u, v);
  return [swell(nudged(u), v), swell(u, nudged(v))].map((beside) => sum([16, beside], [-16, height]));
}

/** Two clouds of noise, then the slopes of a third for ripples. */
export function makeNoise(): Uint8Array {
  const fields = new TilingFields(NOISE_SIDE);
  return image([fields.clouds(4, 6, 0), fields.clouds(8, 5, 200, 0.7), ...ripples(fields)]);
}
