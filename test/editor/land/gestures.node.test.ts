import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { splinesOf } from '../../../src/doc/state/curves.js';
import { hexLevels } from '../../../src/doc/state/hex-levels.js';
import { BlockGesture } from '../../../src/editor/block-gesture.js';
import { BrushGesture } from '../../../src/editor/brush-gesture.js';
import { Editor } from '../../../src/editor/editor.js';
import { HexGesture } from '../../../src/editor/land/hex-gesture.js';
import { RampGesture } from '../../../src/editor/land/ramp-gesture.js';
import { SplineGesture } from '../../../src/editor/land/spline-gesture.js';
import { StampGesture } from '../../../src/editor/land/stamp-gesture.js';
import { HexGrid } from '../../../src/terrain/hex/grid.js';
import { road } from '../../../src/terrain/tools/paths.js';
import { pointerAt } from '../../support/pointer.js';
import { newWorld } from '../../support/worlds.js';

const guides = { show() {}, screenOf: ({ x, z }) => ({ x, y: z }) };
const STRIP = { width: 6, shoulder: 4 };

async function using(gestureOf, options = {}) {
  const world = newWorld(options);
  await world.settled();
  const editor = new Editor(world);
  const gesture = gestureOf(editor);
  editor.addTool({ id: 'tool', gesture: () => gesture });
  editor.select('tool');
  /** Each place is [x, z, what else the pointer reports]. One place is a click. */
  const drag = (...places) => {
    editor.press(pointerAt(...places[0]));
    for (const place of places.slice(1)) editor.point(pointerAt(...place));
    editor.release(pointerAt(...places.at(-1)));
  };
  const edits = () => world.doc.log.edits.slice(1).map((edit) => world.doc.toJson(edit));
  return { world, doc: world.doc, editor, gesture, drag, edits };
}

describe('the ramp gesture', () => {
  const ramp = () => using((editor) => new RampGesture(editor, guides, () => STRIP));

  it('makes one ramp from a drag, or from two clicks', async () => {
    const { world, drag, edits } = await ramp();
    drag([20, 20, { height: 2 }], [60, 20], [100, 20, { height: 10 }]);
    drag([20, 90, { height: 8 }]);
    drag([20, 130, { height: 0 }]);
    assert.equal(edits().length, 2);
    assert.deepEqual(
      await world.terrain.heightsAt([
        [60, 20],
        [20, 110],
      ]),
      [6, 4],
    );
  });

  it('makes none when it is cancelled', async () => {
    const { editor, drag, edits } = await ramp();
    editor.press(pointerAt(20, 20));
    editor.point(pointerAt(90, 20));
    editor.key('Escape');
    drag([20, 90]);
    editor.key('Escape');
    drag([90, 90]);
    assert.deepEqual(edits(), []);
  });
});

