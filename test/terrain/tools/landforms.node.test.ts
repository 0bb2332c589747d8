import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { layersOf } from '../../../src/doc/kinds/layers.js';
import { stampsOf } from '../../../src/doc/kinds/stamps.js';
import { parseScript } from '../../../src/doc/script.js';
import { splinesOf } from '../../../src/doc/state/curves.js';
import { stampContent } from '../../../src/exchange/import-edits.js';
import { PRESET_NAMES } from '../../../src/terrain/presets/index.js';
import { courseThrough } from '../../../src/terrain/tools/course.js';
import { road } from '../../../src/terrain/tools/paths.js';
import { STAMP_SHAPES } from '../../../src/terrain/tools/stamp-shapes.js';
import { copyOf, dab, exchange, fingerprintOf, heightsOf, newWorld } from '../../support/worlds.js';
import { cone, landOf, landWith, square, worldWith } from './support.js';

const BENDS = [
  [20, 40],
  [90, 120],
  [170, 110],
  [230, 200],
];
const stationsOf = (points) =>
  courseThrough(
    points.map(([x, z]) => ({ x, z })),
    4,
  );
const heightsAlong = (world, stations) => world.terrain.heightsAt(stations.map(({ x, z }) => [x, z]));

describe('ramp', () => {
  it('has a constant grade from the ground at one end to the ground at the other, and is level across', async () => {
    const world = newWorld({ preset: 'mountains' });
    const [from, to] = [await world.heightAt(40, 60), await world.heightAt(200, 180)];
    await world.apply({ tool: 'ramp', from: [40, 60], to: [200, 180], width: 10, shoulder: 5 });
    const land = await landOf(world);
    let checked = 0;
    for (const [x, z] of square(30, 210)) {
      const [along, across] = [0.8 * (x - 40) + 0.6 * (z - 60), 0.8 * (z - 60) - 0.6 * (x - 40)];
      if (along < 0 || along > 200 || Math.abs(across) > 4.99) continue;
      assert.ok(Math.abs(land.height(x, z) - (from + ((to - from) * along) / 200)) < 0.001);
      checked++;
    }
    assert.ok(checked > 1900 && Math.abs(to - from) > 5);
  });
});

describe('road', () => {
  const ROAD = { tool: 'road', points: BENDS, width: 8, shoulder: 6 };

  it('keeps to its steepest grade over rough ground, meets the ground at its ends, and is painted', async () => {
    const world = newWorld({ preset: 'mountains' });
    const ends = await world.terrain.heightsAt([BENDS[0], BENDS[3]]);
    await world.apply({ ...ROAD, maxSlope: 14 });
    const stations = stationsOf(BENDS);
    const heights = await heightsAlong(world, stations);
    const grades = heights
      .slice(1)
      .map(
        (height, index) =>
          Math.abs(height - heights[index]) / (stations[index + 1].along - stations[index].along),
      );
    assert.ok(Math.max(...grades) < Math.tan((15 * Math.PI) / 180), `${Math.max(...grades)}`);
    assert.ok(Math.abs(heights[0] - ends[0]) < 0.1 && Math.abs(heights.at(-1) - ends[1]) < 0.1);
    const land = await landOf(world);
    assert.deepEqual([land.weights(90, 120)[4], land.weights(90, 140)[4]], [255, 0]);
  });

  it('passes through the heights that it is given', async () => {
    const world = await worldWith([{ ...ROAD, heights: [1, 9, 4, 6] }]);
    (await world.terrain.heightsAt(BENDS)).forEach((height, index) =>
      assert.ok(Math.abs(height - [1, 9, 4, 6][index]) < 0.05),
    );
  });

  it('is amended at its own place in the order, so that later detail on it survives', async () => {
    const hill = cone(120, 120);
    const detail = dab('raise', [90, 120], 3, 2);
    const moved = { ...ROAD, points: BENDS.with(2, [150, 60]), width: 10 };
    const world = await worldWith([hill, ROAD, detail]);
    const [first, [{ stroke }]] = [await fingerprintOf(world), splinesOf(world.doc.log, road)];
    const teammate = copyOf(world);
    await teammate.apply({ ...moved, amends: stroke });
    exchange(world, teammate);
    assert.equal(await fingerprintOf(world), await fingerprintOf(await worldWith([hill, moved, detail])));

    await world.apply({ ...moved, amends: stroke, removed: true });
    assert.equal(await fingerprintOf(world), await fingerprintOf(await worldWith([hill, detail])));
    assert.deepEqual(splinesOf(world.doc.log, road), []);
    await Promise.all([world.undo(), teammate.undo()]);
    exchange(world, teammate);
    assert.equal(await fingerprintOf(world), first);
  });
});

describe('river', () => {
  it('runs downhill all the way, whichever end it is drawn from, and below the ground', async () => {
    for (const points of [BENDS, BENDS.toReversed()]) {
      const world = await worldWith([cone(20, 40, 30), cone(130, 115, 25)]);
      const before = await heightsAlong(world, stationsOf(BENDS));
      await world.apply({ tool: 'river', points, width: 12, shoulder: 8, depth: 2 });
      const bed = await heightsAlong(world, stationsOf(BENDS));
      // A sample between vertices lies a little up the side of the bed.
      bed.forEach((height, index) => assert.ok(index === 0 || height < bed[index - 1] + 0.05, `at ${index}`));
      assert.ok(bed[0] > 20 && Math.abs(bed.at(-1) + 2) < 0.05 && bed[35] < before[35] - 10);
    }
  });
});

