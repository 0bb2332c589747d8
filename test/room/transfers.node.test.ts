import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { describe, it } from 'node:test';
import * as Y from 'yjs';
import { assetHash } from '../../src/doc/assets.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { Downloader, Download, SLICE_BYTES } from '../../src/room/sync/downloads.js';
import { commit, converged, NO_TICKS, startRoom, stroke } from '../support/room.js';
import { until } from '../support/until.js';

const MB = 1_000_000;
const noise = (length: number) => new Uint8Array(randomBytes(length));

/** A copy of the world that needs these assets, the nth of them at x = 1000 n, and holds those in `held`. */
function needing(world: WorldDoc, assets: Uint8Array[], held: Uint8Array[] = []): WorldDoc {
  const doc = new WorldDoc(world.id);
  Y.applyUpdate(doc.ydoc, Y.encodeStateAsUpdate(world.ydoc));
  const needs = assets.map((bytes, index) => ({
    hash: assetHash(bytes),
    bounds: { minX: 1000 * index, maxX: 1000 * index, minZ: 0, maxZ: 0 },
  }));
  doc.missingAssets = () => needs.filter(({ hash }) => !doc.assets.has(hash));
  for (const bytes of held) doc.assets.add(bytes);
  return doc;
}

/** Calls `act` with the sender, at the packet that takes the joiner's download past `bytes`. */
function midway(joiner, holders, bytes: number, act: (sender) => void) {
  joiner.faults.hears = () => {
    const transfer = joiner.room.status.transfers.find((transfer) => transfer.bytes > bytes);
    if (transfer) {
      joiner.faults.hears = () => true;
      act(holders.find(({ room }) => room.id === transfer.peer.id));
    }
    return true;
  };
}

describe('downloading edits', () => {
  it('takes them once from three holders, and goes on where a sender that left stopped', async (test) => {
    const { world, join, joinAll } = await startRoom(test, { tickMs: NO_TICKS });
    // Filler that no release reads as edits, so that the test spends its time on the network.
    const bulk = world.ydoc.getArray('of a later release');
    for (let index = 0; index < 500; index++) bulk.push([noise(10_000).fill(0xff, 0, 64)]);
    const holders = joinAll(3);
    await converged(...holders);

    const joiner = join();
    let sender;
    midway(joiner, holders, 2.5 * MB, (peer) => (sender = peer).room.close());
    await joiner.room.loaded;
    await converged(joiner, ...holders.filter((holder) => holder !== sender));
    assert.ok(sender);
    assert.deepEqual(joiner.doc.ydoc.getArray('of a later release').toArray(), bulk.toArray());
    assert.ok(joiner.room.traffic.bytesReceived < 1.2 * 5 * MB, `${joiner.room.traffic.bytesReceived} bytes`);
  });

  it('gives a returning peer only what changed', async (test) => {
    const { world, join } = await startRoom(test, { tickMs: NO_TICKS });
    commit(world, ...Array.from({ length: 2000 }, (_, index) => stroke(index)));
    const asset = noise(100_000);
    const [holder, returning] = [needing(world, [asset], [asset]), needing(world, [asset], [asset])];
    commit(holder, stroke());
    const peers = [join(holder), join(returning)];
    await converged(...peers);
    assert.ok(peers[1].room.traffic.bytesReceived < 2000);
  });
});

