/** Deleting a world from this device, after saying what would be lost. */
import { countWords } from '../../../editor/review/words.js';
import { countUnshared } from '../../../room/sync/shared-edits.js';
import { catalogue } from '../../../storage/catalogue.js';
import { deletionQuestion, type Loss } from '../../../ui/home/deletion.js';
import type { WorldCard } from '../../../ui/home/home-view.js';
import type { Page } from '../../context.js';
import { saveWorldFile } from '../../world-file.js';
import { withStored, withWorld } from './stored-worlds.js';

function lossOf(page: Page, id: string): Promise<Loss> {
  return withStored(page, id, async (doc, storage): Promise<Loss> => {
    const hasFile = doc.creation !== undefined;
    if (doc.isWatched) return { hasFile, isShared: true };
    if (!hasFile && storage.problem) {
      return { hasFile, warning: `${storage.problem} The world may hold work that nobody else has.` };
    }
    const sharedState = doc === page.doc ? page.room.sharedState : await catalogue.readSharedState(id);
    const { edits, messages } = countUnshared(doc, sharedState);
    if (edits + messages === 0) return { hasFile, isShared: sharedState.length > 0 };
    const warning =
      sharedState.length > 0
        ? `${countWords(edits, messages)} ${edits + messages === 1 ? 'is' : 'are'} only on this device. Teammates' copies lack that work.`
        : 'No other device is known to have this world.';
    return { hasFile, warning };
  });
}

/** Settles with whether to delete the world. */
export async function askToDelete(page: Page, { id, name }: WorldCard): Promise<boolean> {
  const loss = await lossOf(page, id);
  let isSure = false;
  const onSave = () => withWorld(page, id, saveWorldFile);
  const dialog = page.dialog({
    title: `Delete “${name}”?`,
    render({ close }) {
      const onDelete = () => {
        isSure = true;
        close();
      };
      return deletionQuestion(loss, { onCancel: close, onSave, onDelete });
    },
  });
  await dialog.closed;
  return isSure;
}

export async function deleteWorld(page: Page, id: string): Promise<void> {
  if (id !== page.doc.id) return catalogue.remove(id);
  const prepare = async () => {
    page.room.close();
    await page.storage.close();
    await catalogue.remove(id);
    // The page always shows a world, so after the last one it makes a new island.
    return (await catalogue.list()).length > 0 ? './?home' : './?home=emptied';
  };
  await page.departure.leave({ prepare, replace: true, isAgreed: true });
}
