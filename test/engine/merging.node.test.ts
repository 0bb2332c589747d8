import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { copyOf, dab, exchange, fingerprintOf, heightsOf, newWorld, send } from '../support/worlds.js';

const addBlock = { tool: 'add-block', block: [2, 0] };

describe('two peers, apart', () => {
  it('flatten the same 20 m hill to 0, and it ends at 0', async () => {
    const a = newWorld();
    await a.apply(dab('raise', [64, 64], 10, 20));
    const b = copyOf(a);
    for (const world of [a, b]) await world.apply(dab('flatten', [64, 64], 16, 1, { target: 0 }));
    exchange(a, b);
    assert.deepEqual([await a.heightAt(64, 64), await b.heightAt(64, 64)], [0, 0]);
  });

  it('add the same block and sculpt it, and both sculpts survive', async () => {
    const a = newWorld();
    const b = copyOf(a);
    await a.apply([addBlock, dab('raise', [300, 30], 8, 5)]);
    await b.apply([addBlock, dab('raise', [340, 90], 8, 7)]);
    exchange(a, b);
    for (const world of [a, b])
      assert.deepEqual(
        await world.terrain.heightsAt([
          [300, 30],
          [340, 90],
        ]),
        [5, 7],
      );
    assert.equal((await a.info()).blocks, 5);
  });
});

describe('blocks', () => {
  it('join sculpted neighbours without a cliff', async () => {
    const world = newWorld({ preset: 'island' });
    await world.apply([
      { tool: 'raise', inner: 0, outer: 90, power: 60, points: [[256, 100]] },
      addBlock,
      { tool: 'add-block', block: [2, 1] },
    ]);
    const heights = await heightsOf(world, 250, 60, 120);
    const steps = heights.map((height, index) =>
      index % 120 > 5 && index >= 120
        ? Math.max(Math.abs(height - heights[index - 1]), Math.abs(height - heights[index - 120]))
        : 0,
    );
    assert.ok(Math.max(...heights) > 30);
    assert.ok(Math.max(...steps) < 2, `a step of ${Math.max(...steps)} m`);
  });

  it('are not sculpted before they are added', async () => {
    const world = newWorld();
    await world.apply([dab('raise', [330, 64], 8, 5), addBlock]);
    assert.equal(await world.heightAt(330, 64), 0);
  });

  it('keep their heights while removed', async () => {
    const world = newWorld();
    await world.apply([dab('raise', [200, 200], 8, 5), { tool: 'remove-block', block: [1, 1] }]);
    assert.deepEqual(
      await world.terrain.heightsAt([
        [200, 200],
        [128, 200],
        [128.5, 200],
      ]),
      [null, 0, null],
    );
    assert.deepEqual(await heightsOf(world, 128, 128, 2), [0, 0, 0, NaN]);
    await world.apply({ tool: 'add-block', block: [1, 1] });
    assert.equal(await world.heightAt(200, 200), 5);
  });

  it('vanish when their addition is undone, and later brushes nearby do not bring them back', async () => {
    const a = newWorld();
    await a.apply(addBlock);
    await a.undo();
    const b = copyOf(a);
    await b.apply(dab('raise', [254, 64], 20, 5));
    assert.equal(await b.heightAt(260, 64), null);
  });

  it("stay when undone for as long as someone else's work stands on them", async () => {
    const a = newWorld();
    await a.apply(addBlock);
    const b = copyOf(a);
    await b.apply(dab('raise', [300, 30], 8, 5));
    await a.undo();
    exchange(a, b);
    assert.equal(await a.heightAt(300, 30), 5);

    const c = copyOf(a);
    await c.apply(dab('raise', [340, 90], 8, 7));
    await b.undo();
    exchange(a, b, c);
    assert.deepEqual(
      await a.terrain.heightsAt([
        [300, 30],
        [340, 90],
      ]),
      [0, 7],
    );
    await c.undo();
    assert.equal(await c.heightAt(340, 90), null);
  });
});

describe('undo', () => {
  it("takes back only the author's own stroke, keeps what others did on top, and survives a reload", async () => {
    const a = newWorld();
    await a.apply([dab('raise', [64, 64], 8, 1), dab('raise', [64, 64], 8, 2)]);
    const b = copyOf(a);
    await b.apply(dab('raise', [64, 64], 8, 10));
    send(b, a);
    await a.undo();
    assert.equal(await a.heightAt(64, 64), 11);

    const reloaded = copyOf(a, { author: a.doc.author });
    const heights = [];
    for (const step of ['undo', 'undo', 'redo', 'redo', 'redo', 'undo']) {
      await reloaded[step]();
      heights.push(await reloaded.heightAt(64, 64));
    }
    assert.deepEqual(heights, [10, 10, 11, 13, 13, 11]);
  });

  it('has nothing to redo after a new stroke, unless that was cancelled', async () => {
    const world = newWorld();
    const { doc } = world;
    await world.apply(dab('raise', [64, 64], 8, 1));
    doc.undo();
    const stroke = doc.beginStroke();
    stroke.commit(doc.parse(dab('raise', [64, 64], 8, 2)));
    assert.equal(doc.canRedo, false);
    stroke.cancel();
    assert.deepEqual([doc.canUndo, doc.canRedo, await world.heightAt(64, 64)], [false, true, 0]);
  });

  it('takes all the pieces of a stroke as one step, which counts as one edit', async () => {
    const world = newWorld();
    const before = await fingerprintOf(world);
    const stroke = world.doc.beginStroke();
    for (const x of [40, 50, 60]) stroke.commit(world.doc.parse(dab('raise', [x, 64], 8, 2)));
    assert.equal((await world.info()).edits, 1);
    await world.undo();
    assert.equal(await fingerprintOf(world), before);
  });
});

describe('order', () => {
  const flattenTo = (target) => dab('flatten', [64, 64], 8, 1, { target });

  it('puts an edit after all that its author had seen, whatever their clock says', async () => {
    const ahead = newWorld({}, { now: () => 4e12 });
    await ahead.apply(flattenTo(1));
    const behind = copyOf(ahead, { now: () => 0 });
    await behind.apply(flattenTo(2));
    send(behind, ahead);
    assert.equal(await ahead.heightAt(64, 64), 2);
  });

  it('still follows the time of day after one clock was years ahead', async () => {
    let nowMs = 1e12;
    const ahead = newWorld({}, { now: () => 4e12 });
    const [busy, late] = [0, 1].map(() => copyOf(ahead, { now: () => nowMs }));
    nowMs += 1000;
    await busy.apply([1, 2, 3, 4].map(flattenTo));
    nowMs += 1000;
    await late.apply(flattenTo(9));
    send(late, busy);
    assert.equal(await busy.heightAt(64, 64), 9);
  });

  it('has a later stamp even after a clock at the end of time', async () => {
    const broken = newWorld({}, { now: () => Infinity });
    await broken.apply(flattenTo(1));
    const sane = copyOf(broken);
    await sane.apply([flattenTo(2), flattenTo(3)]);
    assert.equal(await sane.heightAt(64, 64), 3);
  });

  it('keeps calls of apply in the order made, though one waits for the ground', async () => {
    const world = newWorld();
    await Promise.all([
      world.apply(dab('flatten', [64, 64], 8, 1)),
      world.apply(dab('raise', [64, 64], 8, 3)),
    ]);
    assert.equal(await world.heightAt(64, 64), 3);
  });
});
