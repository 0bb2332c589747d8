/** A second opening of a world, in which a draft can be in view while the first goes on showing the team's land. */
import * as Y from 'yjs';
import { WorldDoc } from './world-doc.js';

/** Gives `to` the edits and assets that it lacks. */
export function passOn(from: WorldDoc, to: WorldDoc): void {
  for (const asset of from.assets.all()) if (!to.assets.has(asset.hash)) to.assets.addChecked(asset);
  Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc, Y.encodeStateVector(to.ydoc)));
}

/** The copy has `draft` in view, or with none the team's land. */
export function copyViewing(doc: WorldDoc, draft?: string): WorldDoc {
  const copy = new WorldDoc(doc.id, doc.author, { registry: doc.log.registry });
  passOn(doc, copy);
  copy.setDraft(draft);
  return copy;
}
