import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { WorldDoc } from '../../../src/doc/world-doc.js';
import { Editor } from '../../../src/editor/editor.js';
import { ObjectEditor } from '../../../src/editor/objects/object-editor.js';
import { PlaceGesture } from '../../../src/editor/objects/place-gesture.js';
import { textOfValue, valueOfText } from '../../../src/editor/objects/property-text.js';
import { ScatterGesture } from '../../../src/editor/objects/scatter-gesture.js';
import { SelectGesture } from '../../../src/editor/objects/select-gesture.js';
import { LiveWorld } from '../../../src/engine/live-world.js';
import { pointerAt } from '../../support/pointer.js';

// prettier-ignore
const LAYOUT = { cell: 1, blocks: [[0, 0], [1, 0], [0, 1], [1, 1]] };
const box = (id, at) => ({ tool: 'object', id, model: 'box', at, scale: [3, 2, 4] });

/** Seen from straight above at one pixel a metre, so a gizmo's arms are 80 m long. The ground is 5 m high. */
function open(gestureOf, ...edits) {
  const doc = WorldDoc.create({ blocks: [2, 2] });
  doc.commit(edits.map((edit) => doc.parse(edit)));
  const all = () => [...sceneryOf(doc.log).objects.values()];
  const objects = new ObjectEditor(doc, {
    pick({ x, y }) {
      const thing = all().find((object) => Math.hypot(object.x - x, object.z - y) < 2);
      return thing && { thing, point: [x, 7, y], isTop: true };
    },
    project: ([x, , z]) => ({ x, y: z }),
    rayAt: ({ x, y }) => ({ origin: [x, 1000, y], direction: [0, -1, 0] }),
    metresPerPixel: () => 1,
    groundAt: () => 5,
    layout: () => LAYOUT,
  });
  const editor = new Editor(new LiveWorld(doc));
  editor.addTool({ id: 'tool', gesture: () => gestureOf(objects, editor) });
  editor.select('tool');
  const drag = (from, to = from, keys = {}) => {
    editor.press(pointerAt(...from, { height: 5, ...keys }));
    editor.release(pointerAt(...to, { height: 5, ...keys }));
  };
  return { doc, editor, objects, all, drag };
}

const selecting =
  (mode, step = 0) =>
  (objects) =>
    new SelectGesture(objects, { mode: () => mode, step: () => step });

it('selects by a click without writing, and moves along one axis by its arrow', () => {
  const { doc, objects, all, drag } = open(selecting('move'), box('a', [100, 100]));
  drag([100, 100], [101, 101]);
  assert.deepEqual([objects.selection.length, doc.log.edits.length], [1, 2]);
  drag([160, 102], [185, 140]);
  assert.deepEqual([all()[0].x, all()[0].z], [125, 100]);
  assert.deepEqual(doc.toJson(doc.log.edits.at(-1)), { tool: 'object', id: 'a', at: [125, 100] });
});

it("snaps a box's corner to the grid", () => {
  const { all, drag } = open(selecting('move', 2), box('a', [100, 100]));
  drag([100, 100], [110.4, 120.7]);
  assert.deepEqual([all()[0].x - 1.5, all()[0].z - 2], [108, 118]);
});

it('takes a drag back on Escape', () => {
  const { doc, editor, objects } = open(selecting('move'), box('a', [100, 100]));
  editor.press(pointerAt(100, 100));
  editor.point(pointerAt(130, 100));
  assert.equal(objects.pending.length, 1);
  editor.key('Escape');
  assert.deepEqual([objects.pending, doc.log.edits.length], [[], 2]);
});

it('turns a boxed group about its middle, as one undo step', () => {
  const { doc, all, drag } = open(
    selecting('rotate', 1),
    box('a', [90, 100]),
    box('b', [110, 100]),
    box('far', [200, 200]),
  );
  drag([80, 80], [120, 120]);
  drag([180, 100], [103, 180]);
  const poses = () => all().map(({ x, z, turn }) => [x, z, turn]);
  assert.deepEqual(poses(), [
    [100, 90, 90],
    [100, 110, 90],
    [200, 200, 0],
  ]);
  doc.undo();
  assert.deepEqual(poses().slice(0, 2), [
    [90, 100, 0],
    [110, 100, 0],
  ]);
});

