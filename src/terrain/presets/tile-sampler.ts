import type { Creation } from '../creation-parameters.js';
import type { KernelRuntime } from '../kernels/runtime.js';
import { TILE_SIZE, TILE_VERTICES } from '../space.js';

/** The metres of a whole tile, from its first vertex. The result is valid until the runtime is next used. */
export type TileSampler = (west: number, north: number) => Float64Array;

/** For the starting lands that have a kernel, which gives the same heights as their preset in less time. */
export function tileSamplerOf(
  runtime: KernelRuntime,
  { preset, hex, seed, cell }: Creation,
): TileSampler | undefined {
  if (hex || (preset !== 'hills' && preset !== 'mountains')) return undefined;
  const lists = [0, 1, 2].map(() => runtime.allocate(8 * TILE_VERTICES));
  return (west, north) => {
    const [heights, xs, zs] = lists.map((address) => runtime.doubles(address, TILE_VERTICES));
    for (let index = 0; index < TILE_VERTICES; index++) {
      xs[index] = west + (index % TILE_SIZE);
      zs[index] = north + Math.floor(index / TILE_SIZE);
    }
    runtime.kernels.sampleLandscape(lists[0], lists[1], lists[2], TILE_VERTICES, preset === 'hills', seed);
    for (let index = 0; index < TILE_VERTICES; index++) heights[index] *= cell;
    return heights;
  };
}
