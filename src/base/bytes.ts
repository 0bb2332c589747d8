/** What lib0's decoder lacks: reads that fail at the end of the bytes instead of running past it. */
import { type Decoder, readVarUint } from 'lib0/decoding';
import { InputError } from './input-error.js';

/** A view of the next `length` bytes. */
export function readBytes(decoder: Decoder, length: number): Uint8Array {
  if (length > decoder.arr.length - decoder.pos) throw new InputError('The data is cut off.');
  return decoder.arr.subarray(decoder.pos, (decoder.pos += length));
}

/** The length of a list whose entries take at least a byte each. */
export function readCount(decoder: Decoder): number {
  const count = readVarUint(decoder);
  if (count > decoder.arr.length - decoder.pos) throw new InputError('The data is cut off.');
  return count;
}

export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return a.length - b.length;
}
