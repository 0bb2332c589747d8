/** Rules and the built-in texturing, from the edits to the exported weights. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import { texturingOf } from '../../../src/doc/kinds/texturing.js';
import { strokeWords } from '../../../src/editor/review/edit-words.js';
import { exportSceneOf } from '../../../src/exchange/export-scene.js';
import { MATERIALS } from '../../../src/terrain/paint/layers.js';
import { DEFAULT_TEXTURING, layerWeigher } from '../../../src/terrain/paint/texturing.js';
import { exported } from '../../formats/fixtures.js';
import { copyOf, dab, exchange, newWorld } from '../../support/worlds.js';

const rule = (layer, fields = {}) => ({ tool: 'paint-rule', layer, ...fields });
const cone = (power, outer) => ({ tool: 'raise', inner: 0, outer, power, points: [[64, 64]] });

/** The exported weight of a layer at a vertex, and the export's description. */
async function weightsOf(world, options = {}) {
  const { json, path, files } = await exported(await exportSceneOf(world), 'unreal', options);
  const pictures = MATERIALS.map((_, layer) => {
    const file = files.find(({ name }) => name.startsWith(`layer${layer}_`));
    return file && decode(readFileSync(path(file.name))).data;
  });
  const [west, north] = json.region;
  const at = (layer, x, z) => pictures[MATERIALS.indexOf(layer)]?.[(z - north) * json.width + x - west] ?? 0;
  return Object.assign(at, { json, pictures });
}

function weigh(texturing, height, slope, { x = 0, sea = false, seaLevel = 0 } = {}) {
  const weights = new Uint8Array(8);
  const climate = {
    texturing: { ...DEFAULT_TEXTURING, ...texturing },
    sea,
    seaLevel,
    landRange: [0, 100],
  } as const;
  layerWeigher(climate)(weights, 0, x, height, 0, Math.cos((slope * Math.PI) / 180));
  assert.equal(
    weights.reduce((sum, weight) => sum + weight, 0),
    255,
  );
  return Object.fromEntries(MATERIALS.map((name, layer) => [name, weights[layer]]));
}

