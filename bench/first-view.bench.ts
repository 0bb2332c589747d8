// The real page joins a room of 100,000 strokes over a data channel and then reopens it, with cached heights and without.
import { LiveWorld } from '../src/engine/live-world.js';
import { formatLink } from '../src/room/link.js';
import { openPeer } from '../test/support/app.js';
import { launchChromium } from '../test/support/browser.js';
import { startRoom } from '../test/support/room.js';
import { noteFirstLand } from './support/first-land.js';
import { jamWorld } from './support/jam-world.js';
import { median, percent, report } from './support/measure.js';

const STROKES = 100_000;
const ROUNDS = 3;

const browser = await launchChromium({
  protocolTimeout: 900_000,
  defaultViewport: { width: 480, height: 300 },
});
const timesOf = ({ page }) => page.evaluate(() => ({ land: window.firstLandMs, ready: performance.now() }));

/** From the address until land is drawn, and until the page is ready to edit and its picture is at rest. */
async function joinAndReopen(world, heights?: Uint8Array) {
  const endings = [];
  const after = (end) => endings.push(end);
  const { link, server, join } = await startRoom({ after }, { direct: true, tickMs: 1000, world });
  const { room } = join(world);
  room.offerHeights(async () => heights);
  const address = formatLink(server.url, link);
  const peer = await openPeer(browser, address, {
    prepare: (page) => page.evaluateOnNewDocument(noteFirstLand),
  });
  const joining = await timesOf(peer);
  room.close();
  // Closing the store keeps the page from changing the cache by itself.
  await peer.page.evaluate(async (isCached) => {
    const { storage, world } = terrajam.page;
    await storage.saved();
    await storage.writeHeights(isCached ? await world.snapshot() : undefined);
    await storage.close();
    await world.verified();
  }, heights !== undefined);
  await peer.page.goto('about:blank');
  await new Promise((resolve) => setTimeout(resolve, 2000));
  await peer.page.goto(address);
  const reopening = await timesOf(await peer.ready());
  await peer.close();
  for (const end of endings) await end();
  return { joining, reopening };
}

try {
  const { doc } = jamWorld(STROKES);
  const holder = new LiveWorld(doc);
  const heights = await holder.snapshot();
  holder.close();
  await joinAndReopen(jamWorld(0).doc);
  const [empty, replayed, cached] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    empty.push(await joinAndReopen(jamWorld(0).doc));
    replayed.push(await joinAndReopen(doc));
    cached.push(await joinAndReopen(doc, heights));
  }
  for (const way of ['joining', 'reopening']) {
    for (const until of ['land', 'ready']) {
      const [least, most, ms] = [empty, replayed, cached].map((runs) =>
        median(runs.map((run) => run[way][until])),
      );
      report(
        `${way} until ${until}: empty world, replay, cached heights`,
        `${[least, most, ms].map(Math.round).join(', ')} ms: ${percent(ms / most)}`,
      );
    }
  }
} finally {
  await browser.close();
}
// node-datachannel can keep the process alive after its connections have closed.
process.exit();
