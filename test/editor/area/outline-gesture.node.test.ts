import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InputError } from '../../../src/base/input-error.js';
import { MAX_DRAWN_CORNERS, OutlineGesture } from '../../../src/editor/area/outline-gesture.js';
import { pointerAt } from '../../support/pointer.js';
import { Random } from '../../support/random.js';

const turnOf = (a, b, c) => Math.sign((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x));
const sidesOf = (corners) => corners.map((a, index) => [a, corners[(index + 1) % corners.length]]);
const isCrossed = (corners) =>
  sidesOf(corners).some(([a, b], _, all) =>
    all.some(([c, d]) => turnOf(a, b, c) * turnOf(a, b, d) < 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0),
  );
const areaOf = (corners) =>
  Math.abs(sidesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.z - b.x * a.z, 0) / 2);

function setUp(shape, heading = 0) {
  const seen = { outlines: [], messages: [], clicks: 0, guides: [] };
  const guides = { show: (shown) => (seen.guides = shown), screenOf: ({ x, z }) => ({ x, y: z }) };
  const gesture = new OutlineGesture(guides, {
    shape: () => shape,
    heading: () => heading,
    drawn(corners) {
      if (isCrossed(corners)) throw new InputError('The outline crosses itself.');
      seen.outlines.push(corners);
    },
    clicked: () => seen.clicks++,
    explain: (message) => seen.messages.push(message),
  });
  function drag(...places) {
    gesture.start(pointerAt(...places[0]));
    for (const place of places) gesture.move(pointerAt(...place));
    gesture.finish(pointerAt(...places.at(-1)));
  }
  return { gesture, seen, drag };
}
const pairs = (corners) => corners.map(({ x, z }) => [x + 0, z + 0]).join(' ');

test('a box follows the grid or its diagonal where the view nearly does, and a click draws none', () => {
  const straight = setUp('box', -4);
  straight.drag([10, 10], [50, 30]);
  straight.drag([10, 10], [12, 11]);
  assert.deepEqual(straight.seen.outlines.map(pairs), ['10,10 50,10 50,30 10,30']);
  assert.equal(straight.seen.clicks, 1);
  assert.deepEqual(straight.seen.guides, []);

  const turned = setUp('box', 40);
  turned.drag([0, 0], [0, 40]);
  assert.deepEqual(turned.seen.outlines.map(pairs), ['0,0 20,20 0,40 -20,20']);
});

test('in any other view a box has its corners where the drag’s are on the screen', () => {
  const { drag, seen } = setUp('box', -20);
  const [cos, sin] = [Math.cos(Math.PI / 9), -Math.sin(Math.PI / 9)];
  const seenAt = (right, down) => [right * cos - down * sin, right * sin + down * cos];
  drag(seenAt(0, 0), seenAt(80, 30));
  const corners = [seenAt(0, 0), seenAt(80, 0), seenAt(80, 30), seenAt(0, 30)];
  const [outline] = seen.outlines;
  corners.forEach(([x, z], index) => assert.ok(Math.hypot(outline[index].x - x, outline[index].z - z) < 0.1));
});

test('a shaky lasso that falls short of its start or overshoots it gives the loop that was meant', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const source = new Random(seed);
    const random = () => source.next();
    const [turns, drift] = [0.9 + 0.5 * random(), 20 * random() - 10];
    const trail = Array.from({ length: 300 }, (_, step) => {
      const [angle, radius] = [(2 * Math.PI * turns * step) / 300, 100 + (drift * step) / 300];
      return [radius * Math.cos(angle) + 3 * random(), radius * Math.sin(angle) + 3 * random()];
    });
    const { seen, drag } = setUp('lasso');
    drag(...trail);
    assert.deepEqual(seen.messages, [], `seed ${seed}`);
    assert.ok(seen.outlines[0].length <= MAX_DRAWN_CORNERS);
    assert.ok(Math.abs(areaOf(seen.outlines[0]) / (Math.PI * 1e4) - 1) < 0.25, `seed ${seed}`);
  }
});

test('a figure of eight is refused', () => {
  const { seen, drag } = setUp('lasso');
  drag([0, 0], [100, 100], [100, 0], [0, 100]);
  assert.deepEqual([seen.outlines, seen.messages], [[], ['The outline crosses itself.']]);
});

test('a polygon closes on its first corner, and a refused one can be mended', () => {
  const { gesture, seen, drag } = setUp('polygon');
  for (const corner of [
    [0, 0],
    [100, 0],
    [0, 100],
    [100, 100],
    [2, 2],
  ])
    drag(corner);
  assert.deepEqual([seen.outlines, seen.messages.length, gesture.isDrawing], [[], 1, true]);
  assert.ok(gesture.key('Backspace'));
  assert.ok(gesture.key('Enter'));
  assert.deepEqual(seen.outlines.map(pairs), ['0,0 100,0 0,100']);
  assert.equal(gesture.key('Escape'), false);
});
