/** What the godot-scene preset writes. `test/engines` has what Godot makes of it. */
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { SceneReader } from '../../src/exchange/live/scene-reader.js';
import { bareByBlock, bareCodes } from '../../src/formats/export/godot/bare.js';
import { splitObjects } from '../../src/formats/export/godot/things.js';
import { groundIn } from '../../src/formats/export/export-grid.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { blockBounds, gridKey } from '../../src/terrain/space.js';
import { dab, newWorld } from '../support/worlds.js';

describe('a level for Godot', () => {
  let world, reader;
  const region = [0, 0, 384, 384];
  const exported = async () => (await exportFiles(await reader.read(), 'godot-scene', { region })).files;
  const scatter = (at) => ({
    tool: 'scatter',
    models: ['pine'],
    inner: 12,
    outer: 12,
    spacing: 6,
    points: [at],
  });

  async function changedBy(edit) {
    const earlier = new Map((await exported()).map(({ name, bytes }) => [name, bytes]));
    await world.apply([edit]);
    return (await exported())
      .filter(({ name, bytes }) => earlier.get(name) !== bytes)
      .map(({ name }) => name);
  }

  before(async () => {
    world = newWorld({ blocks: [3, 3] });
    await world.apply([
      scatter([190, 190]),
      scatter([330, 330]),
      dab('lower', [40, 40], 20, 4),
      { tool: 'lake', at: [40, 40], level: -1 },
      {
        tool: 'road',
        points: [
          [10, 100],
          [120, 100],
        ],
        width: 4,
        shoulder: 2,
      },
      { tool: 'object', name: 'Crate', model: 'box', at: [10, 10] },
    ]);
    reader = new SceneReader(world);
  });

  it('gives the very same bytes for all that an edit leaves alone', async () => {
    const cases = [
      [dab('raise', [190, 190], 10, 2), ['land/1_1.res', 'forests/0_0.res']],
      [dab('raise', [243, 140], 8, 2), ['land/1_0.res', 'land/2_0.res', 'land/1_1.res', 'land/2_1.res']],
      [{ tool: 'marker', name: 'spawn', at: [5, 5] }, []],
      [{ tool: 'paint-rule', layer: 'gravel', minSlope: 20 }, []],
      [{ tool: 'mood', fog: 0.5 }, []],
    ];
    for (const [edit, names] of cases) {
      const changed = (await changedBy(edit)).filter((name) => !name.startsWith('terrain.'));
      assert.deepEqual(changed, names, edit.tool);
    }
  });

  it('lists its parts and its placed objects in terrain.json, which comes last, and writes no mapping', async () => {
    const files = await exported();
    const names = files.map(({ name }) => name);
    const { scene, parts, objects, water, forestObjects } = JSON.parse(
      new TextDecoder().decode(files.at(-1).bytes),
    );
    assert.deepEqual(
      Object.keys(parts),
      names.filter((name) => name.endsWith('.res')),
    );
    assert.deepEqual(
      [scene, objects[0].model, water[0].mesh].filter((name) => !names.includes(name)),
      [],
    );
    assert.deepEqual([objects.length, forestObjects], [1, (await world.info()).objects - 1]);
    assert.ok(!names.includes('mapping.json'));
  });

  it('keeps grass off the road and out of the lake', async () => {
    const [scene, bounds] = [await reader.read(), blockBounds([0, 0])];
    const codes = bareCodes(groundIn(scene, bounds), bounds, bareByBlock(scene).get(gridKey(0, 0)));
    const places = [
      [40, 40],
      [40, 70],
      [60, 100],
      [60, 102],
      [60, 103],
      [60, 110],
    ];
    assert.deepEqual(
      places.map(([x, z]) => codes[129 * z + x]),
      [1, 255, 64, 128, 160, 255],
    );
  });

  it('draws many nameless copies of one model as a forest', () => {
    const copies = (count, model, name = '') => Array.from({ length: count }, () => ({ model, name }));
    const { forest, placed } = splitObjects([
      ...copies(201, 'pine'),
      ...copies(1, 'pine', 'Old'),
      ...copies(200, 'box'),
    ]);
    assert.deepEqual([forest.length, placed.length], [201, 201]);
  });
});
