import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import { layersOf } from '../../src/doc/kinds/layers.js';
import { LOOK_NAMES, LOOKS } from '../../src/doc/kinds/looks.js';
import { moodOf } from '../../src/doc/kinds/mood.js';
import { texturingOf } from '../../src/doc/kinds/texturing.js';
import { waterLookOf } from '../../src/doc/kinds/water.js';
import { changesOf } from '../../src/doc/review/changes.js';
import { strokeWords } from '../../src/editor/review/edit-words.js';
import { changeWords } from '../../src/editor/review/words.js';
import { exportWorld } from '../../src/exchange/index.js';
import { readModel } from '../../src/formats/models/index.js';
import { builtInMesh } from '../../src/objects/built-in.js';
import { lightIn, MIDDAY_LIGHT, resolveMood } from '../../src/terrain/mood.js';
import { copyOf, exchange, newWorld } from '../support/worlds.js';

const stateOf = ({ doc: { log, settings } }) => ({
  mood: moodOf(log),
  settings,
  layers: layersOf(log),
  water: waterLookOf(log),
  texturing: texturingOf(log),
});

describe('the mood', () => {
  it('merges field by field, resets single fields, and undoes', async () => {
    const ada = newWorld();
    const bob = copyOf(ada);
    await ada.apply({ tool: 'mood', fog: 0.4, skyColor: '#112233' });
    await bob.apply({ tool: 'mood', clouds: 0 });
    exchange(ada, bob);
    for (const world of [ada, bob])
      assert.deepEqual(stateOf(world).mood, { fog: 0.4, skyColor: '#112233', clouds: 0 });
    await bob.apply({ tool: 'mood', reset: ['skyColor', 'fog'], fog: 0.1 });
    assert.deepEqual(stateOf(bob).mood, { fog: 0.1, clouds: 0 });
    await bob.undo();
    assert.deepEqual(stateOf(bob).mood, stateOf(ada).mood);
  });

  it('refuses a bad value by name', async () => {
    const world = newWorld();
    await assert.rejects(world.apply({ tool: 'mood', fog: 40 }), /fog: expected a number from 0 to 1/);
    await assert.rejects(world.apply({ tool: 'mood', skyColor: 'red' }), /skyColor: expected a colour/);
    await assert.rejects(world.apply({ tool: 'look', name: 'fall' }), /one of summer, snow, desert/);
  });

  it('keeps the released daylight while nothing is chosen', () => {
    const mood = resolveMood({}, 38);
    const sun = lightIn(mood.lightColor).map((light) => light * MIDDAY_LIGHT * mood.lightStrength);
    const colors = [mood.ambientColor, mood.bounceColor, mood.fogColor, mood.skyColor].flatMap(lightIn);
    const released = [1.55, 1.38, 1.1, 0.27, 0.35, 0.5, 0.2, 0.19, 0.15, 0.6, 0.75, 0.92, 0.08, 0.25, 0.7];
    [...sun, ...colors].forEach((light, index) => assert.ok(Math.abs(light - released[index]) < 0.006));
    for (const elevation of [0, 10, 90]) assert.equal(resolveMood({}, elevation).stars, 0);
  });

  it('reaches terrain.json resolved, and recolours only the leaves of exported plants', async () => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply([
      { tool: 'mood', horizonColor: '#804020', fog: 0.5, foliageColor: '#ff0000' },
      ...['oak', 'boulder'].map((model) => ({ tool: 'object', model, at: [9, 9] })),
    ]);
    const { files } = await exportWorld(world, 'unity', {});
    const bytesOf = (name) => files.find((file) => file.name === name).bytes;
    const { mood } = JSON.parse(new TextDecoder().decode(bytesOf('terrain.json')));
    assert.deepEqual(
      [mood.fogColor, mood.fogDensity, mood.lightStrength, mood.skyColor],
      ['#804020', 1 / 160, 1, '#4880d5'],
    );
    const [[oak], [boulder]] = await Promise.all(
      ['oak', 'boulder'].map((name) => readModel(bytesOf(`models/${name}.glb`), name)),
    );
    /** The colours of the triangles' corners, which an exported model holds in its texture. */
    const cornersOf = ({ texture, uvs, indices }) => {
      const { width, channels, data } = decode(texture);
      return Array.from(indices, (vertex) => {
        const [x, y] = [0, 1].map((axis) => Math.floor(width * uvs[2 * vertex + axis]));
        return [...data.subarray(channels * (y * width + x)).subarray(0, 3)];
      });
    };
    const usualCorners = (name) => {
      const { colors, indices } = builtInMesh(name);
      const byteOf = (light) => Uint8ClampedArray.of(255 * Math.sqrt(light))[0];
      return Array.from(indices, (vertex) => Array.from(colors.subarray(3 * vertex, 3 * vertex + 3), byteOf));
    };
    assert.deepEqual(cornersOf(boulder), usualCorners('boulder'));
    assert.deepEqual(cornersOf(oak).slice(0, 30), usualCorners('oak').slice(0, 30), 'the trunk');
    const [red, green, blue] = cornersOf(oak).at(-1);
    assert.ok(red > 180 && green + blue === 0);
  });
});

