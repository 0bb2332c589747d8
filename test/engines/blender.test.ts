import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { decode } from 'fast-png';
import { exportWorld } from '../../src/exchange/index.js';
import { needsEngine, runEngine } from '../support/engines.js';
import { scratchFolder } from '../support/scratch.js';
import { dab, newWorld } from '../support/worlds.js';

/** What stands where on a block of 128 m, and the colour that it must have. */
const SIGHTS = [
  ['grass', [20, 64], [0x6d, 0x8f, 0x48]],
  ['paint', [30, 24], [0xc0, 0x40, 0x30]],
  ['the lake', [96, 30], [0x20, 0x40, 0xe0]],
  ['the tree', [32, 100], [0xd0, 0x90, 0x20]],
  ['the tinted box', [96, 96], [0xd8, 0x00, 0xcc]],
] as const;

/** A colour's share of each channel, which shading leaves alone. */
const hueOf = (color) => color.map((channel) => channel / (color[0] + color[1] + color[2]));

it('Blender renders the land, the water and the trees in their colours', needsEngine('blender'), async () => {
  const world = newWorld({ blocks: [1, 1] });
  await world.apply([
    { tool: 'layer', layer: 'dirt', color: '#c04030' },
    dab('paint', [30, 24], 14, 1, { layer: 'dirt' }),
    dab('lower', [96, 30], 18, 4),
    { tool: 'lake', at: [96, 30], level: -1, color: '#2040e0', clarity: 0 },
    { tool: 'mood', foliageColor: '#d09020' },
    { tool: 'object', model: 'oak', at: [32, 100], scale: 4 },
    { tool: 'object', model: 'box', at: [96, 96], scale: [20, 2, 20], color: '#ff00ff' },
    { tool: 'marker', name: 'Лес', at: [5, 5] },
  ]);
  const folder = scratchFolder();
  const [glb, script] = [join(folder, 'terrain.glb'), join(folder, 'render.py')];
  writeFileSync(glb, (await exportWorld(world, 'gltf')).files[0].bytes);
  copyFileSync(new URL('./blender-render.py', import.meta.url), script);
  const flags = ['-b', '--factory-startup', '--python-exit-code', '1'];
  const output = await runEngine('blender', [...flags, '-P', script, '--', glb, folder, '128']);

  const names = JSON.parse(/^NAMES (.*)/m.exec(output)[1]);
  for (const name of ['Terrain_0_0', 'Collision_0_0', 'Лес']) assert.ok(names.includes(name), name);
  for (const engine of ['cycles', 'eevee']) {
    const { data, channels, width } = decode(readFileSync(join(folder, `${engine}.png`)));
    const pixelAt = (x, z) => [0, 1, 2].map((at) => data[channels * ((z >> 1) * width + (x >> 1)) + at]);
    for (const [what, [x, z], color] of SIGHTS) {
      const seen = pixelAt(x, z);
      const brightness = Math.max(...seen) / Math.max(...color);
      const isAlike = hueOf(seen).every((share, at) => Math.abs(share - hueOf(color)[at]) < 0.08);
      assert.ok(isAlike && brightness > 0.7 && brightness < 1.3, `${engine} shows ${what} as ${seen}`);
    }
    for (let x = 4; x < 124; x += 2)
      assert.ok(pixelAt(x, 58)[1] > 100, `${engine} shows the grass at ${x},58 as ${pixelAt(x, 58)}`);
  }
});
