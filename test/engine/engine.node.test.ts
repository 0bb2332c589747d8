import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { jamLog } from '../../bench/jam-log.mjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { gridKey } from '../../src/terrain/space.js';
import { judge } from '../support/judge.js';
import { Simulator } from '../support/simulator.js';
import { copyOf, dab, fingerprintOf, heightsOf, newWorld, send } from '../support/worlds.js';

const shownAt = async (world, x, z) =>
  (await world.terrain.sample([{ x, z, columns: 1, rows: 1, previews: true }]))[0].heights[0];

describe('the engine', () => {
  it('announces only the tiles that an edit changed', async () => {
    const world = newWorld();
    await world.settled();
    const changes = [];
    world.terrain.onChange((change) => changes.push(change));
    await world.apply(dab('raise', [48, 80], 6, 1));
    assert.deepEqual(changes, [{ tiles: [gridKey(1, 2)] }]);
  });

  it('replays a small part of the history for an undo or a late edit', async () => {
    const world = newWorld({ blocks: [8, 8] });
    await world.apply(jamLog(2000, 1024, 1));
    const full = world.stats.tilesReplayed;
    await world.engine.calls.warmUp();
    const strokes = world.doc.log.edits.slice(1).map(({ stroke }) => stroke);
    const shareOf = async (stroke) => {
      const before = world.stats.tilesReplayed;
      world.doc.retract([stroke], 'undo');
      await world.settled();
      return (world.stats.tilesReplayed - before) / full;
    };
    for (const age of [1, 20, 60, 100])
      assert.ok((await shareOf(strokes.at(-age))) < 0.01, `${age} strokes ago`);
    const old = [];
    for (let index = 50; index < 1800; index += 200) old.push(await shareOf(strokes[index]));
    assert.ok(old.sort((a, b) => a - b)[4] < 0.05, `shares of ${old}`);
    assert.equal(await fingerprintOf(world), await fingerprintOf(copyOf(world)));
  });

  it('stays right when edits interrupt its warming up', async () => {
    const world = newWorld();
    await world.apply(jamLog(900, 256, 4).map((edit) => ({ ...edit, inner: 0, outer: edit.outer / 4 })));
    const strokes = world.doc.log.edits.map(({ stroke }) => stroke);
    const segments = () => world.engine.calls.require().main.replay.checkpoints.length;
    const cold = segments();
    const warming = world.engine.calls.warmUp();
    for (const index of [5, 400, 200, 890]) {
      await new Promise(setImmediate);
      world.doc.retract([strokes[index]], 'undo');
    }
    await warming;
    assert.ok(segments() > cold);
    world.doc.retract([strokes[100]], 'undo');
    assert.equal(await fingerprintOf(world), await fingerprintOf(copyOf(world)));
  });

  it('shows the finished land around its focus before the rest of a long first replay', async (test) => {
    const world = newWorld({ blocks: [32, 32] });
    await world.apply(jamLog(1500, 4096, 3));
    const [x, z] = world.doc.log.edits.at(-1).values.points.map(({ x, z }) => [x | 0, z | 0])[0];
    const around = { x: x - 100, z: z - 100, columns: 200, rows: 200 };
    const [wanted] = await world.terrain.sample([around]);
    // Each slice of work then seems long, whatever the machine's speed.
    let nowMs = 0;
    test.mock.method(performance, 'now', () => (nowMs += 1));
    const joiner = copyOf(world);
    joiner.focus = [x, z];
    const views = [];
    joiner.terrain.onChange(() => views.push([joiner.stats.tilesReplayed, joiner.terrain.sample([around])]));
    assert.equal(await fingerprintOf(joiner), await fingerprintOf(world));
    const [, [tilesReplayed, early]] = views;
    assert.ok(tilesReplayed < world.stats.tilesReplayed / 3, `after ${tilesReplayed} tiles`);
    assert.deepEqual(await early, [wanted]);
  });

  it('spends next to no memory on untouched land, and samples it at any stride', async () => {
    const world = newWorld({ blocks: [128, 128], preset: 'island' });
    await world.apply(dab('raise', [8192, 8192], 30, 1));
    const [coarse, fine] = await world.terrain.sample([
      { x: 0, z: 0, columns: 65, rows: 65, stride: 256 },
      { x: 4096, z: 8192, columns: 1, rows: 1 },
    ]);
    assert.equal(coarse.heights[32 * 65 + 16], fine.heights[0]);
    assert.ok(world.stats.memoryBytes < 8e6, `${world.stats.memoryBytes} bytes`);
  });

  it('gives back the memory of everything that it no longer needs', async () => {
    const simulator = new Simulator(5, { peers: 2, creation: { preset: 'flat' } });
    await simulator.run(200);
    const [{ world, doc }] = simulator.peers;
    (await world.variant({ first: 20 })).close();
    doc.retract(
      doc.log.edits.map(({ stroke }) => stroke),
      'revert',
    );
    await world.verified();
    const { base, main } = world.engine.calls.require();
    main.published.close();
    const edgeTiles = 17;
    assert.ok(base.pool.pagesInUse <= 3 + edgeTiles, `${base.pool.pagesInUse} pages`);
  });
});

