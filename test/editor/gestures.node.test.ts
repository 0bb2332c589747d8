import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { BlockGesture } from '../../src/editor/block-gesture.js';
import { BrushGesture } from '../../src/editor/brush-gesture.js';
import { CLICK_MS, LONGEST_MOVE_MS } from '../../src/editor/dab-spacer.js';
import { Editor } from '../../src/editor/editor.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { reachFor } from '../../src/page/brush-tool.js';
import { pointerAt } from '../support/pointer.js';

const RADII = { inner: 4, outer: 10 };
const TOOLS = { plain: 'raise', inverse: 'lower', smooth: 'smooth' };

async function openEditor(edit = (mode) => ({ tool: TOOLS[mode], power: 0.5 })) {
  const world = new LiveWorld(WorldDoc.create({ blocks: [1, 1], preset: 'flat' }));
  await world.settled();
  const editor = new Editor(world);
  const brush = { radii: () => RADII, edit: (mode, start) => ({ ...RADII, ...edit(mode, start) }) };
  editor.addTool({ id: 'brush', gesture: () => new BrushGesture(editor, brush) });
  editor.select('brush');
  return { world, editor, doc: world.doc };
}

const piecesOf = (doc) => doc.log.edits.filter(({ tool }) => Object.values(TOOLS).includes(tool));

/** Holds the pointer still, with a frame every 16 ms, for `dabs` more dabs. */
function hold(editor, dabs) {
  const endMs = dabs * 50 + CLICK_MS + LONGEST_MOVE_MS;
  for (let timeMs = 0; timeMs < endMs; timeMs += 16) editor.tick(timeMs);
  editor.tick(endMs);
}

test('a click makes one dab', async () => {
  const { world, editor } = await openEditor();
  editor.press(pointerAt(64, 64));
  editor.release(pointerAt(64, 64, { timeMs: 80 }));
  assert.equal(await world.heightAt(64, 64), 0.5);
});

test('a stroke gives the same land at any rate of events and frames', async () => {
  const fingerprints = [];
  for (const [eventMs, frameMs] of [
    [2, 8],
    [20, 16],
    [100, 700],
  ]) {
    const { world, editor } = await openEditor();
    const at = (timeMs) => pointerAt(10 + timeMs / 25, 64, { timeMs });
    editor.press(at(0));
    for (let timeMs = 1; timeMs < 2500; timeMs++) {
      if (timeMs % eventMs === 0) editor.point(at(timeMs));
      if (timeMs % frameMs === 0) editor.tick(timeMs);
    }
    editor.release(at(2500));
    assert.ok((await world.heightAt(60, 64)) > 3);
    fingerprints.push((await world.info()).fingerprint);
  }
  assert.equal(new Set(fingerprints).size, 1);
});

test('a long stroke is committed in pieces of about a second, and is one undo step', async () => {
  const { world, editor, doc } = await openEditor();
  editor.press(pointerAt(64, 64));
  hold(editor, 70);
  assert.equal(piecesOf(doc).length, 3);
  editor.release();
  assert.equal(await world.heightAt(64, 64), 35.5);
  assert.equal((await world.info()).edits, 1);
  doc.undo();
  assert.equal(await world.heightAt(64, 64), 0);
});

test('the uncommitted dabs are a preview, which is cleared at the end', async () => {
  const { world, editor } = await openEditor();
  const previews = [];
  editor.previewChanged.on((preview) => previews.push(preview));
  editor.press(pointerAt(64, 64));
  hold(editor, 3);
  assert.equal(previews.at(-1).edit.points.length, 4);
  assert.equal(await world.heightAt(64, 64), 0);
  const [shown] = await world.terrain.sample([{ x: 64, z: 64, columns: 1, rows: 1, previews: true }]);
  assert.equal(shown.heights[0], 2);
  editor.release();
  assert.equal(previews.at(-1), undefined);
});

test('Esc takes back the whole stroke, and the rest of the drag does nothing', async () => {
  const { world, editor, doc } = await openEditor();
  const before = await world.info();
  editor.press(pointerAt(64, 64));
  hold(editor, 50);
  assert.ok(editor.key('Escape'));
  editor.point(pointerAt(70, 64, { timeMs: 3000 }));
  editor.release(pointerAt(80, 64, { timeMs: 3100 }));
  const { fingerprint, edits } = await world.info();
  assert.deepEqual([fingerprint, edits, doc.canUndo], [before.fingerprint, 0, false]);
});