describe('a rule', () => {
  it('covers a cliff made later, leaves a ledge flattened later, and lies under hand paint', async () => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply(rule('gravel', { minSlope: 35 }));
    assert.equal((await weightsOf(world))('gravel', 84, 64), 0);
    await world.apply([cone(50, 40), dab('paint', [64, 84], 4, 1, { layer: 'dirt' })]);
    let at = await weightsOf(world);
    assert.deepEqual(
      [at('gravel', 84, 64), at('gravel', 64, 84), at('dirt', 64, 84), at('grass', 120, 64)],
      [255, 0, 255, 255],
    );
    await world.apply(dab('flatten', [84, 64], 5, 1, { inner: 5, target: 25 }));
    at = await weightsOf(world);
    assert.deepEqual([at('gravel', 84, 64), at('grass', 84, 64), at('gravel', 44, 64)], [0, 255, 255]);
    assert.deepEqual(at.json.texturing.rules, [
      { layer: 'gravel', minSlope: 35, softness: 0.25, noise: 0.25 },
    ]);
  });

  it('has the same ragged edge in an export of a part', async () => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply([cone(20, 60), rule('dirt', { minHeight: 10, noise: 1 })]);
    const [whole, part] = [await weightsOf(world), await weightsOf(world, { region: [37, 21, 100, 84] })];
    const row = (at) => Array.from({ length: 60 }, (_, x) => at('dirt', 39 + x, 40));
    assert.deepEqual(row(part), row(whole));
    assert.ok(new Set(row(whole)).size > 10);
  });

  it('leaves no trace in an export once it is removed or undone', async () => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply(cone(90, 60));
    const before = await weightsOf(world);
    await world.apply([rule('dirt'), rule('dirt', { delete: true })]);
    await world.apply({ tool: 'texturing', snow: false });
    assert.equal((await weightsOf(world))('snow', 64, 64), 0);
    world.doc.undo();
    const after = await weightsOf(world);
    assert.deepEqual([after.pictures, after.json], [before.pictures, before.json]);
  });

  it('merges field by field, and lies over the rules that were begun before it', async () => {
    const ada = newWorld();
    await ada.apply([rule('paving', { minSlope: 10, maxHeight: 50 }), rule('sand')]);
    const ben = copyOf(ada);
    await ada.apply(rule('paving', { minSlope: 0 }));
    await ben.apply(rule('paving', { maxSlope: 20, noise: 0 }));
    exchange(ada, ben);
    const { rules } = texturingOf(ada.doc.log);
    assert.deepEqual(texturingOf(ben.doc.log).rules, rules);
    assert.deepEqual(rules[0], { layer: 'paving', maxSlope: 20, maxHeight: 50, softness: 0.25, noise: 0 });
    assert.equal(weigh({ rules }, 5, 0).sand, 255);
    assert.equal(weigh({ rules: rules.toReversed() }, 5, 0).paving, 255);
  });

  it('is half there at its limit, and never half covers level ground', () => {
    const dirt = (limits, ...place: [number, number, object?]) =>
      weigh({ rules: [{ layer: 'dirt', softness: 1, noise: 0, ...limits }] }, ...place).dirt;
    assert.deepEqual(
      [10, 20, 30].map((height) => dirt({ minHeight: 20 }, height, 0)),
      [0, 128, 255],
    );
    assert.ok(Math.abs(dirt({ maxSlope: 30 }, 0, 30) - 127.5) < 1);
    for (let x = 0; x < 500; x += 7) {
      assert.equal(dirt({ minSlope: 3, noise: 1 }, 0, 0, { x }), 0);
      assert.equal(dirt({ maxSlope: 0, noise: 1 }, 0, 0, { x }), 255);
    }
  });

  it('refuses a range that ends before it starts, and reads well in review', async () => {
    const world = newWorld();
    await assert.rejects(
      world.apply(rule('dirt', { minSlope: 50, maxSlope: 20 })),
      /minSlope \(50\) is above maxSlope \(20\)/,
    );
    await assert.rejects(world.apply(rule('dirt', { delete: true, minSlope: 5 })), /takes only the layer/);
    const words = [];
    for (const edit of [rule('dirt'), rule('dirt', { delete: true }), { tool: 'texturing', rock: false }]) {
      await world.apply(edit);
      words.push(strokeWords(world.doc.log, world.doc.log.edits.at(-1)));
    }
    assert.deepEqual(words, [
      'change to the paint rule “Dirt”',
      'removal of the paint rule “Dirt”',
      'change to the built-in texturing',
    ]);
  });
});

describe('the built-in texturing', () => {
  it('puts snow, rock and sand where its settings say, or nowhere', () => {
    assert.deepEqual(
      [15, 25].map((height) => weigh({ snowLine: 20 }, height, 0).snow),
      [0, 255],
    );
    assert.deepEqual(
      [0, 55, 65].map((slope) => weigh({ rockSlope: 60 }, 0, slope).rock),
      [0, 0, 255],
    );
    assert.deepEqual(
      [0, 15].map((slope) => weigh({ rockSlope: 10 }, 0, slope).rock),
      [0, 255],
    );
    const sea = { sea: true, seaLevel: 3 };
    assert.deepEqual(
      [12, 14].map((height) => weigh({ beachHeight: 10 }, height, 0, sea).sand),
      [255, 0],
    );
    for (const [height, slope] of [
      [99, 0],
      [99, 85],
      [3, 0],
    ])
      assert.equal(weigh({ snow: false, rock: false, beach: false }, height, slope, sea).grass, 255);
  });

  it('moves the snow with the sea only while that shows', () => {
    assert.deepEqual(
      [true, false].map((sea) => weigh({}, 80, 0, { sea, seaLevel: 40 }).snow),
      [0, 255],
    );
  });

  it('can be reset, which keeps the rules', async () => {
    const world = newWorld();
    await world.apply([
      { tool: 'texturing', snowLine: 9, rock: false },
      rule('dirt'),
      { tool: 'texturing', reset: true },
    ]);
    const { rules, ...settings } = texturingOf(world.doc.log);
    assert.deepEqual([{ ...settings, rules: [] }, rules.length], [DEFAULT_TEXTURING, 1]);
  });
});
