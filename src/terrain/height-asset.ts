/** Grids of heights and of paint as assets. The format is released: docs/import.md specifies it. */
import { InputError } from '../base/input-error.js';
import { PAINT_LAYERS } from './source.js';
import { clampHeight } from './space.js';

export const HEIGHTS = 1;
export const PAINT = 2;
export const CUTTING = 3;
const MAX_SIDE = 1025;
/** The kind, then the columns and the rows. */
const HEADER_BYTES = 5;
/** Residuals are packed in groups of this many, each with its own width in bits. */
const GROUP = 32;
const HALF = 15;

/** What the three neighbours to the west and north leave unexplained, with the sign in the lowest bit. */
function residualsOf(codes: Int32Array, columns: number): Int32Array {
  const residuals = new Int32Array(Math.ceil(codes.length / GROUP) * GROUP);
  for (let start = 0; start < codes.length; start += columns) {
    let before = 0;
    for (let i = start; i < start + columns; i++) {
      const rise = start > 0 ? codes[i] - codes[i - columns] : codes[i];
      residuals[i] = ((rise - before) << 1) ^ ((rise - before) >> 31);
      before = rise;
    }
  }
  return residuals;
}

/** Codes must lie within ±2²⁷. Returns where the next plane starts. */
function pack(codes: Int32Array, columns: number, bytes: Uint8Array, start: number): number {
  const residuals = residualsOf(codes, columns);
  let at = start;
  for (let first = 0; first < residuals.length; first += GROUP) {
    let all = 0;
    for (let i = first; i < first + GROUP; i++) all |= residuals[i];
    const width = (bytes[at++] = 32 - Math.clz32(all));
    // At most fifteen bits at a time, so that the accumulator never overflows.
    for (let shift = 0; shift < width; shift += HALF) {
      const bits = Math.min(HALF, width - shift);
      for (let i = first, held = 0, count = 0; i < first + GROUP; i++) {
        held |= ((residuals[i] >>> shift) & 0x7fff) << count;
        count += bits;
        if (count < 16) continue;
        bytes[at++] = held;
        bytes[at++] = held >>> 8;
        held >>>= 16;
        count -= 16;
      }
    }
  }
  return at;
}

const nonsense = () => new InputError('The asset does not hold the grid that was expected.');

function unpack(
  bytes: Uint8Array,
  start: number,
  columns: number,
  rows: number,
): { codes: Int32Array; end: number } {
  const length = columns * rows;
  const codes = new Int32Array(Math.ceil(length / GROUP) * GROUP);
  let at = start;
  for (let first = 0; first < length; first += GROUP) {
    const width = bytes[at++];
    if (!(width <= 32 && at + (width * GROUP) / 8 <= bytes.length)) throw nonsense();
    for (let shift = 0; shift < width; shift += HALF) {
      const bits = Math.min(HALF, width - shift);
      for (let i = first, held = 0, count = 0; i < first + GROUP; i++, held >>>= bits, count -= bits) {
        for (; count < bits; count += 8) held |= bytes[at++] << count;
        codes[i] |= (held & ((1 << bits) - 1)) << shift;
      }
    }
  }
  for (let row = 0; row < length; row += columns) {
    for (let i = row, rise = 0; i < row + columns; i++) {
      rise = (rise + ((codes[i] >>> 1) ^ -(codes[i] & 1))) | 0;
      codes[i] = row > 0 ? rise + codes[i - columns] : rise;
    }
  }
  return { codes: codes.subarray(0, length), end: at };
}

function encode(kind: number, columns: number, numbers: number[], planes: Int32Array[]): Uint8Array {
  const bytes = new Uint8Array(
    HEADER_BYTES + 8 * numbers.length + planes.length * 5 * (planes[0].length + GROUP),
  );
  const view = new DataView(bytes.buffer);
  bytes[0] = kind;
  view.setUint16(1, columns, true);
  view.setUint16(3, planes[0].length / columns, true);
  numbers.forEach((value, i) => view.setFloat64(HEADER_BYTES + 8 * i, value, true));
  return bytes.slice(
    0,
    planes.reduce((at, codes) => pack(codes, columns, bytes, at), HEADER_BYTES + 8 * numbers.length),
  );
}

function open(kind: number, bytes: Uint8Array, numberCount: number) {
  const start = HEADER_BYTES + 8 * numberCount;
  if (bytes[0] !== kind || bytes.length < start) throw nonsense();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [columns, rows] = [view.getUint16(1, true), view.getUint16(3, true)];
  const numbers = Array.from({ length: numberCount }, (_, i) => view.getFloat64(HEADER_BYTES + 8 * i, true));
  if (![columns, rows].every((side) => side > 0 && side <= MAX_SIDE) || !numbers.every(Number.isFinite))
    throw nonsense();
  return { columns, rows, numbers, start };
}

/** A stored height is `base + code × step`, rounded. Codes lie within ±2²⁷; a side has at most 1025. */
export const encodeHeightAsset = (codes: Int32Array, columns: number, base = 0, step = 1): Uint8Array =>
  encode(HEIGHTS, columns, [base, step], [codes]);

/** Stored heights, north row first. Throws an InputError for any other bytes. */
export function decodeHeightAsset(bytes: Uint8Array): { columns: number; rows: number; heights: Int32Array } {
  const { columns, rows, numbers, start } = open(HEIGHTS, bytes, 2);
  const [base, step] = numbers;
  const heights = unpack(bytes, start, columns, rows).codes;
  for (let i = 0; i < heights.length; i++) heights[i] = clampHeight(Math.round(base + heights[i] * step));
  return { columns, rows, heights };
}

/** `layers` holds a plane of weights for each paint layer. At each vertex they sum to at most 255. */
export const encodePaintAsset = (layers: Int32Array[], columns: number): Uint8Array =>
  encode(PAINT, columns, [], layers);

export function decodePaintAsset(bytes: Uint8Array): { columns: number; rows: number; layers: Int32Array[] } {
  const { columns, rows, start } = open(PAINT, bytes, 0);
  const left = new Int32Array(columns * rows).fill(255);
  let at = start;
  const layers = Array.from({ length: PAINT_LAYERS }, () => {
    const { codes, end } = unpack(bytes, at, columns, rows);
    at = end;
    for (let i = 0; i < codes.length; i++) if (codes[i] < 0 || (left[i] -= codes[i]) < 0) throw nonsense();
    return codes;
  });
  return { columns, rows, layers };
}

/** `bits` says what the planes are. See clip/cutting.ts. */
export const encodeCuttingAsset = (planes: Int32Array[], columns: number, bits: number): Uint8Array =>
  encode(CUTTING, columns, [bits], planes);

/** Each call of `nextPlane` decodes one more plane. Both throw an InputError for any other bytes. */
export function decodeCuttingAsset(bytes: Uint8Array) {
  const { columns, rows, numbers, start } = open(CUTTING, bytes, 1);
  let at = start;
  const nextPlane = (): Int32Array => {
    const { codes, end } = unpack(bytes, at, columns, rows);
    at = end;
    return codes;
  };
  return { columns, rows, bits: numbers[0], nextPlane };
}