describe('a stroke in progress', () => {
  it('shows over the committed terrain, grows, and gives way to its committed piece', async () => {
    const world = newWorld();
    const stroke = world.doc.beginStroke();
    const edit = (count) => dab('raise', [0, 0], 8, 1, { points: Array(count).fill([64, 64]) });
    const preview = async (piece, count) => {
      world.setPreview('me', { stroke: stroke.id, piece, edit: edit(count) });
      await world.settled();
      return shownAt(world, 64, 64);
    };
    assert.deepEqual([await preview(0, 1), await preview(0, 3), await preview(0, 2)], [1, 3, 2]);
    assert.equal(await world.heightAt(64, 64), 0);
    stroke.commit(world.doc.parse(edit(2)));
    assert.equal(await preview(0, 2), 2, 'a preview that arrives after its piece');
    assert.equal(await preview(1, 1), 3);
    world.setPreview('me', undefined);
    await world.settled();
    assert.equal(await shownAt(world, 64, 64), 2);
  });

  it('shows nothing if it is invalid', async () => {
    const world = newWorld();
    for (const preview of [
      { stroke: 5, piece: 0, edit: null },
      { stroke: 'a.0', piece: 0, edit: dab('raise', [64, 64], 1e6, 1) },
    ]) {
      world.setPreview('peer', preview);
    }
    await world.settled();
    assert.equal(await shownAt(world, 64, 64), 0);
  });
});

describe('a variant', () => {
  it('shows any selection of the log as the judge builds it, and leaves the world alone', async () => {
    const simulator = new Simulator(9, { peers: 3 });
    await simulator.run(120);
    simulator.heal();
    const [{ world, doc }] = simulator.peers;
    const before = await fingerprintOf(world);
    const variant = await world.variant({});
    for (const first of [30, 8, 55]) {
      await variant.show({ first });
      assert.equal(
        (await variant.digest()).fingerprint,
        judge(doc.log.edits.slice(0, first), doc.assets).fingerprint,
      );
    }
    assert.equal(await fingerprintOf(world), before);
  });
});

