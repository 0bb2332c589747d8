/** Heights from the pixels of any picture format: grey, Terrain-RGB or Terrarium. */
import { InputError } from '../../base/input-error.js';
import type { Heightmap, ReadOptions } from './heightmap.js';

export interface Picture {
  readonly format: string;
  readonly width: number;
  readonly height: number;
  /** Grey, grey and alpha, RGB or RGBA. */
  readonly channels: number;
  readonly data: Uint8Array | Uint16Array;
  readonly fullScale: number;
  /** Lossy pictures cannot pack a height into three channels, and their greys are not quite grey. */
  readonly lossy?: boolean;
}

/** A picture of any depth. One with float samples has a full scale of 1. */
export interface PictureSamples extends Pick<Picture, 'width' | 'height' | 'channels' | 'fullScale'> {
  readonly data: ArrayLike<number>;
}

type Colouring = 'grey' | 'red' | 'brightness' | 'terrain-rgb' | 'terrarium';

const DECODERS: Record<Colouring, (r: number, g: number, b: number) => number> = {
  grey: (r, g, b) => Math.round((r + g + b) / 3),
  red: (r) => r,
  brightness: (r, g, b) => Math.round(0.299 * r + 0.587 * g + 0.114 * b),
  'terrain-rgb': (r, g, b) => (65_536 * r + 256 * g + b) / 10 - 10_000,
  terrarium: (r, g, b) => 256 * r + g + b / 256 - 32_768,
};

const NOTES: Partial<Record<Colouring, string>> = {
  red: 'Only the red channel is used, and was taken for the height.',
  'terrain-rgb': 'The colours fit Terrain-RGB; --encoding overrides that.',
  terrarium: 'The colours fit Terrarium; --encoding overrides that.',
};

export const TRANSPARENCY_NOTE = 'Took transparent pixels for voids; --ignore-alpha keeps them.';

/** How the colours of the visible pixels are spread. */
function survey({ data, channels, width }: Picture) {
  const seen = { pixels: 0, tint: 0, greenAndBlue: 0, minRed: Infinity, maxRed: 0 };
  // Where a packed number's upper byte steps by one, the byte below wraps round. In a picture it does not.
  const carries = [
    { steps: 0, wraps: 0 },
    { steps: 0, wraps: 0 },
  ];
  for (let i = 0; i < data.length; i += channels) {
    if (channels === 4 && data[i + 3] === 0) continue;
    const [r, g, b] = [data[i], data[i + 1], data[i + 2]];
    seen.pixels++;
    seen.tint += Math.abs(r - g) + Math.abs(g - b);
    seen.greenAndBlue += g + b;
    seen.minRed = Math.min(seen.minRed, r);
    seen.maxRed = Math.max(seen.maxRed, r);
    const before = i - (i >= width * channels && i % (2 * channels) === 0 ? width * channels : channels);
    for (let upper = 0; upper < 2 && before >= 0; upper++) {
      const step = data[i + upper] - data[before + upper];
      if (step === 0) continue;
      carries[upper].steps++;
      if (step * (data[i + upper + 1] - data[before + upper + 1]) < -32 * Math.abs(step))
        carries[upper].wraps++;
    }
  }
  const [redCarries, greenCarries] = carries.map(({ steps, wraps }) => wraps >= steps * 0.4);
  return { ...seen, redCarries, greenCarries };
}

function detectColouring(picture: Picture, isPlain: boolean): Colouring {
  const { pixels, tint, greenAndBlue, minRed, maxRed, redCarries, greenCarries } = survey(picture);
  if (tint <= (pixels * picture.fullScale * (picture.lossy ? 4 : 0.5)) / 255) return 'grey';
  const mayBePacked = !isPlain && !picture.lossy && picture.fullScale === 255;
  // The ranges of red are those of heights from the deepest trench to the highest peak.
  if (mayBePacked && greenAndBlue > 0 && maxRed <= 2 && (maxRed > 0 || greenCarries)) return 'terrain-rgb';
  if (greenAndBlue === 0) return 'red';
  if (mayBePacked && minRed >= 85 && maxRed <= 162 && redCarries) return 'terrarium';
  if (isPlain) return 'brightness';
  throw new InputError(
    'This is a colour picture, such as a photograph or a map, and not a heightmap. To use its brightness ' +
      'anyway, pass --encoding plain; for packed heights, --encoding terrain-rgb or terrarium; for paint, --splat.',
  );
}

function chooseColouring(picture: Picture, { encoding }: ReadOptions): Colouring {
  if (encoding === undefined || encoding === 'plain') {
    return picture.channels < 3 ? 'grey' : detectColouring(picture, encoding === 'plain');
  }
  if (picture.channels < 3 || picture.fullScale !== 255) {
    throw new InputError(`--encoding ${encoding} needs 8-bit RGB, and this is a ${picture.format} without.`);
  }
  return encoding;
}

function isAllTransparent({ data, channels }: Picture): boolean {
  for (let i = channels - 1; i < data.length; i += channels) if (data[i] !== 0) return false;
  return true;
}

function withoutAlpha(picture: Picture): Picture {
  const { data, channels, fullScale } = picture;
  for (let i = channels - 1; i < data.length; i += channels) data[i] = fullScale;
  return picture;
}

/** RGB from the RGBA of a decoder that always gives four channels. Takes over the picture's data. */
export function withoutAlphaChannel(picture: Picture): Picture {
  const { data } = picture;
  let length = 0;
  for (let at = 0; at < data.length; at++) if (at % 4 < 3) data[length++] = data[at];
  return { ...picture, channels: 3, data: data.subarray(0, length) };
}

/** Takes over the picture's data. */
export function heightsOfPicture(picture: Picture, options: ReadOptions): Heightmap {
  const { width, height, channels, data, fullScale } = picture;
  const hasAlpha = channels % 2 === 0;
  if (hasAlpha && (options.ignoreAlpha || isAllTransparent(picture))) withoutAlpha(picture);
  const colouring = chooseColouring(picture, options);
  const notes = [options.encoding === colouring ? undefined : NOTES[colouring]].filter(
    (n) => n !== undefined,
  );

  const values = new Float32Array(width * height);
  const decode = DECODERS[colouring];
  if (channels === 1) values.set(data);
  else {
    for (let i = 0, at = 0; i < values.length; i++, at += channels) {
      if (hasAlpha && data[at + channels - 1] === 0) values[i] = NaN;
      else values[i] = channels === 2 ? data[at] : decode(data[at], data[at + 1], data[at + 2]);
    }
  }
  if (hasAlpha && values.includes(NaN)) notes.push(TRANSPARENCY_NOTE);

  const grid = { width, height, values, notes };
  if (colouring === 'terrain-rgb') return { ...grid, format: `Terrain-RGB ${picture.format}`, step: 0.1 };
  if (colouring === 'terrarium') return { ...grid, format: `Terrarium ${picture.format}`, step: 1 / 256 };
  const format = `${Math.ceil(Math.log2(fullScale + 1))}-bit ${picture.format}`;
  return { ...grid, format, fullScale, unitless: true, step: 1 };
}
