import { PAINT_LAYERS, type SampleRequest, type Samples } from '../source.js';
import {
  BLOCK_CELLS,
  BLOCK_LIMIT,
  blockOf,
  gridKey,
  NO_LAND,
  TILE_SIZE,
  tileOf,
  UNITS_PER_METRE,
} from '../space.js';
import type { BaseTerrain } from './base-terrain.js';
import { Plane, type Tile } from './tiles.js';

/** One state of the terrain, as far as sampling needs it. */
export interface Sampled {
  readonly base: BaseTerrain;
  /** The keys of the visible blocks. */
  readonly visible: ReadonlySet<number>;
  /** Undefined for a tile that no edit has changed. */
  readonly editedTile: (key: number) => Tile | undefined;
}

/** Consecutive samples along one axis that lie in one tile: from number `first` up to, but not including, `end`. */
interface Stretch {
  readonly tile: number;
  readonly first: number;
  readonly end: number;
}

function stretches(start: number, count: number, stride: number): Stretch[] {
  const found: Stretch[] = [];
  for (let first = 0, end; first < count; first = end) {
    const vertex = start + first * stride;
    const tile = tileOf(vertex);
    end = Math.min(count, Math.ceil(((tile + 1) * TILE_SIZE - start) / stride));
    if (Math.abs(vertex) <= (BLOCK_LIMIT + 1) * BLOCK_CELLS) found.push({ tile, first, end });
  }
  return found;
}

/** Whether a visible block contains the vertex. */
export function isShown(visible: ReadonlySet<number>, x: number, z: number): boolean {
  const [east, south, west, north] = [blockOf(x), blockOf(z), blockOf(x - 1), blockOf(z - 1)];
  return (
    visible.has(gridKey(east, south)) ||
    visible.has(gridKey(west, south)) ||
    visible.has(gridKey(east, north)) ||
    visible.has(gridKey(west, north))
  );
}

/**
 * The fast path, for a tile with no paint or holes to sample. `corner` is the index that sample (0, 0) would have in
 * `words`.
 */
function copyHeights(
  heights: Float32Array,
  columns: number,
  along: Stretch,
  down: Stretch,
  words: Int32Array,
  corner: number,
  stride: number,
): void {
  for (let row = down.first; row < down.end; row++) {
    let from = corner + (row * TILE_SIZE + along.first) * stride;
    for (
      let to = row * columns + along.first, end = row * columns + along.end;
      to < end;
      to++, from += stride
    ) {
      const units = words[from];
      if (units !== NO_LAND) heights[to] = units * (1 / UNITS_PER_METRE);
    }
  }
}

export function sample({ base, visible, editedTile }: Sampled, request: SampleRequest): Samples {
  const { x: startX, z: startZ, columns, rows, stride = 1, surface = false } = request;
  const heights = new Float32Array(columns * rows).fill(NaN);
  let paint: Int32Array | undefined;
  let holes: Uint8Array | undefined;
  const { zeroPage } = base.pool;
  const across = stretches(startX, columns, stride);

  for (const down of stretches(startZ, rows, stride)) {
    for (const along of across) {
      const [west, north] = [along.tile * TILE_SIZE, down.tile * TILE_SIZE];
      const isWhole = visible.has(gridKey(blockOf(west), blockOf(north)));
      if (!isWhole && !isShown(visible, west, north)) continue;
      const key = gridKey(along.tile, down.tile);
      // Widely spaced samples of unedited land are computed from the preset, so that distant land needs no tiles.
      const pages = (editedTile(key) ?? (stride <= 2 ? base.baseTile(key) : undefined))?.pages;
      const hasPaint =
        surface && pages && (pages[Plane.paintLow] !== zeroPage || pages[Plane.paintHigh] !== zeroPage);
      const hasHoles = surface && pages && pages[Plane.holes] !== zeroPage;
      if (hasPaint) paint ??= new Int32Array((columns * rows * PAINT_LAYERS) / 4);
      if (hasHoles) holes ??= new Uint8Array(columns * rows);
      const { words } = base.runtime;
      const firstHeight = pages ? pages[Plane.heights] >>> 2 : 0;

      if (isWhole && pages && !hasPaint && !hasHoles) {
        const corner = firstHeight + (startZ - north) * TILE_SIZE + startX - west;
        copyHeights(heights, columns, along, down, words, corner, stride);
        continue;
      }
      for (let row = down.first; row < down.end; row++) {
        const z = startZ + row * stride;
        for (let column = along.first; column < along.end; column++) {
          const x = startX + column * stride;
          if (!isWhole && ((x > west && z > north) || !isShown(visible, x, z))) continue;
          const to = row * columns + column;
          const from = (z - north) * TILE_SIZE + x - west;
          const units = pages ? words[firstHeight + from] : base.baseHeight(x, z);
          if (units !== NO_LAND) heights[to] = units / UNITS_PER_METRE;
          if (hasPaint && paint) {
            paint[2 * to] = words[(pages[Plane.paintLow] >>> 2) + from];
            paint[2 * to + 1] = words[(pages[Plane.paintHigh] >>> 2) + from];
          }
          if (hasHoles && holes) holes[to] = words[(pages[Plane.holes] >>> 2) + from];
        }
      }
    }
  }
  return { heights, ...(paint && { paint: new Uint8Array(paint.buffer) }), ...(holes && { holes }) };
}
