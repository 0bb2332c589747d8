/** The two forms in which a box holds a world's edits: whole for its editors, and as watchers may see them. */
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import * as Y from 'yjs';
import { bytes, decode, encode, listCodec } from '../../base/codec.js';
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { createSha256 } from '../../base/native.js';
import { withheld } from '../../doc/kinds/withheld.js';
import type { Edit } from '../../doc/log/edit.js';
import { applyUpdate } from '../../doc/update-decoder.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { checkUpdate, encodeBetween, itemsBetween, type StateVector, vectorOf } from '../sync/updates.js';
import type { EditorKeys, WatchKeys } from '../watch/keys.js';
import { changesWatchRule, watchRule } from '../watch/watchable.js';
import { BUNDLE_KINDS, keyFor, type Bundle, type Sealer } from './bundles.js';
import { fromColumns, toColumns } from './columns.js';
import { addRun, decodeRanges, encodeRanges, sortedRuns, without, type Ranges, type Run } from './ranges.js';

const byteLists = listCodec(bytes);
const SIGNED_AS = 'mailbox parcel';

/** Names and labels the bundles of one kind. A label holds the bundle's ranges, sealed. */
export class Labels {
  private readonly key: Sealer;
  private readonly read = new WeakMap<Uint8Array, Ranges | undefined>();

  constructor(
    readonly kind: number,
    private readonly secret: string,
  ) {
    this.key = keyFor(secret, bytesToHex(Uint8Array.of(kind)));
  }

  describe(ranges: Ranges): { id: string; label: Uint8Array } {
    const encoded = encodeRanges(ranges);
    return { id: this.idOf(encoded), label: concatBytes(Uint8Array.of(this.kind), this.key.seal(encoded)) };
  }

  /** Undefined if the label is damaged, or belongs to another bundle. */
  rangesOf({ id, label }: Bundle): Ranges | undefined {
    if (!this.read.has(label)) this.read.set(label, this.open(id, label));
    return this.read.get(label);
  }

  private open(id: string, label: Uint8Array): Ranges | undefined {
    try {
      const encoded = this.key.open(label.subarray(1));
      return this.idOf(encoded) === id ? decodeRanges(encoded) : undefined;
    } catch {
      return undefined;
    }
  }

  private idOf(encoded: Uint8Array): string {
    return keyFor(this.secret, bytesToHex(createSha256().update(encoded).digest())).id;
  }
}

export interface Shelf {
  readonly labels: Labels;
  readonly sealer: Sealer;
  /** What this peer has of it. */
  held(): Ranges;
}

export interface CollectedShelf extends Shelf {
  /** The pieces of a bundle's content. Throws if it is bad. */
  check(content: Uint8Array): readonly Uint8Array[];
  take(pieces: readonly Uint8Array[]): void;
}

export interface FilledShelf extends Shelf {
  sizeOf(key: string, item: number): number;
  /** The same bytes on every device. */
  encode(ranges: Ranges): Uint8Array;
  /** Whether a bundle with these ranges holds something that no longer belongs in the box. */
  isOutdated(ranges: Ranges): boolean;
}

const keyOfClient = (client: number) => client.toString(16).padStart(client < 2 ** 32 ? 8 : 14, '0');
const clientOf = (key: string) => parseInt(key, 16);

/** The state that a document reaches with these ranges of its updates. */
export const vectorReachedBy = (ranges: Ranges): StateVector =>
  new Map([...ranges].flatMap(([key, [[from, to]]]) => (from === 0 ? [[clientOf(key), to]] : [])));

/** The document as Yjs updates, by client and clock. Only editors can open it. */
export class EditShelf implements CollectedShelf, FilledShelf {
  readonly labels: Labels;
  readonly sealer: Sealer;

  constructor(
    private readonly ydoc: Y.Doc,
    secret: string,
  ) {
    this.labels = new Labels(BUNDLE_KINDS.edits, secret);
    this.sealer = keyFor(secret, '00');
  }

  held(): Ranges {
    return new Map(Array.from(vectorOf(this.ydoc), ([client, clock]) => [keyOfClient(client), [[0, clock]]]));
  }

  sizeOf(key: string, clock: number): number {
    const [item] = itemsBetween(this.ydoc, clientOf(key), clock, clock + 1);
    return 'content' in item && item.content instanceof Y.ContentBinary ? item.content.content.length : 1;
  }

  /** An update has one run for each client, so a client's second run goes in a second update. */
  encode(ranges: Ranges): Uint8Array {
    const spans: Record<'from' | 'to', Map<number, number>>[] = [];
    for (const [key, runs] of ranges) {
      runs.forEach(([from, to], index) => {
        const span = (spans[index] ??= { from: new Map(), to: new Map() });
        span.from.set(clientOf(key), from);
        span.to.set(clientOf(key), to);
      });
    }
    const updates = spans.map(({ from, to }) => encodeBetween(this.ydoc, from, to));
    return encode(byteLists, updates.map(Y.convertUpdateFormatV1ToV2));
  }

