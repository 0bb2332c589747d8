import '@babylonjs/core/Culling/ray.js';
import { Ray } from '@babylonjs/core/Culling/ray.core.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { expect } from 'chai';
import { Scene, TransformNode, Vector3 } from '../../src/render/babylon.js';
import { Collision } from '../../src/render/collision.js';
import { GRID_VERTICES } from '../../src/render/ground/topology.js';
import { QUALITIES } from '../../src/render/quality.js';
import { blockGrid, MemoryTerrain, ruggedHeight } from '../support/memory-terrain.js';
import { until } from '../support/until.js';
import { fullHd, groundOf, look, seededRandom } from './support.js';

const BLOCKS = [...blockGrid(3, 2, [-1, -1]), [0, 1]];
const height = (x, z) => ruggedHeight(3 * x, 3 * z) / 3;

/** A Babylon mesh of the buffers that are drawn, moved as the vertex shader moves them. */
function meshOf({ patch, data, step, morph }, scene) {
  const { grid } = data.topology;
  const positions = [];
  for (let vertex = 0; vertex < GRID_VERTICES; vertex++) {
    const [x, z] = grid.subarray(4 * vertex);
    const [own, dropped] = data.vertices.subarray(2 * vertex);
    const y = x % (2 * step) || z % (2 * step) ? own + (dropped - own) * morph : own;
    positions.push(patch.box.minX + x * patch.spacing, y || 0, patch.box.minZ + z * patch.spacing);
  }
  const indices = data.topology.indices(step);
  const firstSkirt = 6 * Math.floor(indices.findIndex((vertex) => vertex >= GRID_VERTICES) / 6);
  return new Mesh('patch', scene)
    .setVerticesData('position', positions)
    .setIndices(indices.slice(0, firstSkirt));
}

/** Slanting, vertical and axis-aligned; some of the last two exactly on grid lines and block borders. */
function randomRays(count, cell) {
  const random = seededRandom(7);
  const between = (min, max) => min + (max - min) * random();
  return Array.from({ length: count }, (_, index) => {
    const snap = [(value) => value, Math.round, (value) => 64 * Math.round(value / 64)][index % 3];
    const origin = new Vector3(
      snap(between(-150, 280)) * cell,
      between(-20, 90),
      snap(between(-150, 280)) * cell,
    );
    const sign = Math.sign(between(-1, 1));
    const directions = [
      [between(-1, 1), between(-1, 0.1), between(-1, 1)],
      [0, -1, 0],
      [sign, 0, 0],
      [0, 0, sign],
      [sign, -0.3, 0],
      [0, -0.3, sign],
      [sign, -0.4, sign],
    ];
    return new Ray(origin, Vector3.FromArray(directions[index % 7]).normalize());
  });
}

function compareWithScenePick(streamer, scene, cell, count) {
  let hits = 0;
  for (const ray of randomRays(count, cell)) {
    const ours = streamer.raycast(ray);
    const theirs = scene.pickWithRay(Object.assign(ray, { epsilon: 1e-9 }), () => true);
    const label = `${ray.origin} towards ${ray.direction}`;
    expect(ours !== undefined, label).to.equal(theirs.hit);
    if (ours) expect(ours.distance, label).to.be.closeTo(theirs.distance, 2e-3);
    hits += Number(theirs.hit);
  }
  expect(hits).to.be.within(count / 4, (3 * count) / 4);
}

describe('picking', () => {
  let scene;
  beforeEach(() => (scene = Object.assign(new Scene(new NullEngine()), { useRightHandedSystem: true })));
  afterEach(() => scene.getEngine().dispose());

  for (const [name, cell, distance] of [
    ['near', 1, 150],
    ['far', 1, 900],
    ['with 2 m cells', 2, 700],
  ]) {
    it(`agrees with Babylon’s own on the drawn triangles, ${name}`, async () => {
      const streamer = groundOf(new MemoryTerrain({ blocks: BLOCKS, cell, height }));
      await look(streamer, fullHd({ x: 0, y: 0, z: 0, yaw: 100, pitch: 30, distance }), QUALITIES.low);
      expect(streamer.shown.some(({ morph }) => morph > 0)).to.be.true;
      for (const shown of streamer.shown) meshOf(shown, scene).computeWorldMatrix(true);
      compareWithScenePick(streamer, scene, cell, 420);
    });
  }

  describe('the collision ground', () => {
    let terrain, collision;
    beforeEach(() => {
      terrain = new MemoryTerrain({ blocks: blockGrid(8, 8), height, hole: (x, z) => x === 70 && z === 90 });
      collision = new Collision({ streamer: groundOf(terrain), root: new TransformNode('root', scene) });
    });

    it('exists only around where it is asked for', async () => {
      await collision.keepAround(120, 60, 20);
      expect(collision.meshes.map(({ name }) => name)).to.eql(['collision 0,0', 'collision 1,0']);
      await collision.keepAround(700, 700, 20);
      expect([collision.meshes.length, scene.meshes.length, collision.groundAt(120, 60)]).to.eql([
        1,
        1,
        undefined,
      ]);
      expect(collision.groundAt(700, 701).height).to.equal(Math.fround(height(700, 701)));
    });

    it('has the same triangles and holes in its meshes as in its heights', async () => {
      await collision.keepAround(64, 64, 10);
      const random = seededRandom(3);
      const drop = (x, z) =>
        scene.pickWithRay(new Ray(new Vector3(x, 500, z), Vector3.Down()), (mesh) => mesh.checkCollisions);
      expect(collision.meshes).to.have.length(1);
      for (let i = 0; i < 200; i++) {
        const [x, z] = [128 * random(), 128 * random()];
        expect(drop(x, z).pickedPoint.y).to.be.closeTo(collision.groundAt(x, z).height, 1e-3);
      }
      expect([drop(70.5, 90.5).hit, collision.groundAt(70.5, 90.5)]).to.eql([false, undefined]);
    });

    it('stops a falling Babylon collider, except over a hole', async () => {
      terrain.change({ minX: 0, minZ: 0, maxX: 128, maxZ: 128 }, { height: () => 4 });
      await collision.keepAround(64, 64, 10);
      expect(collision.meshes).to.have.length(1);
      const fallAt = (x, z) => {
        const ball = new Mesh('ball', scene);
        ball.ellipsoid.setAll(0.3);
        ball.position.set(x, 6, z);
        ball.computeWorldMatrix(true);
        return ball.moveWithCollisions(new Vector3(0, -5, 0)).position.y;
      };
      expect(fallAt(20.3, 20.6)).to.be.closeTo(4.3, 0.02);
      expect(fallAt(70.5, 90.5)).to.be.closeTo(1, 0.02);
    });

    it('rebuilds the block that changed, and no other', async () => {
      await collision.keepAround(128, 128, 20);
      const [before, rebuilt] = [collision.meshes, []];
      collision.rebuilt.on((block) => rebuilt.push(block));
      terrain.raise(200, 60, 10, 5);
      await until('the block is rebuilt', () => rebuilt.length > 0);
      expect(rebuilt).to.eql([[1, 0]]);
      expect(collision.meshes.map((mesh, index) => mesh === before[index])).to.eql([true, false, true, true]);
      expect(collision.groundAt(200, 60).height).to.be.closeTo(height(200, 60) + 5, 1e-4);
    });
  });
});
