import { create, type Creation } from '../../terrain/creation.js';
import type { Tool } from '../../terrain/tool.js';
import { compareEdits, decodeEdit, type Edit, type ValidEdit } from './edit.js';
import { Force, retract } from './retraction.js';

/** How many edits of each replica. */
export type Vector = ReadonlyMap<string, number>;

export const isWithin = (edit: Edit, vector: Vector): boolean =>
  edit.sequence < (vector.get(edit.replica) ?? 0);

/** The first index of a sorted list at which `isPast` holds. */
export function firstIndexWhere<T>(sorted: readonly T[], isPast: (entry: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Merges sorted edits into a sorted list, touching only the part of it that they fall in. */
function mergeInto(edits: Edit[], added: readonly Edit[]): void {
  const later = edits.splice(firstIndexWhere(edits, (edit) => compareEdits(edit, added[0]) > 0));
  let next = 0;
  for (const edit of added) {
    while (next < later.length && compareEdits(later[next], edit) < 0) edits.push(later[next++]);
    edits.push(edit);
  }
  while (next < later.length) edits.push(later[next++]);
}

/** Merges sorted edits into the lists of those that share a field. Returns them by that field. */
function mergeGroups(lists: Map<string, Edit[]>, added: readonly Edit[], field: 'author' | 'tool') {
  const groups = new Map<string, Edit[]>();
  const empty = (): Edit[] => [];
  for (const edit of added) entryOf(groups, edit[field], empty).push(edit);
  for (const [name, group] of groups) mergeInto(entryOf(lists, name, empty), group);
  return groups;
}

/** A set of edits in the agreed order. It only grows, and all that it tells depends on the set alone. */
export class EditLog {
  private readonly sorted: Edit[] = [];
  private readonly byTool = new Map<string, Edit[]>();
  private readonly byAuthor = new Map<string, Edit[]>();
  private readonly counts = new Map<string, number>();
  /** For each replica and each other one: the edits at which the first had seen more of the second. */
  private readonly seenCounts = new Map<
    string,
    Map<string, (readonly [sequence: number, count: number])[]>
  >();
  private cachedForce: Force | undefined;
  private created: { edit: Edit; creation: Creation } | undefined;
  private unreadable = 0;

  /** The list changes in place as edits arrive. It has the invalid ones too. */
  get edits(): readonly Edit[] {
    return this.sorted;
  }

  /** Returns the edits that were new, in order. */
  addBytes(entries: Iterable<Uint8Array>): Edit[] {
    const decoded = Array.from(entries, decodeEdit);
    const edits = decoded.filter((edit) => edit !== undefined);
    this.unreadable += decoded.length - edits.length;
    return this.add(edits);
  }

  /** Returns the edits that were new, in order. */
  add(edits: readonly Edit[]): Edit[] {
    const isNew = (edit: Edit, index: number, all: Edit[]) =>
      (index === 0 || compareEdits(all[index - 1], edit) !== 0) && !this.has(edit);
    const added = edits.toSorted(compareEdits).filter(isNew);
    if (added.length === 0) return added;
    mergeInto(this.sorted, added);
    for (const edit of added) {
      this.counts.set(edit.replica, Math.max(this.counts.get(edit.replica) ?? 0, edit.sequence + 1));
      if (edit.newlySeen.length > 0) this.noteSeenCounts(edit);
    }
    mergeGroups(this.byAuthor, added, 'author');
    const groups = mergeGroups(this.byTool, added, 'tool');
    if (groups.has(retract.name)) this.cachedForce = undefined;
    if (groups.has(create.name) || (this.byTool.get(create.name)?.length ?? 0) > 1) this.chooseCreation();
    return added;
  }

  has(edit: Edit): boolean {
    if (edit.sequence >= (this.counts.get(edit.replica) ?? 0)) return false;
    const found = this.sorted.at(firstIndexWhere(this.sorted, (other) => compareEdits(other, edit) >= 0));
    return found !== undefined && compareEdits(found, edit) === 0;
  }

  /** The valid edits of one tool, in order, whether in force or not. */
  ofKind<V>(kind: Tool<V>): ValidEdit<V>[] {
    return (this.byTool.get(kind.name) ?? []).filter((edit) => edit.is(kind));
  }

  /** One author's edits, in order. */
  madeBy(author: string): readonly Edit[] {
    return this.byAuthor.get(author) ?? [];
  }

  /** Undefined until the world's creation has arrived. The same object for as long as it holds. */
  get creation(): Creation | undefined {
    return this.created?.creation;
  }

  get force(): Force {
    return (this.cachedForce ??= new Force(this.ofKind(retract)));
  }

  isInForce(edit: Edit): boolean {
    return this.force.has(edit);
  }

  /** Everyone with an edit beyond the creation, by first appearance. */
  authorIds(): string[] {
    const firsts = [...this.byAuthor.values()].flatMap(
      (edits) => edits.find(({ kind }) => kind !== create) ?? [],
    );
    return firsts.sort(compareEdits).map(({ author }) => author);
  }

  vector(): Map<string, number> {
    return new Map(this.counts);
  }

  /** Whether the author of `edit` had `other` when making it. */
  hasSeen(edit: Edit, other: Edit): boolean {
    if (edit.replica === other.replica) return other.sequence < edit.sequence;
    const seenCounts = this.seenCounts.get(edit.replica)?.get(other.replica) ?? [];
    const known = firstIndexWhere(seenCounts, ([sequence]) => sequence > edit.sequence);
    return known > 0 && other.sequence < seenCounts[known - 1][1];
  }

  /** How many edits are damaged or past a limit, and so skipped. Counting decodes every edit once. */
  get invalid(): number {
    return this.unreadable + this.sorted.filter((edit) => edit.kind && !edit.isValid()).length;
  }

  /** How many edits in force need a newer release. */
  get unknown(): number {
    return this.sorted.filter((edit) => !edit.kind && this.isInForce(edit)).length;
  }

  /** Only a faulty peer makes a second creation. The one that most edits were made on holds, and else the first. */
  private chooseCreation(): void {
    const all = this.ofKind(create);
    const support = all.map((one) =>
      all.length > 1 ? this.sorted.filter((edit) => this.hasSeen(edit, one)).length : 0,
    );
    const edit = all.at(support.indexOf(Math.max(...support)));
    if (edit && edit !== this.created?.edit) this.created = { edit, creation: edit.values };
  }

  private noteSeenCounts({ replica, sequence, newlySeen }: Edit): void {
    for (const [other, count] of newlySeen) {
      const seenCounts = entryOf(
        entryOf(this.seenCounts, replica, () => new Map()),
        other,
        () => [],
      );
      const place = firstIndexWhere(seenCounts, (entry) => (entry[0] - sequence || entry[1] - count) > 0);
      seenCounts.splice(place, 0, [sequence, count]);
    }
  }
}

/** The map's entry, made if it is missing. */
export function entryOf<K, V>(map: Map<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
