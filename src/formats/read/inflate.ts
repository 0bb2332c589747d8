import { nodeZlib } from '../../base/native.js';

type Take = (piece: Uint8Array, offset: number) => void;

/**
 * Inflates with the platform's own zlib, which verifies the checksum, and stops once the output passes `limit`.
 * Returns the output's length, which is above `limit` in that case.
 */
export async function inflateAtMost(
  parts: readonly Uint8Array[],
  format: 'deflate' | 'gzip',
  limit: number,
  take: Take,
): Promise<number> {
  if (nodeZlib) return inflateInNode(nodeZlib, parts, limit, take);
  const slices = sliced(parts);
  const input = new ReadableStream<BufferSource>({
    pull(controller) {
      const { done, value } = slices.next();
      if (done) controller.close();
      else controller.enqueue(value as Uint8Array<ArrayBuffer>);
    },
  });
  const reader = input.pipeThrough(new DecompressionStream(format)).getReader();
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (length + next.value.length > limit) {
      await reader.cancel();
      return limit + 1;
    }
    take(next.value, length);
    length += next.value.length;
  }
  return length;
}

/** A browser inflates each piece whole, to as much as a thousand times its size. */
const SLICE_BYTES = 64 * 1024;

function* sliced(parts: readonly Uint8Array[]): Generator<Uint8Array, undefined> {
  for (const part of parts) {
    for (let at = 0; at < part.length; at += SLICE_BYTES) yield part.subarray(at, at + SLICE_BYTES);
  }
}

/** Node's DecompressionStream changes threads for every 16 KiB, which takes longer than the inflating. */
function inflateInNode(
  zlib: NonNullable<typeof nodeZlib>,
  parts: readonly Uint8Array[],
  limit: number,
  take: Take,
): number {
  const whole = Buffer.concat(parts);
  try {
    const inflated = zlib.unzipSync(whole, { maxOutputLength: Math.max(1, limit), chunkSize: 2 ** 20 });
    take(inflated, 0);
    return inflated.length;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') return limit + 1;
    throw error;
  }
}
