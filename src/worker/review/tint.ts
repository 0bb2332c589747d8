/** A change map in colours. */
import type { ChangeMap } from './change-map.js';

export const RAISED_COLOR = '#ff6a2b';
export const LOWERED_COLOR = '#2b7bff';
/** Where two authors share ground, it is striped in both colours. */
const STRIPE_PIXELS = 3;
const [FAINTEST, STRONGEST] = [0.3, 0.92];
/** The tint fades out below this many metres, so that a brush's rim has no hard edge. */
const FADE_METRES = 0.02;

/** RGBA with straight alpha, north row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export const channelsOf = (color: string): number[] =>
  [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

/** The metres that get the full tint: what nine in ten changed pixels stay below, so one peak does not pale the rest. */
export function fullScaleOf(values: Float32Array): number {
  const step = 1 + 2 * Math.floor(values.length / 40_000);
  const samples: number[] = [];
  for (let index = 0; index < values.length; index += step)
    if (values[index] !== 0) samples.push(Math.abs(values[index]));
  return Math.max(2 * FADE_METRES, Float32Array.from(samples).sort()[Math.floor(0.9 * samples.length)] ?? 0);
}

function paint(map: ChangeMap, values: Float32Array, colorAt: (pixel: number) => readonly number[]): Picture {
  const { width, height } = map;
  const data = new Uint8Array(4 * width * height);
  const scale = fullScaleOf(values);
  for (let pixel = 0; pixel < values.length; pixel++) {
    const metres = Math.abs(values[pixel]);
    if (metres === 0) continue;
    const color = colorAt(pixel);
    const strength = FAINTEST + (STRONGEST - FAINTEST) * Math.sqrt(Math.min(1, metres / scale));
    data[4 * pixel] = color[0];
    data[4 * pixel + 1] = color[1];
    data[4 * pixel + 2] = color[2];
    data[4 * pixel + 3] = 255 * strength * Math.min(1, metres / FADE_METRES);
  }
  return { width, height, data };
}

export function tintByAuthor(map: ChangeMap, colorOf: (author: string) => string): Picture {
  const { first, second, width } = map;
  const colors = map.authors.map((author) => channelsOf(colorOf(author)));
  const isOnStripe = (pixel: number) =>
    ((pixel % width) + Math.floor(pixel / width)) % (3 * STRIPE_PIXELS) < STRIPE_PIXELS;
  return paint(
    map,
    map.amount,
    (pixel) => colors[(second[pixel] && isOnStripe(pixel) ? second : first)[pixel] - 1],
  );
}

export function tintByRise(map: ChangeMap): Picture {
  const [raised, lowered] = [RAISED_COLOR, LOWERED_COLOR].map(channelsOf);
  return paint(map, map.rise, (pixel) => (map.rise[pixel] > 0 ? raised : lowered));
}
