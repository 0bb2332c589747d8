/** What the home screen does to a world on this device, whether or not it is the open one. */
import { InputError } from '../../../base/input-error.js';
import { MAX_WORLD_NAME_LENGTH } from '../../../doc/kinds/settings.js';
import { NOBODY } from '../../../doc/log/ids.js';
import { WorldDoc } from '../../../doc/world-doc.js';
import { catalogue } from '../../../storage/catalogue.js';
import { WorldStore } from '../../../storage/world-store.js';
import type { Page } from '../../context.js';
import { storeWorld } from '../../opening.js';

/** Runs `work` on whatever this device holds of the world. */
export async function withStored<T>(
  page: Page,
  id: string,
  work: (doc: WorldDoc, storage: WorldStore) => Promise<T> | T,
): Promise<T> {
  if (id === page.doc.id) return work(page.doc, page.storage);
  if (await catalogue.wasDeleted(id)) throw new InputError('That world was deleted in another tab.');
  const doc = new WorldDoc(id, page.doc.author);
  doc.isWatched = (await catalogue.get(id))?.watch !== undefined;
  const storage = await WorldStore.open(doc);
  try {
    return await work(doc, storage);
  } finally {
    await storage.close();
  }
}

/** Runs `work` on the world's document, and saves what it adds. */
export function withWorld<T>(page: Page, id: string, work: (doc: WorldDoc) => T): Promise<T> {
  return withStored(page, id, async (doc, storage) => {
    if (!doc.creation)
      throw new InputError(
        storage.problem ?? doc.log.creationProblem ?? 'That world has not arrived on this device yet.',
      );
    const before = doc.log.edits.length;
    const result = work(doc);
    if (doc.log.edits.length > before) await storage.saved();
    return result;
  });
}

const setName = (doc: WorldDoc, name: string) => doc.commit([doc.parse({ tool: 'settings', name })]);

/** The name is an edit, so teammates get it when they next meet this copy. */
export async function renameWorld(page: Page, id: string, name: string): Promise<void> {
  await withWorld(page, id, (doc) => setName(doc, name));
  await catalogue.update(id, { name });
}

/** Stores a separate world with the same history, in a new room. */
export async function duplicateWorld(page: Page, id: string): Promise<void> {
  const SUFFIX = ' copy';
  const copy = await withWorld(page, id, (doc) => doc.duplicate());
  const name =
    copy.settings.name.slice(0, MAX_WORLD_NAME_LENGTH - SUFFIX.length).replace(/\p{Cs}$/u, '') + SUFFIX;
  // The name comes with the copy. As the user's own edit it would be the first thing that Undo takes back.
  copy.author = NOBODY;
  setName(copy, name);
  const { thumbnail, signaling, openedAt = Date.now() } = (await catalogue.get(id)) ?? {};
  // It is listed right after its original, which stays the world to come back to.
  await storeWorld(copy, { thumbnail, signaling, openedAt: openedAt - 1 });
}
