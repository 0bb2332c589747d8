import { entryOf, firstIndexWhere } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { create, type Creation } from '../../terrain/creation.js';
import type { Tool } from '../../terrain/tool.js';
import { compareEdits, decodeEdit, type Edit, type ValidEdit } from './edit.js';
import { Holds } from './holds.js';
import { NOBODY } from './ids.js';
import type { Registry } from './registry.js';
import { Force, retract } from './retraction.js';
import { SeenIndex } from './seen.js';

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

/** Groups sorted edits by author or by tool, and merges each group into its list. Returns the groups. */
function mergeGroups(lists: Map<string, Edit[]>, added: readonly Edit[], field: 'author' | 'tool') {
  const groups = new Map<string, Edit[]>();
  const empty = (): Edit[] => [];
  for (const edit of added) entryOf(groups, edit[field], empty).push(edit);
  for (const [name, group] of groups) mergeInto(entryOf(lists, name, empty), group);
  return groups;
}

/** A set of edits in the agreed order. It only grows, and no answer depends on the order in which they arrived. */
export class EditLog {
  private readonly sorted: Edit[] = [];
  private readonly arrivals: Edit[] = [];
  private readonly byTool = new Map<string, Edit[]>();
  private readonly byAuthor = new Map<string, Edit[]>();
  private readonly counts = new Map<string, number>();
  private readonly unretracting: Edit[] = [];
  private viewed: { readonly draft: string; readonly force: Force } | undefined;
  private created: { edit: Edit; creation: Creation } | undefined;
  private readonly unknownEdits: Edit[] = [];
  private unreadableEntries = 0;
  /** What each edit's author had seen. */
  readonly seen = new SeenIndex();
  /** What is in force for the team, whatever draft is in view. */
  readonly teamForce = new Force([]);
  readonly holds = new Holds();

  constructor(readonly registry: Registry) {}

  /** The list changes in place as edits arrive. It has the invalid ones too. */
  get edits(): readonly Edit[] {
    return this.sorted;
  }

  /** The same list without the retractions, of which a long spell of undoing makes most of the log. */
  get editsButRetractions(): readonly Edit[] {
    return this.unretracting;
  }

  /** Returns the edits that were new, in order. */
  addBytes(entries: Iterable<Uint8Array>): Edit[] {
    const decoded = Array.from(entries, (bytes) => decodeEdit(bytes, this.registry));
    const edits = decoded.filter((edit) => edit !== undefined);
    this.unreadableEntries += decoded.length - edits.length;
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
      this.arrivals.push(edit);
      this.counts.set(edit.replica, Math.max(this.counts.get(edit.replica) ?? 0, edit.sequence + 1));
      if (!edit.kind) this.unknownEdits.push(edit);
      this.seen.add(edit);
    }
    mergeGroups(this.byAuthor, added, 'author');
    const groups = mergeGroups(this.byTool, added, 'tool');
    const others = groups.has(retract.name) ? added.filter(({ tool }) => tool !== retract.name) : added;
    if (others.length > 0) mergeInto(this.unretracting, others);
    const retractions = groups.get(retract.name)?.filter((edit) => edit.is(retract));
    if (retractions)
      for (const index of [this.teamForce, this.viewed?.force, this.holds]) index?.add(retractions);
    if (groups.has(create.name) || (this.byTool.get(create.name)?.length ?? 0) > 1) this.chooseCreation();
    return added;
  }

  /** All but the first `count` edits to arrive, for a reader that keeps up with the log. */
  arrivedAfter(count: number): Edit[] {
    return this.arrivals.slice(count);
  }

  has(edit: Edit): boolean {
    if (edit.sequence >= (this.counts.get(edit.replica) ?? 0)) return false;
    const found = this.sorted.at(firstIndexWhere(this.sorted, (other) => compareEdits(other, edit) >= 0));
    return found !== undefined && compareEdits(found, edit) === 0;
  }

  /** The valid edits of all known versions of one tool, in order, whether in force or not. */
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

  /** Why there is no creation although one has arrived, in words for the user. */
  get creationProblem(): string | undefined {
    const arrived = this.created ? undefined : this.byTool.get(create.name);
    if (!arrived) return undefined;
    return arrived.some(({ kind }) => !kind)
      ? 'This world was made with a newer release. Update Terrajam to open it.'
      : "This world's first edit is damaged, so it cannot be opened.";
  }

  /** Throws an InputError that says why, if there is no creation. */
  requireCreation(): Creation {
    if (this.created) return this.created.creation;
    throw new InputError(this.creationProblem ?? 'The world has not arrived yet.');
  }

  /** The replicas that hold a creation. There are several only if a peer is faulty. */
  get creators(): string[] {
    return (this.byTool.get(create.name) ?? []).map(({ replica }) => replica);
  }

  /** The draft in view. Every reader then sees the world as if that draft were accepted, unless it asks for the team's. */
  get draft(): string | undefined {
    return this.viewed?.draft;
  }

  set draft(draft: string | undefined) {
    if (draft === this.draft) return;
    this.viewed =
      draft === undefined ? undefined : { draft, force: new Force(this.ofKind(retract), [], draft) };
  }

  /** Reads the log with another draft in view, or with none. `read` must not wait, nor add to the log. */
  viewing<T>(draft: string | undefined, read: () => T): T {
    const { viewed } = this;
    this.draft = draft;
    try {
      return read();
    } finally {
      this.viewed = viewed;
    }
  }

  /** It changes in place as retractions arrive, and is another object while another draft is in view. */
  get force(): Force {
    return this.viewed?.force ?? this.teamForce;
  }

  isInForce(edit: Edit): boolean {
    return this.force.has(edit);
  }

  /** Everyone with an edit beyond the creation, by first appearance. */
  authorIds(): string[] {
    const firsts = [...this.byAuthor.values()].flatMap(
      (edits) => edits.find((edit) => !edit.isOf(create)) ?? [],
    );
    return firsts
      .sort(compareEdits)
      .map(({ author }) => author)
      .filter((author) => author !== NOBODY);
  }

  vector(): Map<string, number> {
    return new Map(this.counts);
  }

  /** How many of a replica's edits the log has. */
  countOf(replica: string): number {
    return this.counts.get(replica) ?? 0;
  }

  /** How many entries were not edits at all. */
  get unreadable(): number {
    return this.unreadableEntries;
  }

  /** How many edits are skipped because they are damaged or past a limit. Counting decodes each edit in force once. */
  get invalid(): number {
    const isSkipped = (edit: Edit) => edit.kind && !edit.isValid() && !this.force.retracts(edit.stroke);
    return this.unreadableEntries + this.sorted.filter(isSkipped).length;
  }

  /** How many edits in force need a newer release, without which the world is not whole. */
  get unknown(): number {
    return this.unknownEdits.filter((edit) => !edit.isIgnorable && this.isInForce(edit)).length;
  }

  /** How many edits in force need a newer release, but can be ignored. */
  get ignored(): number {
    return this.unknownEdits.filter((edit) => edit.isIgnorable && this.isInForce(edit)).length;
  }

  /** Only a faulty peer makes a second creation. The one that most edits were made on holds, and else the first. */
  private chooseCreation(): void {
    const all = this.ofKind(create);
    const support = all.map((one) =>
      all.length > 1 ? this.sorted.filter((edit) => this.seen.hasSeen(edit, one)).length : 0,
    );
    const edit = all.at(support.indexOf(Math.max(...support)));
    if (edit && edit !== this.created?.edit) this.created = { edit, creation: edit.values };
  }
}
