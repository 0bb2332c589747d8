/** The bytes of an edit. This layout never changes, so any release can order, keep and pass on any edit. */
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { readBytes, readCount } from '../../base/bytes.js';
import { InputError } from '../../base/input-error.js';
import type { Bounds } from '../../terrain/space.js';
import { LAST_MS, type Stamp } from './clock.js';
import { SHORT_ID_BYTES } from './ids.js';

export const MAX_EDIT_BYTES = 1024 * 1024;
const ASSET_HASH_BYTES = 32;
const MAX_TOOL_NAME_BYTES = 64;
/** A power of two, well above the number of times that a world is opened. */
const INTERNED_TEXTS = 16_384;
const NONE: readonly never[] = [];

export type SeenList = readonly (readonly [replica: string, count: number])[];

export interface Envelope extends Stamp {
  readonly replica: string;
  /** Counts the replica's edits from 0. */
  readonly sequence: number;
  /** Counts the replica's strokes. The pieces of a stroke share it. */
  readonly strokeNumber: number;
  readonly piece: number;
  readonly author: string;
  /** The author's wall clock in milliseconds, for display only. */
  readonly time: number;
  /** The vertices that the edit concerns. */
  readonly footprint: Bounds | undefined;
  readonly assets: readonly string[];
  /** The tool's name as it is stored, with the mark of an ignorable one. */
  readonly tool: string;
  readonly version: number;
}

/** `newlySeen` says how many edits of other replicas the author had, where this replica has not yet said so. */
export function encodeEdit(envelope: Envelope, payload: Uint8Array, newlySeen: SeenList = NONE): Uint8Array {
  const { writeUint8Array, writeVarInt, writeVarUint } = encoding;
  const encoder = encoding.createEncoder();
  const writeHex = (hex: string) => writeUint8Array(encoder, hexToBytes(hex));
  // What repeats from edit to edit comes first, in one stretch, which compresses best.
  writeHex(envelope.replica);
  writeHex(envelope.author);
  encoding.writeVarString(encoder, envelope.tool);
  writeVarUint(encoder, envelope.version);
  writeVarUint(encoder, envelope.piece);
  writeVarInt(encoder, envelope.sequence - envelope.strokeNumber);
  writeVarUint(encoder, envelope.assets.length);
  envelope.assets.forEach(writeHex);
  writeVarUint(encoder, newlySeen.length);
  for (const [replica, count] of newlySeen) {
    writeHex(replica);
    writeVarUint(encoder, count);
  }
  writeVarInt(encoder, envelope.stampMs - envelope.time);
  writeVarUint(encoder, envelope.stampMs);
  writeCounter(encoder, envelope.counter);
  writeVarUint(encoder, envelope.sequence);
  const { footprint } = envelope;
  writeVarUint(encoder, footprint ? footprint.maxX - footprint.minX + 1 : 0);
  if (footprint) {
    writeVarUint(encoder, footprint.maxZ - footprint.minZ + 1);
    writeVarInt(encoder, footprint.minX + 0);
    writeVarInt(encoder, footprint.minZ + 0);
  }
  writeUint8Array(encoder, payload);
  const bytes = encoding.toUint8Array(encoder);
  if (bytes.length > MAX_EDIT_BYTES) {
    throw new InputError(`An edit of ${bytes.length} bytes is past the limit of ${MAX_EDIT_BYTES}.`);
  }
  return bytes;
}

/**
 * Leaves the decoder at the tool's own parameters. Throws if the bytes are no edit. The list of what the author had
 * seen can be long and is seldom needed, so it is only checked: `seenAt` is where it starts, or 0 if it is empty.
 */