it("scales along the object's own axis", () => {
  const { all, drag } = open(selecting('scale'), { ...box('a', [100, 100]), turn: 90 });
  drag([100, 100]);
  drag([100, 180], [100, 260]);
  assert.deepEqual(all()[0].scale, [6, 2, 4]);
});

it('lifts by the upright arrow and tilts by a ring, seen from the south', () => {
  let mode = 'move';
  const { objects, all, drag } = open(
    (objects) => new SelectGesture(objects, { mode: () => mode, step: () => 1 }),
    box('a', [100, 100]),
  );
  drag([100, 100]);
  Object.assign(objects.picker, {
    project: ([x, y]) => ({ x, y: -y }),
    rayAt: ({ x, y }) => ({ origin: [x, -y, 1000], direction: [0, 0, -1] }),
  });
  drag([100, -65], [104, -75.2]);
  assert.deepEqual([all()[0].x, all()[0].height], [100, 10]);
  mode = 'rotate';
  drag([140, -55], [100, -70]);
  assert.deepEqual([all()[0].turn, all()[0].tilt], [0, [0, 45]]);
});

it('duplicates, fixes and deletes the selection', () => {
  const { objects, all, drag } = open(selecting('move'), {
    ...box('a', [100, 100]),
    above: 1,
    color: '#ff0000',
  });
  drag([100, 100]);
  objects.duplicate(3);
  objects.setFixed(true);
  assert.deepEqual(
    all().map(({ x, height, fixed, color }) => [x, height, fixed, color]),
    [
      [100, 1, false, '#ff0000'],
      [103, 6, true, '#ff0000'],
    ],
  );
  objects.delete();
  assert.deepEqual(
    all().map(({ id }) => id),
    ['a'],
  );
});

it('places towards a drag, and stacks on what is under the pointer', () => {
  const edit = () => ({ tool: 'object', model: 'box', scale: [2, 2, 2], turn: 0 });
  const { all, drag } = open((objects) => new PlaceGesture(objects, { edit, step: () => 1 }));
  drag([50.3, 50.2], [90, 52]);
  drag([50.4, 49.9]);
  assert.deepEqual(
    all().map(({ x, z, height, turn }) => [x, z, height, turn]),
    [
      [50, 50, 0, 90],
      [50, 50, 2, 0],
    ],
  );
});

it('scatters along a drag in pieces, erases with Shift, and undoes a stroke whole', () => {
  const brush = (erase) => ({
    tool: 'scatter',
    models: ['pine'],
    inner: 4,
    outer: 4,
    spacing: 2,
    maxSlope: 30,
    erase,
  });
  const { doc, all, drag } = open(
    (objects, editor) => new ScatterGesture(editor, objects, brush, assert.fail),
  );
  drag([20, 50], [220, 50]);
  const planted = all().length;
  assert.ok(Math.abs(planted - 412) < 20 && doc.log.edits.length > 3, `${planted} trees`);
  drag([120, 50], [220, 50], { shift: true });
  assert.ok(all().every(({ x }) => x < 120));
  doc.undo();
  assert.equal(all().length, planted);
  doc.undo();
  assert.equal(all().length, 0);
});

it('names the limits that kept a stroke from planting, and writes no edit', () => {
  const cases = [
    [{ minHeight: 6, maxSlope: 30 }, 0, ['minHeight']],
    [{ minHeight: 2, maxSlope: 30 }, 1, ['maxSlope']],
    [{ minHeight: 999, maxSlope: 30 }, 1, ['minHeight', 'maxSlope']],
    [{ minHeight: 6, power: 0 }, 0, []],
  ];
  for (const [limits, gradient, expected] of cases) {
    const told = [];
    const brush = () => ({ tool: 'scatter', models: ['pine'], inner: 8, outer: 10, spacing: 3, ...limits });
    const { doc, objects, drag } = open(
      (objects, editor) => new ScatterGesture(editor, objects, brush, (limits) => told.push(limits)),
    );
    objects.picker.groundAt = (x) => 5 + gradient * x;
    drag([50, 50], [90, 50]);
    assert.deepEqual([told, doc.log.edits.length], [[expected], 1]);
  }
});

