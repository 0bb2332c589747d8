import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { strokeWords } from '../../../src/editor/review/edit-words.js';
import { box, copyOf, dab, fingerprintOf, heightsOf, newWorld } from '../../support/worlds.js';

const AREA = { outline: box(20, 20, 100, 100), feather: 8 };
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const objectsOf = ({ doc }) => [...sceneryOf(doc.log).objects.values()];

async function plateau(height, options) {
  const world = newWorld(options);
  await world.apply({ tool: 'flatten-area', height });
  return world;
}

it('scale-area gives base + (h − base)·factor inside, and fades over the feather', async () => {
  const world = await plateau(20, { cell: 2 });
  await world.apply({ tool: 'scale-area', ...AREA, factor: 0.5, base: 4 });
  assert.deepEqual(
    await Promise.all([60, 100, 104, 108].map((x) => world.heightAt(x, 60))),
    [12, 12, 16, 20],
  );
});

it('without an outline the whole map is reshaped once, added blocks too, in pieces of one undo step', async () => {
  const world = await plateau(8, { blocks: [9, 1] });
  await world.apply({ tool: 'add-block', block: [-1, 0] });
  const row = async () =>
    (await world.terrain.sample([{ x: -128, z: 128, columns: 1281, rows: 1 }]))[0].heights;
  const [before, fingerprint, count] = [await row(), await fingerprintOf(world), world.doc.log.edits.length];
  await world.apply({ tool: 'scale-area', factor: 2 });
  assert.deepEqual(
    await row(),
    before.map((height) => 2 * height),
  );
  assert.equal(world.doc.log.edits.length - count, 2);
  assert.equal(strokeWords(world.doc.log, world.doc.log.edits.at(-1)), 'scaling of the whole map');
  await world.undo();
  assert.equal(await fingerprintOf(world), fingerprint);
});

it('an area may lie on a block that the same script adds, but not off the land', async () => {
  const world = newWorld();
  const edit = { tool: 'flatten-area', outline: box(300, 20, 340, 60), height: 3 };
  await assert.rejects(world.apply(edit), /flatten-area: the outline lies off the land/);
  await world.apply([{ tool: 'add-block', block: [2, 0] }, edit]);
  assert.equal(await world.heightAt(320, 40), 3);
});

it("flatten-area levels to the area's mean height", async () => {
  const world = newWorld({ preset: 'hills' });
  const before = mean(await heightsOf(world, 20, 20, 81));
  await world.apply({ tool: 'flatten-area', ...AREA });
  const [level, ...others] = new Set(await heightsOf(world, 20, 20, 81));
  assert.ok(Math.abs(level - before) < 0.2 && others.length === 0);
});

it('terrace-area puts most ground on its steps', async () => {
  const world = newWorld({ preset: 'mountains' });
  await world.apply({ tool: 'terrace-area', step: 4, offset: 1, bank: 0.2 });
  const heights = await heightsOf(world, 0, 0, 257);
  assert.ok(mean(heights.map((height) => Number((height - 1) % 4 === 0))) > 0.75);
});

it('fill-area paints all of the area and nothing beyond its feather', async () => {
  const world = newWorld();
  await world.apply([
    dab('paint', [60, 60], 9, 1, { layer: 'sand' }),
    { tool: 'fill-area', ...AREA, layer: 'paving' },
  ]);
  const [{ paint }] = await world.terrain.sample([{ x: 60, z: 60, columns: 49, rows: 1, surface: true }]);
  assert.deepEqual([...paint.subarray(0, 8)], [0, 0, 0, 0, 0, 0, 0, 255]);
  assert.deepEqual([paint[8 * 44 + 7], paint[8 * 48 + 7]], [127, 0]);
});

it('smoothing and erosion work as strongly where their pieces meet as elsewhere', async () => {
  for (const edit of [{ tool: 'smooth-area' }, { tool: 'erode-area', amount: 0.3 }]) {
    const world = newWorld({ blocks: [6, 1] });
    await world.apply({ tool: 'noise', power: 6, size: 12, inner: 500, outer: 500, points: [[384, 64]] });
    const strip = async () =>
      (await world.terrain.sample([{ x: 0, z: 0, columns: 768, rows: 128 }]))[0].heights;
    const before = await strip();
    await world.apply(edit);
    const changes = (await strip()).map((height, index) => Math.abs(height - before[index]));
    const bands = Array.from({ length: 22 }, (_, band) =>
      mean(changes.filter((_, index) => ((index % 768) - 16) >> 5 === band)),
    );
    assert.ok(Math.min(...bands) > 0.6 * mean(bands), `${edit.tool}: ${bands}`);
  }
});

it('erosion can spare a road and a river, also those of the same script', async () => {
  const curves = [
    {
      tool: 'road',
      shoulder: 2,
      width: 6,
      points: [
        [10, 60],
        [240, 60],
      ],
    },
    {
      tool: 'river',
      shoulder: 2,
      width: 8,
      depth: 2,
      points: [
        [10, 160],
        [240, 160],
      ],
    },
  ];
  const worlds = [];
  for (const erosion of [[], [{ tool: 'erode-area', spare: true }], [{ tool: 'erode-area' }]]) {
    const world = newWorld({ preset: 'mountains', seed: 1 });
    await world.apply([...curves, ...erosion]);
    worlds.push(await Promise.all([58, 158, 110].map((z) => heightsOf(world, 100, z, 5))));
  }
  const [plain, ...eroded] = worlds;
  const changed = eroded.map((squares) => squares.map((square, index) => `${square}` !== `${plain[index]}`));
  assert.deepEqual(changed, [
    [false, false, true],
    [true, true, true],
  ]);
});

it('erosion past its limit is refused at once', async () => {
  const { doc } = newWorld({ blocks: [40, 40] });
  assert.throws(
    () => doc.commit([doc.parse({ tool: 'erode-area' })]),
    /5120×5120 cells are past the limit of 4096×4096/,
  );
});

it('plant-area fills the area evenly, keeps off roads and locks, and is one step', async () => {
  const world = await plateau(5);
  await world.apply([
    {
      tool: 'road',
      shoulder: 2,
      width: 6,
      points: [
        [0, 60],
        [256, 60],
      ],
    },
    { tool: 'lock', outline: box(0, 180, 256, 256) },
    { tool: 'plant-area', outline: box(20, 20, 220, 220), spacing: 1.25 },
  ]);
  const trees = objectsOf(copyOf(world));
  assert.ok(trees.every(({ x, z }) => x >= 20 && x <= 220 && z >= 20 && z < 180 && Math.abs(z - 60) > 3.9));
  assert.ok(Math.abs(trees.length / ((200 * 152) / 1.25 ** 2) - 1) < 0.01, `${trees.length} trees`);
  assert.equal(strokeWords(world.doc.log, world.doc.log.edits.at(-1)), 'planting of an area');
  await world.undo();
  assert.equal(objectsOf(world).length, 0);
  await assert.rejects(world.apply({ tool: 'plant-area', minHeight: 90 }), /no ground there suits a tree/);
});
