/** What a level's GLB looks like, and what it asks of a reader. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { GLTF } from '@gltf-transform/core';
import validator from 'gltf-validator';
import { cross, minus, type Triple } from '../../src/base/vectors.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { exportWorld, importColorMap, importTexture } from '../../src/exchange/index.js';
import { planExport } from '../../src/formats/export/index.js';
import { gltfIo } from '../../src/formats/export/mesh/models.js';
import type { Preset } from '../../src/formats/export/options.js';
import { encodePng } from '../../src/formats/export/png.js';
import { readModel } from '../../src/formats/models/index.js';
import { decodePicture } from '../../src/formats/textures/decode.js';
import { builtInMesh } from '../../src/objects/built-in.js';
import { glbJsonOf } from '../../src/objects/models.js';
import { demandingModel } from '../support/demanding-model.js';
import { dab, newWorld } from '../support/worlds.js';
import { allNear } from './fixtures.js';

async function levelOf(world, options = {}, preset: Preset = 'gltf') {
  const [{ bytes }] = (await exportWorld(world, preset, options)).files;
  const nodes = (await gltfIo().readBinary(bytes)).getRoot().listNodes();
  return { bytes, nodes, node: (name) => nodes.find((node) => node.getName() === name) };
}

/** Gives the colour that a primitive's texture has at texture coordinates. */
async function textureOf(primitive) {
  const bytes = primitive.getMaterial().getBaseColorTexture().getImage();
  const { width, height, channels, data } = await decodePicture({ name: 'texture', bytes });
  return (u, v) =>
    [0, 1, 2].map((at) => data[channels * (Math.floor(v * height) * width + Math.floor(u * width)) + at]);
}

/** Gives the colour of a world of one block at a place. */
async function groundOf(world, options?) {
  const { node } = await levelOf(world, options);
  const colorAt = await textureOf(node('Terrain_0_0').getMesh().listPrimitives()[0]);
  return (x, z) => colorAt((x + 0.5) / 129, (z + 0.5) / 129);
}

function picture(name, colorAt) {
  const texels = Array.from({ length: 64 * 64 }, (_, at) => colorAt(at % 64, at >> 6));
  return { name, bytes: encodePng(64, 64, Uint8Array.from(texels.flat())) };
}

describe("the land's baked texture", () => {
  it("shows a layer's own picture at its size and tint, north up, at every texture size", async () => {
    const world = newWorld({ blocks: [1, 1] });
    const quarters = picture('tiles_color.png', (x, y) => [x < 32 ? 200 : 40, y < 32 ? 200 : 40, 200]);
    await importTexture(world.doc, [quarters], { layer: 'dirt', size: 16, tint: '#ffff80' });
    await world.apply(dab('paint', [64, 64], 40, 1, { layer: 'dirt' }));
    for (const textureSize of [undefined, 512, 4096]) {
      const colorAt = await groundOf(world, { textureSize });
      allNear(
        [colorAt(68, 68), colorAt(76, 68), colorAt(68, 76)].flat(),
        [200, 200, 100, 40, 200, 100, 200, 40, 100],
        4,
      );
      allNear(colorAt(5, 5), [0x6d, 0x8f, 0x48], 30);
    }
  });

  it('lies under the colour map, as far as its region, strength and alpha say', async () => {
    const world = newWorld({ blocks: [1, 1] });
    const before = await groundOf(world);
    const map = picture('map.png', (x, y) => [250, 0, y < 32 ? 0 : 250, x < 32 ? 255 : 0]);
    await importColorMap(world.doc, map, { region: [0, 0, 64, 64], strength: 1 });
    const after = await groundOf(world);
    allNear([...after(10, 10), ...after(10, 50)], [250, 0, 0, 250, 0, 250], 3);
    assert.deepEqual([after(50, 10), after(10, 90)], [before(50, 10), before(10, 90)]);
  });

  it('has a size that is checked before any work', async () => {
    const scene = await exportSceneOf(newWorld({ blocks: [9, 9] }));
    assert.throws(() => planExport(scene, 'glb', { textureSize: 1000 }), /one of 512, 1024, .* not 1000/);
    assert.throws(() => planExport(scene, 'godot', { textureSize: 8192 }), /Choose at most 4096/);
    assert.match(planExport(scene, 'gltf', {}).instructions, /1024 texels along 4 blocks/);
  });
});

