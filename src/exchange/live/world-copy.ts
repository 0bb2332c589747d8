/** A copy of a world in another thread, where exporting holds up neither the page nor the keeper's peers. */
import * as Y from 'yjs';
import type { Asset } from '../../doc/assets.js';
import type { WorldDoc } from '../../doc/world-doc.js';

/** The document travels as Yjs's own updates, so that a world file saved from the copy merges with the original. */
export type WorldPart = { readonly update: Uint8Array } | { readonly asset: Asset };

/** A view would be sent with the whole buffer that it looks at. */
const partOf = ({ hash, bytes }: Asset): WorldPart => ({ asset: { hash, bytes: new Uint8Array(bytes) } });

export const partsOf = (doc: WorldDoc): WorldPart[] => [
  ...doc.assets.all().map(partOf),
  { update: Y.encodeStateAsUpdate(doc.ydoc) },
];

/** Sends whatever the world gains from now on. Returns the function that stops it. */
export function sendNewParts(doc: WorldDoc, send: (part: WorldPart) => void): () => void {
  const sendUpdate = (update: Uint8Array) => send({ update });
  doc.ydoc.on('update', sendUpdate);
  const unsubscribe = doc.assets.added.on((asset) => send(partOf(asset)));
  return () => {
    doc.ydoc.off('update', sendUpdate);
    unsubscribe();
  };
}

export function addPart(doc: WorldDoc, part: WorldPart): void {
  if ('asset' in part) doc.assets.addChecked(part.asset);
  else Y.applyUpdate(doc.ydoc, part.update);
}
