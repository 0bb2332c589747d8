/** Node's own hashing and inflating where there is Node: the same bytes as the libraries give, many times sooner. */
import { sha256 } from '@noble/hashes/sha2.js';

const runtime = (globalThis as { process?: Partial<NodeJS.Process> }).process;
const nodeCrypto = runtime?.getBuiltinModule?.('node:crypto');

export const nodeZlib = runtime?.getBuiltinModule?.('node:zlib');
export const nodeFiles = runtime?.getBuiltinModule?.('node:fs');

export interface Hasher {
  update(bytes: Uint8Array): Hasher;
  digest(): Uint8Array;
}

export const createSha256 = (): Hasher => nodeCrypto?.createHash('sha256') ?? sha256.create();

/**
 * Frees an array's memory now, where the runtime can, and empties every view of it. Left to the collector, a stream
 * of large arrays sets off pauses and holds many times the memory that is in use.
 */
export function discard(array: ArrayBufferView | undefined): void {
  (array?.buffer as { transfer?: (length: number) => unknown } | undefined)?.transfer?.(0);
}