describe('a look', () => {
  const OWN = [
    { tool: 'layer', layer: 'dirt', name: 'Track', color: '#9c7f58' },
    { tool: 'texture', layer: 'rock', size: 7, tint: '#ffeedd' },
    { tool: 'texturing', snowLine: 90, rockSlope: 50 },
    { tool: 'paint-rule', layer: 'gravel', minSlope: 35 },
    { tool: 'settings', sunAzimuth: 100 },
  ];

  it('is one step to undo, and keeps names, rules and the direction of the sun', async () => {
    const world = newWorld();
    await world.apply(OWN);
    const before = stateOf(world);
    for (const name of LOOK_NAMES) {
      await world.apply({ tool: 'look', name });
      const { mood, settings, layers, water, texturing } = stateOf(world);
      const look = LOOKS[name];
      assert.deepEqual([mood, water, layers[0].color], [look.mood, look.water, look.layers.grass]);
      assert.deepEqual(settings, { ...before.settings, sunElevation: look.sunElevation });
      assert.equal(layers[4].name, 'Track');
      assert.deepEqual(texturing, { ...before.texturing, snowLine: name === 'snow' ? -4 : 90 });
      await world.undo();
      assert.deepEqual(stateOf(world), before);
    }
  });

  it('leaves nothing of the look before it', async () => {
    const world = newWorld();
    await world.apply(OWN);
    const before = stateOf(world);
    await world.apply(['volcanic', 'snow', 'summer'].map((name) => ({ tool: 'look', name })));
    assert.deepEqual(stateOf(world), before);
  });

  it('wins whole over one that was chosen apart', async () => {
    const ada = newWorld({}, { now: () => 1000 });
    const bob = copyOf(ada, { now: () => 5000 });
    await ada.apply({ tool: 'look', name: 'snow' });
    await bob.apply({ tool: 'look', name: 'desert' });
    const desert = stateOf(bob);
    exchange(ada, bob);
    assert.deepEqual([stateOf(ada), stateOf(bob)], [desert, desert]);
  });

  it('is called by its name in review and undo', async () => {
    const world = newWorld();
    const { log } = world.doc;
    await world.apply({ tool: 'look', name: 'night' });
    assert.equal(strokeWords(log, log.edits.at(-1)), 'night look');
    await world.apply({ tool: 'mood', fogColor: '#102030' });
    assert.equal(strokeWords(log, log.edits.at(-1)), 'change to the fog colour');
    assert.equal(
      changeWords(log, changesOf(log).at(-1), String),
      'chose the night look, changed the fog colour',
    );
  });
});
