/** What the home screen does to a world on this device, whether or not it is the open one. */
import { InputError } from '../../../base/input-error.js';
import { MAX_WORLD_NAME_LENGTH } from '../../../doc/kinds/settings.js';
import { WorldDoc } from '../../../doc/world-doc.js';
import { catalogue } from '../../../storage/catalogue.js';
import { WorldStore } from '../../../storage/world-store.js';
import type { Page } from '../../context.js';
import { storeWorld } from '../../opening.js';

/** Runs `work` on the world's document, and saves what it adds. */
export async function withWorld<T>(page: Page, id: string, work: (doc: WorldDoc) => T): Promise<T> {
  const doc = id === page.doc.id ? page.doc : new WorldDoc(id, page.doc.author);
  const storage = doc === page.doc ? page.storage : await WorldStore.open(doc);
  try {
    if (!doc.creation)
      throw new InputError(
        storage.problem ?? doc.log.creationProblem ?? 'That world has not arrived on this device yet.',
      );
    const before = doc.log.edits.length;
    const result = work(doc);
    if (doc.log.edits.length > before) await storage.saved();
    return result;
  } finally {
    if (storage !== page.storage) await storage.close();
  }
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
  setName(copy, name);
  await storeWorld(copy);
  const { thumbnail, signaling, openedAt = Date.now() } = (await catalogue.get(id)) ?? {};
  // It is listed right after its original, which stays the world to come back to.
  await catalogue.update(copy.id, { name, thumbnail, signaling, openedAt: openedAt - 1 });
}

export async function deleteWorld(page: Page, id: string): Promise<void> {
  if (id !== page.doc.id) return catalogue.remove(id);
  if (!(await page.mayLeave())) return;
  page.room.close();
  await page.storage.close();
  await catalogue.remove(id);
  location.replace('./?home');
}
