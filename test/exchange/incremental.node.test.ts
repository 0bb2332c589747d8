import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { keepUnchanged } from '../../src/base/unchanged.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { importColorMap, importTexture } from '../../src/exchange/index.js';
import { SceneReader } from '../../src/exchange/live/scene-reader.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { PRESETS } from '../../src/formats/export/options.js';
import { assetHash } from '../../src/doc/assets.js';
import { gridKey } from '../../src/terrain/space.js';
import { plain } from '../formats/textures/pictures.js';
import { dab, newWorld } from '../support/worlds.js';

const FURNITURE = [
  { tool: 'object', id: 'a', model: 'box', at: [20, 20] },
  { tool: 'object', id: 'b', model: 'box', at: [300, 20] },
  dab('raise', [300, 40], 9, 70),
  dab('lower', [340, 90], 12, 4),
  { tool: 'lake', id: 'tarn', at: [340, 90], level: -1 },
];
const optionsFor = (preset) => ({
  heightRange: [-50, 200],
  tileSize: { unreal: 127, terrain3d: 256 }[preset] ?? 129,
});
const hashesOf = ({ files }) => files.map(({ name, bytes }) => `${name} ${assetHash(bytes)}`);

async function furnished(blocks = [3, 1]) {
  const world = newWorld({ blocks });
  await world.apply(FURNITURE);
  return { world, reader: new SceneReader(world) };
}

