import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  AreaShape,
  boundsOfArea,
  checkOnLand,
  inverted,
  parseArea,
  withPart,
} from '../../../src/terrain/area/index.js';
import { tileBounds, tilesIn } from '../../../src/terrain/space.js';
import { randomOutline } from '../../support/random-edits.js';
import { Random } from '../../support/random.js';

const box = (west, north, east, south) => [
  [west, north],
  [east, north],
  [east, south],
  [west, south],
];
const shapeOf = (json) => new AreaShape(parseArea(json, 1));

test('a bad outline is refused with its reason', () => {
  const refuses = (outline, message) => assert.throws(() => parseArea({ outline }, 1), message);
  refuses(
    [
      [0, 0],
      [9, 9],
      [0, 0],
    ],
    /at least 3 different points, and this one has 2/,
  );
  refuses(
    [
      [0, 0],
      [5, 5],
      [9, 9],
    ],
    /one line/,
  );
  refuses(
    [
      [0, 0],
      [9, 9],
      [9, 0],
      [0, 9],
    ],
    /crosses itself, on the sides that start at \[0, 0\] and \[9, 0\]/,
  );
  refuses(
    [
      [0, 0],
      [5, 5],
      [10, 10],
      [10, 0],
      [5, 5],
      [0, 10],
    ],
    /crosses itself/,
  );
  refuses(
    [
      [0, 1, 0],
      [9, 1, 0],
      [9, 1, 9],
    ],
    /expected \[x, z\]/,
  );
  refuses(
    Array.from({ length: 2001 }, (_, x) => [x, x % 2]),
    /2001 points are past the limit of 2000/,
  );
  assert.throws(() => checkOnLand(parseArea({ outline: box(200, 0, 300, 50) }, 1), [[0, 0]]), /off the land/);
  checkOnLand(parseArea({ outline: box(-500, 10, 500, 20) }, 1), [[0, 0]]);
});

test('a repeated closing point is forgiven', () => {
  const outline = box(0, 0, 8, 8);
  assert.deepEqual(parseArea({ outline: [...outline, [0, 0]] }, 2), parseArea({ outline }, 2));
});

test('an area is whole inside and on its rim, and fades outside', () => {
  const shape = shapeOf({ outline: box(20, 20, 100, 100), feather: 8 });
  assert.deepEqual(
    [60, 100, 104, 108].map((x) => shape.weightAt(x, 50)),
    [1, 1, 0.5, 0],
  );
  assert.deepEqual(
    [20, 100, 101].map((z) => shape.contains(100, z)),
    [true, true, false],
  );
  assert.deepEqual(boundsOfArea(shape.area), { minX: 12, minZ: 12, maxX: 108, maxZ: 108 });
});

test('joined outlines have no rim between them, and a subtracted one leaves no feather behind', () => {
  const joined = { outline: box(0, 0, 50, 50), parts: [{ outline: box(50, 0, 100, 50) }], feather: 8 };
  assert.equal(shapeOf({ ...joined, invert: true }).weightAt(50, 25), 0);
  const cut = shapeOf({ ...joined, parts: [{ mode: 'subtract', outline: box(30, -1, 51, 51) }] });
  assert.deepEqual(
    [30, 34, 50].map((x) => cut.weightAt(x, 25)),
    [1, 0.5, 0],
  );
  const island = parseArea({ outline: box(10, 10, 20, 20) }, 1).outline;
  assert.ok(new AreaShape(withPart(inverted(cut.area), 'add', island)).contains(15, 15));
});

test("a tile's weights are those of its vertices", () => {
  const random = new Random(1);
  for (let round = 0; round < 8; round++) {
    const parts = ['add', 'subtract']
      .slice(round % 3)
      .map((mode) => ({ mode, outline: randomOutline(random) }));
    const feather = [0, 5, 60][round % 3];
    const shape = shapeOf({ outline: randomOutline(random, 30), parts, feather, invert: round > 4 });
    for (const key of tilesIn({ minX: -32, minZ: -32, maxX: 287, maxZ: 287 })) {
      const [weights, { minX, minZ }] = [shape.tileWeights(key), tileBounds(key)];
      for (let index = round; index < 1024; index += 7)
        assert.equal(weights?.[index] ?? 0, shape.weightAt(minX + (index % 32), minZ + (index >> 5)));
    }
  }
});
