/** What the second version of the scatter keeps to, keeps off and leans with. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { importModels } from '../../src/formats/models/index.js';
import { extentOfModel } from '../../src/objects/footprint.js';
import { axesOfPose } from '../../src/objects/pose.js';
import { squareModel } from '../support/models.js';
import { copyOf, dab, newWorld } from '../support/worlds.js';

const scatter = (fields = {}) => ({
  ...{ tool: 'scatter', models: ['pine'], inner: 40, outer: 40, spacing: 2, points: [[64, 64]] },
  ...fields,
});
const planted = ({ doc }) => [...sceneryOf(doc.log).objects.values()].filter(({ scattered }) => scattered);
const from = ([x, z], tree) => Math.hypot(tree.x - x, tree.z - z);

/** The trees that a limit leaves out. The ground is made in an earlier call, and again in the scatter's own. */
async function leftOut(ground, limit) {
  const worlds = [0, 1, 2].map(() => newWorld({ blocks: [1, 1] }));
  const [free, apart, together] = worlds;
  await free.apply(scatter());
  await apart.apply(ground);
  await apart.apply(scatter(limit));
  await together.apply([...ground, scatter(limit)]);
  const [all, kept, keptTogether] = worlds.map((world) =>
    planted(world).map(({ x, z, id }) => ({ x, z, id })),
  );
  assert.deepEqual(keptTogether, kept);
  assert.deepEqual(planted(copyOf(apart)), planted(apart));
  const ids = new Set(kept.map(({ id }) => id));
  return { all, world: apart, isOut: ({ id }) => !ids.has(id) };
}

/** `inside` is positive where no tree may stand. Within `slack` of zero either is right. */
function assertOut({ all, isOut }, inside, slack = 0.01) {
  assert.ok(all.filter(isOut).length > 5 && !all.every(isOut));
  const wrong = all.filter((tree) => Math.abs(inside(tree)) > slack && isOut(tree) !== inside(tree) > 0);
  assert.deepEqual(wrong, []);
}

it('is written as version 1 unless it asks for something new', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const plain = { maxSlope: 30, avoidRoads: false, lean: 0, color: '#ffffff' };
  await world.apply([
    scatter(),
    scatter(plain),
    scatter({ avoidRoads: true }),
    scatter({ color: '#ff8000' }),
  ]);
  assert.deepEqual(
    world.doc.log.edits.slice(-4).map(({ kind }) => kind.version),
    [1, 1, 2, 2],
  );
});

it('keeps to its layers, painted or by a rule', async () => {
  const paint = dab('paint', [64, 64], 20, 1, { inner: 20, layer: 'dirt' });
  assertOut(await leftOut([paint], { layers: ['dirt', 'snow'] }), (tree) => from([64, 64], tree) - 20, 1);
  const hill = { tool: 'raise', inner: 0, outer: 40, power: 10, falloff: 'linear', points: [[64, 64]] };
  const rule = { tool: 'paint-rule', layer: 'forest', minHeight: 5, noise: 0 };
  const result = await leftOut([hill, rule], { layers: ['forest'] });
  const heights = await result.world.terrain.heightsAt(result.all.map(({ x, z }) => [x, z]));
  assertOut(result, (tree) => 5 - heights[result.all.indexOf(tree)], 0.05);
});

it('keeps a metre off an unpainted road and its mirror image', async () => {
  const road = {
    tool: 'road',
    paint: 'none',
    width: 6,
    shoulder: 2,
    points: [
      [50, 0],
      [50, 128],
    ],
    mirror: { kind: 'east-west', centre: [64, 64] },
  };
  assertOut(await leftOut([road], { avoidRoads: true }), ({ x }) => 4 - Math.abs(Math.abs(x - 64) - 14));
});

