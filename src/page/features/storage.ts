/** Looks after the open world's place on this device, away from gestures, and says when that fails. */
import { discard } from '../../base/native.js';
import { catalogue } from '../../storage/catalogue.js';
import { betweenGestures, gestureEnded } from '../between-gestures.js';
import { recordWorld, recordWorldWithPicture } from '../catalogue-entry.js';
import type { Page } from '../context.js';
import { SAFARI_CAVEAT } from '../safari.js';
import { saveFileAction } from '../world-file.js';

const HEIGHTS_QUIET_MS = 3000;
const PICTURE_QUIET_MS = 8000;

/** Takes back the deletion of the open world. */
async function keepWorld(page: Page): Promise<void> {
  await catalogue.readmit(page.doc.id);
  await page.storage.saved();
}

function reportFailures(page: Page): void {
  const { storage } = page;
  const id = 'storage';
  let hasFailed = false;
  const show = () => {
    if (storage.state === 'failed') {
      const text = `${storage.problem} New work is not being saved on this device.`;
      const action = storage.isDeleted
        ? { label: 'Keep it', run: () => keepWorld(page) }
        : saveFileAction(page);
      page.toast(text, { id, kind: 'error', action });
      hasFailed = true;
    } else if (hasFailed && storage.state === 'saved') {
      page.toast('Storage works again. Everything is saved.', { id, kind: 'success' });
      hasFailed = false;
      void recordWorld(page);
    }
  };
  storage.changed.on(show);
  show();
  if (storage.damagedRows > 0) {
    const text =
      "Part of this device's copy was damaged. The rest is here, and a teammate or a world file will bring back what is missing.";
    page.toast(text, { kind: 'warning', sticky: true });
  }
}

/** Some browsers ask the user, so this waits until there is work of their own to keep. */
function askForPersistence({ doc }: Page): void {
  const stop = doc.changed.on(({ added, local }) => {
    if (!local || !added.some(({ footprint }) => footprint)) return;
    stop();
    if ('storage' in navigator) navigator.storage.persist().catch(() => {});
  });
}

/** Says how the browser may lose work, once a visit, as soon as there is some that nobody else is there to take. */
function warnOfSafari(page: Page): void {
  if (!SAFARI_CAVEAT) return;
  const text = `${SAFARI_CAVEAT} A world file keeps your work safe.`;
  const stop = page.room.statusChanged.on(({ unsharedEdits, peers }) => {
    if (unsharedEdits === 0 || peers.some(({ sameDevice }) => !sameDevice)) return;
    stop();
    void gestureEnded(page).then(() => page.toast(text, { kind: 'warning', action: saveFileAction(page) }));
  });
}

function cacheHeights(page: Page): void {
  const { doc, world, storage } = page;
  const askForCaching = betweenGestures(page, HEIGHTS_QUIET_MS, async () => {
    await storage.compact();
    const heights = await world.snapshot();
    await storage.writeHeights(heights);
    discard(heights);
  });
  // Also after opening: the replay may have found the stored heights stale or wrong.
  void page.shown.then(() => world.verified()).then(askForCaching);
  // They may be what it ran out of memory on, and would be again at each reload.
  void page.engineFailure.then(() => storage.writeHeights(undefined));
  doc.changed.on(askForCaching);
  doc.assets.added.on(askForCaching);
}

function keepCatalogueEntry(page: Page): void {
  const { doc, storage } = page;
  const askForPicture = betweenGestures(page, PICTURE_QUIET_MS, () => recordWorldWithPicture(page));
  let name: string | undefined;
  const noteName = () => {
    if (!doc.creation || doc.settings.name === name) return;
    name = doc.settings.name;
    void recordWorld(page);
  };
  noteName();
  doc.changed.on(noteName);
  storage.changed.on(askForPicture);
  void page.ready.then(askForPicture);
  page.departure.guards.add(() => recordWorldWithPicture(page).then(() => true));
}

export function install(page: Page): void {
  reportFailures(page);
  askForPersistence(page);
  warnOfSafari(page);
  cacheHeights(page);
  keepCatalogueEntry(page);
}