describe('stamp', () => {
  const stamp = (more) => ({ tool: 'stamp', at: [128, 128], radius: 60, height: 20, ...more });

  for (const shape of Object.keys(STAMP_SHAPES)) {
    it(`${shape}: is about as tall as asked, looks like its picture, and meets the ground at its rim`, async () => {
      const land = await landWith([stamp({ shape })]);
      const span =
        land.heights.reduce((a, b) => Math.max(a, b)) - land.heights.reduce((a, b) => Math.min(a, b));
      assert.ok(span > 15 && span < 27, `${span} m`);
      const pictured = STAMP_SHAPES[shape](0);
      for (const [x, z] of square(90, 166, 4)) {
        const expected = 20 * pictured((x - 128) / 60, (z - 128) / 60);
        assert.ok(Math.abs(land.height(x, z) - expected) < 1 / 4096, `at ${x}, ${z}`);
      }
      for (const [x, z] of square(60, 196))
        if (Math.hypot(x - 128, z - 128) > 59.6) assert.ok(Math.abs(land.height(x, z)) < 0.03);
    });
  }

  it('turns clockwise, and scales', async () => {
    const [plain, turned, half] = await Promise.all(
      [{}, { rotation: 90 }, { radius: 30, height: 10 }].map((more) =>
        landWith([stamp({ shape: 'ridge', ...more })]),
      ),
    );
    for (const [x, z] of square(-24, 24, 3)) {
      assert.ok(Math.abs(turned.height(128 - z, 128 + x) - plain.height(128 + x, 128 + z)) < 0.001);
      assert.ok(Math.abs(2 * half.height(128 + x, 128 + z) - plain.height(128 + 2 * x, 128 + 2 * z)) < 0.001);
    }
  });

  it('takes an imported heightmap, which reaches a teammate', async () => {
    const world = newWorld();
    const heights = new Float32Array(1200 * 600).map((_, index) => (index % 1200) / 1199);
    world.doc.commit([stampContent(world.doc, 'Wedge', { columns: 1200, rows: 600, heights })]);
    const teammate = copyOf(world);
    const [{ name, asset }] = stampsOf(teammate.doc.log);
    await teammate.apply(stamp({ asset }));
    const land = await landOf(teammate);
    assert.equal(name, 'Wedge');
    assert.deepEqual(
      [
        [98, 128],
        [158, 128],
        [128, 160],
      ].map(([x, z]) => Math.round(land.height(x, z))),
      [5, 15, 0],
    );
  });
});

describe('starting worlds', () => {
  for (const preset of PRESET_NAMES.filter((name) => name !== 'flat')) {
    it(`${preset}: differs by seed, and a new block continues it with no crease`, async () => {
      const [world, other] = [1, 2].map((seed) => newWorld({ preset, seed }));
      assert.notEqual(await fingerprintOf(world), await fingerprintOf(other));
      await world.apply({ tool: 'add-block', block: [2, 0] });
      const heights = await heightsOf(world, 224, 40, 65);
      const creaseAt = (column) =>
        heights.reduce(
          (sum, height, index) =>
            index % 65 === column
              ? sum + Math.abs(heights[index - 1] - 2 * height + heights[index + 1])
              : sum,
          0,
        );
      assert.ok(creaseAt(32) < 1.5 * Math.max(...[26, 28, 30, 34, 36, 38].map(creaseAt)));
      assert.ok(new Set(heights.filter((_, index) => index % 65 === 60)).size > 30);
    });
  }

  it('makes an island with dry land in the middle and sea all around, whatever the seed', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const heights = await newWorld({ preset: 'island', seed, blocks: [4, 4] }).terrain.heightsAt([
        [240, 220],
        [0, 256],
        [512, 256],
        [256, 0],
        [256, 512],
      ]);
      assert.ok(
        heights[0] > 15 && heights.slice(1).every((height) => height < -10),
        `seed ${seed}: ${heights}`,
      );
    }
  });
});

describe('paint layers', () => {
  it("keep one teammate's name and another's colour, and follow undo", async () => {
    const world = newWorld();
    const teammate = copyOf(world);
    await world.apply({ tool: 'layer', layer: 'dirt', name: 'Mud' });
    await teammate.apply({ tool: 'layer', layer: 'dirt', color: '#553311' });
    exchange(world, teammate);
    assert.deepEqual(layersOf(teammate.doc.log)[4], { name: 'Mud', color: '#553311' });
    await world.undo();
    assert.deepEqual(layersOf(world.doc.log)[4], { name: 'Dirt', color: '#553311' });
  });
});

describe('the example levels', () => {
  /** On the land that the script's first lines name. */
  async function build(name) {
    const script = readFileSync(`public/examples/${name}.jsonl`, 'utf8');
    const [, side, preset, seed] = /terrajam new \S+ --blocks (\d+)x\1 --preset (\w+) --seed (\d+)/.exec(
      script,
    );
    return worldWith(parseScript(script).edits, { blocks: [+side, +side], preset, seed: +seed });
  }

  it('the volcano keeps each lake in its basin, and its rivers reach them', async () => {
    const { lakes, rivers } = await (await build('cinder')).terrain.water();
    assert.deepEqual(
      lakes.map(({ id, water }) => [id, water.area > 1000 && water.area < 6000]),
      ['crater', 'pool', 'tarn'].map((id) => [id, true]),
    );
    assert.deepEqual(
      rivers.map(({ water }) => water.mouth?.lake),
      ['pool', 'tarn'],
    );
  });

  it('the harbour has its quay, pond, objects and markers', async () => {
    const world = await build('harbour');
    const { objects, markers } = await world.info();
    assert.ok(objects > 300 && markers === 3);
    assert.equal(await world.heightAt(232, 384), 4);
    const [{ water }] = (await world.terrain.water()).lakes;
    assert.ok(water.area > 100 && water.area < 600);
  });
});
