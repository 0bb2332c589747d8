// What watchers cost the editors. Two headless editors share this process; the server and the watchers have their own.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { nodeNetwork } from '../src/cli/keep/node-network.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { newLink } from '../src/room/link.js';
import { Room } from '../src/room/room.js';
import { Feeder } from '../src/room/watch/feeder.js';
import { WatchKeys, watchLinkOf } from '../src/room/watch/keys.js';
import { WatchRoom } from '../src/room/watch/watch-room.js';
import { commit, flatWorld, stroke } from '../test/support/room.js';
import { spawnServe } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import { median, percent, quantile, report } from './support/measure.js';

const HISTORY = 2000;
const STROKES = 5;
const DABS = 60;
const DAB_MS = 16;

/** Adds watchers when asked, and answers once all of them have this many edits. */
async function beWatchers() {
  // Real watchers have a machine each. These share one, so they give way to the editors, and a parcel's
  // signature is checked once for all.
  setPriority(10);
  const { openParcel } = WatchKeys.prototype;
  const opened = new Map();
  WatchKeys.prototype.openParcel = function (purpose, parcel) {
    const nonce = parcel.subarray(0, 24).join();
    if (!opened.has(nonce)) opened.set(nonce, openParcel.call(this, purpose, parcel));
    return opened.get(nonce);
  };
  const network = await nodeNetwork({ relayOnly: true });
  const docs = [];
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ link, signaling, count, edits }) => {
    while (docs.length < count) {
      docs.push(new WorldDoc(link.worldId));
      new WatchRoom(docs.at(-1), link, { ...network, signaling });
    }
    await until('all have the edits', () => docs.every(({ log }) => log.edits.length >= edits));
    process.send('done');
  });
  process.send('started');
}

async function beEditors() {
  const server = await spawnServe();
  process.on('exit', () => void server.close());
  const watchers = fork(fileURLToPath(import.meta.url), ['watchers']);
  await once(watchers, 'message');
  const options = { ...(await nodeNetwork()), signaling: server.signalingUrl };
  const world = flatWorld(4);
  commit(world, ...Array.from({ length: HISTORY }, (_, index) => stroke(index)));
  const link = newLink(world.id);
  const [sculptor, teammate] = [world, new WorldDoc(world.id)].map((doc) => new Room(doc, link, options));
  const feeder = new Feeder(sculptor, world, options);
  await until('the sculptor feeds', () => feeder.isFeeding && teammate.peers[0]?.upToDate);

  async function watch(count) {
    const { signaling } = options;
    watchers.send({ link: watchLinkOf(link), signaling, count, edits: world.log.edits.length });
    await once(watchers, 'message');
  }

  const dueAt = [];
  let [delays, shown] = [[], 0];
  teammate.presenceChanged.on(({ peer: { presence } }) => {
    while (shown <= presence.preview?.piece) delays.push(performance.now() - dueAt[shown++]);
  });

  /** A dab counts from when it was due, so a busy editor's lateness counts too. */
  async function sculpt(what, meanwhile?) {
    delays = [];
    const [start, usage, during] = [performance.now(), process.cpuUsage(), meanwhile?.()];
    for (let count = 0; count < STROKES; count++) {
      const edit = { ...stroke(), points: [] };
      for (let dab = 0; dab < DABS; dab++) {
        dueAt.push(performance.now() + DAB_MS);
        await sleep(DAB_MS);
        edit.points.push([100 + dab, 100 + count]);
        sculptor.setPresence({ preview: { stroke: 'bench', piece: dueAt.length - 1, edit } });
      }
      commit(world, edit);
    }
    await until('the teammate has every dab', () => shown === dueAt.length);
    const { user, system } = process.cpuUsage(usage);
    const busy = percent((user + system) / 1000 / (performance.now() - start));
    await during;
    assert.equal(delays.length, STROKES * DABS);
    const [middle, tail] = [median(delays), quantile(delays, 0.95)].map((ms) => ms.toFixed(1));
    if (what) report(what, `median ${middle} ms, p95 ${tail} ms, editors use ${busy} of a core`);
  }

  await sculpt(undefined);
  await sculpt('no watcher');
  await watch(1);
  await sculpt(undefined);
  await sculpt('1 watcher');
  await sculpt('while 49 more join and download', () => watch(50));
  await watch(50);
  await sculpt('50 watchers');
  await watch(50);
  // node-datachannel can keep the process alive after its connections have closed.
  process.exit();
}

await (process.argv[2] === 'watchers' ? beWatchers() : beEditors());
