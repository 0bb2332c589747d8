import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { AreaGesture } from '../../../src/editor/area/area-gesture.js';
import { textOfArea } from '../../../src/editor/area/held-clip.js';
import { AreaMover } from '../../../src/editor/area/mover.js';
import { Reshaper } from '../../../src/editor/area/reshaper.js';
import { AreaSelection } from '../../../src/editor/area/selection.js';
import { pointerAt } from '../../support/pointer.js';
import { dab, fingerprintOf, newWorld } from '../../support/worlds.js';

/** A 256 m world seen from above at a pixel a metre, with a 10 m hill at (60, 60) and a house east of it. */
async function setUp({ addsBlocks = false } = {}) {
  const world = newWorld({ blocks: [2, 2] });
  await world.apply([
    dab('raise', [60, 60], 15, 10),
    { tool: 'object', id: 'house', model: 'box', at: [80, 60] },
  ]);
  const messages = [];
  const selection = new AreaSelection(world.doc);
  selection.setFeather(4);
  const mover = new AreaMover(world, selection, {
    askForBlocks: async (count) => (messages.push(`${count} blocks?`), addsBlocks),
    caughtUp: async () => {},
    report: (error) => messages.push(error.message),
  });
  const gesture = new AreaGesture(selection, mover, {
    guides: { show() {}, screenOf: ({ x, z }) => ({ x, y: z }) },
    shape: () => 'box',
    combination: () => 'new',
    explain: (message) => messages.push(message),
    onLevel: ({ x, y }) => ({ x, z: y }),
    onGround: ({ x, z }) => ({ x, y: 0, z }),
    metresPerPixel: () => 1,
    changed() {},
  });
  function drag(from, to, keys = {}) {
    gesture.start(pointerAt(...from, keys));
    gesture.move(pointerAt(...to, keys));
    gesture.finish(pointerAt(...to, keys));
  }
  async function shownAt(x, z) {
    await mover.settled();
    await world.settled();
    return (await world.terrain.sample([{ x, z, columns: 1, rows: 1, previews: true }]))[0].heights[0];
  }
  const houses = () => [...sceneryOf(world.doc.log).objects.values()].map(({ x, z }) => [x, z]);
  drag([30, 30], [90, 90]);
  return { world, selection, mover, gesture, drag, shownAt, houses, messages };
}

test('outlines add, subtract and invert, and a bad one leaves the selection as it was', async () => {
  const { selection, drag, messages } = await setUp();
  const held = () => [40, 70, 110, 200].map((x) => Number(selection.contains({ x, z: 40 }))).join('');
  drag([80, 30], [120, 50], { shift: true });
  drag([60, 20], [75, 50], { mod: true });
  assert.equal(held(), '1010');
  drag([300, 300], [400, 400]);
  drag([150, 200], [200, 200]);
  assert.equal(held(), '1010');
  assert.match(messages.join('|'), /^The outline lies off the land\.\|An outline needs at least 3/);
  selection.invert();
  assert.equal(held(), '0101');
  selection.selectAll();
  selection.invert();
  assert.equal(selection.area, undefined);
});

test('drags, a turn and a lift only show until Enter makes them one step', async () => {
  const { world, selection, mover, gesture, drag, shownAt, houses } = await setUp();
  const before = await fingerprintOf(world);
  drag([50, 50], [100.3, 150]);
  drag([100, 150], [110, 152]);
  mover.adjust({ by: [60, 100] });
  drag([120 + 72, 160], [121, 240]);
  drag([120, 160 - 64], [120, 160 - 71]);
  assert.deepEqual(mover.placement, { by: [60, 100], turn: 90, mirror: 'none', lift: 7 });
  assert.deepEqual([await shownAt(120, 160), await shownAt(60, 60)], [17, 0]);
  assert.equal(await fingerprintOf(world), before);

  gesture.key('Enter');
  assert.ok(await mover.place());
  assert.deepEqual([await world.heightAt(120, 160), houses()], [17, [[120, 180]]]);
  assert.ok(selection.contains({ x: 120, z: 160 }) && !selection.contains({ x: 60, z: 60 }));
  await world.undo();
  assert.equal(await fingerprintOf(world), before);
});

test('Esc takes back first the drag and then the whole move, and an area put back writes nothing', async () => {
  const { world, mover, gesture, drag, shownAt } = await setUp();
  const { length } = world.doc.log.edits;
  drag([50, 50], [150, 50]);
  gesture.start(pointerAt(150, 50));
  gesture.move(pointerAt(150, 150));
  gesture.tick();
  assert.equal(await shownAt(160, 160), 10);
  gesture.cancel();
  assert.equal(await shownAt(160, 60), 10);
  gesture.key('Escape');
  assert.deepEqual([await shownAt(160, 60), await shownAt(60, 60)], [0, 10]);
  drag([50, 50], [150, 50]);
  drag([150, 50], [50, 50]);
  assert.ok(await mover.place());
  assert.equal(world.doc.log.edits.length, length);
});

test('switches and "sit on the ground" change a floating area, and a copy leaves the original', async () => {
  const { world, mover, shownAt, houses } = await setUp();
  await world.apply({
    tool: 'flatten-area',
    outline: [
      [92, 0],
      [256, 0],
      [256, 128],
      [92, 128],
    ],
    height: 5,
  });
  mover.duplicate();
  mover.adjust({ by: [100, 0] });
  mover.setCarries('objects', false);
  assert.equal(await shownAt(160, 60), 10);
  mover.setSits(true);
  assert.equal(await shownAt(160, 60), 15);
  await mover.place();
  assert.deepEqual(
    [await world.heightAt(160, 60), await world.heightAt(60, 60), houses()],
    [15, 10, [[80, 60]]],
  );
});

test('a paste past the edge keeps floating until blocks are added, and a damaged one is refused', async () => {
  for (const addsBlocks of [false, true]) {
    const { world, selection, mover, messages } = await setUp({ addsBlocks });
    const text = await textOfArea(world, selection.area);
    await assert.rejects(mover.paste(text.slice(0, -40), { x: 0, z: 0 }), /damaged/);
    assert.equal(mover.isFloating, false);
    await mover.paste(text, { x: 270, z: 60 });
    assert.deepEqual(
      [await mover.place(), mover.isFloating, messages],
      [addsBlocks, !addsBlocks, ['1 blocks?']],
    );
    assert.equal(await world.heightAt(270, 60), addsBlocks ? 10 : null);
  }
});

test('a reshape shows first, follows the selection, and is applied once however often it is asked for', async () => {
  const { world, selection, shownAt } = await setUp();
  let forest = [];
  const reshaper = new Reshaper(world, selection, { showForest: (edits) => (forest = edits), changed() {} });
  reshaper.choose({ tool: 'plant-area', fields: () => ({}) });
  await reshaper.update();
  assert.equal(forest[0].tool, 'scatter');

  reshaper.choose({ tool: 'scale-area', level: 'base', fields: () => ({ factor: 2 }) });
  await reshaper.update();
  assert.deepEqual([await shownAt(60, 60), await world.heightAt(60, 60), forest], [20, 10, []]);
  selection.draw(
    [
      { x: 150, z: 150 },
      { x: 200, z: 150 },
      { x: 200, z: 200 },
    ],
    'new',
  );
  await reshaper.update();
  assert.equal(await shownAt(60, 60), 10);
  selection.set(undefined);
  await Promise.all([reshaper.apply(), reshaper.apply()]);
  assert.deepEqual([await shownAt(60, 60), await world.heightAt(60, 60)], [20, 20]);
});
