import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { repeatedObjectsOf } from '../../src/exchange/zones.js';
import { PatchStreamer } from '../../src/render/ground/patch-streamer.js';
import { GroundHeights } from '../../src/render/objects/ground-heights.js';
import { ownModel } from '../../src/render/objects/models.js';
import { matrixOf } from '../../src/render/objects/placement.js';
import { Collision } from '../../src/render/walk/collision.js';
import { Walker } from '../../src/render/walk/walker.js';
import { NO_WATERS, waterLevelAt } from '../../src/terrain/water/waters.js';
import { copyOf, send } from '../support/worlds.js';

const [STILL, EAST, NORTH] = [
  [0, 0],
  [1, 0],
  [0, -1],
];
const near = (actual, wanted, tolerance = 0.02) =>
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${actual} is not ${wanted}`);
const shape = (model, at, scale, more = {}) => ({ tool: 'object', model, at, scale, ...more });

const engine = new NullEngine({ useHighPrecisionMatrix: true });
after(() => engine.dispose());

/** A walker at (60, 64) on a real world's collision meshes. */
const walkOn = (...edits) => walkIn({}, ...edits);

async function walkIn({ start = [60, 1, 64], cell = 1, modelOf = ownModel, waterLevelAt }, ...edits) {
  const world = new LiveWorld(WorldDoc.create({ blocks: [2, 1], cell }));
  const streamer = new PatchStreamer();
  await world.settled();
  streamer.source = world.terrain;
  const collision = new Collision(streamer, engine);
  const solids = {
    version: 0,
    repeated: [],
    solidsNear: () =>
      [...sceneryOf(world.doc.log).objects.values(), ...solids.repeated]
        .filter(({ solid }) => solid)
        .map((object) => ({
          object,
          model: modelOf(object.model),
          matrix: matrixOf(
            object,
            object.height + (object.fixed ? 0 : collision.groundAt(object.x, object.z).height),
          ),
        })),
  };
  const apply = async (edits) => {
    await world.apply(edits);
    await collision.keepAround(start[0], start[2], 200);
    solids.repeated = await repeatedObjectsOf(world);
    solids.version++;
  };
  await apply(edits);
  waterLevelAt ??= () => (world.doc.settings.sea ? world.doc.settings.seaLevel : undefined);
  const walker = new Walker({ collision, solids, waterLevelAt }, start);
  /** Returns the highest that the feet were. */
  const walk = (seconds, [x, z], { leap = false, frames = 30 * seconds, ...abilities } = {}) => {
    let highest = -Infinity;
    for (let frame = 0; frame < frames; frame++) {
      walker.advance(
        seconds / frames,
        { x, z, jump: leap && frame === 0 },
        { speed: 5, jump: 1.2, slope: 45, ...abilities },
      );
      highest = Math.max(highest, walker.feet[1]);
    }
    return highest;
  };
  walk(1, STILL);
  return { world, streamer, collision, walker, walk, apply };
}

const raise = (power, at = [60, 64], inner = 10, outer = 20) => ({
  tool: 'raise',
  inner,
  outer,
  power,
  points: [at],
});

it('walks at its speed across a block border, and jumps its height', async () => {
  const { walker, walk } = await walkOn();
  walk(10, EAST, { speed: 8 });
  assert.deepEqual(walker.feet.map(Math.round), [140, 0, 64]);
  near(walk(2, STILL, { leap: true, jump: 2.5 }), 2.5);
  assert.equal(walker.feet[1], 0);
});

it('stays on ground that rises under it, and comes down when that is undone', async () => {
  const { world, walker, walk, apply } = await walkOn();
  for (const [power, height] of [
    [0.2, 0.2],
    [30, 30.2],
  ]) {
    await apply(raise(power));
    walk(1 / 30, STILL);
    near(walker.feet[1], height);
    assert.ok(walker.floor);
  }
  await world.undo();
  await apply([]);
  walk(3, STILL);
  near(walker.feet[1], 0.2);
});

it('falls through a hole, and is not lifted back through the ground', async () => {
  const { walker, walk } = await walkOn({ tool: 'hole', inner: 3, outer: 3, points: [[66, 64]] });
  walk(3, EAST);
  assert.ok(walker.feet[0] > 70 && walker.feet[1] < -20, `${walker.feet}`);
});

it('walks on in a cave built under a hole', async () => {
  const { walker, walk } = await walkOn(
    { tool: 'hole', inner: 3, outer: 3, points: [[66, 64]] },
    shape('box', [75, 64], [30, 1, 8], { y: -5 }),
  );
  walk(4, EAST);
  near(walker.feet[0], 80);
  near(walker.feet[1], -4);
});

it('climbs a slope only within its limit, even by jumping', async () => {
  // 50° all round.
  const { walker, walk } = await walkOn(raise(23.8, [85, 64], 2, 22));
  for (let leap = 0; leap < 8; leap++) assert.ok(walk(0.8, EAST, { leap: true }) < 3);
  walk(1, STILL);
  assert.ok(walker.feet[1] < 1, `${walker.feet}`);
  near(walk(5, EAST, { slope: 55 }), 23.8, 0.1);
});

it('is stopped by a thin wall at any speed and frame rate, but not by one that is not solid', async () => {
  const wall = shape('box', [70, 64], [0.05, 3, 10], { id: 'wall' });
  const { walker, walk, apply } = await walkOn(wall);
  walk(2, EAST, { speed: 60, frames: 8 });
  near(walker.feet[0], 69.675);
  await apply({ ...wall, solid: false });
  walk(1, EAST);
  assert.ok(walker.feet[0] > 74);
});

it('goes up a ramp onto a box, and rides that box when the ground under it rises', async () => {
  const { walker, walk, apply } = await walkOn(
    shape('ramp', [60, 58], [3, 3, 6]),
    shape('box', [60, 52], [6, 3, 6]),
  );
  walk(2.4, NORTH);
  assert.deepEqual(walker.feet.map(Math.round), [60, 3, 52]);
  await apply(raise(12, [60, 52]));
  walk(0.1, STILL);
  near(walker.feet[1], 15);
});

it('steps onto a kerb, needs a jump for a crate, and bumps its head under a bridge', async () => {
  const { walker, walk } = await walkOn(
    shape('box', [60, 64], [2, 1, 2], { y: 2.2 }),
    shape('box', [66, 64], [6, 0.3, 4]),
    shape('box', [71, 64], [4, 1.3, 4]),
  );
  assert.ok(walk(1, STILL, { leap: true }) < 0.5);
  walk(3, EAST);
  near(walker.feet[0], 68.7);
  near(walker.feet[1], 0.3);
  walk(0.7, EAST, { leap: true });
  near(walker.feet[1], 1.3);
});

it('swims in deep water', async () => {
  const { walker, walk } = await walkOn({ tool: 'settings', sea: true, seaLevel: 6 });
  walk(1, EAST);
  assert.ok(walker.isSwimming);
  near(walker.feet[1], 4.65);
});

it('swims only where there is water', async () => {
  const { walker, walk } = await walkIn({ waterLevelAt: (x) => (x > 65 ? 2 : undefined) });
  assert.ok(!walker.isSwimming);
  walk(2, EAST);
  assert.ok(walker.isSwimming);
});

it('stays afloat on the way down a river', async () => {
  let waters = NO_WATERS;
  const { world, walker, walk, apply } = await walkIn({ waterLevelAt: (x, z) => waterLevelAt(waters, x, z) });
  await apply({
    tool: 'river',
    points: [
      [40, 64],
      [140, 64],
    ],
    heights: [0, -20],
    width: 12,
    shoulder: 4,
    depth: 4,
  });
  waters = await world.terrain.water();
  walk(1, STILL);
  for (let step = 0; step < 20; step++) {
    walk(0.1, EAST);
    assert.ok(walker.isSwimming);
    near(walker.feet[1], waterLevelAt(waters, walker.feet[0], 64) - 1.35);
  }
});

it("rides a peer's new hill, stops at their cliff and falls through their hole, on rebuilt meshes", async () => {
  const { world, collision, walker, walk, apply } = await walkOn();
  const peer = copyOf(world);
  /** Only the western block changes, so the eastern one must keep its mesh. */
  async function peerApplies(edit) {
    const before = collision.meshesNear(128, 70, 1);
    await peer.apply(edit);
    send(peer, world);
    await world.settled();
    await apply([]);
    return collision.meshesNear(128, 70, 1).map((mesh, index) => mesh !== before[index]);
  }
  const rebuilt = [await peerApplies(raise(6, [60, 64], 25, 30))];
  walk(1 / 30, STILL);
  assert.deepEqual(walker.feet, [60, 6, 64]);

  rebuilt.push(await peerApplies(raise(20, [76, 64], 6.5, 6.5)));
  walk(4, EAST);
  // The cliff's foot is at x = 69. The body stops short of it, where the legs alone would reach it.
  near(walker.feet[0], 68.76);
  assert.equal(walker.feet[1], 6);

  rebuilt.push(await peerApplies({ tool: 'hole', inner: 3, outer: 3, points: [[68, 64]] }));
  walk(2, STILL);
  assert.ok(walker.feet[1] < -20, `${walker.feet}`);
  assert.deepEqual(rebuilt, new Array(3).fill([true, false]));
});

it('walks up the steepest slope that can be allowed', async () => {
  // 80° all round.
  const { walk } = await walkOn(raise(56.7, [75, 64], 2, 12));
  near(walk(3, EAST, { slope: 85 }), 56.7, 0.1);
});

for (const [cell, block] of [
  [0.25, 0],
  [0.3, 500],
  [8, 500],
]) {
  it(`crosses a border and stops at a wall, ${block} blocks out with cells of ${cell} m`, async () => {
    const [x, z] = [(block + 1) * 128 * cell, 64 * cell];
    const { walker, walk } = await walkIn(
      { cell, start: [x - 5, 1, z] },
      ...(block ? [block, block + 1] : []).map((x) => ({ tool: 'add-block', block: [x, 0] })),
      raise(2, [x, z], 15, 15),
      shape('box', [x + 4, z], [0.05, 3, 10]),
    );
    walk(3, EAST);
    near(walker.feet[0], x + 3.675);
    assert.equal(walker.feet[1], 2);
  });
}

it('slides along a wall at full pace, and does not climb a ledge that is just too high', async () => {
  for (const height of [0.45, 0.7, 3]) {
    const { walker, walk } = await walkOn(shape('box', [63, 64], [4, height, 60]));
    assert.equal(walk(3, [0.6, -0.8]), 0);
    assert.ok(walker.feet[0] < 61, `${walker.feet}`);
    near(walker.feet[2], 52, 0.1);
  }
});

it('takes no step up where a ceiling leaves no room', async () => {
  const { walker, walk } = await walkOn(
    shape('box', [64, 64], [12, 1, 4], { y: 1.9 }),
    shape('box', [66, 64], [6, 0.3, 4]),
  );
  assert.equal(walk(2, EAST), 0);
  near(walker.feet[0], 63, 0.1);
});

it('jumps out of a gap that is too narrow for it', async () => {
  const { walker, walk } = await walkIn(
    { start: [60, 4, 64] },
    shape('box', [57.8, 64], [4, 3, 4]),
    shape('box', [62.2, 64], [4, 3, 4]),
  );
  assert.ok(walker.feet[1] > 2 && walker.feet[1] < 3, `${walker.feet}`);
  walk(0.7, EAST, { leap: true });
  near(walker.feet[1], 3);
});

it('is stopped by both sides of an open model, and pushed aside by one that is put too close', async () => {
  const sheet = {
    positions: Float32Array.of(0, 0, -9, 0, 0, 9, 0, 30, 0),
    indices: Uint32Array.of(0, 1, 2),
  };
  const { walker, walk, apply } = await walkIn(
    { modelOf: () => ({ hull: [sheet], style: 'imported' }) },
    shape('box', [57, 64], 1),
    shape('box', [63, 64], 1),
  );
  walk(2, EAST);
  near(walker.feet[0], 62.7);
  walk(2, [-1, 0]);
  near(walker.feet[0], 57.3);
  await apply(shape('box', [57.2, 64], 1));
  walk(0.1, STILL);
  near(walker.feet[0], 57.5);
  walk(0.5, EAST);
  near(walker.feet[0], 60);
});

it("gives objects the engine's own ground, up to the land's edges, and follows it", async () => {
  const { world, streamer } = await walkOn(raise(9, [128, 100], 0, 200));
  const groundHeights = new GroundHeights(streamer);
  const places = [
    [0, 0],
    [256, 128],
    [256, 3.3],
    [128, 64],
    [31.7, 32.2],
    [95.2, 95.9],
    [256.5, 10],
    [-0.5, 10],
  ];
  for (const edits of [[], raise(5, [96, 96], 0, 1), raise(3, [32, 32], 0, 2)]) {
    for (const [x, z] of places) groundHeights.at(x, z);
    await world.apply(edits);
    await groundHeights.settled();
    for (const [x, z] of places)
      near(groundHeights.at(x, z)?.height ?? -1, (await world.heightAt(x, z)) ?? -1, 1e-3);
  }
});

it('is stopped by a fence and a wall, between their posts too, and by no zone or bare path', async () => {
  const across = (x, more) => ({
    tool: 'path',
    points: [
      [x, 42],
      [x, 82],
    ],
    ...more,
  });
  const zone = {
    tool: 'zone',
    outline: [
      [62, 60],
      [66, 60],
      [66, 70],
      [62, 70],
    ],
  };
  for (const model of ['fence', 'wall']) {
    const { walker, walk } = await walkOn(
      zone,
      across(63),
      across(67, { model, solid: false }),
      across(70, { model }),
    );
    walk(4, EAST);
    near(walker.feet[0], 69.6, 0.15);
    near(walker.feet[1], 0);
  }
});