export function readEnvelope(decoder: decoding.Decoder): Envelope & { readonly seenAt: number } {
  const { readVarInt, readVarUint } = decoding;
  if (decoder.arr.length > MAX_EDIT_BYTES) throw new InputError('The edit is too long.');
  const replica = readShortId(decoder);
  const author = readShortId(decoder);
  const tool = readToolName(decoder);
  const version = readVarUint(decoder);
  const piece = readVarUint(decoder);
  const sequencePastStroke = readVarInt(decoder);
  const assets = readList(decoder, () => bytesToHex(readBytes(decoder, ASSET_HASH_BYTES)));
  const seenAt = skipSeenList(decoder);
  const stampPastTime = readVarInt(decoder);
  const stampMs = readVarUint(decoder);
  const counter = readCounter(decoder);
  const sequence = readVarUint(decoder);
  const footprint = readFootprint(decoder);
  const strokeNumber = sequence - sequencePastStroke;
  const time = stampMs - stampPastTime;
  const isValid =
    stampMs <= LAST_MS &&
    time >= 0 &&
    time <= LAST_MS &&
    sequence < 2 ** 31 &&
    strokeNumber >= 0 &&
    strokeNumber < 2 ** 31;
  if (!isValid || decoder.pos > decoder.arr.length) throw new InputError("The edit's envelope is damaged.");
  return {
    replica,
    sequence,
    strokeNumber,
    piece,
    author,
    stampMs,
    counter,
    time,
    seenAt,
    footprint,
    assets,
    tool,
    version,
  };
}

function skipSeenList(decoder: decoding.Decoder): number {
  const start = decoder.pos;
  const length = readCount(decoder);
  for (let left = length; left > 0; left--) {
    decoder.pos += SHORT_ID_BYTES;
    decoding.readVarUint(decoder);
  }
  return length > 0 ? start : 0;
}

export function readSeenList(bytes: Uint8Array, seenAt: number): SeenList {
  if (seenAt === 0) return NONE;
  const decoder = decoding.createDecoder(bytes);
  decoder.pos = seenAt;
  return readList(decoder, () => [readShortId(decoder), decoding.readVarUint(decoder)] as const);
}

function readList<T>(decoder: decoding.Decoder, read: () => T): readonly T[] {
  const length = readCount(decoder);
  return length === 0 ? NONE : Array.from({ length }, read);
}

function readFootprint(decoder: decoding.Decoder): Bounds | undefined {
  const width = decoding.readVarUint(decoder);
  if (width === 0) return undefined;
  const depth = decoding.readVarUint(decoder);
  const minX = decoding.readVarInt(decoder);
  const minZ = decoding.readVarInt(decoder);
  const footprint = { minX, minZ, maxX: minX + width - 1, maxZ: minZ + depth - 1 };
  const isValid =
    depth > 0 && Math.min(minX, minZ) >= -(2 ** 17) && Math.max(footprint.maxX, footprint.maxZ) < 2 ** 17;
  if (!isValid) throw new InputError("The edit's footprint is out of range.");
  return footprint;
}

function writeCounter(encoder: encoding.Encoder, counter: bigint): void {
  const hex = counter === 0n ? '' : counter.toString(16);
  encoding.writeVarUint8Array(encoder, hexToBytes(hex.length % 2 ? `0${hex}` : hex));
}

function readCounter(decoder: decoding.Decoder): bigint {
  const length = readCount(decoder);
  if (length > 6) return BigInt(`0x${bytesToHex(readBytes(decoder, length))}`);
  let value = 0;
  for (let index = 0; index < length; index++) value = value * 256 + decoding.readUint8(decoder);
  return value === 0 ? 0n : BigInt(value);
}

/** Makes a function that reads `length` bytes as text. Edits repeat a few ids and names, so it shares their strings. */
function internedReader(
  toText: (bytes: Uint8Array) => string,
): (decoder: decoding.Decoder, length: number) => string {
  const recent: ({ bytes: Uint8Array; text: string } | undefined)[] = new Array<undefined>(INTERNED_TEXTS);
  return (decoder, length) => {
    const { arr, pos } = decoder;
    let slot = 0;
    for (let index = 0; index < length; index++) slot = (slot * 31 + arr[pos + index]) & (INTERNED_TEXTS - 1);
    const known = recent[slot];
    let same = 0;
    if (known?.bytes.length === length) while (same < length && known.bytes[same] === arr[pos + same]) same++;
    if (known && same === length && length > 0) {
      decoder.pos += length;
      return known.text;
    }
    const bytes = Uint8Array.from(readBytes(decoder, length));
    return (recent[slot] = { bytes, text: toText(bytes) }).text;
  };
}

const readHex = internedReader(bytesToHex);
const readName = internedReader((bytes) => String.fromCharCode(...bytes));
const readShortId = (decoder: decoding.Decoder): string => readHex(decoder, SHORT_ID_BYTES);

function readToolName(decoder: decoding.Decoder): string {
  const length = readCount(decoder);
  if (length > MAX_TOOL_NAME_BYTES) throw new InputError("The tool's name is too long.");
  return readName(decoder, length);
}
