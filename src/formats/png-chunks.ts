/** The container around a PNG's pixels. */
import { viewOf } from './files.js';

const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** The keyword of the text chunk in which our own PNGs say what their codes and cells stand for, as JSON. */
export const SCALE_KEYWORD = 'Terrajam';

export interface PngChunk {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The chunks up to IEND, or undefined if the bytes end before it. */
export function splitChunks(bytes: Uint8Array): PngChunk[] | undefined {
  const chunks: PngChunk[] = [];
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

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_OF_BYTE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** A PNG that only our own decoder will see can do without `checksums`. */
export function joinChunks(chunks: readonly PngChunk[], { checksums }: { checksums: boolean }): Uint8Array {
  const bytes = new Uint8Array(
    chunks.reduce((sum, { data }) => sum + 12 + data.length, PNG_SIGNATURE.length),
  );
  bytes.set(PNG_SIGNATURE);
  let at = PNG_SIGNATURE.length;
  for (const { type, data } of chunks) {
    viewOf(bytes).setUint32(at, data.length);
    bytes.set(new TextEncoder().encode(type), at + 4);
    bytes.set(data, at + 8);
    const end = at + 8 + data.length;
    if (checksums) viewOf(bytes).setInt32(end, crc32(bytes.subarray(at + 4, end)));
    at = end + 4;
  }
  return bytes;
}
