/** Gives a page a real folder on the disk, as a user's pick would. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Peer } from './app.js';
import { scratchFolder } from './scratch.js';

const ALLOW = 1;

/**
 * Launch options for a profile that allows sites to write to the folders that they are given, since a headless browser
 * cannot ask. It holds in the default context only. Safe Browsing is off, or each file would be reported to Google.
 */
export function writingProfile() {
  const userDataDir = scratchFolder();
  const preferences = {
    profile: {
      default_content_setting_values: { file_system_read_guard: ALLOW, file_system_write_guard: ALLOW },
    },
    safebrowsing: { enabled: false },
  };
  mkdirSync(join(userDataDir, 'Default'));
  writeFileSync(join(userDataDir, 'Default/Preferences'), JSON.stringify(preferences));
  return { userDataDir };
}

/** Drops the folder on the page, and makes it what the folder picker answers. */
export async function offerFolder({ page }: Peer, path: string) {
  await page.evaluate(() => {
    const listening = new AbortController();
    const picked = new Promise((resolve) => {
      const take = (event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        if (event.type !== 'drop') return;
        resolve(event.dataTransfer.items[0].getAsFileSystemHandle());
        listening.abort();
      };
      for (const type of ['dragenter', 'dragover', 'drop'])
        addEventListener(type, take, { capture: true, signal: listening.signal });
    });
    window.showDirectoryPicker = () => picked;
  });
  const session = await page.createCDPSession();
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
  await session.detach();
}

/** Settles after the first export. */
export async function linkFolder(peer: Peer, path: string, preset: string) {
  await offerFolder(peer, path);
  await peer.page.evaluate(
    async (preset) => terrajam.linkFolder(await showDirectoryPicker(), preset),
    preset,
  );
}
