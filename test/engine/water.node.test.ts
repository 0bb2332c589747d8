import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { WebIO } from '@gltf-transform/core';
import { lakesOf, waterLookOf } from '../../src/doc/kinds/water.js';
import { changesOf } from '../../src/doc/review/changes.js';
import { strokeWords } from '../../src/editor/review/edit-words.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { exportWorld } from '../../src/exchange/index.js';
import { MAX_LAKES } from '../../src/terrain/water/lake.js';
import { droughtsIn, isUnderWater, waterLevelAt } from '../../src/terrain/water/waters.js';
import { copyOf, dab, exchange, fingerprintOf, newWorld } from '../support/worlds.js';

const TARN = { tool: 'lake', id: 'tarn', name: 'Tarn', at: [60, 128], level: -2 };
const CUT = {
  tool: 'ramp',
  from: [60, 128],
  to: [160, 128],
  fromHeight: -4,
  toHeight: -4,
  width: 4,
  shoulder: 0,
};
const DISC = Math.PI * 30 ** 2;

/** Two round pits, 5 m deep, with a lake in the western one. */
async function twoBasins() {
  const world = newWorld();
  await world.apply([dab('lower', [60, 128], 30, 5), dab('lower', [160, 128], 30, 5), TARN]);
  return world;
}

async function waterOf(world, request?) {
  await world.settled();
  return world.terrain.water(request);
}

const fileOf = ({ files }, name) => files.find((file) => file.name === name).bytes;
const descriptionOf = (exported) => JSON.parse(new TextDecoder().decode(fileOf(exported, 'terrain.json')));
const assertNear = (value, expected, margin) =>
  assert.ok(Math.abs(value - expected) <= margin, `${value} is not ${expected}`);

/** Each triangle's corners, and its area, which is positive if it faces up. */
function trianglesOf({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, index) => {
    const [a, b, c] = [0, 1, 2].map((corner) => [
      ...positions.subarray(3 * indices[3 * index + corner]).subarray(0, 3),
    ]);
    return { corners: [a, b, c], area: ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2 };
  });
}
const areaOf = (mesh) => trianglesOf(mesh).reduce((sum, { area }) => sum + area, 0);

/** The heights at which a vertical line meets the meshes. */
const surfacesAt = (triangles, x, z) =>
  triangles.flatMap(({ corners, area }) => {
    const shares = corners.map((_, index) => {
      const [b, c] = [corners[(index + 1) % 3], corners[(index + 2) % 3]];
      return ((b[2] - z) * (c[0] - x) - (b[0] - x) * (c[2] - z)) / 2 / area;
    });
    return shares.every((share) => share >= 0)
      ? shares.reduce((sum, share, i) => sum + share * corners[i][1], 0)
      : [];
  });

