/**
 * A bundle is some edits, or one asset. It is cut into parcels, each deflated and sealed by itself. Its id follows from
 * what it holds, so two peers that leave the same bundle write the same names, and one can finish what another began.
 */
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync } from 'fflate';
import { InputError } from '../../base/input-error.js';
import { MAX_ASSET_BYTES } from '../../doc/assets.js';
import type { Entry, Parcel } from '../../signaling/mailbox/protocol.js';
import { RoomKey } from '../net/seal.js';

export const PART_BYTES = 128 * 1024;
const MAX_PARTS = MAX_ASSET_BYTES / PART_BYTES;
const ID_DIGITS = 24;
const NAME_BYTES = 16;

/** A label's first byte, which is not sealed. A later release may add kinds, and earlier ones leave those alone. */
export const BUNDLE_KINDS = { edits: 1, watchable: 2, asset: 3 };

export interface Sealer {
  seal(plain: Uint8Array): Uint8Array;
  /** Throws for anything but what `seal` gave. */
  open(sealed: Uint8Array): Uint8Array;
}

/** A bundle as a box lists it. */
export interface Bundle {
  readonly id: string;
  readonly label: Uint8Array;
  /** Those of its parcels that are there, in order. */
  readonly parts: readonly Entry[];
  readonly isWhole: boolean;
}

/** A key, and an id, that only someone who knows both the secret and the hash can work out. */
export function keyFor(secret: string, hash: string): Sealer & { id: string } {
  const key = new RoomKey({ worldId: hash, secret });
  return Object.assign(key, { id: key.topic.slice(0, ID_DIGITS) });
}

const fourDigits = (number: number) => number.toString(16).padStart(4, '0');

/** The bundle's id, the part's index, and the number of parts. */
const nameOf = (id: string, index: number, count: number) => id + fourDigits(index) + fourDigits(count);

/** The bundles that these entries belong to, by id. */
export function bundlesIn(entries: Iterable<Entry>): Map<string, Bundle> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const id = entry.name.slice(0, ID_DIGITS);
    if (!groups.get(id)?.push(entry)) groups.set(id, [entry]);
  }
  const bundles = new Map<string, Bundle>();
  for (const [id, parts] of groups) {
    parts.sort((a, b) => (a.name < b.name ? -1 : 1));
    const isWhole =
      parts.length <= MAX_PARTS && parts.every(({ name }, index) => name === nameOf(id, index, parts.length));
    bundles.set(id, { id, label: parts[0].label, parts, isWhole });
  }
  return bundles;
}

export const namesOf = (bundles: readonly Bundle[]): string[] =>
  bundles.flatMap(({ parts }) => parts.map(({ name }) => name));

export const storedBytesOf = ({ parts }: Bundle): number => parts.reduce((sum, { size }) => sum + size, 0);

/** The parcels of a bundle that are not `present`, each packed only when it is asked for. */
export function* pack(
  { id, label, content, sealer }: { id: string; label: Uint8Array; content: Uint8Array; sealer: Sealer },
  present: readonly Entry[] = [],
): Generator<Parcel & { isLast: boolean }> {
  const count = Math.max(1, Math.ceil(content.length / PART_BYTES));
  const there = new Set(present.map(({ name }) => name));
  const due = Array.from({ length: count }, (_, index) => ({ index, name: nameOf(id, index, count) })).filter(
    ({ name }) => !there.has(name),
  );
  for (const { index, name } of due) {
    const deflated = deflateSync(content.subarray(index * PART_BYTES, (index + 1) * PART_BYTES));
    // The name is inside the seal, so that one parcel cannot be passed off as another.
    const body = sealer.seal(concatBytes(hexToBytes(name), deflated));
    yield { name, label, body, isLast: index === due.at(-1)?.index };
  }
}

/** One part of a bundle's content. Throws if the parcel is damaged, forged, or not the one of this name. */
export function unpack(name: string, body: Uint8Array, sealer: Sealer): Uint8Array {
  const plain = sealer.open(body);
  if (bytesToHex(plain.subarray(0, NAME_BYTES)) !== name)
    throw new InputError('A parcel has the wrong name.');
  return inflateSync(plain.subarray(NAME_BYTES), { out: new Uint8Array(PART_BYTES) }).slice();
}
