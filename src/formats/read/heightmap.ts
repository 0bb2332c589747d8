/** What a reader returns, what the user may tell it, and the limits that all readers keep. */
import { InputError, messageOf } from '../../base/input-error.js';
import { checkChoice } from '../files.js';
import type { Grid, HeightRange } from '../grid.js';
import type { MapPlace, MapSystem } from './map/system.js';

export type { MapPlace };

export const MAX_FILE_BYTES = 512 * 1024 * 1024;
export const MAX_SIDE = 16_385;
const MAX_SQUARE_SIDE = 8193;
export const MAX_SAMPLES = MAX_SQUARE_SIDE ** 2;

export const ENCODINGS = ['plain', 'terrain-rgb', 'terrarium'] as const;
export const BYTE_ORDERS = ['little', 'big'] as const;
export const SAMPLE_TYPES = ['uint8', 'uint16', 'int16', 'float32'] as const;
export const FORCED_FORMATS = ['raw', 'xyz', 'matrix'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
export const HEIGHT_UNITS = ['metres', 'feet'] as const;
export const CHANNEL_COUNTS = ['1', '2', '3', '4'] as const;

/** Each overrides what would be detected. */
export interface ReadOptions {
  readonly format?: (typeof FORCED_FORMATS)[number];
  readonly encoding?: (typeof ENCODINGS)[number];
  readonly byteOrder?: (typeof BYTE_ORDERS)[number];
  readonly sampleType?: (typeof SAMPLE_TYPES)[number];
  /** A RAW's samples across and down. */
  readonly size?: readonly [width: number, height: number];
  /** A RAW's channels, of which the first holds the heights. */
  readonly channels?: number;
  /** What the file's values are in, be it a map or a picture. */
  readonly heightUnit?: (typeof HEIGHT_UNITS)[number];
  readonly decimal?: (typeof DECIMAL_MARKS)[number];
  /** A value that marks voids. */
  readonly nodata?: number;
  /** Transparent pixels hold heights too, and a splat map's alpha paints nothing. */
  readonly ignoreAlpha?: boolean;
}

export function checkReadOptions(options: ReadOptions): void {
  const { format, encoding, byteOrder, sampleType, decimal, channels, heightUnit } = options;
  checkChoice('format', format, FORCED_FORMATS);
  checkChoice('encoding', encoding, ENCODINGS);
  checkChoice('byteOrder', byteOrder, BYTE_ORDERS);
  checkChoice('sampleType', sampleType, SAMPLE_TYPES);
  checkChoice('decimal', decimal, DECIMAL_MARKS);
  checkChoice('channels', channels?.toString(), CHANNEL_COUNTS);
  checkChoice('heightUnit', heightUnit, HEIGHT_UNITS);
}

/** What covers the ground, with an entry for each sample. */
export interface Surface {
  /** Each layer's weights, up to 255. A layer that is nowhere has none. */
  readonly paint: readonly (Uint8Array | undefined)[];
  /** 1 where the cell south-east of the sample is cut out. */
  readonly holes: Uint8Array;
}

/** A file's samples in its own units, with NaN for voids. */
export interface Heightmap extends Grid {
  /** For people: "16-bit PNG". */
  readonly format: string;
  /** The value that stands for the top of a height range. Absent where the values can only be metres. */
  readonly fullScale?: number;
  /** Whether the values are certainly not metres. */
  readonly unitless?: boolean;
  /** The metres that 0 and the full scale stand for, where the file says so. */
  readonly heightRange?: HeightRange;
  /** Where all values are multiples of one number, that number. */
  readonly step?: number;
  /** Whether a scale and an offset that the file gives are in the values already. */
  readonly isScaled?: boolean;
  /** Metres between samples, where known. */
  readonly cell?: readonly [east: number, south: number];
  /** Tiles that have a place are joined by it. */
  readonly place?: MapPlace;
  /** What the place's coordinates mean, where the file says so. */
  readonly system?: MapSystem;
  /** The metres in one unit of the file's heights, where it says so. `atTrueScale` applies it. */
  readonly heightUnit?: number;
  /** Whether we wrote the file, so that its samples were vertices and should be so again. */
  readonly isOurs?: boolean;
  /** Only our own exports have one. */
  readonly surface?: Surface;
  /** The layout that a file with no header was read with. */
  readonly guessed?: ReadOptions;
  /** For tiles that were joined by their names, which way the numbers ran. Their splat maps' run the same way. */
  readonly tileOrder?: number;
  /** What was assumed, in sentences. */
  readonly notes: readonly string[];
}

/** Call with a header's claim before allocating for it. */
export function checkSize(width: number, height: number): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 2 || height < 2) {
    throw new InputError(`A picture or grid needs at least 2×2 samples, and this has ${width}×${height}.`);
  }
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_SAMPLES) {
    throw new InputError(
      `${width}×${height} samples are past the limit of ${MAX_SQUARE_SIDE}×${MAX_SQUARE_SIDE} in all and ` +
        `${MAX_SIDE} a side. Crop it or scale it down first.`,
    );
  }
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) {
    const limit = MAX_FILE_BYTES / 2 ** 20;
    throw new InputError(`${bytes} bytes are past the limit of ${limit} MB. Crop it or scale it down first.`);
  }
}

export const cutOff = (format: string, detail: string): InputError =>
  new InputError(`The ${format} is cut off: ${detail}. Copy, download or export it again.`);

/** Runs a library's decoder, and reports its failure as bad input. */
export async function decoding<T>(format: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The ${format} is cut off, damaged or of a kind that cannot be read (${messageOf(error)}). Export it again.`,
    );
  }
}