describe('the spline gesture', () => {
  async function drawnRoad() {
    const settings = { ...STRIP };
    const panel = {
      settings: () => ({ ...settings }),
      setSetting: (name, value) => (settings[name] = value),
    };
    const tool = await using(
      (editor) => new SplineGesture(editor, guides, { kind: road, fields: () => ({}), ...panel }),
    );
    for (const x of [20, 100, 180]) tool.drag([x, 50]);
    const roads = () =>
      splinesOf(tool.doc.log, road).map(({ values }) =>
        values.points.map(({ x, z }) => `${x},${z}`).join(' '),
      );
    const widths = () => splinesOf(tool.doc.log, road).map(({ values }) => values.width);
    return { ...tool, roads, widths, settings };
  }

  it('adds a point with each click, undoes point by point, and ends on a second click', async () => {
    const { doc, drag, roads } = await drawnRoad();
    doc.undo();
    drag([150, 120]);
    drag([150, 120]);
    drag([20, 200]);
    drag([90, 200]);
    assert.deepEqual(roads(), ['20,50 100,50 150,120', '20,200 90,200']);
  });

  it('moves, inserts and removes the points of a finished road, and extends its start', async () => {
    const { editor, drag, roads } = await drawnRoad();
    editor.key('Enter');
    drag([140, 50], [140, 90]);
    drag([100, 50], [100, 10]);
    assert.deepEqual(roads(), ['20,50 100,10 140,90 180,50']);
    editor.key('Delete');
    drag([20, 50]);
    drag([20, 150]);
    assert.deepEqual(roads(), ['20,150 20,50 140,90 180,50']);
  });

  it('changes nothing by picking a road, and can then change or remove it', async () => {
    const { doc, editor, gesture, drag, roads, edits, settings } = await drawnRoad();
    editor.key('Escape');
    drag([60, 51]);
    assert.equal(edits().length, 2);
    settings.width = 12;
    gesture.applySettings();
    assert.equal(splinesOf(doc.log, road)[0].values.width, 12);
    gesture.removeSpline();
    assert.deepEqual(roads(), []);
  });

  async function twoRoads() {
    const tool = await drawnRoad();
    tool.editor.key('Enter');
    for (const x of [20, 180]) tool.drag([x, 200]);
    tool.editor.key('Enter');
    return tool;
  }

  it('does not extend a road whose end was only moved, or whose curve was clicked', async () => {
    const { drag, roads } = await twoRoads();
    drag([180, 50], [180, 80]);
    drag([20, 200], [20, 220]);
    drag([100, 50]);
    drag([100, 210]);
    drag([240, 120]);
    assert.deepEqual(roads(), ['20,50 100,50 180,80', '20,220 180,200']);
  });

  it("while extending, joins another road's point on a click, and moves it on a drag", async () => {
    const { drag, roads } = await twoRoads();
    drag([180, 50]);
    drag([180, 200]);
    drag([20, 200], [20, 220]);
    assert.deepEqual(roads(), ['20,50 100,50 180,50 180,200', '20,220 180,200']);
  });

  it('shows the width that undo or a teammate gives the picked road, and writes nothing back', async () => {
    const { doc, gesture, settings, edits } = await drawnRoad();
    settings.width = 12;
    gesture.applySettings();
    doc.undo();
    assert.equal(settings.width, 6);
    settings.shoulder = 9;
    doc.commit([doc.parse({ ...edits()[1], width: 20 })]);
    assert.deepEqual(settings, { width: 20, shoulder: 9 });
    settings.shoulder = 4;
    const count = edits().length;
    gesture.applySettings();
    assert.equal(edits().length, count);
  });

  it('gives a new width to the road that it was typed for, whatever comes next', async () => {
    const { editor, gesture, drag, settings, widths } = await twoRoads();
    const nextSteps = [
      () => drag([100, 200]),
      () => drag([240, 120]),
      () => editor.key('Enter'),
      () => gesture.dispose(),
    ];
    for (const [index, next] of nextSteps.entries()) {
      editor.key('Escape');
      drag([60, 50]);
      settings.width = 10 + index;
      next();
      assert.deepEqual(widths(), [10 + index, 6]);
    }
  });

  it('says when the road is moved under later sculpting, and lays it again in one step', async () => {
    const { doc, world, gesture, drag } = await drawnRoad();
    await world.apply([
      { tool: 'raise', inner: 4, outer: 10, power: 20, points: [[100, 120]] },
      { tool: 'paint', layer: 'snow', inner: 4, outer: 10, power: 1, points: [[20, 50]] },
    ]);
    assert.equal(gesture.isSculptedOver, false);
    drag([100, 50], [100, 120]);
    assert.equal(gesture.isSculptedOver, true);
    gesture.layAgain();
    assert.equal(gesture.isSculptedOver, false);
    doc.undo();
    assert.equal(gesture.isSculptedOver, true);
  });
});

describe('the stamp gesture', () => {
  it('places on a click, scales and turns on a drag, and digs with Shift', async () => {
    const tool = {
      fields: () => ({ radius: 20, height: 10, rotation: 15 }),
      radii: { min: 4, max: 400 },
      outline() {},
      placed() {},
    };
    const { drag, edits } = await using((editor) => new StampGesture(editor, tool));
    drag([50, 50]);
    drag([150, 150], [150, 190, { shift: true }]);
    assert.deepEqual(
      edits().map(({ at, radius, height, rotation }) => [at, radius, height, rotation]),
      [
        [[50, 50], 20, 10, 15],
        [[150, 150], 40, -20, 90],
      ],
    );
  });
});