it('settles the later limits into a first-version edit, and names them when nothing grows', () => {
  const told = [];
  const limits = { avoidRoads: true, avoidWater: true };
  const brush = () => ({ tool: 'scatter', models: ['pine'], inner: 8, outer: 10, spacing: 3, ...limits });
  const around = () => ({ isByRoad: (x) => x < 110, isUnderWater: () => false });
  const { doc, all, drag } = open(
    (objects, editor) => new ScatterGesture(editor, objects, brush, (limits) => told.push(limits), around),
  );
  drag([50, 50], [90, 50]);
  assert.deepEqual([told, doc.log.edits.length], [[['avoidRoads']], 1]);
  drag([90, 50], [130, 50]);
  assert.ok(all().length > 20 && all().every(({ x }) => x >= 110));
  assert.ok(doc.log.edits.every(({ kind }) => kind.version === 1));
});

const placesOf = (things) => things.map(({ x, z }) => [x, z]);

it("stops a dragged group at the land's edge, and keeps its arrangement", () => {
  const { objects, all, drag } = open(selecting('move'), box('a', [200, 100]), box('b', [220, 110]));
  objects.select(all());
  drag([200, 100], [400, 100]);
  assert.deepEqual(placesOf(all()), [
    [235.5, 100],
    [255.5, 110],
  ]);
});

it('keeps a typed place, a marker and a copy on the land, but lets a fixed thing leave it', () => {
  const marker = { tool: 'marker', id: 'm', name: 'spawn', at: [10, 10] };
  const { objects, all } = open(selecting('move'), box('a', [255, 100]), marker);
  objects.select([{ kind: 'marker', id: 'm' }]);
  objects.change(() => ({ at: [-1e5, 300] }));
  assert.deepEqual(placesOf(objects.selection), [[0.5, 255.5]]);
  objects.select(all());
  objects.duplicate(3);
  assert.deepEqual(placesOf(objects.selection), [[252, 100]]);
  objects.setFixed(true);
  objects.change(() => ({ at: [300, 100] }));
  assert.deepEqual(placesOf(objects.selection), [[300, 100]]);
  objects.setFixed(false);
  assert.deepEqual(placesOf(objects.selection), [[255.5, 100]]);
});

it('finds what is stored off the land, and brings it back in one step', () => {
  const { doc, objects } = open(
    selecting('move'),
    { tool: 'marker', name: 'spawn', at: [40, -9] },
    box('lost', [300, 100]),
    box('on the edge', [256, 256]),
    { ...box('bridge', [300, 20]), y: 4 },
    { tool: 'scatter', models: ['pine'], outer: 20, points: [[256, 50]] },
  );
  objects.bringBackStrays();
  assert.deepEqual(placesOf(objects.selection), [
    [40, 0.5],
    [255.5, 100],
  ]);
  assert.equal(objects.strays.length, 0);
  doc.undo();
  assert.equal(objects.strays.length, 2);
});

it('keeps the type of a property that is typed and shown again', () => {
  assert.deepEqual(['12', 'true', '"12"', 'red', 'null', '007'].map(valueOfText), [
    12,
    true,
    '12',
    'red',
    'null',
    '007',
  ]);
  for (const value of [12, '12', true, 'true', '"a"', '', ' 1'])
    assert.equal(valueOfText(textOfValue(value)), value);
});

it('drags a selection of any size with a preview of a part, and moves it by a typed offset, each as one step', () => {
  const wood = { tool: 'scatter', models: ['pine'], inner: 20, outer: 20, spacing: 1, points: [[100, 100]] };
  const { doc, editor, objects, all, drag } = open(selecting('move'), wood);
  const places = () =>
    all().map(({ x, height, z }) => [x, height, z].map((metres) => Math.round(1000 * metres)));
  const before = places();
  const movedBy = (...offset) =>
    before.map((place) => place.map((value, axis) => value + 1000 * offset[axis]));
  drag([10, 10], [200, 200]);
  assert.ok(before.length > 1200 && objects.selection.length === before.length);
  editor.press(pointerAt(100, 100));
  editor.point(pointerAt(130, 100));
  assert.equal(objects.pending.length, 300);
  editor.release(pointerAt(130, 100));
  assert.deepEqual(places(), movedBy(30, 0, 0));
  objects.shift([0, 2, -7]);
  assert.deepEqual(places(), movedBy(30, 2, -7));
  doc.undo();
  doc.undo();
  assert.deepEqual(places(), before);
});
