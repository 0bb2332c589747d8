/**
 * Frees an array's memory now, where the runtime can, and empties every view of it. Left to the collector, a stream
 * of large arrays sets off pauses and holds many times the memory that is in use.
 */
export function discard(array: ArrayBufferView | undefined): void {
  (array?.buffer as { transfer?: (length: number) => unknown } | undefined)?.transfer?.(0);
}
