import type { Preset } from '../formats/export/options.js';
import type { EditJson } from '../terrain/tool.js';
import type { Page } from './context.js';
import { loadHost } from './host.js';

/** Sets `window.terrajam`. Its functions may be called at once: each waits until the world is open. */
export function exposeScripting(started: Promise<Page>): void {
  const opened = started.then(async (page) => {
    Object.defineProperty(terrajam, 'page', { value: page });
    await page.ready;
    return page;
  });
  const change = async <T>(edit: (page: Page) => Promise<T>) => {
    const page = await opened;
    page.doc.requireWritable();
    const result = await edit(page);
    await page.storage.saved();
    return result;
  };
  const terrajam = {
    ready: opened.then(({ shown }) => shown),
    apply: (edits: EditJson | EditJson[]) => change(({ world }) => world.apply(edits)),
    undo: () => change(({ world }) => world.undo()),
    redo: () => change(({ world }) => world.redo()),
    heightAt: async (x: number, z: number) => (await opened).world.heightAt(x, z),
    async linkFolder(handle: FileSystemDirectoryHandle, preset: Preset) {
      const [page, { folderLinkOf }] = await Promise.all([opened, import('./features/exchange/link.js')]);
      await folderLinkOf(page).connect(handle, preset);
    },
    async watchLink() {
      const [page, { linksTo }] = await Promise.all([started, import('./features/share/links.js')]);
      return linksTo(page, await loadHost()).watch[0].url;
    },
    async info() {
      const { world, room } = await opened;
      const summary = await world.info();
      const peers = room.peers.flatMap(({ link, presence: { profile } }) =>
        profile ? { name: profile.name, color: profile.color, link } : [],
      );
      return { ...summary, peers };
    },
  };
  // The page itself says why it could not start.
  terrajam.ready.catch(() => {});
  Object.assign(window, { terrajam });
}
