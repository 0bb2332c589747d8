/** Everything that is said in a watch room. docs/protocol.md describes it. */
import { bytes, type Decoded, hexBytes, json, listCodec, tagged, uint } from '../../base/codec.js';

/** What the watch room's parcels are signed for. */
export const FEED_PURPOSE = 'watch feed';
/** Signed, sealed and in base64, a slice stays well within what a server takes in one message. */
export const SLICE_BYTES = 96 * 1024;
/** A sealed request is at most this long, and a parcel, which has a signature, is longer. */
export const MAX_REQUEST_BYTES = 103;
/** A watcher says that it is there this often. */
export const HERE_TICKS = 20;

const id = hexBytes(8);
const hash = hexBytes(32);

/** What a feeder sends to all watchers is numbered, so that a gap and a replay both show. */
const numbered = { feeder: id, serial: uint };

/** From a feeder, signed. `people` maps a peer's id to its presence, or to null once it has left. */
export const parcel = tagged({
  index: [1, { ...numbered, challenges: listCodec(id), pages: listCodec(hash), people: json }],
  news: [2, { ...numbered, edits: listCodec(bytes), people: json }],
  bye: [3, numbered],
  slice: [4, { hash, index: uint, total: uint, bytes }],
  absent: [5, { hash }],
});
export type Parcel = NonNullable<Decoded<typeof parcel>>;
export type ParcelOf<Type extends Parcel['type']> = Extract<Parcel, { type: Type }>;

/** From a watcher, only sealed. None of these can carry an edit. */
export const request = tagged({
  hello: [30, { challenge: id }],
  here: [31, {}],
  get: [32, { watcher: id, feeder: id, hash, index: uint }],
});
export type WatchRequest = NonNullable<Decoded<typeof request>>;
export type Get = Extract<WatchRequest, { type: 'get' }>;
