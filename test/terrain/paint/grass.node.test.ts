import assert from 'node:assert/strict';
import { it } from 'node:test';
import { grassOf } from '../../../src/doc/kinds/grass.js';
import { strokeWords } from '../../../src/editor/review/edit-words.js';
import { exportSceneOf } from '../../../src/exchange/export-scene.js';
import { exported } from '../../formats/fixtures.js';
import { copyOf, exchange, newWorld } from '../../support/worlds.js';

const grass = (layer, fields = {}) => ({ tool: 'grass', layer, ...fields });
const exportedGrass = async (world) =>
  (await exported(await exportSceneOf(world), 'godot')).json.layers.map((layer) => layer.grass);

it('exports grass only for the layers that have it, in the colour that is drawn', async () => {
  const world = newWorld({ blocks: [1, 1] });
  assert.deepEqual(await exportedGrass(world), Array(8).fill(undefined));
  await world.apply([grass('grass'), grass('sand', { kind: 'reeds', color: '#808040' })]);
  assert.deepEqual((await exportedGrass(world)).slice(0, 3), [
    { kind: 'blades', density: 12, height: 0.4, color: '#6d8f48', blossom: '#f6e9a8' },
    { kind: 'reeds', density: 3, height: 1.5, color: '#808040', blossom: '#f6e9a8' },
    undefined,
  ]);
  await world.apply([
    { tool: 'layer', layer: 'grass', color: '#006400' },
    { tool: 'mood', foliageColor: '#640000' },
  ]);
  assert.deepEqual(
    (await exportedGrass(world)).slice(0, 2).map(({ color }) => color),
    ['#283c00', '#808040'],
  );
});

it('merges field by field, is removed and undone, and reads well in review', async () => {
  const ada = newWorld({ blocks: [1, 1] });
  await ada.apply(grass('dirt', { color: '#102030' }));
  const ben = copyOf(ada);
  await ada.apply(grass('dirt', { height: 1, layerColor: true }));
  await ben.apply(grass('dirt', { density: 2, kind: 'flowers' }));
  exchange(ada, ben);
  const merged = [{ layer: 'dirt', kind: 'flowers', density: 2, height: 1, blossom: '#f6e9a8' }];
  assert.deepEqual([grassOf(ada.doc.log), grassOf(ben.doc.log)], [merged, merged]);
  const lastWords = () => strokeWords(ada.doc.log, ada.doc.log.edits.at(-1));
  assert.equal(lastWords(), 'change to the grass on “Dirt”');
  await ada.apply(grass('dirt', { delete: true }));
  assert.deepEqual([grassOf(ada.doc.log), lastWords()], [[], 'removal of the grass on “Dirt”']);
  await ada.undo();
  assert.deepEqual(grassOf(ada.doc.log), merged);
});

it('refuses what contradicts itself or is out of range', async () => {
  const world = newWorld({ blocks: [1, 1] });
  await assert.rejects(world.apply(grass('dirt', { delete: true, height: 1 })), /takes only the layer/);
  await assert.rejects(world.apply(grass('dirt', { color: '#000000', layerColor: true })), /not both/);
  await assert.rejects(world.apply(grass('dirt', { density: 99 })), /density.*0\.1 to 16/);
});
