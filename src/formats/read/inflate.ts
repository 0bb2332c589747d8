/**
 * Inflates with the platform's own zlib, which verifies the checksum, and stops once the output passes `limit`.
 * Returns the output's length, which is above `limit` in that case.
 */
export async function inflateAtMost(
  parts: readonly Uint8Array[],
  format: 'deflate' | 'gzip',
  limit: number,
  take: (piece: Uint8Array, offset: number) => void,
): Promise<number> {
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
