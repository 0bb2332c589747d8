/**
 * What a page and the server's mailbox say to each other, in binary messages beside the relay's. A box holds one
 * room's sealed parcels, and is named by the Ed25519 public key that must sign every write to it. This file runs in
 * the browser too.
 */
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import {
  bool,
  bytes,
  decode,
  encode,
  hexBytes,
  listCodec,
  recordCodec,
  tagged,
  uint,
  type Codec,
  type Decoded,
} from '../../base/codec.js';
import { ProtocolError } from '../protocol.js';

/** The first byte of each of these messages. */
export const MAIL_KIND = 2;
/** The revision of a box that holds nothing. */
export const NO_REVISION = 0;
/** A parcel counts as at least this much against a quota, as a file does on a disk. */
export const SMALLEST_CHARGE_BYTES = 4096;

const boxName = hexBytes(32);
const parcelName = hexBytes(16);

/** What a box's list says about one parcel. The label is sealed too, and tells a peer whether it needs the parcel. */
const entry = recordCodec({ name: parcelName, label: bytes, size: uint });
export type Entry = Decoded<typeof entry>;
export const entryList = listCodec(entry);

const parcel = recordCodec({ name: parcelName, label: bytes, body: bytes });
export type Parcel = Decoded<typeof parcel>;

/** One change to a box. It is made whole or not at all, and only if the box is still at revision `after`. */
export const order = recordCodec({ after: uint, add: listCodec(parcel), remove: listCodec(parcelName) });
export type Order = Decoded<typeof order>;

const request = tagged({
  /** Also subscribes to the box's changes. */
  list: [1, { id: uint, box: boxName, known: uint }],
  get: [2, { id: uint, box: boxName, name: parcelName }],
  write: [3, { id: uint, box: boxName, order: bytes, signature: hexBytes(64) }],
});
export type MailRequest = NonNullable<Decoded<typeof request>>;

const REFUSALS = ['failed', 'forged', 'stale', 'room-full', 'server-full', 'absent', 'damaged'] as const;
export type Refusal = (typeof REFUSALS)[number];

const refusal: Codec<Refusal> = {
  write: (encoder, value) => uint.write(encoder, REFUSALS.indexOf(value)),
  read: (decoder) => REFUSALS[uint.read(decoder)] ?? 'failed',
};

const answer = tagged({
  /** The entries are left out if the revision is the one that the asker knows. */
  listed: [1, { id: uint, isKnown: bool, revision: uint, entries: entryList }],
  parcel: [2, { id: uint, body: bytes }],
  written: [3, { id: uint }],
  refused: [4, { id: uint, reason: refusal }],
  changed: [5, { box: boxName, after: uint, revision: uint, add: entryList, remove: listCodec(parcelName) }],
});
export type MailAnswer = NonNullable<Decoded<typeof answer>>;

const framed = (encoded: Uint8Array) => concatBytes(Uint8Array.of(MAIL_KIND), encoded);

export const encodeRequest = (value: MailRequest): Uint8Array<ArrayBuffer> => framed(encode(request, value));
export const encodeAnswer = (value: MailAnswer): Uint8Array<ArrayBuffer> => framed(encode(answer, value));

/** Throws a ProtocolError for anything but a well-formed request. */
export function decodeRequest(message: Uint8Array): MailRequest {
  try {
    const value = decode(request, message.subarray(1));
    if (value?.type === 'write') decode(order, value.order);
    if (value) return value;
  } catch {
    // It gets the same answer as an unknown type.
  }
  throw new ProtocolError('A mailbox message must be a whole list, get or write.');
}

/** Throws for a malformed answer, and gives undefined for one of a later release's types. */
export const decodeAnswer = (message: Uint8Array): MailAnswer | undefined =>
  decode(answer, message.subarray(1));

export const WRITE_PURPOSE = 'mailbox write';

/**
 * What a write's signature covers. The challenge is new for each connection, and the ids of its writes must rise, so
 * a recorded write is of no use a second time.
 */
export const signedPartOf = (challenge: string, id: number, encodedOrder: Uint8Array): Uint8Array =>
  concatBytes(hexToBytes(challenge), encode(uint, id), encodedOrder);

/** How much of a quota these parcels use. */
export function chargeFor(entries: Iterable<Entry>): number {
  let sum = 0;
  for (const { label, size } of entries) sum += Math.max(label.length + size, SMALLEST_CHARGE_BYTES);
  return sum;
}
