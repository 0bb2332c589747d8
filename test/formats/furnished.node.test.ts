/** Exports of a world made with the real tools, where the other tests hand the writers plain data. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import validator from 'gltf-validator';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { gltfIo } from '../../src/formats/export/mesh/models.js';
import { importModels } from '../../src/formats/models/index.js';
import { NO_SAMPLES, SAMPLE_MODELS } from '../support/models.js';
import { dab, newWorld } from '../support/worlds.js';
import { allNear, exported } from './fixtures.js';

async function validated(bytes) {
  const { issues } = await validator.validateBytes(bytes);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );
  const nodes = (await gltfIo().readBinary(bytes)).getRoot().listNodes();
  return (name) => nodes.find((node) => node.getName() === name);
}

describe('a world with paint, holes, hexes and objects', () => {
  it('brings them all to an engine', async () => {
    const world = newWorld({ blocks: [1, 1], hex: { size: 8, step: 1.5 } });
    await world.apply([
      { tool: 'hex', level: 2, cells: [[3, 4]] },
      { tool: 'layer', layer: 'dirt', name: 'Wet mud', color: '#553311' },
      dab('paint', [20, 100], 6, 1, { layer: 'dirt' }),
      { tool: 'hole', inner: 3, outer: 3, points: [[100, 20]] },
      dab('raise', [100, 100], 5, 4),
      {
        tool: 'object',
        name: 'Crate',
        model: 'box',
        at: [100, 100],
        above: 1,
        color: '#ff0000',
        solid: false,
      },
      { tool: 'scatter', models: ['pine'], inner: 12, outer: 12, spacing: 6, points: [[20, 20]] },
    ]);
    const scene = await exportSceneOf(world);
    const { json, path } = await exported(scene, 'unreal');
    const pixel = (name, x, z) => decode(readFileSync(path(name))).data[z * json.width + x];
    assert.deepEqual(
      [pixel('layer4_Wet_mud.png', 20, 100), pixel(json.holes, 100, 20), pixel(json.holes, 100, 30)],
      [255, 255, 0],
    );
    const raised = json.hexes.cells.filter(({ level }) => level === 2);
    assert.deepEqual(
      raised.map(({ q, r }) => [q, r]),
      [[3, 4]],
    );
    allNear(raised[0].position, [800 * Math.sqrt(3) * 5, 4800, 300], 0.01);
    const crate = json.objects.find(({ name }) => name === 'Crate');
    assert.deepEqual(
      [crate.model, crate.position, crate.color],
      ['models/box.glb', [10_000, 10_000, 500], '#ff0000'],
    );

    const node = await validated((await exported(scene, 'godot')).files[0].bytes);
    const [part] = node('Crate').listChildren();
    assert.deepEqual(
      [part.getName(), part.getMesh().listPrimitives()[0].getMaterial().getBaseColorFactor()],
      ['Crate_mesh0', [1, 0, 0, 1]],
    );
    assert.deepEqual(
      node('pine_2')
        .listChildren()
        .map((child) => child.getName()),
      ['pine_2_mesh0', 'pine_2_trunk-colonly'],
    );
  });

  it('puts every sample model in one valid GLB, with all its triangles', { skip: NO_SAMPLES }, async () => {
    const world = newWorld({ blocks: [1, 1] });
    for (const [i, { paths }] of SAMPLE_MODELS.entries()) {
      const files = paths.map((path) => ({
        name: relative(dirname(paths[0]), path),
        bytes: new Uint8Array(readFileSync(path)),
      }));
      const [{ glb }] = await importModels(files);
      await world.apply({
        tool: 'object',
        name: `model${i}`,
        model: world.doc.assets.add(glb),
        at: [10 * i, 50],
      });
    }
    const node = await validated((await exported(await exportSceneOf(world), 'gltf')).files[0].bytes);
    for (const [i, { name, triangles }] of SAMPLE_MODELS.entries()) {
      const primitives = node(`model${i}`)
        .listChildren()
        .flatMap((part) => part.getMesh().listPrimitives());
      const corners = primitives.map((each) =>
        (each.getIndices() ?? each.getAttribute('POSITION')).getCount(),
      );
      assert.equal(corners.reduce((sum, count) => sum + count) / 3, triangles, name);
    }
  });
});
