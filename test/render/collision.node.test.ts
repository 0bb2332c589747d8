import assert from 'node:assert/strict';
import { after, beforeEach, it } from 'node:test';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Body } from '../../src/render/walk/body.js';
import { Collision } from '../../src/render/walk/collision.js';
import { Walker } from '../../src/render/walk/walker.js';
import { blockGrid, MemoryTerrain, ruggedHeight } from '../support/memory-terrain.js';
import { until } from '../support/until.js';
import { fullHd, groundOf, look, seededRandom } from './support.js';

const height = (x, z) => ruggedHeight(3 * x, 3 * z) / 3;
const near = (actual, wanted, tolerance) =>
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${actual} is not ${wanted}`);
const engine = new NullEngine({ useHighPrecisionMatrix: true });
after(() => engine.dispose());

let terrain, collision;
const meshes = () => collision.meshesNear(0, 0, 2000);
const blocksOf = (meshes) => [...new Set(meshes.map(({ name }) => name))];
const flatten = () => terrain.change({ minX: 0, minZ: 0, maxX: 128, maxZ: 128 }, { height: () => 4 });
beforeEach(() => {
  terrain = new MemoryTerrain({ blocks: blockGrid(8, 8), height, hole: (x, z) => x === 70 && z === 90 });
  collision = new Collision(groundOf(terrain), engine);
});

it('exists only around where it is asked for', async () => {
  await collision.keepAround(120, 60, 20);
  assert.deepEqual(blocksOf(meshes()), ['ground 0,0', 'ground 1,0']);
  await collision.keepAround(700, 700, 20);
  assert.deepEqual(blocksOf(meshes()), ['ground 5,5']);
  assert.equal(collision.scene.meshes.length, meshes().length);
  assert.equal(collision.groundAt(120, 60), undefined);
  near(collision.groundAt(700, 701).height, Math.fround(height(700, 701)), 1e-6);
});

it('has the triangles that are drawn at full detail, and their holes', async () => {
  const random = seededRandom(3);
  const rough = Array.from({ length: 997 }, () => 4 * random());
  terrain.change(
    { minX: 0, minZ: 0, maxX: 1024, maxZ: 1024 },
    { height: (x, z) => rough[(x * 131 + z + 997) % 997] },
  );
  const drawn = groundOf(terrain);
  await look(drawn, fullHd({ x: 64, y: 0, z: 64, yaw: 0, pitch: 90, distance: 20 }));
  await collision.keepAround(64, 64, 10);
  for (let i = 0; i < 200; i++) {
    const [x, z] = [128 * random(), 128 * random()];
    near(collision.groundAt(x, z).height, drawn.heightAt(x, z), 1e-5);
  }
  assert.equal(collision.groundAt(70.5, 90.5), undefined);
});

it('stops a falling body, except over a hole', async () => {
  flatten();
  await collision.keepAround(64, 64, 10);
  const ball = new Body(collision.scene, { radius: 0.3, bottom: 0, top: 0.6 });
  ball.surroundings = meshes();
  near(ball.stopOnWayTo([20.3, 6, 20.6], 1)[1], 4, 0.02);
  assert.equal(ball.stopOnWayTo([70.5, 6, 90.5], 1), undefined);
});

it("stops a camera's ray from above and from below, within its length and not in a hole", async () => {
  flatten();
  await collision.keepAround(64, 64, 10);
  near(collision.cast([20, 7, 20], [0.8, -0.6, 0], 6).distance, 5, 1e-9);
  near(collision.cast([20, 1, 20], [0.8, 0.6, 0], 6).distance, 5, 1e-9);
  assert.equal(collision.cast([20, 7, 20], [0.8, -0.6, 0], 4), undefined);
  assert.equal(collision.cast([66.5, 1, 90.5], [0.8, 0.6, 0], 6), undefined);
});

it('rebuilds the block that changed, and no other', async () => {
  await collision.keepAround(128, 128, 20);
  const [before, rebuilt] = [meshes(), []];
  collision.rebuilt.on((block) => rebuilt.push(block));
  terrain.raise(200, 60, 10, 5);
  await until('the block is rebuilt', () => rebuilt.length > 0);
  assert.deepEqual(rebuilt, [[1, 0]]);
  assert.deepEqual(blocksOf(meshes().filter((mesh) => !before.includes(mesh))), ['ground 1,0']);
  assert.equal(collision.scene.meshes.length, before.length);
  near(collision.groundAt(200, 60).height, height(200, 60) + 5, 1e-4);
});

it('never lets a walker sink into jagged land that keeps changing, or traps it there', async () => {
  const random = seededRandom(11);
  const solids = { version: 0, solidsNear: () => [] };
  const walker = new Walker({ collision, solids, waterLevelAt: () => undefined }, [300, 0, 300]);
  const walk = (seconds, x, z, jump = false) => {
    walker.advance(seconds, { x, z, jump }, { speed: 8, jump: 1.2, slope: 45 });
    const { feet } = walker;
    assert.ok(feet[1] >= collision.groundAt(feet[0], feet[2]).height - 1e-6, `${feet}`);
  };
  const all = { minX: 0, minZ: 0, maxX: 1024, maxZ: 1024 };
  for (let round = 0; round < 30; round++) {
    // A cliff rises right beside the walker, which must still be able to walk away from it.
    const [x, z] = [300 + round, 300];
    const top = 0.5 + 4 * random() ** 2;
    walker.dropAt([x - 0.2 * random(), 0, z + random()]);
    terrain.change(all, { height: (i) => (i > x ? 5 * top : 0) });
    await collision.keepAround(x, z, 10);
    walk(0.25, -1, 0);
    assert.ok(walker.feet[0] < x - 1.8, `${walker.feet}`);

    const spikes = Array.from({ length: 997 }, () => top * random());
    terrain.change(all, { height: (i, j) => spikes[(i * 131 + j) % 997] });
    await collision.keepAround(x, z, 10);
    for (let turn = 0; turn < 6; turn++) {
      const angle = 2 * Math.PI * random();
      walk(0.25, Math.cos(angle), Math.sin(angle), random() < 0.3);
    }
  }
});
