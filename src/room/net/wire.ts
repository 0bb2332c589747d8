/** Everything that peers say to each other. docs/protocol.md describes it; released layouts never change. */
import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { messageYjsUpdate } from 'y-protocols/sync';
import { InputError } from '../../base/input-error.js';
import {
  bool,
  bytes,
  hexBytes,
  json,
  tagged,
  uint,
  uintMap,
  type Codec,
  type Decoded,
} from '../../base/codec.js';
import type { RoomKey } from './seal.js';

/** Peers of different versions notice each other, and exchange nothing else. */
export const WIRE_VERSION = 1;

/** A frame's share of a message. With its header and seal a frame stays within 16 KiB, which every browser takes. */
export const FRAME_BYTES = 16 * 1024 - 128;
export const MAX_PACKET_BYTES = 64 * 1024;
export const MAX_MESSAGE_BYTES = 1024 * 1024;

export const EVERYONE = '0'.repeat(16);
const peerId = hexBytes(8);

const body = tagged({
  announce: [1, { webrtc: bool }],
  signal: [2, { attempt: uint, signal: json }],
  frame: [3, { stream: uint, index: uint, first: bool, last: bool, bytes }],
  bye: [4, {}],
});
export type Body = NonNullable<Decoded<typeof body>>;
export type WireFrame = Extract<Body, { type: 'frame' }>;

/** What is sealed. `body` is undefined when it is of another version or an unknown type. */
export interface Packet {
  version: number;
  from: string;
  to: string;
  body: Body | undefined;
}

export function sealPacket(key: RoomKey, packet: Packet): Uint8Array<ArrayBuffer> {
  const encoder = encoding.createEncoder();
  uint.write(encoder, packet.version);
  peerId.write(encoder, packet.from);
  peerId.write(encoder, packet.to);
  body.write(encoder, packet.body);
  return key.seal(encoding.toUint8Array(encoder));
}

/** Throws for a packet that is oversized, wrongly sealed or malformed. */
export function openPacket(key: RoomKey, sealed: Uint8Array): Packet {
  if (sealed.length > MAX_PACKET_BYTES) throw new InputError(`A packet is over ${MAX_PACKET_BYTES} bytes.`);
  const decoder = decoding.createDecoder(key.open(sealed));
  const [version, from, to] = [uint.read(decoder), peerId.read(decoder), peerId.read(decoder)];
  return { version, from, to, body: version === WIRE_VERSION ? body.read(decoder) : undefined };
}

/** A Yjs update as y-protocols writes it. Its two sync steps are refused: downloads take their place. */
const syncUpdate: Codec<Uint8Array> = {
  write(encoder, update) {
    uint.write(encoder, messageYjsUpdate);
    bytes.write(encoder, update);
  },
  read(decoder) {
    if (uint.read(decoder) !== messageYjsUpdate) throw new InputError('A sync message must be an update.');
    return bytes.read(decoder);
  },
};

const item = tagged({
  edits: [1, { from: uintMap, to: uintMap }],
  asset: [2, { hash: hexBytes(32) }],
  heights: [3, {}],
});
/** Something that can be downloaded. */
export type Item = NonNullable<Decoded<typeof item>>;

/** What a peer holds: its Yjs state vector, and how many assets it has and lacks. */
const holdings = { vector: uintMap, assets: uint, missing: uint };
export type Holdings = { [Name in keyof typeof holdings]: Decoded<(typeof holdings)[Name]> };

export const message = tagged({
  update: [0, { update: syncUpdate }],
  hello: [10, { ask: bool, ...holdings }],
  beat: [11, { ask: bool, time: uint, ...holdings }],
  presence: [12, { revision: uint, fields: json }],
  transient: [13, { name: json, value: json }],
  open: [20, { id: uint, offset: uint, item }],
  get: [21, { id: uint, offset: uint }],
  slice: [22, { id: uint, offset: uint, total: uint, tag: uint, bytes }],
  absent: [23, { id: uint }],
});
export type WireMessage = NonNullable<Decoded<typeof message>>;
export type MessageOf<Type extends WireMessage['type']> = Extract<WireMessage, { type: Type }>;
