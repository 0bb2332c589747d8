import '@babylonjs/core/Culling/ray.js';
import { Ray } from '@babylonjs/core/Culling/ray.core.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { expect } from 'chai';
import { Scene, Vector3 } from '../../src/render/babylon.js';
import { GRID_VERTICES } from '../../src/render/ground/topology.js';
import { QUALITIES } from '../../src/render/quality.js';
import { blockGrid, MemoryTerrain, ruggedHeight } from '../support/memory-terrain.js';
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
});
