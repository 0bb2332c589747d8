import { draftComment } from '../../doc/kinds/drafts.js';
import { builtInKinds } from '../../doc/kinds/index.js';
import { decodeEdit, type Edit } from '../../doc/log/edit.js';
import { draftHeldBy, retract } from '../../doc/log/retraction.js';
import { isStep } from '../../doc/review/range.js';
import { remarkIn } from '../../doc/review/talk.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { beyond, itemsBetween, joinVectors, type StateVector, vectorOf } from './updates.js';

/** Edits of these kinds are not counted, because losing them loses no work. */
const NOT_WORK = ['create', 'profile'];

/** What no other device is known to hold. */
export interface Unshared {
  /** Strokes that stand here and not there, or the reverse. One that was made and undone here is not among them. */
  readonly edits: number;
  readonly messages: number;
}

/** What has been read of the unshared edits. While the author works alone it only grows, so each edit is read once. */
class Tally {
  /** For each Yjs client, the clock up to which its edits have been read. */
  readonly clocks = new Map<number, number>();
  readonly strokes = new Set<string>();
  readonly differing = new Set<string>();
  messages = 0;

  constructor(
    readonly shared: StateVector,
    readonly author: string | undefined,
  ) {}
}

/** Counts an author's edits that no other device is known to hold. */
export class SharedEdits {
  /**
   * The log's edits by their bytes, to avoid decoding a stored history twice. Edits made here are not found in it,
   * because Yjs keeps a copy of their bytes.
   */
  private readonly edits = new Map<Uint8Array, Edit>();
  /** Edits that are added to `edits` only at the first lookup, which a peer that has just joined never makes. */
  private readonly unlisted: (readonly Edit[])[] = [];
  private tally?: Tally;

  /** The state that other devices are known to have held, in this visit or an earlier one. */
  shared: StateVector = new Map();
  private inMailbox: StateVector = new Map();
  /** Both of those together. */
  private elsewhere: StateVector = new Map();

  constructor(private readonly doc: WorldDoc) {
    this.add(doc.log.edits);
  }

  add(edits: readonly Edit[]): void {
    this.unlisted.push(edits);
  }

  heldElsewhere(vector: StateVector): void {
    this.shared = joinVectors(this.shared, vector);
    this.elsewhere = joinVectors(this.elsewhere, vector);
  }

  /** Unlike a device, a mailbox is seen to lose what it had. */
  heldInMailbox(vector: StateVector): void {
    if (vector === this.inMailbox) return;
    this.inMailbox = vector;
    this.elsewhere = joinVectors(this.shared, vector);
  }

  /** Without an author, everyone's edits count. */
  count(vector: StateVector, author?: string): Unshared {
    const shared = this.elsewhere;
    if (this.tally?.shared !== shared || this.tally.author !== author) this.tally = new Tally(shared, author);
    const { tally } = this;
    for (const [client, to] of beyond(vector, shared)) {
      const from = tally.clocks.get(client) ?? shared.get(client) ?? 0;
      for (const item of from < to ? itemsBetween(this.doc.ydoc, client, from, to) : []) {
        for (const value of 'content' in item ? item.content.getContent() : []) {
          const edit = value instanceof Uint8Array ? this.editOf(value, client) : undefined;
          if (edit && (author === undefined || edit.author === author)) this.note(edit, tally);
        }
      }
      tally.clocks.set(client, to);
    }
    return { edits: tally.differing.size, messages: tally.messages };
  }

  private note(edit: Edit, tally: Tally): void {
    if (NOT_WORK.includes(edit.tool) || draftHeldBy(edit) || tally.strokes.has(edit.stroke)) return;
    tally.strokes.add(edit.stroke);
    if (remarkIn(edit) || edit.isOf(draftComment)) return void tally.messages++;
    // Making, undoing and redoing each turn a stroke on or off, so any two of them cancel out.
    const stroke = this.strokeUnder(edit);
    if (!tally.differing.delete(stroke)) tally.differing.add(stroke);
  }

  /** The stroke that an undo or a redo is about. For any other edit it is its own. */
  private strokeUnder(edit: Edit): string {
    if (!edit.is(retract) || isStep(edit)) return edit.stroke;
    const { reason, strokes } = edit.values;
    if (reason !== 'redo') return strokes[0];
    const undo = this.doc.log.ofKind(retract).findLast(({ stroke }) => stroke === strokes[0]);
    return undo?.values.strokes[0] ?? edit.stroke;
  }

  private editOf(bytes: Uint8Array, client: number): Edit | undefined {
    if (client === this.doc.ydoc.clientID) return decodeEdit(bytes, builtInKinds);
    while (this.unlisted.length > 0)
      for (const edit of this.unlisted.pop() ?? []) this.edits.set(edit.bytes, edit);
    return this.edits.get(bytes) ?? decodeEdit(bytes, builtInKinds);
  }
}

/** What anyone did that no other device is known to hold. `sharedState` is what a room last gave as that. */
export function countUnshared(doc: WorldDoc, sharedState: [number, number][]): Unshared {
  const edits = new SharedEdits(doc);
  edits.heldElsewhere(new Map(sharedState));
  return edits.count(vectorOf(doc.ydoc));
}