describe('a lake', () => {
  it('floods the next basin when its rim is cut, on every peer and in the export, until that is undone', async () => {
    const ada = await twoBasins();
    const ben = copyOf(ada);
    for (const world of [ada, ben]) assert.equal(waterLevelAt(await waterOf(world), 160, 128), undefined);
    assertNear(descriptionOf(await exportWorld(ada, 'unity')).water[0].area, DISC, 20);

    await ben.apply(CUT);
    exchange(ada, ben);
    for (const world of [ada, ben]) {
      const waters = await waterOf(world);
      assert.ok(isUnderWater(waters, 160, 128, -5) && !isUnderWater(waters, 110, 100, -5));
      const exported = await exportWorld(world, 'unity');
      const [{ kind, name, level, area, mesh }] = descriptionOf(exported).water;
      assert.deepEqual([kind, name, level], ['lake', 'Tarn', -2]);
      assertNear(area, 2 * DISC + 40 * 5, 40);
      const [primitive] = (await new WebIO().readBinary(fileOf(exported, mesh)))
        .getRoot()
        .listMeshes()[0]
        .listPrimitives();
      assertNear(primitive.getAttribute('POSITION').getMax([])[0], 190.5, 0.5);
    }

    await ben.undo();
    exchange(ada, ben);
    assert.equal(waterLevelAt(await waterOf(ada), 160, 128), undefined);
  });

  it('merges field by field, is deleted by id, and reads well in review', async () => {
    const ada = await twoBasins();
    const [ben, before] = [copyOf(ada), await fingerprintOf(ada)];
    await ada.apply({ tool: 'lake', id: 'tarn', level: -1 });
    await ben.apply({ tool: 'lake', id: 'tarn', name: 'Mere', glow: 1 });
    exchange(ada, ben);
    for (const { doc } of [ada, ben])
      assert.deepEqual(lakesOf(doc.log), [{ id: 'tarn', name: 'Mere', at: [60, 128], level: -1, glow: 1 }]);
    assert.notEqual(await fingerprintOf(ada), before);

    await ada.apply([
      { tool: 'lake', id: 'tarn', delete: true, near: [60, 128] },
      { tool: 'lake', id: 'tarn', level: 0 },
    ]);
    const { log } = ada.doc;
    assert.deepEqual(lakesOf(log), []);
    assert.match(strokeWords(log, log.edits.at(-2)), /^removal of the lake “(Tarn|Mere)”$/);
    const { bounds } = changesOf(log).find(({ strokes }) => strokes.includes(log.edits.at(-2).stroke));
    assert.ok(bounds.minX <= 60 && bounds.maxX >= 60);
  });

  it("goes back to the world's look, and keeps a level that a teammate set meanwhile", async () => {
    const ada = await twoBasins();
    await ada.apply({ tool: 'lake', id: 'tarn', name: 'Mere', color: '#ff5a14', clarity: 0, glow: 1 });
    const ben = copyOf(ada);
    await ada.apply({ tool: 'lake', id: 'tarn', level: -1 });
    await ben.apply({ tool: 'lake', id: 'tarn', worldLook: true, clarity: 3 });
    exchange(ada, ben);
    assert.deepEqual(lakesOf(ada.doc.log), [
      { id: 'tarn', name: 'Mere', at: [60, 128], level: -1, clarity: 3 },
    ]);
  });

  it('says why it is dry when it is made, and in an export once sculpting dries it', async () => {
    const world = await twoBasins();
    const warningOf = async (fields) =>
      (await world.apply({ ...TARN, id: 'new', ...fields })).warnings?.join();
    assert.match(
      await warningOf({ at: [110, 20] }),
      /“Tarn” holds no water.*\(110, 20\) is at 0 m, above its level of -2 m/,
    );
    assert.match(await warningOf({ at: [-50, 20] }), /\(-50, 20\) is off the land/);
    assert.equal(await warningOf({ at: [160, 128] }), undefined);
    await assert.rejects(world.apply({ tool: 'lake', level: 3 }), /give at and level/);

    await world.apply(dab('raise', [60, 128], 4, 9));
    const exported = await exportWorld(world, 'gltf');
    assert.match(exported.warnings.join(), /\(60, 128\) is at 4 m, above its level/);
    assert.deepEqual(
      descriptionOf(exported).water.map(({ id }) => id),
      ['new'],
    );
  });

  it('stays dry past the limit on their number', async () => {
    const world = await twoBasins();
    await world.apply(Array.from({ length: MAX_LAKES }, (_, index) => ({ ...TARN, id: `${index}` })));
    const droughts = droughtsIn((await waterOf(world)).lakes);
    assert.equal(droughts.length, 1);
    assert.match(droughts[0], /room for 100 lakes/);
  });

  it('is filled again only by a change that moves its shore', async () => {
    const world = await twoBasins();
    const after = async (edit) => {
      await world.apply(edit);
      const { lakes } = await waterOf(world, { previews: true });
      return { water: lakes[0].water, ...world.engine.calls.waterWork() };
    };
    const first = await after([]);
    assert.deepEqual(
      await after([dab('raise', [220, 30], 8, 2), { tool: 'lake', id: 'tarn', name: 'Mere' }]),
      first,
    );
    const beside = await after(dab('raise', [86, 102], 3, 2));
    assert.equal(beside.water, first.water);
    const below = await after(dab('lower', [60, 128], 5, 2));
    assert.notDeepEqual(below.water.depths, first.water.depths);
    assert.equal(below.fills, 1);
    assert.equal((await after(CUT)).fills, 2);
  });

  it('shows in a variant as it was then', async () => {
    const world = await twoBasins();
    const first = world.doc.log.edits.length;
    await world.apply([CUT, { tool: 'lake', id: 'tarn', level: -1 }, { tool: 'water', color: '#ff0000' }]);
    const waters = await (await world.variant({ first })).water();
    assert.deepEqual([waterLevelAt(waters, 60, 128), waterLevelAt(waters, 160, 128)], [-2, undefined]);
    assert.deepEqual(waterLookOf(world.doc.log), { color: '#ff0000', clarity: 17, glow: 0 });
  });

  it('has a mesh of few triangles that face up, cover it once, and stop at the region', async () => {
    const world = await twoBasins();
    const [{ mesh }] = (await exportSceneOf(world)).water;
    const triangles = trianglesOf(mesh);
    assert.ok(triangles.length < 1200 && triangles.every(({ area }) => area > 0));
    assertNear(areaOf(mesh), 1.015 * DISC, 0.015 * DISC);
    for (let x = 31.13; x < 89; x += 1.7)
      assert.deepEqual(surfacesAt(triangles, x, 124.31).map(Math.round), [-2]);

    const exported = await exportWorld(world, 'gltf', { region: [0, 0, 60, 256], origin: [10, 0] });
    const meshes = (await new WebIO().readBinary(fileOf(exported, 'terrain.glb'))).getRoot().listMeshes();
    const [primitive] = meshes
      .find((one) => one.getName() === descriptionOf(exported).water[0].mesh)
      .listPrimitives();
    const half = {
      positions: primitive.getAttribute('POSITION').getArray(),
      indices: primitive.getIndices().getArray(),
    };
    assertNear(areaOf(half), areaOf(mesh) / 2, 1);
    assert.equal(primitive.getAttribute('POSITION').getMax([])[0], 50);
  });
});

