import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import { texture, texturesOf } from '../../src/doc/kinds/textures.js';
import { changesOf } from '../../src/doc/review/changes.js';
import { openWorldFile } from '../../src/doc/world-file.js';
import { strokeWords } from '../../src/editor/review/edit-words.js';
import { changeWords } from '../../src/editor/review/words.js';
import { World } from '../../src/index.js';
import { bumps, LAVA, lavaSet, plain } from '../formats/textures/pictures.js';

const ROCK = 2;
const create = () => World.create({ blocks: [1, 1], as: 'Ada' });
const logOf = (world) => openWorldFile(world.save()).log;
const rockOf = (world) => texturesOf(logOf(world))[ROCK];
const namesOf = (world) => rockOf(world).pictures.map(({ name }) => name);

async function exported(world, preset, options?) {
  const { files } = await world.export(preset, options);
  const bytesOf = (name) => files.find((file) => file.name === name).bytes;
  const json = JSON.parse(new TextDecoder().decode(bytesOf('terrain.json')));
  return { files, json, bytesOf, picture: (layer, map) => decode(bytesOf(json.layers[layer].textures[map])) };
}

describe("a layer's texture", () => {
  it('is one step that is undone, redone and shown in review', async () => {
    const world = create();
    const before = rockOf(world);
    await world.texture(lavaSet(), { layer: 'Rock', size: 6, tint: '#ffeedd' });
    const { color, size, tint, pictures } = rockOf(world);
    assert.deepEqual([color, size, tint, pictures.length], ['#c83c14', 6, '#ffeedd', 4]);
    const log = logOf(world);
    assert.equal(changeWords(log, changesOf(log)[0], String), 'changed the texture “Rock”');
    assert.equal(strokeWords(log, log.ofKind(texture)[0]), 'change to the texture “Rock”');
    await world.undo();
    assert.deepEqual(rockOf(world), before);
    await world.redo();
    assert.equal(rockOf(world).size, 6);
    await world.apply({ tool: 'texture', layer: 'rock', delete: true });
    assert.deepEqual(rockOf(world), before);
  });

  it('takes maps one at a time, and starts afresh with another colour', async () => {
    const world = create();
    for (const file of [bumps('a_nor_gl.png'), plain('a_diff.png', LAVA), bumps('b_nor_dx.png')])
      await world.texture(file, { layer: 'rock' });
    assert.deepEqual(namesOf(world), ['a_diff.png', 'b_nor_dx.png']);
    await world.texture(plain('c.png', [9, 99, 9]), { layer: 'rock' });
    assert.deepEqual(namesOf(world), ['c.png']);
  });

  it('merges map by map and field by field, and never mixes two whole sets', async () => {
    const ada = create();
    await ada.texture(plain('a_diff.png', LAVA), { layer: 'rock' });
    const ben = World.open(ada.save(), { as: 'Ben' });
    const meet = async () => {
      await ada.merge(ben.save());
      await ben.merge(ada.save());
      assert.deepEqual(rockOf(ada), rockOf(ben));
    };
    await ada.texture(bumps('a_nor_gl.png'), { layer: 'rock', size: 9 });
    await ben.texture(plain('a_rough.png', [70]), { layer: 'rock', tint: '#808080' });
    await meet();
    assert.deepEqual(namesOf(ada), ['a_diff.png', 'a_nor_gl.png', 'a_rough.png']);
    assert.deepEqual([rockOf(ada).size, rockOf(ada).tint], [9, '#808080']);

    await ada.texture([plain('x_diff.png', LAVA), plain('x_disp.png', [1])], { layer: 'rock' });
    await ben.texture([plain('y_diff.png', LAVA), plain('y_rough.png', [2])], { layer: 'rock' });
    await meet();
    assert.match(namesOf(ada).join(), /^(x_diff.png,x_disp.png|y_diff.png,y_rough.png)$/);
  });

  it('is scripted with the assets that the world has, and on a layer by its own name', async () => {
    const world = create();
    await world.apply({ tool: 'layer', layer: 'dirt', name: 'Lava' });
    const [{ asset }] = (await world.texture(lavaSet(), { layer: 'lava' })).pictures;
    await world.apply({ tool: 'texture', layer: 'rock', pictures: [{ asset, role: 'color' }] });
    const { picture } = await exported(world, 'gltf');
    for (const layer of [ROCK, 4]) assert.deepEqual([...picture(layer, 'color').data.subarray(0, 3)], LAVA);
    const twice = ['gloss', 'packed'].map((role) => ({ asset, role }));
    await assert.rejects(world.apply({ tool: 'texture', layer: 'rock', pictures: twice }), /the same map/);
  });

  it('leaves the world as it was when anything is wrong', async () => {
    const world = create();
    const before = world.save();
    const broken = [...lavaSet().slice(0, 3), { name: 'Lava_Height.png', bytes: new Uint8Array(9) }];
    await assert.rejects(world.texture(broken, { layer: 'rock' }), /Lava_Height.png: .* damaged/);
    await assert.rejects(world.texture(lavaSet(), { layer: 'magma' }), /No layer is called "magma"/);
    await assert.rejects(world.texture(lavaSet(), { layer: 'rock', size: 0 }), /size: expected/);
    await assert.rejects(world.colorMap(lavaSet()[0], { region: [9, 0, 0, 9] }), /west must be less/);
    assert.deepEqual(world.save(), before);
  });
});

