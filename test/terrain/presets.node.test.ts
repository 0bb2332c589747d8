import assert from 'node:assert/strict';
import { it } from 'node:test';
import { KernelRuntime } from '../../src/terrain/kernels/runtime.js';
import { landOf } from '../../src/terrain/presets/index.js';
import { tileSamplerOf } from '../../src/terrain/presets/tile-sampler.js';
import { TILE_SIZE } from '../../src/terrain/space.js';

for (const preset of ['hills', 'mountains']) {
  it(`the kernel of ${preset} gives its preset's heights to the last bit`, () => {
    const runtime = new KernelRuntime();
    for (const [seed, cell, west, north] of [
      [0, 1, 0, 0],
      [7, 0.25, 992, 64],
      [2 ** 31 - 1, 30, 16_384, 9600],
    ]) {
      const creation = { preset, seed, cell, blocks: [128, 128] };
      const land = landOf(creation);
      const heights = tileSamplerOf(runtime, creation)(west, north);
      const plain = heights.map((_, at) => land(west + (at % TILE_SIZE), north + Math.floor(at / TILE_SIZE)));
      assert.deepEqual(heights, plain);
    }
  });
}
