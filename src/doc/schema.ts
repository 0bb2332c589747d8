/** Where edits live in the Yjs document. */
import * as Y from 'yjs';
import { blockOf } from '../terrain/space.js';
import type { Edit } from './log/edit.js';

/** Nothing is ever dropped from a world, not even what a faulty peer deletes. */
export const createYDoc = (): Y.Doc => new Y.Doc({ gc: false });

/** Each block's collection is a top-level type: a nested one is lost when two peers make it while apart. */
function collectionName({ footprint }: Edit): string {
  if (!footprint) return 'world';
  const middle = (min: number, max: number) => blockOf((min + max) / 2);
  return `block:${middle(footprint.minX, footprint.maxX)},${middle(footprint.minZ, footprint.maxZ)}`;
}

/** A collection's own order means nothing, and its front is the place that Yjs finds without a search. */
export function storeEdit(ydoc: Y.Doc, edit: Edit): void {
  ydoc.getArray<Uint8Array>(collectionName(edit)).unshift([edit.bytes]);
}

/** The edits' bytes that a transaction brought. */
export function entriesAddedBy({ doc, beforeState, afterState }: Y.Transaction): Uint8Array[] {
  const entries: Uint8Array[] = [];
  for (const [client, after] of afterState) {
    const before = beforeState.get(client) ?? 0;
    const structs = doc.store.clients.get(client);
    if (before === after || !structs) continue;
    for (let index = Y.findIndexSS(structs, before); index < structs.length; index++) {
      const struct = structs[index];
      if (struct.id.clock >= after) break;
      if (struct instanceof Y.Item && struct.content instanceof Y.ContentBinary)
        entries.push(struct.content.content);
    }
  }
  return entries;
}
