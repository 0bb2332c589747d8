// Runs in the editor's page, on a flat world of 8×8 blocks.
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Lens } from '../../src/render/camera/lens.js';
import { PatchStreamer } from '../../src/render/ground/patch-streamer.js';
import { patchAttributes, patchUniforms } from '../../src/render/landscape.js';
import { QUALITIES } from '../../src/render/quality.js';
import { Stage } from '../../src/render/stage.js';
import { replay } from '../baseline.mjs';

const SIDE = 1025;
const ROUNDS = 25;
const WARM_UP_ROUNDS = 5;
const BRUSH = { tool: 'raise', inner: 128, outer: 512, power: 0.5 };
const dabs = (count) => ({ ...BRUSH, points: Array.from({ length: count }, () => [512, 512]) });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The plain kernel, then Babylon's full-resolution ground. */
function babylonWay({ scene }) {
  const mesh = CreateGround(
    'ground',
    { width: 1024, height: 1024, subdivisions: 1024, updatable: true },
    scene,
  );
  const [positions, normals] = ['position', 'normal'].map(
    (kind) => new Float32Array(mesh.getVerticesData(kind)),
  );
  const indices = new Uint32Array(mesh.getIndices());
  return async () => {
    // The baseline allocates its arrays on every call; a dab's share is what each further one adds.
    let heights;
    const one = await timed(() => replay([dabs(1)], SIDE));
    const five = await timed(() => (heights = replay([dabs(5)], SIDE)));
    const update = await timed(() => {
      for (let vertex = 0; vertex < heights.length; vertex++) positions[3 * vertex + 1] = heights[vertex];
      VertexData.ComputeNormals(positions, indices, normals);
      mesh.updateVerticesData('position', positions);
      mesh.updateVerticesData('normal', normals);
    });
    return (five - one) / 4 + update;
  };
}

/** One more dab of a stroke in progress: the engine's Worker, sampling, filling the patches and uploading them. */
async function ourWay({ gpu }, world, lens) {
  const streamer = new PatchStreamer();
  const settled = () =>
    new Promise((resolve) => {
      const stop = streamer.loaded.on(() => streamer.isSettled && resolve(stop()));
    });
  streamer.source = world.terrain;
  streamer.update(lens, QUALITIES.high);
  await settled();
  streamer.advance(1);
  streamer.update(lens, QUALITIES.high);
  let count = 0;
  const dab = async () => {
    world.setPreview('bench', { stroke: `${lens.viewpoint.distance}`, piece: 0, edit: dabs(++count) });
    await settled();
    gpu.upload(
      streamer.shown.map((shown) => ({
        attributes: patchAttributes(shown),
        uniforms: patchUniforms(shown, lens.eye),
      })),
    );
  };
  const close = () => {
    if (streamer.heightAt(512, 512) !== count * BRUSH.power)
      throw new Error('The dabs did not reach the patches.');
    streamer.source = undefined;
  };
  return { dab, close, patches: streamer.shown.length };
}

const fromAbove = (distance) => new Lens({ x: 512, y: 0, z: 512, yaw: 0, pitch: 90, distance }, 1920, 1080);

/** Rounds alternate between the two ways, so that a busy machine slows both. */
export async function measure({ world, view }) {
  view.setSource(undefined);
  const stage = new Stage(document.createElement('canvas'), QUALITIES.low);
  const drain = () =>
    stage.gl.readPixels(0, 0, 1, 1, stage.gl.RGBA, stage.gl.UNSIGNED_BYTE, new Uint8Array(4));
  const theirs = babylonWay(stage);
  const lenses = {
    'every block at full resolution': Object.assign(fromAbove(100), { maySee: () => true }),
    'the whole dab in view at 1080p': fromAbove(1250),
  };
  const results = [];
  for (const [name, lens] of Object.entries(lenses)) {
    const ours = await ourWay(stage, world, lens);
    const rounds = [];
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      drain();
      const theirMs = await theirs();
      drain();
      const ourMs = await timed(ours.dab);
      if (round >= 0) rounds.push({ theirMs, ourMs });
    }
    ours.close();
    const [theirMs, ourMs] = ['theirMs', 'ourMs'].map((key) => median(rounds.map((round) => round[key])));
    results.push({ name, patches: ours.patches, theirMs, ourMs });
  }
  return results;
}