test('losing the focus ends the stroke and keeps it', async () => {
  const { world, editor } = await openEditor();
  editor.press(pointerAt(64, 64));
  editor.release();
  editor.tick(5000);
  assert.equal(await world.heightAt(64, 64), 0.5);
});

test('held keys invert and smooth, also in mid-stroke', async () => {
  const { world, editor, doc } = await openEditor();
  editor.press(pointerAt(20, 64));
  editor.point(pointerAt(60, 64, { timeMs: 10, shift: true }));
  editor.release(pointerAt(100, 64, { timeMs: 20, smooth: true }));
  assert.deepEqual(
    piecesOf(doc).map(({ tool }) => tool),
    ['raise', 'lower', 'smooth'],
  );
  assert.ok((await world.heightAt(40, 64)) < -1);
  assert.equal((await world.info()).edits, 1);
});

test('one pass of a wide smooth brush softens a tall cliff far from its edge', async () => {
  const rings = { inner: 40, outer: 60 };
  const { world, editor } = await openEditor(() => ({
    tool: 'smooth',
    ...rings,
    power: 0.6,
    reach: reachFor(rings.outer, 1),
  }));
  await world.apply({ tool: 'raise', inner: 30, outer: 30, power: 20, points: [[64, 64]] });
  editor.press(pointerAt(94, 10));
  editor.release(pointerAt(94, 118, { timeMs: 100 }));
  assert.ok((await world.heightAt(102, 64)) > 3);
});

test('pen pressure scales a dab', async () => {
  const { world, editor } = await openEditor();
  editor.press(pointerAt(64, 64, { pressure: 0.25 }));
  editor.release();
  assert.equal(await world.heightAt(64, 64), 0.125);
});

test('every piece of a flatten has the height where the stroke began', async () => {
  const { world, editor } = await openEditor((_mode, start) => ({
    tool: 'flatten',
    power: 1,
    target: start.height,
  }));
  editor.press(pointerAt(20, 64, { height: 7 }));
  editor.point(pointerAt(60, 64, { timeMs: 1500, height: 1 }));
  editor.release(pointerAt(100, 64, { timeMs: 3000, height: 2 }));
  assert.equal(await world.heightAt(98, 64), 7);
});

test('a stroke runs over the edge, but does not bridge a trip far off the land', async () => {
  const { world, editor } = await openEditor();
  const offLand = (x, z, timeMs) => ({ ...pointerAt(x, z, { timeMs }), ground: undefined });
  editor.press(pointerAt(20, 20));
  editor.point(offLand(-8, 20, 10));
  editor.point(offLand(-5000, 60, 20));
  editor.release(pointerAt(20, 100, { timeMs: 30 }));
  assert.ok((await world.heightAt(0, 20)) > 1);
  assert.deepEqual([await world.heightAt(5, 60), await world.heightAt(20, 100)], [0, 0.5]);
});

test('a suspended editor ignores the pointer', async () => {
  const { editor, doc } = await openEditor();
  const resume = editor.suspend();
  editor.press(pointerAt(64, 64));
  editor.release();
  assert.equal(piecesOf(doc).length, 0);
  resume();
  editor.press(pointerAt(64, 64));
  editor.release();
  assert.equal(piecesOf(doc).length, 1);
});

test('an invalid brush fails once and changes nothing', async () => {
  const { world, editor } = await openEditor(() => ({ tool: 'raise', power: NaN }));
  assert.throws(() => {
    editor.press(pointerAt(64, 64));
    editor.release();
  }, /power/);
  assert.deepEqual([editor.isBusy, (await world.info()).edits], [false, 0]);
});

test('a click on an empty slot adds a block, a drag adds a rectangle as one step, and Escape adds none', async () => {
  const { world, editor } = await openEditor();
  const slots = { at: ({ x }) => (x < 0 ? [-1, 0] : undefined), highlight() {}, show() {} };
  editor.addTool({ id: 'blocks', gesture: () => new BlockGesture(editor, slots) });
  editor.select('blocks');
  editor.press(pointerAt(-50, 64));
  editor.point(pointerAt(50, 64));
  editor.key('Escape');
  assert.equal(await world.heightAt(-50, 64), null);
  editor.press(pointerAt(-50, 64));
  editor.release(pointerAt(-51, 64));
  assert.equal(await world.heightAt(-50, 64), 0);
  const { blocks } = await world.info();
  editor.press(pointerAt(64, 64));
  editor.release(pointerAt(200, -300));
  assert.equal((await world.info()).blocks, blocks + 7);
  await world.undo();
  editor.press(pointerAt(64, 64));
  editor.release(pointerAt(64, -1e7));
  assert.equal((await world.info()).blocks, blocks + 31);
});