describe('cached heights', () => {
  const sculpted = async () => {
    const world = newWorld({ blocks: [4, 4], preset: 'island' });
    await world.apply(jamLog(1500, 512, 2));
    return world;
  };

  it('give the right first view with no replay of the edits that they include', async () => {
    const world = await sculpted();
    const snapshot = await world.snapshot();
    await world.apply(dab('raise', [64, 64], 8, 1));
    const reopened = copyOf(world);
    assert.equal(await reopened.adopt(snapshot), true);
    assert.deepEqual(await heightsOf(reopened, 0, 0, 200), await heightsOf(world, 0, 0, 200));
    assert.ok(reopened.stats.tilesReplayed < 10, `${reopened.stats.tilesReplayed} tiles`);
    await reopened.apply(dab('raise', [64, 64], 8, 1));
    send(reopened, world);
    assert.equal(await fingerprintOf(reopened), await fingerprintOf(world));
  });

  it('wait for their edits if they arrive first', async () => {
    const world = await sculpted();
    const joiner = new LiveWorld(new WorldDoc(world.doc.id));
    await joiner.adopt(await world.snapshot());
    send(world, joiner);
    assert.equal(await joiner.heightAt(200, 200), await world.heightAt(200, 200));
    assert.equal(joiner.stats.tilesReplayed, 0);
  });

  it('show with their settings and blocks before any edit arrives, but answer no question', async () => {
    const world = await sculpted();
    await world.apply([
      { tool: 'settings', seaLevel: 7 },
      { tool: 'add-block', block: [-1, 0] },
    ]);
    const joiner = new LiveWorld(new WorldDoc(world.doc.id));
    const looks = [];
    joiner.cachedLookArrived.on((look) => looks.push(look));
    await joiner.adopt(await world.snapshot());
    assert.deepEqual(
      looks.map(({ seaLevel }) => seaLevel),
      [7],
    );
    assert.deepEqual(joiner.terrain.layout, world.terrain.layout);
    assert.deepEqual(await heightsOf(joiner, -50, 0, 200), await heightsOf(world, -50, 0, 200));
    assert.equal(await joiner.heightAt(200, 200), null);
    await assert.rejects(joiner.info(), /has not arrived/);
  });

  it('give way when the world that arrives is not the one that they showed', async () => {
    const [shown, other] = [await sculpted(), newWorld()];
    const snapshot = await shown.snapshot();
    await shown.undo();
    for (const world of [shown, other]) {
      const joiner = new LiveWorld(new WorldDoc(world.doc.id));
      await joiner.adopt(snapshot);
      send(world, joiner);
      assert.equal(await fingerprintOf(joiner), await fingerprintOf(world));
      assert.deepEqual(joiner.terrain.layout, world.terrain.layout);
    }
  });

  it('are followed by others that fit, once an undo has made them stale', async () => {
    const world = await sculpted();
    const [entries, stale] = [world.doc.log.edits.map(({ bytes }) => bytes), await world.snapshot()];
    await world.undo();
    const snapshot = await world.snapshot();
    const reopened = new LiveWorld(new WorldDoc(world.doc.id));
    reopened.doc.recover(entries);
    await reopened.adopt(stale);
    await reopened.settled();
    reopened.doc.recover([world.doc.log.edits.at(-1).bytes]);
    while (reopened.engine.calls.require().main.cachedTerrain.isShown) await new Promise(setImmediate);
    assert.equal(await reopened.adopt(snapshot), true);
    await reopened.settled();
    assert.ok(reopened.stats.tilesReplayed < world.stats.tilesReplayed / 2);
    assert.deepEqual(await heightsOf(reopened, 0, 0, 513), await heightsOf(world, 0, 0, 513));
  });

  it('stay right when newer ones come while the edits after them run', async () => {
    const world = await sculpted();
    const older = await world.snapshot();
    await world.apply(jamLog(1500, 512, 3));
    const newer = await world.snapshot();
    const wanted = await heightsOf(world, 0, 0, 513);
    const reopened = copyOf(world);
    await reopened.adopt(older);
    await new Promise(setImmediate);
    await reopened.adopt(newer);
    assert.deepEqual(await heightsOf(reopened, 0, 0, 513), wanted);
    assert.equal(await fingerprintOf(reopened), await fingerprintOf(world));
  });

  it('are not used when stale, and are replaced when wrong', async () => {
    const world = await sculpted();
    const snapshot = await world.snapshot();
    const right = await fingerprintOf(world);
    const forged = snapshot.with(snapshot.length >> 1, snapshot[snapshot.length >> 1] ^ 1);
    for (const bytes of [forged, snapshot.subarray(0, 5000), Uint8Array.of(1, 2)]) {
      const reopened = copyOf(world);
      await reopened.adopt(bytes);
      assert.equal(await fingerprintOf(reopened), right);
    }
    await world.undo();
    assert.equal(await copyOf(world).adopt(snapshot), false);
  });
});
