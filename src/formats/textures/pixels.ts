/** A texture's picture as 8-bit RGBA: decoding, resizing and storing it. */
import { encode } from 'jpeg-js';
import { clamp } from '../../base/clamp.js';
import type { Pixels } from '../../objects/types.js';
import { colorOf } from '../../terrain/paint/layers.js';
import { encodePng } from '../export/png.js';
import type { PictureSamples } from '../read/picture.js';

/** The most texels a side that are stored. */
export const MAX_STORED_SIDE = 2048;
export const MIN_STORED_SIDE = 4;
/** Smaller pictures are stored exactly, since that costs little and they are often pixel art. */
const MAX_LOSSLESS_TEXELS = 256 * 256;
const JPEG_QUALITY = 88;

/** For each new texel along one axis, the old ones under a tent filter. The old ones are laid `repeats` times. */
function tapsOf(from: number, to: number, repeats: number, wraps: boolean) {
  const scale = (from * repeats) / to;
  const radius = Math.max(1, scale);
  return Array.from({ length: to }, (_, texel) => {
    const centre = (texel + 0.5) * scale - 0.5;
    const [places, weights]: number[][] = [[], []];
    for (let at = Math.floor(centre - radius) + 1; at < centre + radius; at++) {
      places.push(wraps ? ((at % from) + from) % from : clamp(at, 0, from - 1));
      weights.push(1 - Math.abs(at - centre) / radius);
    }
    const total = weights.reduce((sum, weight) => sum + weight);
    return { places, weights: weights.map((weight) => weight / total) };
  });
}

/** With `repeats`, across and down, the picture is one that tiles, and the filter wraps round its edges. */
export function resized(
  picture: PictureSamples,
  width: number,
  height: number,
  repeats?: readonly number[],
): Pixels {
  const { channels, data: from } = picture;
  const across = tapsOf(picture.width, width, repeats?.[0] ?? 1, !!repeats);
  const down = tapsOf(picture.height, height, repeats?.[1] ?? 1, !!repeats);
  const [green, blue] = channels < 3 ? [0, 0] : [1, 2];
  const hasAlpha = channels % 2 === 0;
  const row = new Float32Array(picture.width * channels);
  const data = new Uint8ClampedArray(4 * width * height);
  let to = 0;
  for (const rows of down) {
    row.fill(0);
    for (let tap = 0; tap < rows.places.length; tap++) {
      const start = rows.places[tap] * row.length;
      const weight = (rows.weights[tap] * 255) / picture.fullScale;
      for (let i = 0; i < row.length; i++) row[i] += weight * from[start + i];
    }
    for (const { places, weights } of across) {
      let r = 0;
      let g = 0;
      let b = 0;
      let a = 0;
      for (let tap = 0; tap < places.length; tap++) {
        const at = places[tap] * channels;
        r += weights[tap] * row[at];
        g += weights[tap] * row[at + green];
        b += weights[tap] * row[at + blue];
        a += weights[tap] * row[at + channels - 1];
      }
      data[to++] = r;
      data[to++] = g;
      data[to++] = b;
      data[to++] = hasAlpha ? a : 255;
    }
  }
  return { width, height, data };
}

/** The power of two that lies nearest to the picture's longer side, within what is stored. */
export const sideFor = ({ width, height }: Pick<PictureSamples, 'width' | 'height'>): number =>
  clamp(2 ** Math.round(Math.log2(Math.max(width, height))), MIN_STORED_SIDE, MAX_STORED_SIDE);

/** A square that tiles. An oblong is repeated along its short side, so that it is stretched as little as can be. */
export function squared(picture: PictureSamples, side = sideFor(picture)): Pixels {
  const { width, height } = picture;
  const repeats = [width, height].map((length) => Math.round(Math.max(width, height) / length));
  return resized(picture, side, side, repeats);
}

/** The picture in its own shape, no larger than what is stored. */
export function fitted(picture: PictureSamples): Pixels {
  const shrink = Math.min(1, MAX_STORED_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((length) =>
    Math.max(2, Math.round(length * shrink)),
  );
  return resized(picture, width, height);
}

/** `#rrggbb`. */
export function averageOf({ data }: Pixels): string {
  const means = [0, 1, 2].map((channel) => {
    let sum = 0;
    for (let at = channel; at < data.length; at += 4) sum += data[at];
    return (4 * sum) / data.length;
  });
  return colorOf(means);
}

/** `count` channels of each RGBA texel, from `first` on. */
export function channelsFrom(data: ArrayLike<number>, first: number, count: number): Uint8Array {
  const result = new Uint8Array((data.length / 4) * count);
  for (let from = first, to = 0; to < result.length; from += 4)
    for (let channel = 0; channel < count; channel++) result[to++] = data[from + channel];
  return result;
}

/** The library keeps the colour of every texel, which a normal map needs, and a browser's own encoder does not. */
function encodeJpeg(pixels: Pixels): Uint8Array {
  // It returns its bytes through Node's Buffer, so a browser is lent one for the call.
  const scope = globalThis as { Buffer?: unknown };
  const own = scope.Buffer;
  scope.Buffer ??= Uint8Array;
  try {
    return new Uint8Array(encode(pixels, JPEG_QUALITY).data);
  } finally {
    scope.Buffer = own;
  }
}

/** A JPEG, or a PNG if the picture is small. It has no alpha, and nothing of the file that it came from. */
export function encodeOpaque(pixels: Pixels): Uint8Array {
  const { width, height, data } = pixels;
  if (width * height > MAX_LOSSLESS_TEXELS) return encodeJpeg(pixels);
  return encodePng(width, height, channelsFrom(data, 0, 3));
}

export const extensionOfStored = (bytes: Uint8Array): string => (bytes[0] === 0xff ? 'jpg' : 'png');