it('keeps out of a lake, a river and the sea, and not out of a dry pit', async () => {
  const pit = (at) => dab('flatten', at, 8, 1, { inner: 8, target: -4 });
  const pits = [pit([50, 64]), pit([80, 64])];
  const lake = { tool: 'lake', at: [50, 64], level: -1 };
  const dry = { tool: 'settings', sea: false };
  assertOut(await leftOut([dry, ...pits, lake], { avoidWater: true }), (tree) => 8 - from([50, 64], tree), 1);
  const sea = { tool: 'settings', sea: true, seaLevel: -1 };
  const inPit = (tree) => 8 - Math.min(from([50, 64], tree), from([80, 64], tree));
  assertOut(await leftOut([sea, ...pits], { avoidWater: true }), inPit, 1);
  const river = {
    tool: 'river',
    width: 10,
    depth: 2,
    shoulder: 2,
    points: [
      [64, 0],
      [64, 128],
    ],
  };
  assertOut(await leftOut([dry, river], { avoidWater: true }), ({ x }) => 4 - Math.abs(x - 64), 1.1);
});

it('keeps a metre off a turned object, and not off what was scattered', async () => {
  const wall = { tool: 'object', model: 'box', at: [64, 64], scale: [30, 3, 4], turn: 45 };
  const inside = ({ x, z }) =>
    Math.min(16 - Math.abs(x + z - 128) / Math.SQRT2, 3 - Math.abs(x - z) / Math.SQRT2);
  assertOut(await leftOut([wall], { avoidObjects: true }), inside);
  const world = newWorld({ blocks: [1, 1] });
  await world.apply([scatter(), scatter({ models: ['oak'], avoidObjects: true })]);
  assert.ok(planted(world).every(({ model }) => model === 'oak'));
});

it('keeps off the whole of an imported model', async () => {
  const world = newWorld({ blocks: [1, 1] });
  const [{ glb }] = await importModels(squareModel());
  // The model is a square that reaches 4 m from its origin.
  await world.apply({ tool: 'object', model: world.doc.assets.add(glb), at: [64, 64], scale: [3, 1, 1] });
  await world.apply(scatter({ spacing: 1, avoidObjects: true }));
  const gaps = planted(world).map(({ x, z }) => Math.max(Math.abs(x - 64) - 12, Math.abs(z - 64) - 4));
  assert.ok(Math.min(...gaps) > 0.99 && Math.min(...gaps) < 1.5, `${Math.min(...gaps)} m`);
});

it("reads an imported model's extent through its nodes", () => {
  const json = new TextEncoder().encode(
    JSON.stringify({
      scenes: [{ nodes: [0] }],
      nodes: [
        { children: [1], translation: [10, 0, 0], rotation: [0, 1, 0, 0] },
        { mesh: 0, scale: [2, 2, 2] },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ min: [1, 0, 1], max: [3, 1, 2] }],
    }),
  );
  const glb = Uint8Array.from([...new Uint8Array(Uint32Array.of(0, 2, 0, json.length, 0).buffer), ...json]);
  assert.deepEqual(extentOfModel('a'.repeat(64), glb), { min: [4, 0, -4], max: [8, 2, -2] });
  assert.deepEqual(extentOfModel('a'.repeat(64), glb.slice(0, 30)), extentOfModel('box', undefined));
});

it('leans with the slope whatever its turn, takes a tint, and exports both', async () => {
  const ramp = {
    tool: 'ramp',
    from: [0, 64],
    to: [128, 64],
    fromHeight: 0,
    toHeight: 64,
    width: 128,
    shoulder: 0,
  };
  for (const lean of [1, 0.5]) {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply([ramp, scatter({ spacing: 8, lean, color: '#c08040', minHeight: 25 })]);
    const expected = [-0.5 * lean, 1, 0].map((part) => part / Math.hypot(0.5 * lean, 1));
    assert.ok(planted(world).length > 30);
    for (const tree of planted(world))
      assert.ok(
        Math.hypot(...axesOfPose(tree)[1].map((part, axis) => part - expected[axis])) < 0.02,
        tree.id,
      );
    for (const { color, rotation } of (await exportSceneOf(world)).objects) {
      assert.equal(color, '#c08040');
      assert.ok(Math.abs(1 - 2 * (rotation[0] ** 2 + rotation[2] ** 2) - expected[1]) < 0.01);
    }
  }
});