it('level ground beside a cliff is shaded as level, however large its triangles are', async () => {
  const world = newWorld({ blocks: [1, 1] });
  await world.apply(dab('lower', [96, 30], 18, 4));
  const [land] = (await levelOf(world)).node('Terrain_0_0').getMesh().listPrimitives();
  const corners = [...land.getIndices().getArray()];
  const read = (semantic, at) => land.getAttribute(semantic).getElement(corners[at], []) as Triple;
  let [area, tilt] = [0, 0];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => read('POSITION', at + corner));
    if (a[1] !== b[1] || b[1] !== c[1]) continue;
    const own = cross(minus(b, a), minus(c, a))[1];
    area += own;
    for (const corner of [0, 1, 2])
      tilt += (own * Math.acos(Math.min(1, read('NORMAL', at + corner)[1]))) / 3;
  }
  assert.ok(tilt / area < 0.03, `it is tilted by ${tilt / area} radians on average`);
});

describe('the models of a level', () => {
  it('require no extension and keep their copies, in the level and in models/', async () => {
    const world = newWorld({ blocks: [1, 1] });
    const glb = await demandingModel();
    await world.apply({ tool: 'object', model: world.doc.assets.add(glb), at: [0, 0] });
    const level = await levelOf(world);
    const alone = (await exportWorld(world, 'blocks')).files.find(({ name }) => name === 'models/fence.glb');
    for (const { bytes } of [level, alone]) {
      const { extensionsRequired, extensionsUsed } = glbJsonOf(bytes) as GLTF.IGLTF;
      assert.deepEqual([extensionsRequired, extensionsUsed], [undefined, ['KHR_texture_transform']]);
      assert.equal((await validator.validateBytes(bytes)).issues.numErrors, 0);
    }
    const [{ positions, indices }] = await readModel(alone.bytes, 'fence');
    assert.deepEqual(
      [...indices].map((vertex) => positions.slice(3 * vertex, 3 * vertex + 3).join(' ')),
      ['0 3 0', '0 3 1', '1 3 0', '5 3 0', '5 3 2', '7 3 0', '9 3 0', '10 3 1', '10 3 0'],
    );
    assert.equal(level.node('fence_mesh0').getMesh().listPrimitives()[0].getIndices().getCount(), 9);
  });

  it('have their built-in colours in a texture', async () => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply({ tool: 'object', model: 'oak', at: [9, 9] });
    const { files } = await exportWorld(world, 'blocks');
    const [alone] = (await gltfIo().readBinary(files.find(({ name }) => name === 'models/oak.glb').bytes))
      .getRoot()
      .listMeshes();
    for (const mesh of [alone, (await levelOf(world)).node('oak_mesh0').getMesh()]) {
      const [primitive] = mesh.listPrimitives();
      const [colorAt, uvs] = [await textureOf(primitive), primitive.getAttribute('TEXCOORD_0')];
      assert.equal(primitive.getAttribute('COLOR_0'), null);
      allNear(
        Array.from({ length: uvs.getCount() }, (_, at) =>
          colorAt(...(uvs.getElement(at, []) as [0, 0])),
        ).flat(),
        Array.from(builtInMesh('oak').colors, (light) => 255 * Math.sqrt(light)),
        0.51,
      );
    }
  });
});

it("Godot's level has collision only where our walker stops, and no marker's name is a hint", async () => {
  const world = newWorld({ blocks: [1, 1] });
  const names = ['spawn', 'spawn_loop', 'a-no:imp', 'b.col', 'Лес', 'spawn'];
  await world.apply([
    ...['bush', 'oak', 'rock'].map((model) => ({ tool: 'object', model, at: [9, 9] })),
    { tool: 'object', name: 'ghost', model: 'pine', at: [9, 9], solid: false },
    ...names.map((name) => ({ tool: 'marker', name, at: [5, 5] })),
  ]);
  const { nodes, node } = await levelOf(world, {}, 'godot');
  assert.deepEqual(
    nodes.map((each) => each.getName()).filter((name) => name.includes('-col')),
    ['Collision_0_0-colonly', 'oak_trunk-colonly', 'rock_mesh0-col'],
  );
  const markers = node('Markers').listChildren();
  assert.deepEqual(
    markers.map((marker) => marker.getName()),
    ['spawn', 'spawn loop', 'a no imp', 'b col', 'Лес', 'spawn_2'],
  );
  assert.deepEqual(
    markers.map((marker) => marker.getExtras()['terrajam:name']),
    [undefined, ...names.slice(1)],
  );
});
