import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Editor } from '../../../src/editor/editor.js';
import { PathGesture } from '../../../src/editor/zones/path-gesture.js';
import { ZoneEditor } from '../../../src/editor/zones/zone-editor.js';
import { ZoneGesture } from '../../../src/editor/zones/zone-gesture.js';
import { cornersOf } from '../../../src/objects/zones/types.js';
import { pointerAt } from '../../support/pointer.js';
import { copyOf, newWorld, send } from '../../support/worlds.js';

function toolOf(Gesture, shape = 'box') {
  const world = newWorld();
  const [editor, zones, messages, hidden] = [new Editor(world), new ZoneEditor(world.doc), [], new Set()];
  const gesture = new Gesture(zones, {
    guides: { show() {}, screenOf: ({ x, z }) => ({ x, y: z }) },
    isHidden: ({ id }) => hidden.has(id),
    explain: (message) => messages.push(message),
    ...{ shape: () => shape, height: () => 5 },
  });
  editor.addTool({ id: 'tool', gesture: () => gesture });
  editor.select('tool');
  function drag(from, to = from, keys = {}) {
    editor.press(pointerAt(...from, keys));
    editor.release(pointerAt(...to, keys));
  }
  const shapes = () => zones.shown().map((drawn) => cornersOf(drawn).join(' '));
  return { world, editor, zones, gesture, messages, hidden, drag, shapes };
}

describe('the zone gesture', () => {
  it('draws a box, and moves, adds and removes its corners, each as one undo step', async () => {
    const { world, editor, zones, drag, shapes } = toolOf(ZoneGesture);
    drag([20, 20], [120, 100]);
    assert.deepEqual([zones.picked.name, zones.picked.height], ['Zone 1', 5]);
    drag([122, 101], [140, 130]);
    drag([70, 22], [70, 5]);
    assert.deepEqual(shapes(), ['20,20 70,5 120,20 140,130 20,100']);
    editor.key('Delete');
    drag([60, 60], [70, 80]);
    assert.deepEqual(shapes(), ['30,40 130,40 150,150 30,120']);
    await world.undo();
    await world.undo();
    assert.deepEqual(shapes(), ['20,20 70,5 120,20 140,130 20,100']);
    editor.key('Delete');
    assert.deepEqual(shapes(), []);
  });

  it('shows a drag before it is committed, and keeps the shape if it is cancelled or crosses itself', () => {
    const { world, editor, drag, shapes, messages } = toolOf(ZoneGesture);
    drag([20, 20], [120, 100]);
    const [before, { length }] = [shapes(), world.doc.log.edits];
    editor.press(pointerAt(20, 20));
    editor.point(pointerAt(5, 5));
    assert.deepEqual(shapes(), ['5,5 120,20 120,100 20,100']);
    editor.key('Escape');
    drag([20, 20], [200, 60]);
    assert.match(messages.join(), /crosses itself/);
    assert.deepEqual([shapes(), world.doc.log.edits.length], [before, length]);
  });

  it('picks the smallest zone under a click, but no hidden one', () => {
    const { editor, zones, drag, hidden } = toolOf(ZoneGesture);
    drag([20, 20], [220, 220]);
    editor.key('Escape');
    drag([80, 80], [160, 160]);
    const pickedBy = (place) => (drag(place), zones.picked?.name);
    assert.deepEqual(
      [
        [50, 50],
        [120, 120],
        [250, 250],
      ].map(pickedBy),
      ['Zone 1', 'Zone 2', undefined],
    );
    hidden.add(zones.shown()[1].id);
    assert.equal(pickedBy([120, 120]), 'Zone 1');
  });

  it('draws a polygon, and keeps its last three corners', () => {
    const { editor, drag, shapes, messages } = toolOf(ZoneGesture, 'polygon');
    for (const corner of [
      [20, 20],
      [120, 20],
      [70, 90],
      [20, 20],
      [120, 20],
    ])
      drag(corner);
    editor.key('Delete');
    assert.deepEqual(shapes(), ['20,20 120,20 70,90']);
    assert.match(messages.join(), /at least 3 points/);
  });
});

describe('the path gesture', () => {
  it('adds a point a click, ends on a double click, and extends from either end', () => {
    const { gesture, drag, shapes } = toolOf(PathGesture);
    for (const place of [
      [20, 20],
      [20, 20],
      [80, 20],
      [80, 80],
      [80, 80],
    ])
      drag(place);
    assert.deepEqual([gesture.state, shapes()], ['picked', ['20,20 80,20 80,80']]);
    for (const place of [
      [20, 20],
      [20, 90],
      [20, 150],
    ])
      drag(place);
    assert.deepEqual(shapes(), ['20,150 20,90 20,20 80,20 80,80']);
  });

  it('closes a loop at its other end, and goes on from the new end after an undo', async () => {
    const { world, zones, drag, shapes } = toolOf(PathGesture);
    drag([20, 20], [80, 20]);
    drag([200, 200]);
    await world.undo();
    drag([80, 80]);
    drag([21, 21]);
    assert.deepEqual([zones.picked.closed, shapes()], [true, ['20,20 80,20 80,80']]);
  });

  it('picks by a click on the line, then adds, moves and removes points, or moves it all', () => {
    const { editor, gesture, drag, shapes } = toolOf(PathGesture);
    drag([20, 20], [120, 20]);
    for (const key of ['Enter', 'Enter']) editor.key(key);
    assert.equal(gesture.state, 'idle');
    drag([70, 24]);
    assert.deepEqual([gesture.state, shapes()], ['picked', ['20,20 120,20']]);
    drag([70, 24], [70, 60]);
    drag([20, 20], [30, 40], { shift: true });
    assert.deepEqual(shapes(), ['30,40 80,80 130,40']);
    drag([130, 40], [200, 40]);
    editor.key('Delete');
    assert.deepEqual(shapes(), ['30,40 80,80']);
  });

  it('tries a repeat before it is committed, and leaves a path alone that a teammate deletes in mid-drag', async () => {
    const { world, editor, zones, drag, shapes } = toolOf(PathGesture);
    drag([20, 20], [120, 20]);
    const { id } = zones.picked;
    zones.try({ tool: 'path', id, model: 'wall' });
    assert.deepEqual([zones.repeaters().length, zones.repeaters({}).length], [1, 0]);
    editor.press(pointerAt(20, 20));
    const teammate = copyOf(world);
    await teammate.apply({ tool: 'path', id, delete: true });
    send(teammate, world);
    editor.release(pointerAt(50, 90));
    assert.deepEqual(shapes(), []);
  });
});
