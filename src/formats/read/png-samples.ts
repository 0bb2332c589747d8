/**
 * A PNG's samples. fast-png alone checks neither the checksum nor the length of the pixels, inflates without bound,
 * and fails on interlaced samples below 8 bits. So the platform inflates, and the library gets a strip at a time.
 */
import { decode } from 'fast-png';
import { zlibSync } from 'fflate';
import { type Progress, viewOf } from '../files.js';
import { type PngChunk, joinChunks } from '../png-chunks.js';
import { checkSize, cutOff } from './heightmap.js';
import { inflateAtMost } from './inflate.js';

export const PALETTE = 3;
const CHANNELS_OF_COLOUR_TYPE: Partial<Record<number, number>> = { 0: 1, 2: 3, [PALETTE]: 1, 4: 2, 6: 4 };

/** Each pass's first column and row, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export function readHeader(header: Uint8Array) {
  const [width, height] = [viewOf(header).getUint32(0), viewOf(header).getUint32(4)];
  checkSize(width, height);
  const [depth, colourType, , , interlace] = header.subarray(8);
  const channels = CHANNELS_OF_COLOUR_TYPE[colourType];
  if (!channels) throw new Error(`colour type ${colourType}`);
  const passes = (interlace ? ADAM7 : [[0, 0, 1, 1]])
    .map(([x, y, stepX, stepY]) => {
      const [columns, rows] = [Math.ceil((width - x) / stepX), Math.ceil((height - y) / stepY)];
      return { x, y, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  return { bytes: header, width, height, depth, colourType, channels, passes };
}

type Header = ReturnType<typeof readHeader>;

type Pass = Header['passes'][number];
type Samples = Uint8Array | Uint16Array;

const STRIP_BYTES = 256 * 1024;
const UNFILTERED = 0;

/** Decodes some rows as a picture of their own. The last is left unfiltered in place, to head the next strip. */
function decodeStrip({ bytes, depth }: Header, { columns, rowBytes }: Pass, strip: Uint8Array): Samples {
  const rows = strip.length / (rowBytes + 1);
  const header = Uint8Array.from(bytes).fill(0, 12);
  viewOf(header).setUint32(0, columns);
  viewOf(header).setUint32(4, rows);
  const parts = { IHDR: header, IDAT: zlibSync(strip, { level: 0 }), IEND: new Uint8Array() };
  const chunks = Object.entries(parts).map(([type, data]) => ({ type, data }));
  const samples = decode(joinChunks(chunks, { checksums: false })).data as Samples;

  const last = samples.subarray(samples.length - samples.length / rows);
  const line = strip.subarray(strip.length - rowBytes);
  strip[strip.length - rowBytes - 1] = UNFILTERED;
  if (depth < 16) line.set(last);
  else for (let i = 0, view = viewOf(line); i < last.length; i++) view.setUint16(2 * i, last[i]);
  return samples;
}

/** Puts one row of a pass in its place, a sample an entry. */
function placeRow(
  { width, depth, channels }: Header,
  pass: Pass,
  row: number,
  from: Samples,
  to: Samples,
): void {
  const start = ((pass.y + row * pass.stepY) * width + pass.x) * channels;
  if (pass.stepX === 1 && depth >= 8) return to.set(from, start);
  for (let i = 0, bit = 0; i < pass.columns * channels; i++, bit += depth) {
    const sample = depth >= 8 ? from[i] : (from[bit >> 3] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
    to[start + Math.floor(i / channels) * pass.stepX * channels + (i % channels)] = sample;
  }
}

async function inflateScanlines({ width, height, passes }: Header, chunks: PngChunk[], progress: Progress) {
  const expected = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (rowBytes + 1), 0);
  const scanlines = new Uint8Array(expected);
  const parts = chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data);
  const length = await inflateAtMost(parts, 'deflate', expected, (piece, offset) => {
    scanlines.set(piece, offset);
    if (offset % 2 ** 20 < piece.length) progress(offset / expected / 2, 'Reading');
  });
  if (length > expected) throw new Error(`more pixels than its ${width}×${height}`);
  if (length < expected) throw cutOff('PNG', `it holds fewer than its ${width}×${height} pixels`);
  return scanlines;
}

export async function decodeSamples(
  header: Header,
  chunks: PngChunk[],
  progress: Progress,
): Promise<Samples> {
  const scanlines = await inflateScanlines(header, chunks, progress);
  const samples = new (header.depth === 16 ? Uint16Array : Uint8Array)(
    header.width * header.height * header.channels,
  );
  let offset = 0;
  for (const pass of header.passes) {
    const lineBytes = pass.rowBytes + 1;
    const rowsAStrip = Math.ceil(STRIP_BYTES / lineBytes);
    for (let first = 0; first === 0 || first < pass.rows - 1; first += rowsAStrip) {
      const rows = Math.min(rowsAStrip + 1, pass.rows - first);
      const start = offset + first * lineBytes;
      const strip = decodeStrip(header, pass, scanlines.subarray(start, start + rows * lineBytes));
      for (let row = 0, length = strip.length / rows; row < rows; row++) {
        placeRow(header, pass, first + row, strip.subarray(row * length, (row + 1) * length), samples);
      }
      progress(0.5 + start / scanlines.length / 2, 'Reading');
    }
    offset += pass.rows * lineBytes;
  }
  return samples;
}
