import { settingsOf } from '../doc/kinds/settings.js';
import { catalogue } from '../storage/catalogue.js';
import type { Page } from './context.js';
import { storedFormOf } from './opening.js';
import { currentLink } from './room-address.js';

const PICTURE_PATIENCE_MS = 3000;

function dataUrlOf(blob: Blob): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : undefined);
    reader.readAsDataURL(blob);
  });
}

/** Writes all of the open world's entry, so that one that the browser has cleared is whole again. */
export async function recordWorld(page: Page, more: { thumbnail?: string } = {}): Promise<void> {
  const { doc, storage } = page;
  if (storage.isClosed || !doc.creation || (await catalogue.wasDeleted(doc.id))) return;
  const { name } = settingsOf(doc.log, { team: true });
  await catalogue.update(doc.id, { ...storedFormOf(currentLink(page)), name, ...more });
}

/**
 * The same, with a picture of the view if it shows the team's land and one can be had: a hidden page or a lost graphics
 * card draws none.
 */
export async function recordWorldWithPicture(page: Page): Promise<void> {
  const isPrivate = page.doc.log.draft !== undefined || page.shownFilter.value !== undefined;
  if (document.hidden || isPrivate || !page.doc.creation) return recordWorld(page);
  const picture = page.view.thumbnail().then(dataUrlOf, () => undefined);
  const recorded = picture.then((thumbnail) => recordWorld(page, thumbnail ? { thumbnail } : {}));
  await Promise.race([recorded, new Promise((resolve) => setTimeout(resolve, PICTURE_PATIENCE_MS))]);
}