describe('the hex gesture', () => {
  async function hexes(brush) {
    const tool = await using((editor) => new HexGesture(editor, guides, () => ({ rings: 0, ...brush })), {
      hex: { size: 10 },
    });
    const grid = new HexGrid(tool.doc.creation);
    const at = (q, r, more) => [grid.centreOf(q, r).x, grid.centreOf(q, r).z, more];
    return {
      ...tool,
      grid,
      at,
      levels: (...cells) => cells.map((cell) => hexLevels(tool.doc.log)(...cell).level),
    };
  }

  it('steps down without a key when told to, and up with Shift', async () => {
    const { drag, at, levels } = await hexes({ lowers: true });
    drag(at(1, 4));
    drag(at(3, 4, { shift: true }));
    assert.deepEqual(levels([1, 4], [3, 4]), [-1, 1]);
  });

  it('steps every cell of a quick drag from its own level, as one undo step', async () => {
    const { doc, drag, at, levels } = await hexes({});
    const row = [
      [1, 4],
      [2, 4],
      [3, 4],
      [4, 4],
      [5, 4],
    ];
    drag(at(1, 4));
    drag(at(1, 4), at(4, 4));
    drag(at(2, 4, { shift: true }));
    assert.deepEqual(levels(...row), [2, 0, 1, 1, 0]);
    doc.undo();
    doc.undo();
    assert.deepEqual(levels(...row), [1, 0, 0, 0, 0]);
  });

  it('steps a peak and a pit once, however often a drag crosses them', async () => {
    const { world, drag, at, levels } = await hexes({});
    await world.apply([
      { tool: 'hex', level: 7, cells: [[2, 4]] },
      { tool: 'hex', level: -3, cells: [[3, 4]] },
    ]);
    const row = () => levels([1, 4], [2, 4], [3, 4]);
    drag(at(1, 4), at(4, 4), at(1, 4), at(4, 4));
    assert.deepEqual(row(), [1, 8, -2]);
    drag(at(1, 4, { shift: true }), at(4, 4), at(1, 4));
    assert.deepEqual(row(), [0, 7, -3]);
  });

  it('sets a chosen level on rings of cells, and on their mirror images', async () => {
    const centre = new HexGrid({ cell: 1, hex: { size: 10 } }).centreOf(3, 8);
    const { drag, at, edits, levels } = await hexes({ level: 3, rings: 1, mirror: { kind: 'both', centre } });
    drag(at(2, 5));
    assert.equal(edits()[0].cells.length, 28);
    assert.deepEqual(levels([2, 5], [7, 5], [-1, 11], [4, 11]), [3, 3, 3, 3]);
  });
});

it('Shift and a click remove a block, but never the last one', async () => {
  const slots = { at() {}, highlight() {}, show() {} };
  const { world, drag } = await using((editor) => new BlockGesture(editor, slots), { blocks: [2, 1] });
  for (const x of [200, 50]) {
    drag([x, 50, { shift: true }]);
    await world.settled();
  }
  assert.deepEqual(world.terrain.layout.blocks, [[0, 0]]);
});

it('a stroke too costly for one edit is committed in more pieces', async () => {
  const radii = { inner: 0, outer: 512 };
  const edit = { tool: 'hydraulic-erosion', power: 0, scale: 4, ...radii };
  const { doc, world, drag, edits } = await using(
    (editor) => new BrushGesture(editor, { radii: () => radii, edit: () => edit, spacing: 0.01 }),
  );
  world.close();
  drag([10, 10], [130, 10]);
  assert.deepEqual(
    edits().map(({ points }) => points.length),
    [12, 12],
  );
  assert.equal(new Set(doc.log.edits.slice(1).map(({ stroke }) => stroke)).size, 1);
});
