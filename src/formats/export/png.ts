/** Writes PNGs. fast-png would copy a byte at a time and deflate in JavaScript, which takes most of an export. */
import { zlibSync } from 'fflate';
import { nodeZlib } from '../../base/native.js';
import { viewOf } from '../files.js';
import { joinChunks } from '../png-chunks.js';

/** By the number of channels. */
const COLOUR_TYPES: Record<number, number> = { 1: 0, 2: 4, 3: 2, 4: 6 };
const DEFLATE = { level: 3 } as const;

/** Each row big-endian, after a zero that says it is not filtered. */
function scanlinesOf(samples: Uint8Array | Uint16Array, height: number): Uint8Array {
  const rowLength = samples.length / height;
  const lines = new Uint8Array(height + samples.byteLength);
  const view = viewOf(lines);
  for (let row = 0; row < height; row++) {
    const from = samples.subarray(row * rowLength, (row + 1) * rowLength);
    const to = 1 + row * (1 + from.byteLength);
    if (from instanceof Uint8Array) lines.set(from, to);
    else for (let i = 0; i < rowLength; i++) view.setUint16(to + 2 * i, from[i]);
  }
  return lines;
}

/** Grey, grey and alpha, RGB or RGBA, by the number of samples a pixel. `texts` are ASCII, by keyword. */
export function encodePng(
  width: number,
  height: number,
  samples: Uint8Array | Uint16Array,
  texts: Record<string, string> = {},
): Uint8Array {
  const header = new Uint8Array(13);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([8 * samples.BYTES_PER_ELEMENT, COLOUR_TYPES[samples.length / (width * height)]], 8);
  const lines = scanlinesOf(samples, height);
  const chunks = [
    { type: 'IHDR', data: header },
    ...Object.entries(texts).map((text) => ({
      type: 'tEXt',
      data: new TextEncoder().encode(text.join('\0')),
    })),
    { type: 'IDAT', data: nodeZlib?.deflateSync(lines, DEFLATE) ?? zlibSync(lines, DEFLATE) },
    { type: 'IEND', data: new Uint8Array() },
  ];
  return joinChunks(chunks, { checksums: true });
}