describe('keepUnchanged', () => {
  it('gives a value equal to the new one, whatever the old one was', () => {
    const values = [
      ...[
        undefined,
        null,
        0,
        -0,
        NaN,
        {},
        { a: undefined },
        { b: undefined },
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      ...[[], [undefined], [{ id: 1 }, { id: 2 }], [{ id: 2 }, { id: 1 }], new Set([1]), new Set([2])],
      ...[new Map([[1, 2]]), new Map([[2, 2]]), new Uint8Array(4), new Float32Array(1), Float32Array.of(NaN)],
    ];
    for (const before of values) {
      for (const now of values) {
        const kept = keepUnchanged({ value: before }, { value: structuredClone(now) }).value;
        assert.deepEqual([kept, JSON.stringify(kept)], [now, JSON.stringify(now)]);
        if (Object.is(before, now) && !(now instanceof Set)) assert.equal(kept, before);
      }
    }
  });
});

describe('a scene that is read again', () => {
  it('samples only the blocks that changed, and keeps every other object', async () => {
    const { world, reader } = await furnished();
    const before = await reader.read();
    assert.equal(await reader.read(), before);

    const sampled = [];
    const sample = world.terrain.sample.bind(world.terrain);
    world.terrain.sample = (requests) => (sampled.push(...requests.map(({ x }) => x)), sample(requests));
    await world.apply([dab('raise', [60, 60], 5, 2), { tool: 'object', id: 'a', delete: true }]);
    const after = await reader.read();
    assert.deepEqual(sampled, [0]);
    const isKept = (x) => after.samples.get(gridKey(x, 0)) === before.samples.get(gridKey(x, 0));
    assert.deepEqual([0, 1, 2].map(isKept), [false, true, true]);
    assert.equal(after.objects[0], before.objects[1]);
    assert.equal(after.water.length, 1);
    for (const part of ['models', 'textures', 'water']) assert.equal(after[part], before[part], part);
  });

  it('gives each kind of preset the files of a fresh export after each kind of change', async () => {
    const { world, reader } = await furnished();
    const changes = [
      () => undefined,
      // The next block's normals read these vertices, though it holds none of them.
      () => world.apply(dab('raise', [126, 60], 1.2, 9)),
      () =>
        world.apply([
          { tool: 'hole', inner: 4, outer: 4, points: [[256, 30]] },
          dab('paint', [200, 90], 9, 1, { layer: 'dirt' }),
        ]),
      // A peak in the west moves the snow line off the hill in the east.
      () => world.apply(dab('raise', [30, 100], 9, 150)),
      () =>
        world.apply([
          { tool: 'settings', sea: true, seaLevel: 1 },
          { tool: 'layer', layer: 'dirt', color: '#553311' },
        ]),
    ];
    for (const [step, change] of changes.entries()) {
      await change();
      const [live, fresh] = [await reader.read(), await exportSceneOf(world)];
      for (const preset of ['unity', 'terrain3d', 'godot-scene', 'gltf', 'blocks', 'feed']) {
        const [got, wanted] = await Promise.all(
          [live, fresh].map((scene) => exportFiles(scene, preset, optionsFor(preset))),
        );
        assert.deepEqual(hashesOf(got), hashesOf(wanted), `${preset} after change ${step}`);
      }
    }
  });

  it('does so too after changes to the look, the water, the plants and the blocks, and after undo', async () => {
    const { world, reader } = await furnished();
    const apply =
      (...edits) =>
      () =>
        world.apply(edits);
    const texture = (color) => () =>
      importTexture(world.doc, [plain('a_diff.png', color)], { layer: 'grass' });
    const changes = {
      plants: apply({
        tool: 'scatter',
        models: ['pine'],
        inner: 20,
        outer: 20,
        spacing: 8,
        points: [[128, 60]],
      }),
      'the ground under them': apply(dab('raise', [128, 60], 12, 3)),
      'a rule and a road': apply(
        { tool: 'paint-rule', layer: 'dirt', minHeight: 2 },
        {
          tool: 'road',
          points: [
            [100, 110],
            [160, 110],
          ],
          width: 4,
          shoulder: 2,
        },
      ),
      'the snow line and the foliage': apply(
        { tool: 'texturing', snowLine: 30 },
        { tool: 'mood', foliageColor: '#c04010' },
      ),
      'a texture': texture([200, 30, 30]),
      'another texture': texture([30, 30, 200]),
      'a colour map': () => importColorMap(world.doc, plain('map.png', [20, 40, 220]), { strength: 0.5 }),
      'a wider bed for the lake': apply(dab('lower', [325, 90], 10, 4)),
      undo: () => world.undo(),
      'a removed block': apply({ tool: 'remove-block', block: [1, 0] }),
      'the block again': () => world.undo(),
    };
    const hashesFor = async (scene, preset) => hashesOf(await exportFiles(scene, preset, optionsFor(preset)));
    const last = {};
    for (const [what, change] of Object.entries(changes)) {
      await change();
      const [live, fresh] = [await reader.read(), await exportSceneOf(world)];
      for (const preset of ['godot-scene', 'feed']) {
        const wanted = await hashesFor(fresh, preset);
        assert.notDeepEqual(wanted, last[preset], `${what} must show in ${preset}`);
        assert.deepEqual(await hashesFor(live, preset), (last[preset] = wanted), `${preset} after ${what}`);
      }
    }
  });

  for (const [preset, remade] of [
    ['unity', /_0[01]_00\./],
    ['hterrain', /_0[01]_00\.|\.gd$/],
    ['blocks', /^block_[01]_0/],
    ['feed', /^blocks\/0_0|^paint\/[01]_0/],
  ]) {
    it(`makes again only the ${preset} files that read a block which changed`, async () => {
      const { world, reader } = await furnished();
      const filesNow = async () => (await exportFiles(await reader.read(), preset, optionsFor(preset))).files;
      const before = new Set((await filesNow()).map(({ bytes }) => bytes));
      await world.apply(dab('raise', [60, 60], 5, 2));
      const fresh = (await filesNow()).filter(
        ({ name, bytes }) => !before.has(bytes) && !/\.(json|txt)$/.test(name),
      );
      assert.ok(fresh.length > 0);
      assert.deepEqual(
        fresh.map(({ name }) => name).filter((name) => !remade.test(name)),
        [],
      );
    });
  }
});

describe('the names of exported files', () => {
  /** Checked against Chromium's `IsSafePathComponent` and the dangerous types of its download_file_types.asciipb. */
  const ALLOWED = /\.(json|txt|png|jpg|exr|raw|bin|glb|res|tscn|gd|gdshader|gdshaderinc|unitypackage)$/;

  it('are ones that a browser writes to a picked folder, whatever a model is called', async () => {
    const scene = await exportSceneOf((await furnished()).world);
    const models = new Map(Array.from(scene.models, ([key, model]) => [key, { ...model, name: 'Aux' }]));
    for (const preset of Object.keys(PRESETS)) {
      for (const { name } of (await exportFiles({ ...scene, models }, preset)).files) {
        assert.match(name, ALLOWED);
        assert.doesNotMatch(name, /[^\w./-]|(^|\/)aux\./i);
      }
    }
  });
});
