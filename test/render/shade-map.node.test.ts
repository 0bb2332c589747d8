import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Environment } from '../../src/render/environment.js';
import { ShadeMap } from '../../src/render/ground/shade-map.js';
import { bakeShade } from '../../src/render/textures/shade.js';
import { blockGrid, MemoryTerrain } from '../support/memory-terrain.js';
import { fullHd, groundOf, look } from './support.js';

const ABOVE = { x: 64, y: 0, z: 64, yaw: 0, pitch: 90, distance: 200 };

it('shadows follow land that is sculpted, but wait until land that is dragged rests', async (test) => {
  const terrain = new MemoryTerrain({ blocks: blockGrid(1, 1), height: () => 0 });
  const streamer = groundOf(terrain);
  await look(streamer, fullHd(ABOVE));
  test.mock.timers.enable({ apis: ['setTimeout'] });
  const shade = new ShadeMap(streamer, new Environment(), { bakeShade }, 256);
  let bakes = 0;
  shade.changed.on(() => bakes++);
  shade.follow(ABOVE);

  /** How often the shadows are baked in two seconds, with `change` made every tenth of one. */
  async function bakesDuring(change) {
    const before = bakes;
    for (let step = 0; step < 20; step++) {
      change();
      test.mock.timers.tick(100);
      await new Promise(setImmediate);
    }
    return bakes - before;
  }
  const raise = () => terrain.raise(64, 64, 20, 1);
  assert.ok((await bakesDuring(raise)) >= 3);
  streamer.nextFrame = async () => {};
  assert.ok((await bakesDuring(raise)) <= 1);
  assert.equal(await bakesDuring(() => {}), 1);
  assert.equal(shade.current.heights[64 * 129 + 64], 40);
});
