/** Colours a change map, by author or by whether the land rose or sank. */
import { channelsOf } from '../../terrain/paint/layers.js';
import type { ChangeMap } from './change-map.js';

export const RAISED_COLOR = '#ff6a2b';
export const LOWERED_COLOR = '#2b7bff';
/** Where two authors share ground, it is striped in both colours. */
const STRIPE_PIXELS = 3;
const [FAINTEST, STRONGEST] = [0.3, 0.92];
/** The tint fades out below this many metres, so that a brush's rim has no hard edge. */
const FADE_METRES = 0.02;

/** RGBA with straight alpha, north row first. */
export interface TintPicture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/**
 * The change in metres that gets the strongest tint. It is the 90th percentile, so that one peak does not make the rest
 * pale.
 */
export function fullScaleOf(values: Float32Array): number {
  const step = 1 + 2 * Math.floor(values.length / 40_000);
  const samples: number[] = [];
  for (let index = 0; index < values.length; index += step)
    if (values[index] !== 0) samples.push(Math.abs(values[index]));
  return Math.max(2 * FADE_METRES, Float32Array.from(samples).sort()[Math.floor(0.9 * samples.length)] ?? 0);
}

/** A colour as one little-endian RGBA word, without its alpha. */
const wordOf = (color: string): number => channelsOf(color).reduceRight((word, value) => (word << 8) | value);

/** Sets each pixel's alpha from its value: the larger the change, the more opaque. */
function withStrength({ width, height }: ChangeMap, colors: Uint32Array, values: Float32Array): TintPicture {
  const data = new Uint8Array(colors.buffer);
  const perMetre = 1 / fullScaleOf(values);
  for (let pixel = 0; pixel < values.length; pixel++) {
    const metres = Math.abs(values[pixel]);
    if (metres === 0) continue;
    const share = metres * perMetre;
    const strength = share < 1 ? FAINTEST + (STRONGEST - FAINTEST) * Math.sqrt(share) : STRONGEST;
    data[4 * pixel + 3] = 255 * (metres < FADE_METRES ? (strength * metres) / FADE_METRES : strength);
  }
  return { width, height, data };
}

export function tintByAuthor(map: ChangeMap, colorOf: (author: string) => string): TintPicture {
  const { first, second, width, height } = map;
  const words = Uint32Array.from([0, ...map.authors.map(colorOf).map(wordOf)]);
  const colors = new Uint32Array(width * height);
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let column = 0; column < width; column++, pixel++) {
      const isOnStripe = second[pixel] !== 0 && (row + column) % (3 * STRIPE_PIXELS) < STRIPE_PIXELS;
      colors[pixel] = words[isOnStripe ? second[pixel] : first[pixel]];
    }
  }
  return withStrength(map, colors, map.amount);
}

export function tintByRise(map: ChangeMap): TintPicture {
  const [raised, lowered] = [RAISED_COLOR, LOWERED_COLOR].map(wordOf);
  const colors = new Uint32Array(map.rise.length).map((_, pixel) => (map.rise[pixel] > 0 ? raised : lowered));
  return withStrength(map, colors, map.rise);
}
