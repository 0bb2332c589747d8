/**
 * What an author had seen when making an edit.
 *
 * Each edit can list replicas, with how many of their edits the author had; a replica's lists add up. Listing every
 * replica would make each opening of a world cost as much as all the openings before it, so an edit lists only the
 * replicas that some reader will ask about. Releases that list everything ask the same questions, and so agree.
 */
import { entryOf, firstIndexWhere } from '../../base/collections.js';
import { type Bounds, overlaps, union } from '../../terrain/space.js';
import type { Edit } from './edit.js';

/** How many edits of each replica. */
export type Vector = ReadonlyMap<string, number>;

export const isWithin = (edit: Edit, vector: Vector): boolean =>
  edit.sequence < (vector.get(edit.replica) ?? 0);

/** For each other replica, the edits at which one replica had seen more of it, in order. */
type SeenCounts = Map<string, (readonly [sequence: number, count: number])[]>;

/** Readers go through the log in order, so they ask about only the few replicas that were open at one time. */
const DECODED_REPLICAS = 64;

/** Reads the lists, and knows where each replica worked, which decides what a new edit must list. */
export class SeenIndex {
  /** For each replica, its edits that have a list. */
  private readonly listing = new Map<string, Edit[]>();
  /** Lists are decoded on demand, since those of a world opened 2,000 times can have two million entries. */
  private readonly decoded = new Map<string, SeenCounts>();
  /** For each author, a rectangle around the footprints of their edits in each replica. */
  private readonly places = new Map<string, Map<string, Bounds>>();

  add(edit: Edit): void {
    const { replica, footprint } = edit;
    if (edit.listsSeen) {
      entryOf(this.listing, replica, () => []).push(edit);
      const counts = this.decoded.get(replica);
      if (counts) addList(counts, edit);
    }
    if (footprint) {
      const places = entryOf(this.places, edit.author, () => new Map());
      places.set(replica, union(places.get(replica) ?? footprint, footprint));
    }
  }

  /**
   * Whether the author of `edit` had `other` when making it. False may also mean that it was not recorded. It is
   * always recorded for the world's creation, for another author's edit whose footprint meets this one's, and for
   * every edit if its tool's `recordsSeen` holds for this one.
   */
  hasSeen(edit: Edit, other: Edit): boolean {
    if (edit.replica === other.replica) return other.sequence < edit.sequence;
    return other.sequence < countAt(this.countsOf(edit.replica).get(other.replica) ?? [], edit);
  }

  /** The edit itself and all that its author had. Complete only if its tool's `recordsSeen` holds for it. */
  vectorAt(edit: Edit): Vector {
    const vector = new Map([[edit.replica, edit.sequence + 1]]);
    for (const [other, counts] of this.countsOf(edit.replica)) {
      const count = Math.max(countAt(counts, edit), vector.get(other) ?? 0);
      if (count > 0) vector.set(other, count);
    }
    return vector;
  }

  /** The replicas in which someone other than `author` may have worked within the rectangle. */
  replicasAt(bounds: Bounds, author: string): string[] {
    return [...this.places].flatMap(([other, places]) =>
      other === author ? [] : [...places].flatMap(([replica, at]) => (overlaps(at, bounds) ? replica : [])),
    );
  }

  private countsOf(replica: string): SeenCounts {
    let counts = this.decoded.get(replica);
    if (!counts) {
      if (this.decoded.size === DECODED_REPLICAS) this.decoded.delete([...this.decoded.keys()][0]);
      counts = new Map();
      this.decoded.set(replica, counts);
      for (const edit of this.listing.get(replica) ?? []) addList(counts, edit);
    }
    return counts;
  }
}

function addList(seen: SeenCounts, edit: Edit): void {
  for (const [other, count] of edit.newlySeen) {
    const counts = entryOf(seen, other, () => []);
    const place = firstIndexWhere(counts, (entry) => (entry[0] - edit.sequence || entry[1] - count) > 0);
    counts.splice(place, 0, [edit.sequence, count]);
  }
}

function countAt(counts: readonly (readonly [sequence: number, count: number])[], edit: Edit): number {
  const known = firstIndexWhere(counts, ([sequence]) => sequence > edit.sequence);
  return known > 0 ? counts[known - 1][1] : 0;
}
