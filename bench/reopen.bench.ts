// The real page reopens a stored world of 30,000 strokes, with its cached heights and without.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWorldFile } from '../src/doc/world-file.js';
import { startApp } from '../test/support/app.js';
import { chooseFiles } from '../test/support/objects.js';
import { navigatedBy } from '../test/support/outcomes.js';
import { scratchFolder } from '../test/support/scratch.js';
import { jamWorld } from './support/jam-world.js';
import { percent, report, timed } from './support/measure.js';

const STROKES = 30_000;
const file = join(scratchFolder(), 'jam.terrajam');
writeFileSync(file, encodeWorldFile(jamWorld(STROKES).doc));

const app = await startApp({}, { protocolTimeout: 900_000, defaultViewport: { width: 480, height: 300 } });
try {
  const peer = await app.open('/?new=1x1');
  const emptyMs = await timed(() => peer.reload());
  await navigatedBy(peer, () => chooseFiles(peer, () => peer.press('Control', 'o'), [file]));

  /** Closing the store keeps the page from changing the cache by itself. */
  const reopen = async (isCached: boolean) => {
    await peer.page.evaluate(async (isCached) => {
      const { storage, world } = terrajam.page;
      await storage.writeHeights(isCached ? await world.snapshot() : undefined);
      await storage.close();
    }, isCached);
    return timed(() => peer.reload());
  };
  const replayMs = await reopen(false);
  const cachedMs = await reopen(true);
  report('Reload to first view, an empty world', `${emptyMs.toFixed(0)} ms`);
  report(`The same for ${STROKES} strokes, by replay`, `${replayMs.toFixed(0)} ms`);
  report(
    'The same from stored heights',
    `${cachedMs.toFixed(0)} ms, ${percent(cachedMs / replayMs)} of that`,
  );
} finally {
  await app.close();
}
