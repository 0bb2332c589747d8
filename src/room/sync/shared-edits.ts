import type * as Y from 'yjs';
import { builtInKinds } from '../../doc/kinds/index.js';
import { decodeEdit, type Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { beyond, itemsBetween, joinVectors, type StateVector, vectorOf } from './updates.js';

/** Edits of these kinds are not counted, because losing them loses no work. */
const NOT_WORK = ['create', 'profile'];

/** Counts an author's edits that no other device is known to hold. */
export class SharedEdits {
  /**
   * The log's edits by their bytes, to avoid decoding a stored history twice. Edits made here are not found in it,
   * because Yjs keeps a copy of their bytes.
   */
  private readonly edits = new Map<Uint8Array, Edit>();
  /** Edits that are added to `edits` only at the first lookup, which a peer that has just joined never makes. */
  private readonly unlisted: (readonly Edit[])[] = [];
  /**
   * For each Yjs client, the strokes already found between two clocks. While the author works alone, only `to` moves,
   * so each edit is read once.
   */
  private readonly counted = new Map<number, { from: number; to: number; strokes: Set<string> }>();
  private author: string | undefined;

  /** The state that other devices are known to have held, in this visit or an earlier one. */
  shared: StateVector = new Map();

  constructor(private readonly ydoc: Y.Doc) {}

  add(edits: readonly Edit[]): void {
    this.unlisted.push(edits);
  }

  heldElsewhere(vector: StateVector): void {
    this.shared = joinVectors(this.shared, vector);
  }

  /** Without an author, everyone's edits count. */
  count(vector: StateVector, author?: string): number {
    if (author !== this.author) this.counted.clear();
    this.author = author;
    let count = 0;
    for (const [client, to] of beyond(vector, this.shared)) {
      const from = this.shared.get(client) ?? 0;
      let range = this.counted.get(client);
      if (range?.from !== from) this.counted.set(client, (range = { from, to: from, strokes: new Set() }));
      for (const item of range.to < to ? itemsBetween(this.ydoc, client, range.to, to) : []) {
        for (const value of 'content' in item ? item.content.getContent() : []) {
          const edit = value instanceof Uint8Array ? this.editOf(value, client) : undefined;
          if (!edit || NOT_WORK.includes(edit.tool)) continue;
          if (author === undefined || edit.author === author) range.strokes.add(edit.stroke);
        }
      }
      range.to = to;
      count += range.strokes.size;
    }
    return count;
  }

  private editOf(bytes: Uint8Array, client: number): Edit | undefined {
    if (client === this.ydoc.clientID) return decodeEdit(bytes, builtInKinds);
    while (this.unlisted.length > 0)
      for (const edit of this.unlisted.pop() ?? []) this.edits.set(edit.bytes, edit);
    return this.edits.get(bytes) ?? decodeEdit(bytes, builtInKinds);
  }
}

/** How many edits, by anyone, no other device is known to hold. `sharedState` is what a room last gave as that. */
export function countUnshared({ ydoc, log }: WorldDoc, sharedState: [number, number][]): number {
  const edits = new SharedEdits(ydoc);
  edits.add(log.edits);
  edits.heldElsewhere(new Map(sharedState));
  return edits.count(vectorOf(ydoc));
}