describe('downloading assets', () => {
  it('takes each from a peer that has it, nearest first, and is in sync only then', async (test) => {
    const { world, join } = await startRoom(test);
    const assets = Array.from({ length: 30 }, (_, index) => noise(index));
    const holder = join(needing(world, assets, assets.slice(1)));
    const joiner = join(needing(world, assets));
    joiner.room.focus = [40_000, 0];
    const arrived = [];
    joiner.doc.assets.added.on(({ bytes }) => arrived.push(bytes.length));
    await until('all that is held has come', () => joiner.room.status.missingAssets === 1);
    assert.deepEqual(
      arrived,
      assets
        .slice(1)
        .map(({ length }) => length)
        .reverse(),
    );
    assert.equal(joiner.sees(holder).upToDate, false);
    await converged(joiner, holder, join(needing(world, assets, [assets[0]])));
  });

  it('goes on after a break, and lets a stroke pass in the meantime', async (test) => {
    const { world, join } = await startRoom(test);
    const asset = noise(6 * MB);
    const [holder, joiner] = [join(needing(world, [asset], [asset])), join(needing(world, [asset]))];
    let bytesAtStroke;
    joiner.doc.changed.on(() => (bytesAtStroke = joiner.room.traffic.bytesReceived));
    midway(joiner, [holder], MB, () => {
      commit(holder.doc, stroke());
      midway(joiner, [holder], 3 * MB, () => (holder.faults.isServerCut = true));
    });
    await until('the holder is gone', () => holder.faults.isServerCut && joiner.room.peers.length === 0);
    holder.faults.isServerCut = false;
    await converged(holder, joiner);
    assert.ok(joiner.doc.assets.has(assetHash(asset)));
    assert.ok(bytesAtStroke < 2 * MB, `the stroke came after ${bytesAtStroke} bytes`);
    assert.ok(joiner.room.traffic.bytesReceived < 1.2 * asset.length);
  });

  it('drops and counts one with the wrong hash, and asks someone else', async (test) => {
    const { world, join } = await startRoom(test);
    const asset = noise(50_000);
    const spoiled = asset.slice();
    join(needing(world, [asset], [spoiled]));
    spoiled[40_000] ^= 1;
    const joiner = join(needing(world, [asset]));
    await until('it is dropped', () => joiner.room.status.droppedFrames === 1);
    assert.deepEqual(joiner.doc.assets.all(), []);
    join(needing(world, [asset], [asset]));
    await until('it is whole', () => joiner.doc.assets.has(assetHash(asset)));
    assert.equal(joiner.room.status.droppedFrames, 1);
  });
});

describe('downloading heights', () => {
  it('takes them from one peer that has some, and gives up when none has', async (test) => {
    const { joinAll } = await startRoom(test, { tickMs: NO_TICKS });
    const [joiner, ...holders] = joinAll(4);
    await converged(joiner, ...holders);
    assert.equal(await joiner.room.fetchHeights(MB), undefined);
    const heights = noise(100_000);
    let asked = 0;
    holders[0].room.offerHeights(() => Promise.reject(new Error('The engine has stopped.')));
    for (const { room } of holders.slice(1)) room.offerHeights(async () => (asked++, heights));
    assert.deepEqual(await joiner.room.fetchHeights(MB), heights);
    assert.equal(asked, 1);
    assert.equal(await joiner.room.fetchHeights(heights.length - 1), undefined);
  });
});

describe('the pace of a download', () => {
  /** Simulates a link on a clock of its own; gives the share of it used, and the longest queue in its second half. */
  function simulate(test, bytesPerMs: number, roundTripMs: number) {
    let [now, busyUntil, longestQueueMs] = [1, 0, 0];
    test.mock.method(performance, 'now', () => now);
    const total = 1000 * SLICE_BYTES;
    const arrivals = [];
    const downloader = new Downloader({
      id: 'holder',
      send({ id, offset }) {
        busyUntil = Math.max(busyUntil, now) + SLICE_BYTES / bytesPerMs;
        if (offset > total / 2) longestQueueMs = Math.max(longestQueueMs, busyUntil - now);
        arrivals.push({ at: busyUntil + roundTripMs, id, offset });
      },
    });
    const download = new Download({ type: 'heights' }, total);
    void downloader.fetch(download);
    for (const { at, id, offset } of arrivals) {
      now = at;
      downloader.receive({ type: 'slice', id, offset, total, tag: 0, bytes: new Uint8Array(SLICE_BYTES) });
    }
    assert.equal(download.received, total);
    return { used: total / bytesPerMs / now, longestQueueMs };
  }

  it('fills a slow link and a long one, and keeps the queue in front of a stroke short', (test) => {
    for (const [bytesPerMs, roundTripMs] of [
      [500, 10],
      [2000, 20],
      [3000, 120],
    ]) {
      const { used, longestQueueMs } = simulate(test, bytesPerMs, roundTripMs);
      assert.ok(used > 0.75 && longestQueueMs < 110, `used ${used} with a queue of ${longestQueueMs} ms`);
    }
  });
});