  isOutdated(): boolean {
    return false;
  }

  check(content: Uint8Array): Uint8Array[] {
    const updates = decode(byteLists, content).map((update) => Y.convertUpdateFormatV2ToV1(update.slice()));
    updates.forEach(checkUpdate);
    return updates;
  }

  /** As one update, since Yjs is slow to hold back those that come early, and the land then replays once. */
  take(updates: readonly Uint8Array[]): void {
    applyUpdate(this.ydoc, Y.mergeUpdates([...updates]), this);
  }
}

const REPLICA_DIGITS = 16;

/** A stand-in has the number of the edit that it replaces, so it is listed under a key of its own. */
const keyOfEdit = (edit: Edit) =>
  edit.is(withheld) ? `${edit.replica}00${edit.values.thing ?? ''}` : edit.replica;

function addEdits(ranges: Map<string, Run[]>, edits: Iterable<Edit>): Ranges {
  for (const edit of edits) addRun(ranges, keyOfEdit(edit), [edit.sequence, edit.sequence + 1]);
  return ranges;
}

/** Every watcher has the seal's key, so these bundles are signed as well. */
const watchSealer = (keys: WatchKeys | EditorKeys): Sealer => ({
  open: (sealed) => keys.openParcel(SIGNED_AS, sealed),
  seal(plain) {
    if ('makeParcel' in keys) return keys.makeParcel(SIGNED_AS, plain);
    throw new InputError('A watcher cannot leave anything in the mailbox.');
  },
});

/** The edits that watchers may be given, by replica and sequence, as an editor leaves them. */
export class WatchableShelf implements FilledShelf {
  readonly labels: Labels;
  readonly sealer: Sealer;
  /** For each edit of the log, by replica and sequence, what a watcher gets in its place. */
  private readonly given = new Map<string, Map<number, Edit | undefined>>();
  private ranges = new Map<string, Run[]>();
  /** Undefined when the whole log must be read again. */
  private unread: Edit[] | undefined;

  constructor(
    private readonly world: WorldDoc,
    keys: EditorKeys,
  ) {
    this.labels = new Labels(BUNDLE_KINDS.watchable, keys.link.watchSecret);
    this.sealer = watchSealer(keys);
  }

  /** Call this with the edits that the log gains. Some hide or reveal earlier ones. */
  notice(added: readonly Edit[]): void {
    if (this.unread && changesWatchRule(this.world.log, added)) this.unread = undefined;
    for (const edit of added) this.unread?.push(edit);
  }

  held(): Ranges {
    if (this.unread?.length === 0) return this.ranges;
    if (!this.unread) this.ranges = new Map();
    const give = watchRule(this.world.log);
    for (const edit of this.unread ?? this.world.log.edits) {
      const given = give(edit);
      entryOf(this.given, edit.replica, () => new Map()).set(edit.sequence, given);
      if (given) addEdits(this.ranges, [given]);
    }
    this.unread = [];
    return this.ranges;
  }

  sizeOf(key: string, sequence: number): number {
    return this.bytesOf(key, sequence).length;
  }

  encode(ranges: Ranges): Uint8Array {
    const edits = sortedRuns(ranges).flatMap(([key, runs]) =>
      runs.flatMap(([from, to]) =>
        Array.from({ length: to - from }, (_, at) => this.bytesOf(key, from + at)),
      ),
    );
    return toColumns(edits);
  }

  /** An edit may become private after it was left, as when work is turned back into a draft. */
  isOutdated(ranges: Ranges): boolean {
    return [...without(ranges, this.held())].some(([key, runs]) =>
      runs.some(([from]) => this.given.get(key.slice(0, REPLICA_DIGITS))?.has(from)),
    );
  }

  private bytesOf(key: string, sequence: number): Uint8Array {
    return this.given.get(key.slice(0, REPLICA_DIGITS))!.get(sequence)!.bytes;
  }
}

/** The same edits as a watcher collects them. */
export function watchedShelf(
  keys: WatchKeys,
  copy: { edits(): Iterable<Edit>; take(edits: readonly Uint8Array[]): void },
): CollectedShelf {
  return {
    labels: new Labels(BUNDLE_KINDS.watchable, keys.link.watchSecret),
    sealer: watchSealer(keys),
    held: () => addEdits(new Map(), copy.edits()),
    check: fromColumns,
    take: (edits) => copy.take(edits),
  };
}
