import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Peer } from './app.js';
import { scratchFolder } from './scratch.js';
import { until } from './until.js';

/** Runs `act`, and gives the path of the file that it makes the browser download. */
export async function downloadedBy({ context }: Peer, act: () => unknown): Promise<string> {
  const downloadPath = scratchFolder();
  await context.setDownloadBehavior({ policy: 'allow', downloadPath });
  await act();
  const isWhole = (name: string) => !name.endsWith('.crdownload') && !name.startsWith('.');
  return join(
    downloadPath,
    await until('a file is downloaded', () => readdirSync(downloadPath).find(isWhole)),
  );
}

/** Runs `act`, and waits until the page that it leads to has its world open. */
export async function navigatedBy(peer: Peer, act: () => unknown): Promise<void> {
  await peer.page.evaluate(() => (window.isLeaving = true));
  await act();
  await until('another page has loaded', () =>
    peer.page.evaluate(() => !window.isLeaving).catch(() => false),
  );
  await peer.ready();
}

/** An edit after which the ground at (x, 64) is exactly 2 m higher. */
export const raiseAt = (x: number) => ({ tool: 'raise', inner: 4, outer: 8, power: 2, points: [[x, 64]] });
