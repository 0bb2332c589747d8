// The real page joins a room of 100,000 strokes over a data channel, with a peer's cached heights and without.
import { formatLink } from '../src/room/link.js';
import { World } from '../src/worker/world.js';
import { openPeer } from '../test/support/app.js';
import { launchChromium } from '../test/support/browser.js';
import { startRoom } from '../test/support/room.js';
import { jamWorld } from './support/jam-world.js';
import { percent, report, timed } from './support/measure.js';

const STROKES = 100_000;

const endings = [];
const browser = await launchChromium({
  protocolTimeout: 900_000,
  defaultViewport: { width: 480, height: 300 },
});

/** From opening the link until the land is drawn. */
async function timeJoining(world, heights?: Uint8Array) {
  const { link, server, join } = await startRoom(
    { after: (end) => endings.push(end) },
    { direct: true, tickMs: 1000, world },
  );
  const { room } = join(world);
  room.offerHeights(async () => heights);
  let peer;
  const tookMs = await timed(async () => (peer = await openPeer(browser, formatLink(server.url, link))));
  await peer.close();
  return { tookMs, megabytes: (room.traffic.bytesSent / 1e6).toFixed(1) };
}

try {
  const { doc } = jamWorld(STROKES);
  const holder = new World(doc);
  const verifyMs = await timed(() => holder.settled());
  const heights = await holder.snapshot();
  holder.close();
  await timeJoining(jamWorld(0).doc);
  const empty = await timeJoining(jamWorld(0).doc);
  const replayed = await timeJoining(doc);
  const cached = await timeJoining(doc, heights);
  report(`A full replay of ${STROKES} strokes in Node`, `${verifyMs.toFixed(0)} ms`);
  report('Link to first view, an empty world', `${empty.tookMs.toFixed(0)} ms`);
  report(
    `The same for ${STROKES} strokes, by replay`,
    `${replayed.tookMs.toFixed(0)} ms, ${replayed.megabytes} MB`,
  );
  report(
    "The same with a peer's heights",
    `${cached.tookMs.toFixed(0)} ms, ${cached.megabytes} MB, ${percent(cached.tookMs / replayed.tookMs)} of that`,
  );
} finally {
  await browser.close();
  for (const end of endings) await end();
}