describe('an export', () => {
  it("has every layer's pictures, with normals in the engine's convention", async () => {
    const world = create();
    const set = [
      plain('a_diff.png', LAVA),
      plain('a_nor_dx.png', [128, 55, 230]),
      plain('a_gloss.png', [185]),
    ];
    await world.texture(set, { layer: 'rock', size: 6, tint: '#ffeedd' });
    const [unity, unreal] = [await exported(world, 'unity'), await exported(world, 'unreal')];
    assert.deepEqual([unity.json.normals, unreal.json.normals], ['opengl', 'directx']);
    const { size, tint, textures } = unity.json.layers[ROCK];
    assert.deepEqual([size, tint, Object.keys(textures)], [6, '#ffeedd', ['color', 'normal', 'roughness']]);
    assert.deepEqual(
      [unity, unreal].map(({ picture }) => picture(ROCK, 'normal').data[1]),
      [200, 55],
    );
    assert.equal(unity.picture(ROCK, 'roughness').data[0], 70);

    for (const layer of [0, 1, 3, 4, 5, 6, 7]) {
      assert.deepEqual(Object.keys(unity.json.layers[layer].textures), [
        'color',
        'normal',
        'roughness',
        'height',
      ]);
      const [up, down] = [unity, unreal].map(({ picture }) => picture(layer, 'normal').data);
      assert.ok(up.every((value, at) => value === (at % 3 === 1 ? 255 - down[at] : down[at])));
    }
  });

  it("gives a built-in layer's picture its new colour", async () => {
    const world = create();
    await exported(world, 'terrain3d');
    await world.apply({ tool: 'layer', layer: 'grass', color: '#2040c0' });
    const { data } = (await exported(world, 'terrain3d')).picture(0, 'color');
    const meanBlue =
      (3 * data.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0)) / data.length;
    assert.ok(Math.abs(meanBlue - 0xc0) < 25, `${meanBlue}`);
  });

  it('has the colour map, which covers the land as it was when it was laid', async () => {
    const world = create();
    await world.apply({ tool: 'add-block', block: [-1, 0] });
    await world.colorMap(plain('map.png', LAVA), { strength: 0.5 });
    await world.apply({ tool: 'add-block', block: [1, 0] });
    const { json, bytesOf } = await exported(world, 'unity', { origin: [0, 0] });
    assert.deepEqual(json.colorMap, {
      picture: 'textures/color_map.png',
      strength: 0.5,
      region: [-128, 0, 128, 128],
      northWest: [-128, 0, 0],
      southEast: [128, 0, -128],
    });
    assert.deepEqual([...decode(bytesOf(json.colorMap.picture)).data.subarray(0, 3)], LAVA);
    await world.apply({ tool: 'color-map', delete: true });
    assert.equal((await exported(world, 'gltf')).json.colorMap, undefined);
  });
});
