import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { replay } from '../../bench/baseline.mjs';
import { jamLog } from '../../bench/jam-log.mjs';
import { judge } from '../support/judge.js';
import { Random } from '../support/random.js';
import { copyOf, dab, fingerprintOf, heightsOf, newWorld } from '../support/worlds.js';

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);

describe('the basic brushes', () => {
  it('have full weight to the inner radius, none at the outer, and scale with pressure', async () => {
    const world = newWorld();
    await world.apply({
      tool: 'raise',
      inner: 4,
      outer: 12,
      power: 8,
      points: [
        [64, 64],
        [190, 190, 0.25],
      ],
    });
    const heights = await Promise.all([0, 4, 8, 11, 12].map((distance) => world.heightAt(64 + distance, 64)));
    assert.deepEqual(heights, [8, 8, 4, 1, 0]);
    assert.equal(await world.heightAt(190, 190), 2);
  });

  it('take in the vertices on a hard edge, and none beyond it', async () => {
    const world = newWorld();
    await world.apply(dab('lower', [64, 64], 5, 2));
    assert.deepEqual(
      await world.terrain.heightsAt([
        [67, 68],
        [69, 64],
        [69, 65],
      ]),
      [-2, -2, 0],
    );
  });

  it('measure in metres whatever the size of a cell', async () => {
    const world = newWorld({ cell: 2.5 });
    await world.apply({ tool: 'raise', inner: 0, outer: 20, power: 4, points: [[500, 500]] });
    assert.deepEqual(
      await world.terrain.heightsAt([
        [500, 500],
        [510, 500],
        [640, 640],
        [641, 640],
      ]),
      [4, 2, 0, null],
    );
  });

  it('stay within a centimetre of the same brushes in 64-bit floats', async () => {
    const edits = jamLog(120, 256, 5);
    const world = newWorld();
    await world.apply(edits);
    const exact = replay(edits, 257);
    const errors = (await heightsOf(world, 0, 0, 257)).map((height, index) =>
      Math.abs(height - exact[index]),
    );
    near(
      errors.reduce((a, b) => Math.max(a, b)),
      0,
      0.01,
    );
  });

  it('add up two hundred dabs at 1% on ground 3,000 m high', async () => {
    const world = newWorld();
    const points = Array.from({ length: 200 }, () => [64, 64]);
    await world.apply([dab('raise', [64, 64], 40, 3000), dab('raise', [0, 0], 8, 0.01, { points })]);
    near(await world.heightAt(64, 64), 3002, 0.005);
    await world.apply(dab('flatten', [0, 0], 8, 0.01, { points, target: 3012 }));
    near(await world.heightAt(64, 64), 3012 - 10 * 0.99 ** 200, 0.01);
  });

  it('flatten from +12,000 m to −12,000 m in one dab', async () => {
    const world = newWorld();
    const to = (target) => ({ tool: 'flatten', inner: 7, outer: 16, power: 1, target, points: [[64, 64]] });
    await world.apply(to(12_000));
    assert.equal(await world.heightAt(71, 64), 12_000);
    await world.apply(to(-12_000));
    assert.deepEqual(
      await world.terrain.heightsAt([
        [64, 64],
        [71, 64],
      ]),
      [-12_000, -12_000],
    );
  });

  it('stop at the height limits, and match the judge on cliffs of any size', async () => {
    const world = newWorld();
    await world.apply([
      dab('raise', [60, 60], 20, 32_000, { points: Array(70).fill([60, 60]) }),
      dab('lower', [85, 60], 12, 500, { points: Array(70).fill([85, 60]) }),
    ]);
    assert.deepEqual(
      await world.terrain.heightsAt([
        [50, 60],
        [95, 60],
      ]),
      [16_000, -16_000],
    );
    await world.apply(
      [1, 8].map((reach) => ({
        tool: 'smooth',
        inner: 9,
        outer: 30,
        power: 0.9,
        reach,
        points: [
          [75, 60],
          [70, 61.5],
        ],
      })),
    );
    assert.equal((await world.terrain.digest()).fingerprint, judge(world.doc.log.edits).fingerprint);
  });

  it('match the judge when smoothing over edges, corners and the inside of an L', async () => {
    const world = newWorld({ blocks: [1, 1], preset: 'mountains', seed: 3 });
    const places = [0.5, 64, 127.25].flatMap((x) => [-3, 61, 128].map((z) => [x, z]));
    const strokes = ['linear', 'smooth'].flatMap((falloff) =>
      [...places, [137, 64]].map(([x, z]) =>
        dab('smooth', [x, z], 13, 0.8, {
          inner: 4,
          falloff,
          points: [
            [x, z],
            [x + 2.5, z - 1],
            [x, z],
          ],
        }),
      ),
    );
    await world.apply([...strokes, dab('smooth', [64, 64], 100, 1)]);
    await world.apply([
      { tool: 'add-block', block: [1, 0] },
      { tool: 'add-block', block: [0, 1] },
      ...strokes,
    ]);
    assert.equal((await world.terrain.digest()).fingerprint, judge(world.doc.log.edits).fingerprint);
  });

  it('record the height under the first point, after the edits before it, when flatten has no target', async () => {
    const world = newWorld();
    await world.apply([dab('raise', [64, 64], 4, 7), dab('flatten', [64, 64], 20, 1)]);
    assert.equal(await world.heightAt(80, 64), 7);
    assert.equal(world.doc.toJson(world.doc.log.edits.at(-1)).target, 7);
    await assert.rejects(world.apply(dab('flatten', [-9, 0], 20, 1)), /no land at \(-9, 0\)/);
  });

  for (const reach of [1, 16]) {
    it(`smooth the same across a block corner as in mid-block (reach ${reach})`, async () => {
      const shapeAt = async (centre) => {
        const world = newWorld();
        const points = [
          [centre - 3, centre],
          [centre + 0.5, centre + 2.25],
        ];
        await world.apply([
          dab('raise', [centre, centre], 6, 30),
          { tool: 'smooth', inner: 5, outer: 15, power: 0.8, reach, points },
        ]);
        return heightsOf(world, centre - 20, centre - 20, 41);
      };
      const midBlock = await shapeAt(77);
      assert.ok(new Set(midBlock).size > 20);
      assert.deepEqual(await shapeAt(128), midBlock);
    });

    it(`dig no trench when smoothing the world's edge (reach ${reach})`, async () => {
      const world = newWorld();
      await world.apply([
        dab('raise', [0, 0], 100, 50),
        dab('smooth', [0, 0], 30, 1, { reach, points: Array(20).fill([0, 3]) }),
      ]);
      assert.deepEqual(new Set(await heightsOf(world, 0, 0, 40)), new Set([50]));
    });
  }

  it('wear down a large form with a wide reach, where four neighbours leave it', async () => {
    const peakAfter = async (reach) => {
      const world = newWorld();
      await world.apply([
        dab('raise', [128, 128], 20, 40),
        dab('smooth', [0, 0], 80, 1, { reach, points: Array(5).fill([128, 128]) }),
      ]);
      return world.heightAt(128, 128);
    };
    assert.equal(await peakAfter(1), 40);
    assert.ok((await peakAfter(32)) < 15);
  });

  it('give the same land wherever a stroke is cut into pieces', async () => {
    const random = new Random(4);
    const points = Array.from({ length: 90 }, (_, index) => [
      20 + 2.3 * index,
      100 + random.between(-9, 9),
      random.next(),
    ]);
    for (const more of [
      { tool: 'raise' },
      { tool: 'flatten', target: 9 },
      { tool: 'flatten', follow: true },
      { tool: 'smooth', reach: 4 },
    ]) {
      const whole = newWorld({ preset: 'island' });
      const cut = copyOf(whole);
      const brush = { inner: 3, outer: 17, power: 0.6, ...more };
      await whole.apply({ ...brush, points });
      await cut.apply(
        [points.slice(0, 7), points.slice(7, 50), points.slice(50)].map((points) => ({ ...brush, points })),
      );
      assert.equal(await fingerprintOf(cut), await fingerprintOf(whole), more.tool);
    }
  });
});