describe('a river', () => {
  const RIVER = {
    tool: 'river',
    points: [
      [128, 30],
      [128, 110],
      [128, 190],
    ],
    width: 10,
    shoulder: 4,
    depth: 2,
  };

  it('is written as version 1 unless it needs more, and has the width and depth of each point', async () => {
    const world = newWorld();
    await world.apply(RIVER);
    assert.equal(world.doc.log.edits.at(-1).version, 1);
    await world.undo();
    await world.apply({ ...RIVER, widths: [6, 30, 12], depths: [1, 4, 2] });
    assert.equal(world.doc.log.edits.at(-1).version, 2);
    for (const [z, width, depth] of [
      [30, 6, 1],
      [110, 30, 4],
      [190, 12, 2],
    ]) {
      assertNear(await world.heightAt(128, z), -depth, 0.02);
      assert.ok((await world.heightAt(128 + 0.3 * width, z)) < -0.2 * depth);
      assertNear(await world.heightAt(129 + width / 2, z), 0, 0.001);
    }
    assertNear(waterLevelAt(await waterOf(world), 135, 110), -1, 0.03);
    await assert.rejects(
      world.apply({ ...RIVER, widths: [6, 8] }),
      /widths: expected one for each of the 3 points/,
    );
  });

  for (const still of [
    { tool: 'lake', at: [128, 200], level: -6 },
    { tool: 'settings', sea: true, seaLevel: -6 },
  ]) {
    it(`comes down to the ${still.tool === 'lake' ? 'lake' : 'sea'} with no step, gap or second surface`, async () => {
      const world = newWorld();
      await world.apply([
        { tool: 'lower', inner: 10, outer: 120, power: 12, points: [[128, 200]] },
        RIVER,
        still,
      ]);
      const { water } = await exportSceneOf(world);
      const triangles = water.flatMap(({ mesh }) => trianglesOf(mesh));
      let [before, doubled] = [undefined, 0];
      for (let z = 40.13; z < 200; z += 0.25) {
        const heights = surfacesAt(triangles, 128.3, z);
        const top = Math.max(...heights, still.sea ? -6 : -Infinity);
        assertNear(top, before ?? top, 0.06);
        if (heights.length > 1) doubled += 0.25;
        assert.ok(Math.min(...heights) > -6.001);
        before = top;
      }
      assertNear(before, -6, 0.001);
      assert.ok(doubled <= 1.25, `${doubled} m`);
    });
  }

  it("is data in terrain.json, as a road is, in the engine's axes", async () => {
    const world = newWorld();
    await world.apply([
      { ...RIVER, name: 'Styx', glow: 1 },
      {
        tool: 'road',
        points: [
          [20, 20],
          [60, 40],
        ],
        heights: [1, 3],
        width: 6,
        shoulder: 2,
      },
    ]);
    const {
      water: [river],
      roads: [road],
    } = descriptionOf(await exportWorld(world, 'unity'));
    assert.deepEqual([river.kind, river.name, river.glow, river.widths], ['river', 'Styx', 1, [10, 10, 10]]);
    assert.deepEqual(river.points[1], [128, -0.5, -110]);
    assert.deepEqual(
      road.points.map((point) => point.map(Math.round)),
      [
        [20, 1, -20],
        [60, 3, -40],
      ],
    );
    assert.equal(road.properties.width, 6);
  });
});
