import { WorldDoc } from '../../../doc/world-doc.js';
import { formatLink, parseAnyLink } from '../../../room/link.js';
import { catalogue } from '../../../storage/catalogue.js';
import { homeView, type HomeModel, type WorldCard } from '../../../ui/home/home-view.js';
import { recordWorldWithPicture } from '../../catalogue-entry.js';
import type { Page } from '../../context.js';
import { linkOf } from '../../opening.js';
import { SAFARI_CAVEAT } from '../../safari.js';
import { saveWorldFile } from '../../world-file.js';
import { askToDelete, deleteWorld } from './deleting.js';
import { EXAMPLE_LEVELS, makeExampleLevel } from './examples.js';
import { duplicateWorld, renameWorld, withWorld } from './stored-worlds.js';

async function listWorlds(): Promise<WorldCard[]> {
  return (await catalogue.list()).map((entry) => ({
    ...entry,
    isWatched: entry.watch !== undefined,
    name: entry.name || 'Not downloaded yet',
  }));
}

async function storageWarning(): Promise<string | undefined> {
  const isKept = 'storage' in navigator && (await navigator.storage.persisted().catch(() => false));
  const usualCause = isSecureContext
    ? !isKept && 'The browser may clear these worlds when its disk runs low.'
    : 'On plain http the app cannot reopen offline, and these worlds are kept for this address only.';
  const causes = [SAFARI_CAVEAT, usualCause].filter(Boolean);
  return causes.length > 0 ? `${causes.join(' ')} Keep a world file of those that matter.` : undefined;
}

async function goToStored(page: Page, worldId: string): Promise<void> {
  await page.goTo(formatLink(location.href, await linkOf(worldId)));
}

/** A whole link opens at its own host; a bare fragment opens here. */
function join(page: Page, text: string): Promise<boolean> {
  const link = parseAnyLink(text);
  return page.goTo(formatLink(/https?:\/\/[^\s#]+/.exec(text.split('#')[0])?.[0] ?? location.href, link));
}

export async function openHomeScreen(page: Page): Promise<void> {
  let worlds = await listWorlds();
  const warning = await storageWarning();
  const showCatalogue = async () => {
    worlds = await listWorlds();
    dialog.refresh();
  };
  const act = (label: string, work: () => Promise<unknown>) =>
    void page.task(label, work, { cancellable: false }).then(showCatalogue);
  const remove = async (world: WorldCard) => {
    if (await askToDelete(page, world)) act('Deleting the world', () => deleteWorld(page, world.id));
  };

  const model = (): HomeModel => ({
    worlds,
    warning,
    openId: page.doc.id,
    create: (creation) =>
      act('Making the world', () => page.openWorld(WorldDoc.create(creation, page.doc.author))),
    examples: EXAMPLE_LEVELS.map((example) => ({
      label: example.label,
      open: () =>
        void page.task('Building the example level', async ({ signal }) => {
          const doc = await makeExampleLevel(example, page.doc.author, signal);
          if (!signal.aborted) await page.openWorld(doc);
        }),
    })),
    open: ({ id }) =>
      id === page.doc.id ? dialog.close() : act('Opening the world', () => goToStored(page, id)),
    rename: ({ id }, name) => act('Renaming the world', () => renameWorld(page, id, name)),
    duplicate: ({ id }) => act('Duplicating the world', () => duplicateWorld(page, id)),
    saveFile: ({ id }) => act('Saving the world file', () => withWorld(page, id, saveWorldFile)),
    remove: (world) => void remove(world).catch(page.report),
    openFile: () => void page.commands.run('open'),
    join: (text) => act('Opening the link', () => join(page, text)),
  });
  const dialog = page.dialog({ title: 'Your worlds', wide: true, render: () => homeView(model()) });
  void page.shown.then(() => recordWorldWithPicture(page)).then(showCatalogue);
  // Another tab may have changed the list meanwhile.
  const onFocus = () => void showCatalogue();
  addEventListener('focus', onFocus);
  void dialog.closed.then(() => removeEventListener('focus', onFocus));
}
