// Sixteen peers sculpt at once, each with its own document, engine and fifteen data channels, all in this process.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAB_INTERVAL_MS } from '../src/editor/dab-spacer.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { commit, converged, linked, flatWorld, startRoom } from '../test/support/room.js';
import { jamLog } from './jam-log.mjs';
import { report, timed } from './support/measure.js';

const PEERS = 16;
const STROKES_EACH = 10;
const DABS = 20;

const endings = [];
const { joinAll } = await startRoom(
  { after: (end) => endings.push(end) },
  { direct: true, tickMs: 1000, world: flatWorld(8) },
);
const idleBytes = process.memoryUsage.rss();
const peers = joinAll(PEERS);
const connectMs = await timed(() => linked('direct', ...peers).then(() => converged(...peers)));
const worlds = peers.map(({ doc }) => new LiveWorld(doc));
const total = (name) => peers.reduce((sum, { room }) => sum + room.traffic[name], 0);
const before = { packets: total('packetsSent'), bytes: total('bytesSent') };

/** As the editor does: a cursor and a preview for each dab, and a commit each second. */
async function sculpt({ doc, room }, seed: number) {
  for (const edit of jamLog(STROKES_EACH, 1024, seed)) {
    const { tool, inner, outer } = edit;
    const points = edit.points.slice(0, DABS);
    for (let count = 1; count <= DABS; count++) {
      const [x, z] = points[Math.min(count, points.length) - 1];
      const preview = {
        stroke: `${doc.replica}.0`,
        piece: 0,
        edit: { ...edit, points: points.slice(0, count) },
      };
      room.setPresence({ cursor: { x, z, tool, inner, outer }, preview });
      await sleep(DAB_INTERVAL_MS);
    }
    commit(doc, { ...edit, points });
    room.setPresence({ preview: undefined });
  }
}

const sculptMs = await timed(() => Promise.all(peers.map((peer, index) => sculpt(peer, index + 1))));
const [packets, bytes] = [total('packetsSent') - before.packets, total('bytesSent') - before.bytes];
const count = PEERS * STROKES_EACH;
const settleMs = await timed(async () => {
  while (peers.some(({ doc }) => doc.log.edits.length <= count)) await sleep(1);
  await Promise.all(worlds.map((world) => world.settled()));
});
const summaries = await Promise.all(worlds.map((world) => world.info()));
assert.deepEqual(
  [new Set(summaries.map(({ fingerprint }) => fingerprint)).size, summaries[0].edits],
  [1, count],
);

const perPeerSecond = (amount) => (1000 * amount) / PEERS / sculptMs;
report(
  `${PEERS} peers open ${(PEERS * (PEERS - 1)) / 2} direct links and get the world`,
  `${connectMs.toFixed(0)} ms`,
);
report(
  `They draw ${count} strokes, which alone would take ${(STROKES_EACH * DABS * DAB_INTERVAL_MS) / 1000} s`,
  `${(sculptMs / 1000).toFixed(1)} s`,
);
report('From the last stroke to one fingerprint', `${settleMs.toFixed(0)} ms`);
report(
  'Each peer sends, previews and heartbeats included',
  `${(perPeerSecond(bytes) / 1000).toFixed(0)} kB/s in ${perPeerSecond(packets).toFixed(0)} packets/s`,
);
report(
  'Memory for each peer, with its engine',
  `${((process.memoryUsage.rss() - idleBytes) / PEERS / 1e6).toFixed(0)} MB`,
);
for (const world of worlds) world.close();
for (const end of endings) await end();
