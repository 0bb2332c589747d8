import {
  type Bounds,
  clampHeight,
  intersection,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  tilesIn,
} from '../space.js';
import type { BaseTerrain } from './base-terrain.js';
import type { Canvas } from './canvas.js';
import { Plane } from './tiles.js';

const CACHED_TILES = 256;
const beyondFirstBlocks = new WeakMap<BaseTerrain, Map<number, Int32Array>>();

/**
 * A tile's heights before any edit, even outside the world's first blocks. The view is valid until the runtime next
 * allocates.
 */
export function startingHeights(base: BaseTerrain, key: number): Int32Array {
  const { minX, minZ, maxX, maxZ } = tileBounds(key);
  if (minX >= 0 && minZ >= 0 && maxX <= base.bounds.maxX && maxZ <= base.bounds.maxZ)
    return base.runtime.ints(base.baseTile(key).pages[Plane.heights], TILE_VERTICES);
  const cache = beyondFirstBlocks.get(base) ?? new Map<number, Int32Array>();
  beyondFirstBlocks.set(base, cache);
  let heights = cache.get(key);
  if (!heights) {
    if (cache.size >= CACHED_TILES) cache.clear();
    heights = new Int32Array(TILE_VERTICES).map((_, index) =>
      base.baseHeight(minX + (index % TILE_SIZE), minZ + Math.floor(index / TILE_SIZE)),
    );
    cache.set(key, heights);
  }
  return heights;
}

/**
 * Computes the heights that the erase tool restores: the starting land plus the lift plane. Returns their address in
 * scratch memory.
 */
export function unsculptedHeights(canvas: Canvas, bounds: Bounds, withLift = true): number {
  const { base } = canvas;
  const unsculpted = canvas.read(bounds, Plane.lift);
  if (!withLift) unsculpted.values.fill(0);
  for (const key of tilesIn(bounds)) {
    const tile = tileBounds(key);
    const { minX, minZ, maxX, maxZ } = intersection(tile, bounds);
    const starting = startingHeights(base, key);
    const { words } = base.runtime;
    for (let z = minZ; z <= maxZ; z++) {
      let to = unsculpted.address / 4 + unsculpted.indexOf(minX, z);
      const first = (z - tile.minZ) * TILE_SIZE + minX - tile.minX;
      for (let from = first; from <= first + maxX - minX; from++, to++)
        words[to] = clampHeight(words[to] + starting[from]);
    }
  }
  return unsculpted.address;
}

/**
 * Applies `change` both to each tile's heights and to the heights that the erase tool restores, so that erasing keeps
 * it.
 */
export function changeUnsculptedToo(
  canvas: Canvas,
  change: (tile: Bounds, heights: Int32Array) => void,
): void {
  const { runtime, pool } = canvas.base;
  const starting = new Int32Array(TILE_VERTICES);
  for (const key of canvas.landTiles()) {
    const { pages } = canvas.tileAt(key);
    const isFlat = canvas.base.creation.preset === 'flat';
    const isUnsculpted = isFlat && runtime.kernels.pagesEqual(pages[Plane.heights], pages[Plane.lift]);
    change(tileBounds(key), runtime.ints(canvas.page(key), TILE_VERTICES));
    // On flat, unsculpted land the lift equals the heights. Sharing their page halves an imported heightmap's memory.
    if (isUnsculpted) {
      pool.sharePage(canvas.tileAt(key), Plane.heights, Plane.lift);
      continue;
    }
    starting.set(startingHeights(canvas.base, key));
    const lift = runtime.ints(canvas.page(key, Plane.lift), TILE_VERTICES);
    for (let index = 0; index < TILE_VERTICES; index++) lift[index] += starting[index];
    change(tileBounds(key), lift);
    for (let index = 0; index < TILE_VERTICES; index++) lift[index] -= starting[index];
  }
}
