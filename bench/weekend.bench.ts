// The messages that a team sends a server which counts them, measured in real time and added up to a day.
import { setTimeout as sleep } from 'node:timers/promises';
import { nodeNetwork } from '../src/cli/keep/node-network.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { newLink } from '../src/room/link.js';
import { enter } from '../test/support/mailbox.js';
import { commit, flatWorld, stroke } from '../test/support/room.js';
import { scratchFolder } from '../test/support/scratch.js';
import { startServer } from '../test/support/server.js';
import { report } from './support/measure.js';

const PEOPLE = 4;
/** Each person has the page open all day, and sculpts without a pause for this long. */
const BUSY_HOURS = 8;
const SETTLE_S = 30;
const SAMPLE_S = 60;
const { webrtc } = await nodeNetwork();

/** Moves the cursor at every frame, and commits a piece of a stroke every second. */
function sculpt(room, doc): () => void {
  let frame = 0;
  const moving = setInterval(
    () => room.setPresence({ cursor: { x: frame++, z: 0, tool: 'raise' } }),
    1000 / 60,
  );
  const committing = setInterval(() => commit(doc, stroke(frame)), 1000);
  return () => [moving, committing].forEach(clearInterval);
}

async function measure(title: string, { size = PEOPLE, isDirect = false, isMetered = true }) {
  const server = await startServer({ isMetered, mailbox: { folder: scratchFolder() } });
  const world = flatWorld(1);
  const link = newLink(world.id);
  const docs = Array.from({ length: size }, (_, index) => (index === 0 ? world : new WorldDoc(world.id)));
  const options = { tickMs: 1000, webrtc: isDirect && webrtc };
  const rooms = docs.map((doc) => enter(undefined, doc, link, server.signalingUrl, options));
  const sum = (name) => rooms.reduce((total, { serverTraffic }) => total + serverTraffic[name], 0);
  /** For the whole team, in an hour. Someone who is alone stands for each of its people. */
  const hourly = async () => {
    const before = ['messagesSent', 'writes'].map(sum);
    await sleep(SAMPLE_S * 1000);
    return ['messagesSent', 'writes'].map(
      (name, at) => ((sum(name) - before[at]) * 3600 * PEOPLE) / SAMPLE_S / size,
    );
  };
  await sleep(SETTLE_S * 1000);
  const [idle] = await hourly();
  const stops = rooms.map((room, index) => sculpt(room, docs[index]));
  const [busy, writes] = await hourly();
  for (const stop of stops) stop();
  const links = new Set(rooms.flatMap(({ peers }) => peers.map((peer) => peer.link)));
  const day = (24 - BUSY_HOURS) * idle + BUSY_HOURS * busy;
  report(
    `${title} (${[...links]})`,
    `${idle} an idle hour, ${busy} a busy one; ${day} a day, ${BUSY_HOURS * writes} writes`,
  );
  for (const room of rooms) room.close();
  await server.close();
}

await Promise.all([
  measure('Each alone', { size: 1 }),
  measure('Together, direct', { isDirect: true }),
  measure('Together, relayed', {}),
  measure('Direct, on a server that does not count', { isDirect: true, isMetered: false }),
  measure('Relayed, on a server that does not count', { isMetered: false }),
]);
// node-datachannel's threads can outlive their connections.
process.exit(0);
