import type * as Y from 'yjs';
import { decodeEdit, type Edit } from '../../doc/log/edit.js';
import { beyond, itemsBetween, joinVectors, type StateVector } from './updates.js';

/** Nobody would miss these. */
const NOT_WORK = ['create', 'profile'];

/** Counts an author's edits that no other device is known to hold. */
export class SharedEdits {
  /** Spares decoding a stored history twice. Yjs keeps copies of edits made here, so those are not found. */
  private readonly edits = new Map<Uint8Array, Edit>();
  /** Not in `edits` yet. A joiner never looks one up. */
  private readonly unlisted: (readonly Edit[])[] = [];
  /** For each Yjs client, the strokes between two clocks. Working alone only ever extends them. */
  private readonly counted = new Map<number, { from: number; to: number; strokes: Set<string> }>();
  private author = '';

  /** What other devices have held, in this visit or an earlier one. */
  shared: StateVector = new Map();

  constructor(private readonly ydoc: Y.Doc) {}

  add(edits: readonly Edit[]): void {
    this.unlisted.push(edits);
  }

  heldElsewhere(vector: StateVector): void {
    this.shared = joinVectors(this.shared, vector);
  }

  count(vector: StateVector, author: string): number {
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
          if (edit?.author === author && !NOT_WORK.includes(edit.tool)) range.strokes.add(edit.stroke);
        }
      }
      range.to = to;
      count += range.strokes.size;
    }
    return count;
  }

  private editOf(bytes: Uint8Array, client: number): Edit | undefined {
    if (client === this.ydoc.clientID) return decodeEdit(bytes);
    while (this.unlisted.length > 0)
      for (const edit of this.unlisted.pop() ?? []) this.edits.set(edit.bytes, edit);
    return this.edits.get(bytes) ?? decodeEdit(bytes);
  }
}
