/** TGA: grey, colour or with a palette, plain or run-length coded, from any corner. */
import { viewOf } from '../files.js';
import { flipRows } from '../grid.js';
import { checkSize, cutOff, decoding } from './heightmap.js';
import type { Picture } from './picture.js';

const HEADER_BYTES = 18;
/** The low bits of the picture's type, and the bit that says that it is run-length coded. */
const [WITH_PALETTE, GREY, RUN_LENGTH] = [1, 3, 8];
/** The bits of the header's last byte. */
const [ALPHA_BITS, RIGHT_FIRST, TOP_FIRST] = [0x0f, 0x10, 0x20];
const LONGEST_RUN = 128;

type Samples = Pick<Picture, 'channels' | 'data' | 'fullScale'>;

/** A copy of the bytes of `count` pixels of `size` bytes each. */
function storedPixels(body: Uint8Array, count: number, size: number, isCoded: boolean): Uint8Array {
  const tooShort = () => cutOff('TGA', `it is too short for its ${count} pixels`);
  if (body.length < (isCoded ? (count / LONGEST_RUN) * (size + 1) : count * size)) throw tooShort();
  if (!isCoded) return new Uint8Array(body.subarray(0, count * size));
  const pixels = new Uint8Array(count * size);
  for (let from = 0, to = 0; to < pixels.length;) {
    const packet = body[from++];
    const length = Math.min(((packet % LONGEST_RUN) + 1) * size, pixels.length - to);
    const stored = packet >= LONGEST_RUN ? size : length;
    if (!(from + stored <= body.length)) throw tooShort();
    for (let i = 0; i < length; i++) pixels[to++] = body[from + (i % stored)];
    from += stored;
  }
  return pixels;
}

/** Takes over pixels of blue, green, red and perhaps alpha, in which 16 bits hold five of each colour. */
function coloursOf(stored: Uint8Array, size: number, hasAlpha: boolean): Samples {
  if (size < 2 || size > 4) throw new Error(`its colours have ${8 * size} bits`);
  if (size === 2) {
    const data = new Uint8Array(1.5 * stored.length).map((_, at) => {
      const pixel = 2 * Math.floor(at / 3);
      const fiveBits = ((stored[pixel] | (stored[pixel + 1] << 8)) >> (10 - 5 * (at % 3))) & 31;
      return Math.round((255 * fiveBits) / 31);
    });
    return { channels: 3, data, fullScale: 255 };
  }
  // Some writers declare no alpha and still store one. Where they store none, the fourth byte is 0.
  const isPadded = size === 4 && !hasAlpha && stored.every((value, at) => at % 4 < 3 || value === 0);
  for (let at = 0; at < stored.length; at += size) {
    const blue = stored[at];
    stored[at] = stored[at + 2];
    stored[at + 2] = blue;
    if (isPadded) stored[at + 3] = 255;
  }
  return { channels: size, data: stored, fullScale: 255 };
}

/** Two bytes are grey and alpha, or one 16-bit grey where no alpha is declared. */
function greysOf(stored: Uint8Array, size: number, hasAlpha: boolean): Samples {
  if (size > 2) throw new Error(`its greys have ${8 * size} bits`);
  return size === 2 && !hasAlpha
    ? { channels: 1, data: new Uint16Array(stored.buffer), fullScale: 65_535 }
    : { channels: size, data: stored, fullScale: 255 };
}

function lookUp(indices: Picture['data'], palette: Samples, firstIndex: number): Samples {
  const { channels } = palette;
  const data = new Uint8Array(indices.length * channels);
  for (let i = 0; i < indices.length; i++) {
    const at = (indices[i] - firstIndex) * channels;
    if (at < 0 || at >= palette.data.length) throw new Error(`colour ${indices[i]} is not in its palette`);
    for (let channel = 0; channel < channels; channel++)
      data[i * channels + channel] = palette.data[at + channel];
  }
  return { ...palette, data };
}

function mirror({ data, channels }: Samples, width: number): void {
  for (let at = 0; at < data.length; at += width * channels)
    data.subarray(at, at + width * channels).reverse();
  for (let at = 0; channels > 1 && at < data.length; at += channels)
    data.subarray(at, at + channels).reverse();
}

export function decodeTga(bytes: Uint8Array): Promise<Picture> {
  return decoding('TGA', () => {
    const [firstIndex, colours, width, height] = [3, 5, 12, 14].map((at) =>
      viewOf(bytes).getUint16(at, true),
    );
    checkSize(width, height);
    const [type, flags] = [bytes[2], bytes[17]];
    const [colourSize, size] = [bytes[7], bytes[16]].map((bits) => Math.ceil(bits / 8));
    const hasAlpha = (flags & ALPHA_BITS) > 0;
    const paletteStart = HEADER_BYTES + bytes[0];
    const start = paletteStart + (bytes[1] ? colours * colourSize : 0);
    const stored = storedPixels(bytes.subarray(start), width * height, size, type >= RUN_LENGTH);

    let samples: Samples;
    if (type % RUN_LENGTH === WITH_PALETTE) {
      const palette = coloursOf(new Uint8Array(bytes.subarray(paletteStart, start)), colourSize, hasAlpha);
      samples = lookUp(greysOf(stored, size, false).data, palette, firstIndex);
    } else samples = (type % RUN_LENGTH === GREY ? greysOf : coloursOf)(stored, size, hasAlpha);
    if (!(flags & TOP_FIRST)) flipRows(samples.data, width * samples.channels);
    if (flags & RIGHT_FIRST) mirror(samples, width);
    return { format: 'TGA', width, height, ...samples };
  });
}
