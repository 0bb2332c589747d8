/** Turns an attribution into a top-down grid that is small enough to drape over the land as a texture. */
import type { KernelRuntime } from '../../terrain/kernels/runtime.js';
import { PAGE_BYTES, Plane } from '../../terrain/replay/tiles.js';
import {
  type Bounds,
  NO_LAND,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  union,
  UNITS_PER_METRE,
} from '../../terrain/space.js';
import type { Entry, Attribution } from './attribution.js';
import type { Ends } from './credit.js';

const LONGEST_SIDE = 1280;
/** Paint, holes, objects and new land have no height of their own, and weigh as much as a metre. */
const MARK_UNITS = UNITS_PER_METRE;
const RANKING_PAGES = 5;
/** A second author is shown at a vertex if their change is at least this fraction of the largest. */
const SHARE = 0.25;

/** A grid of pixels, north row first. Each covers `stride` × `stride` vertices, and shows the one that changed most. */
export interface ChangeMap {
  /** The north-west vertex. */
  readonly x: number;
  readonly z: number;
  readonly stride: number;
  readonly width: number;
  readonly height: number;
  readonly authors: readonly string[];
  /** For each pixel, the author who changed it most: their index in `authors` plus one, or 0 for nobody. */
  readonly first: Uint16Array;
  /** The author with the second largest change, numbered in the same way, if it is large enough to show. */
  readonly second: Uint16Array;
  /** How many metres the first author changed each pixel by. */
  readonly amount: Float32Array;
  /** How many metres higher it is at the range's end than at its start. */
  readonly rise: Float32Array;
}

/** The ground that a map covers, in metres. A vertex lies in the middle of its pixel. */
export function mapBounds({ x, z, stride, width, height }: ChangeMap, cell: number): Bounds {
  const [minX, minZ] = [(x - 0.5) * cell, (z - 0.5) * cell];
  return { minX, minZ, maxX: minX + width * stride * cell, maxZ: minZ + height * stride * cell };
}

/**
 * Finds the two authors who changed each vertex of a tile most. Returns the address, in scratch memory, of the pages
 * that the `rankAuthor` kernel fills.
 */
function rank(
  runtime: KernelRuntime,
  accounts: ReadonlyMap<string, Entry>,
  authors: readonly string[],
): number {
  const ranking = runtime.scratch((RANKING_PAGES + 1) * PAGE_BYTES);
  const weights = ranking + RANKING_PAGES * PAGE_BYTES;
  const { words, kernels } = runtime;
  runtime.ints(ranking, RANKING_PAGES * TILE_VERTICES).fill(0);
  for (const [author, { rise, marks }] of accounts) {
    marks?.forEach((mark, index) => {
      words[(weights >>> 2) + index] = Math.max(Math.abs(words[(rise >>> 2) + index]), mark * MARK_UNITS);
    });
    kernels.rankAuthor(ranking, rise, marks ? weights : rise, authors.indexOf(author) + 1);
  }
  return ranking;
}

/** `pages` are the addresses of the tile's ranking, and of its heights at the range's start and end. */
function drawTile(map: ChangeMap, { minX, minZ }: Bounds, words: Int32Array, pages: readonly number[]): void {
  const { x, z, stride, width, amount, first, second, rise } = map;
  const [ranking, before, after] = pages.map((address) => address >>> 2);
  const columns = Int32Array.from({ length: TILE_SIZE }, (_, column) => (minX - x + column) / stride);
  for (let row = 0, index = 0; row < TILE_SIZE; row++) {
    const rowStart = Math.floor((minZ - z + row) / stride) * width;
    for (let column = 0; column < TILE_SIZE; column++, index++) {
      const at = ranking + index;
      const pixel = rowStart + columns[column];
      const most = words[at];
      if (most === 0 || most <= amount[pixel] * UNITS_PER_METRE) continue;
      amount[pixel] = most / UNITS_PER_METRE;
      first[pixel] = words[at + 2 * TILE_VERTICES];
      second[pixel] = words[at + TILE_VERTICES] >= SHARE * most ? words[at + 3 * TILE_VERTICES] : 0;
      const was = words[before + index];
      const now = words[after + index];
      rise[pixel] =
        (was !== NO_LAND && now !== NO_LAND ? now - was : words[at + 4 * TILE_VERTICES]) / UNITS_PER_METRE;
    }
  }
}

/** Draws the map, yielding after each tile. Returns undefined if no land changed. */
export function* mapOf(
  attribution: Attribution,
  { before, after }: Ends,
): Generator<void, ChangeMap | undefined, void> {
  if (attribution.tiles.size === 0) return undefined;
  const { minX: x, minZ: z, maxX, maxZ } = [...attribution.tiles.keys()].map(tileBounds).reduce(union);
  const stride = Math.ceil((Math.max(maxX - x, maxZ - z) + 1) / LONGEST_SIDE);
  const [width, height] = [Math.ceil((maxX - x + 1) / stride), Math.ceil((maxZ - z + 1) / stride)];
  const [first, second] = [new Uint16Array(width * height), new Uint16Array(width * height)];
  const [amount, rise] = [new Float32Array(width * height), new Float32Array(width * height)];
  const authors = [...new Set(attribution.changes.map(({ author }) => author))];
  const map = { x, z, stride, width, height, authors, first, second, amount, rise };
  const { pool, runtime } = after.base;

  for (const [key, accounts] of attribution.tiles) {
    const was = pool.keep(before.tileAt(key));
    const heights = [was, after.tileAt(key)].map(({ pages }) => pages[Plane.heights]);
    runtime.withScratch(() => {
      const ranking = rank(runtime, accounts, authors);
      drawTile(map, tileBounds(key), runtime.words, [ranking, ...heights]);
    });
    yield pool.release(was);
  }
  return map;
}
