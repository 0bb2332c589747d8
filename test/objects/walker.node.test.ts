import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { Collision } from '../../src/render/collision.js';
import { PatchStreamer } from '../../src/render/ground/patch-streamer.js';
import { GroundHeights } from '../../src/render/objects/ground-heights.js';
import { ownModel } from '../../src/render/objects/models.js';
import { matrixOf } from '../../src/render/objects/placement.js';
import { Walker } from '../../src/render/walk/walker.js';

const [STILL, EAST, NORTH] = [
  [0, 0],
  [1, 0],
  [0, -1],
];
const near = (actual, wanted, tolerance = 0.02) =>
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${actual} is not ${wanted}`);
const shape = (model, at, scale, more = {}) => ({ tool: 'object', model, at, scale, ...more });

/** A walker at (60, 64) on a real world's collision ground. */
async function walkOn(...edits) {
  const world = new LiveWorld(WorldDoc.create({ blocks: [2, 1] }));
  const streamer = new PatchStreamer();
  await world.settled();
  streamer.source = world.terrain;
  const collision = new Collision({ streamer });
  const solids = {
    version: 0,
    solidsNear: () =>
      [...sceneryOf(world.doc.log).objects.values()]
        .filter(({ solid }) => solid)
        .map((object) => ({
          object,
          model: ownModel(object.model),
          matrix: matrixOf(
            object,
            object.height + (object.fixed ? 0 : collision.groundAt(object.x, object.z).height),
          ),
        })),
  };
  const apply = async (edits) => {
    await world.apply(edits);
    await collision.keepAround(128, 64, 200);
    solids.version++;
  };
  await apply(edits);
  const seaLevel = () => (world.doc.settings.sea ? world.doc.settings.seaLevel : undefined);
  const walker = new Walker({ groundAt: (x, z) => collision.groundAt(x, z), solids, seaLevel }, [60, 1, 64]);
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
  return { world, streamer, walker, walk, apply };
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
