import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { lakesOf } from '../../../src/doc/kinds/water.js';
import { Editor } from '../../../src/editor/editor.js';
import { LakeGesture } from '../../../src/editor/land/lake-gesture.js';
import { SplineGesture } from '../../../src/editor/land/spline-gesture.js';
import { river } from '../../../src/terrain/tools/river.js';
import { NO_WATERS } from '../../../src/terrain/water/waters.js';
import { pointerAt } from '../../support/pointer.js';
import { newWorld } from '../../support/worlds.js';

function editorWith(world, gestureOf) {
  const editor = new Editor(world);
  const gesture = gestureOf(editor);
  editor.addTool({ id: 'tool', gesture: () => gesture });
  editor.select('tool');
  return { editor, gesture };
}

describe('the lake gesture', () => {
  async function inBasin() {
    const world = newWorld();
    await world.apply({ tool: 'lower', inner: 10, outer: 50, power: 10, points: [[100, 100]] });
    const seen = { waters: NO_WATERS, trial: undefined, messages: [] };
    const host = {
      screenOf: ({ at: [x, y] }) => ({ x, y }),
      waters: () => seen.waters,
      tryLake: (lake) => (seen.trial = lake),
      changed() {},
      explain: (message) => seen.messages.push(message),
    };
    const { editor, gesture } = editorWith(world, (editor) => new LakeGesture(editor, host));
    async function drag(x, z, pixelsUp = 0) {
      editor.press(pointerAt(x, z, { height: await world.heightAt(x, z) }));
      editor.release(pointerAt(x, z - pixelsUp));
      await gesture.written;
      seen.waters = await world.terrain.water();
    }
    return { editor, gesture, seen, drag, lakes: () => lakesOf(world.doc.log) };
  }

  it('fills a basin to under its rim, picks it by a second click, and sets its level by a drag', async () => {
    const { gesture, drag, lakes, seen } = await inBasin();
    await drag(100, 100);
    assert.deepEqual(
      lakes().map(({ name, level }) => [name, level]),
      [['Lake 1', -1.5]],
    );
    assert.equal(gesture.basin.spill.level, 0);
    gesture.key('Escape');
    await drag(125, 100);
    assert.equal(gesture.picked.name, 'Lake 1');
    await drag(125, 100, -40);
    assert.deepEqual(
      lakes().map(({ level }) => level),
      [-4],
    );
    gesture.key('Delete');
    assert.deepEqual([lakes(), seen.trial], [[], undefined]);
  });

  it('previews a drag, and leaves nothing after Escape', async () => {
    const { editor, drag, lakes, seen } = await inBasin();
    await drag(100, 100);
    editor.press(pointerAt(100, 100));
    editor.point(pointerAt(100, 68));
    assert.equal(seen.trial.level, 0.5);
    editor.key('Escape');
    assert.deepEqual([seen.trial, lakes()[0].level], [undefined, -1.5]);
  });

  it('makes no lake where water would run off, and says so', async () => {
    const { drag, lakes, seen } = await inBasin();
    await drag(220, 220);
    assert.deepEqual(lakes(), []);
    assert.match(seen.messages.join(), /Water would run off/);
  });
});

it("keeps each point's width and depth with it while a river is edited", async () => {
  const world = newWorld();
  await world.apply({
    tool: 'river',
    points: [
      [20, 100],
      [120, 100],
      [220, 100],
    ],
    width: 8,
    shoulder: 4,
  });
  const guides = { show() {}, screenOf: ({ x, z }) => ({ x, y: z }) };
  const tool = { kind: river, settings: () => ({}), setSetting() {}, fields: () => ({}) };
  const { editor, gesture } = editorWith(world, (editor) => new SplineGesture(editor, guides, tool));
  const sizes = () => [gesture.pickedPoint.edit.widths, gesture.pickedPoint.edit.depths];
  editor.press(pointerAt(120, 100));
  editor.release(pointerAt(120, 100));
  gesture.resizePoint('width', 20);
  assert.deepEqual(sizes(), [[8, 20, 8], undefined]);
  editor.press(pointerAt(170, 100));
  editor.release(pointerAt(170, 130));
  gesture.resizePoint('depth', 5);
  assert.deepEqual(sizes(), [
    [8, 20, 14, 8],
    [2, 2, 5, 2],
  ]);
  gesture.amend({ width: 4 });
  gesture.removePoint();
  assert.deepEqual(sizes(), [
    [4, 10, 4],
    [2, 2, 2],
  ]);
});
