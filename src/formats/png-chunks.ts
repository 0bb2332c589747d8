/** The container around a PNG's pixels. */
import { viewOf } from './files.js';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** The keyword of the text chunk in which our own PNGs say what their codes and cells stand for, as JSON. */
export const SCALE_KEYWORD = 'Terrajam';

export interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The chunks up to IEND, or undefined if the bytes end before it. */
export function splitChunks(bytes: Uint8Array): Chunk[] | undefined {
  const chunks: Chunk[] = [];
  const view = viewOf(bytes);
  for (let at = PNG_SIGNATURE.length; at + 12 <= bytes.length;) {
    const end = at + 8 + view.getUint32(at);
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    chunks.push({ type, data: bytes.subarray(at + 8, end) });
    if (type === 'IEND') return chunks;
    at = end + 4;
  }
  return undefined;
}

/** A PNG for the decoder alone: its checksums are left zero. */
export function joinChunks(chunks: readonly Chunk[]): Uint8Array {
  const bytes = new Uint8Array(
    chunks.reduce((sum, { data }) => sum + 12 + data.length, PNG_SIGNATURE.length),
  );
  bytes.set(PNG_SIGNATURE);
  let at = PNG_SIGNATURE.length;
  for (const { type, data } of chunks) {
    viewOf(bytes).setUint32(at, data.length);
    bytes.set(new TextEncoder().encode(type), at + 4);
    bytes.set(data, at + 8);
    at += 12 + data.length;
  }
  return bytes;
}
