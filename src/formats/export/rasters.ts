/** Grids as the bytes of picture and elevation files. */
import { clamp } from '../../base/clamp.js';
import { exrLibrary } from '../exr-library.js';
import { bytesOf, viewOf } from '../files.js';
import { flipRows, type Grid, type HeightRange } from '../grid.js';
import { SCALE_KEYWORD } from '../png-chunks.js';
import { encodePng } from './png.js';

export const MAX_CODE = 65_535;

/** 0 at the bottom of the range, and `MAX_CODE` at its top. */
export function codesOf(values: Float32Array, [min, max]: HeightRange): Uint16Array {
  const codes = new Uint16Array(values.length);
  const perMetre = MAX_CODE / (max - min);
  for (let i = 0; i < codes.length; i++)
    codes[i] = clamp(Math.round((values[i] - min) * perMetre), 0, MAX_CODE);
  return codes;
}

/** Little-endian. Takes over the codes. */
export function raw16(width: number, codes: Uint16Array, rows: 'north-first' | 'south-first'): Uint8Array {
  if (rows === 'south-first') flipRows(codes, width);
  return bytesOf(codes);
}

/** Grey. A text chunk keeps the scale, so that importing the file needs no option. */
export function png16(width: number, codes: Uint16Array, range: HeightRange, cell: number): Uint8Array {
  const scale = JSON.stringify({ minHeight: range[0], maxHeight: range[1], cell });
  return encodePng(width, codes.length / width, codes, { [SCALE_KEYWORD]: scale });
}

/** Float RGB with no alpha, and every bit kept. The values go to as many channels as `copies` says. */
export async function exrRgb({ width, height, values }: Grid, copies: 1 | 3): Promise<Uint8Array> {
  const { encodeRgbExr } = await exrLibrary();
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const pixels = new Uint32Array(3 * values.length);
  for (let i = 0; i < bits.length; i++)
    for (let channel = 0; channel < copies; channel++) pixels[3 * i + channel] = bits[i];
  const interleavedRgbPixels = new Float32Array(pixels.buffer);
  return encodeRgbExr({ width, height, interleavedRgbPixels, precision: 'f32', compression: 'zip16' });
}

const USER_DEFINED = 32_767;
const METRE = 9001;

/** Float metres in a local system whose y runs north. (x, y) is the north-west sample. */
export async function geoTiff(
  { width, height, values }: Grid,
  cell: number,
  x: number,
  y: number,
): Promise<Uint8Array> {
  const { writeArrayBuffer } = await import('geotiff');
  // The library makes a buffer for each sample, so it writes the header and one sample, and we the rest.
  const start = writeArrayBuffer(values.subarray(0, 1), {
    width,
    height,
    BitsPerSample: [32],
    SampleFormat: [3],
    SamplesPerPixel: [1],
    StripByteCounts: [values.byteLength],
    ModelPixelScale: [cell, cell, 0],
    ModelTiepoint: [0, 0, 0, x - cell / 2, y + cell / 2, 0],
    GTRasterTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: USER_DEFINED,
    ProjLinearUnitsGeoKey: METRE,
  } as Parameters<typeof writeArrayBuffer>[1]);
  const headerBytes = start.byteLength - 4;
  const bytes = new Uint8Array(headerBytes + values.byteLength);
  bytes.set(new Uint8Array(start));
  const view = viewOf(bytes);
  for (let i = 0; i < values.length; i++) view.setFloat32(headerBytes + 4 * i, values[i]);
  return bytes;
}
