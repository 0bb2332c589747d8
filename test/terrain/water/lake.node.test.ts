import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { TILE_SIZE, tileBounds } from '../../../src/terrain/space.js';
import { fillLake, followGround, shoreCodeAt, WATERLINE } from '../../../src/terrain/water/lake.js';
import { findSpill } from '../../../src/terrain/water/spill.js';
import { tileKeyAt } from '../../../src/terrain/water/tile-heights.js';
import { Random } from '../../support/random.js';

function run(job) {
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

const readerOf = (heightAt) => (key) => {
  const { minX, minZ } = tileBounds(key);
  return Float32Array.from({ length: TILE_SIZE ** 2 }, (_, index) =>
    heightAt(minX + (index % TILE_SIZE), minZ + Math.floor(index / TILE_SIZE)),
  );
};

const [FIRST, SIDE] = [-40, 110];

/** Rough hills across the origin, with a piece missing. */
function randomLand(random) {
  const [a, b, roughness] = [random.between(4, 20), random.between(4, 20), random.between(0, 5)];
  const heights = Float32Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [x, z] = [index % SIDE, Math.floor(index / SIDE)];
    return x > 80 && z > 80
      ? NaN
      : Math.round(8 * (3 * Math.sin(x / a) * Math.cos(z / b) + roughness * random.next())) / 8;
  });
  const indexOf = (x, z) => (z - FIRST) * SIDE + x - FIRST;
  const isInside = (value) => value >= FIRST && value < FIRST + SIDE;
  return {
    at: (x, z) => (isInside(x) && isInside(z) ? heights[indexOf(x, z)] : NaN),
    set: (x, z, height) => Number.isNaN(heights[indexOf(x, z)]) || (heights[indexOf(x, z)] = height),
  };
}

function plainFill(heightAt, start, level) {
  const wet = new Set<string>();
  for (const queue = [start]; queue.length > 0;) {
    const [x, z] = queue.pop();
    if (wet.has(`${x},${z}`) || !(heightAt(x, z) < level)) continue;
    wet.add(`${x},${z}`);
    queue.push([x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]);
  }
  return wet;
}

function wetVertices(result) {
  const wet = new Set<string>();
  for (let z = FIRST - 1; result.depths && z <= FIRST + SIDE; z++) {
    for (let x = FIRST - 1; x <= FIRST + SIDE; x++)
      if (shoreCodeAt(result, x, z) > WATERLINE) wet.add(`${x},${z}`);
  }
  return wet;
}

describe('filling a lake', () => {
  it('wets what a plain flood fill does, and follows changes as a new fill would', () => {
    const outcomes = { kept: 0, deepened: 0, refilled: 0 };
    for (let seed = 1; seed <= 40; seed++) {
      const random = new Random(seed);
      const land = randomLand(random);
      const read = readerOf(land.at);
      const somewhere = () => [0, 0].map(() => random.integer(FIRST, FIRST + SIDE - 1));
      const at = somewhere();
      const lake = { at, level: (land.at(...at) || 0) + random.integer(0, 20) / 8 };
      let fill = run(fillLake(lake, 1, read));
      const expected = plainFill(land.at, at, lake.level);
      assert.deepEqual([...wetVertices(fill.result)].sort(), [...expected].sort(), `seed ${seed}`);

      for (let change = 0; change < 6; change++) {
        const [x, z] = somewhere();
        land.set(x, z, land.at(x, z) + random.between(-3, 3));
        const followed = run(followGround(fill, new Set([tileKeyAt(x, z)]), lake.level, 1, read));
        outcomes[!followed ? 'refilled' : followed === fill ? 'kept' : 'deepened']++;
        fill = run(fillLake(lake, 1, read));
        if (followed) assert.deepEqual(followed.result, fill.result, `seed ${seed}`);
      }
    }
    assert.ok(Math.min(...Object.values(outcomes)) > 5, JSON.stringify(outcomes));
  });

  it("measures a round bowl's area, in a world of any cell size", () => {
    const { result } = run(fillLake({ at: [0, 0], level: 40 }, 2, readerOf(Math.hypot)));
    assert.ok(Math.abs(result.area / (Math.PI * 80 ** 2) - 1) < 0.01, `${result.area}`);
  });

  it('refuses water with no end after reading few tiles', () => {
    const { result, tiles } = run(
      fillLake(
        { at: [0, 0], level: 1 },
        1,
        readerOf(() => 0),
      ),
    );
    assert.deepEqual(result, { cause: 'too large' });
    assert.ok(tiles.size < 300, `${tiles.size}`);
  });
});

describe('finding where a basin spills', () => {
  it('gives the lowest pass in the rim, and not a dent in the floor', () => {
    const crater = (x, z) => {
      const away = Math.hypot(x, z);
      if (x === 5 && z === 5) return 3;
      const height = away <= 20 ? away : 40 - away;
      return z === 0 && x < 0 ? Math.min(height, 12.0078125 - Math.abs(x + 20) / 100) : height;
    };
    assert.deepEqual(run(findSpill([5, 5], 1, readerOf(crater))), {
      x: -20,
      z: 0,
      level: 12.0078125,
      isEdge: false,
    });
  });

  it("stops at the land's edge", () => {
    const bowl = (x, z) => (x > 9 ? NaN : Math.hypot(x < 0 ? 2 * x : x, 2 * z));
    assert.deepEqual(run(findSpill([0, 0], 1, readerOf(bowl))), { x: 9, z: 0, level: 9, isEdge: true });
  });
});
