/** A lake is a point and a level. It fills the ground below that level that is connected to the point. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { clamp } from '../../base/clamp.js';
import { entryOf } from '../../base/collections.js';
import {
  type Bounds,
  grow,
  intersection,
  keyX,
  keyZ,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  union,
} from '../space.js';
import type { WaterLook } from './look.js';
import { indexInTile, TileHeights, tileKeyAt, type TileReader } from './tile-heights.js';

export const MAX_LAKES = 100;
/** The most cells that a lake spans from west to east, and from north to south. Its depths then fit one texture. */
export const MAX_LAKE_CELLS = 2000;
/** Once the bounding boxes of a world's lakes hold this many cells, later lakes stay dry. */
export const MAX_FLOODED_CELLS = 4000 * 4000;

/** In metres. */
export interface Lake extends Partial<WaterLook> {
  readonly id: string;
  readonly name: string;
  readonly at: readonly [x: number, z: number];
  readonly level: number;
}

/** The water that a lake holds. */
export interface Flood {
  /** Holds the vertices under water, and one more on each side. */
  readonly bounds: Bounds;
  /**
   * Two bytes for each vertex of `bounds`, north row first. The first is above `WATERLINE` under water, and 0 away
   * from it or off the land. Near the shore it gives the depth, at `SHORE_CODES` to a cell's length. The second is
   * 255·√(depth / `DEEPEST`).
   */
  readonly depths: Uint8Array;
  /** Square metres. */
  readonly area: number;
}

/** Why a lake holds no water. */
export type Drought =
  | { readonly cause: 'off the land' | 'too large' | 'too many' }
  | { readonly cause: 'above its level'; readonly ground: number };

export const WATERLINE = 128;
export const SHORE_CODES = 64;
/** Metres. Deeper water looks the same. */
export const DEEPEST = 64;
const DRY = 1;

export interface LakeFill {
  readonly result: Flood | Drought;
  /** The keys of the tiles that decided the result. */
  readonly tiles: ReadonlySet<number>;
}

export const isFlood = (result: Flood | Drought): result is Flood => 'depths' in result;
export const columnsOf = ({ minX, maxX }: Bounds): number => maxX - minX + 1;
export const rowsOf = ({ minZ, maxZ }: Bounds): number => maxZ - minZ + 1;

/** The first byte of a vertex's depth. */
export function shoreCodeAt({ bounds, depths }: Omit<Flood, 'area'>, x: number, z: number): number {
  const { minX, minZ, maxX, maxZ } = bounds;
  const isInside = x >= minX && x <= maxX && z >= minZ && z <= maxZ;
  return isInside ? depths[2 * ((z - minZ) * (maxX - minX + 1) + x - minX)] : 0;
}

/** The vertex from which a lake fills. */
export const sourceOf = ([x, z]: Lake['at'], cell: number) =>
  [Math.round(x / cell), Math.round(z / cell)] as const;

/**
 * Floods one tile from the vertices in `stack`, and marks them in `wet`. `leave` gets each neighbour in another tile.
 * Returns the bounds of the vertices that became wet, if any did.
 */
function floodTile(
  key: number,
  heights: Float32Array,
  wet: Uint8Array,
  stack: number[],
  level: number,
  leave: (x: number, z: number) => void,
): Bounds | undefined {
  const [west, north, last] = [keyX(key) * TILE_SIZE, keyZ(key) * TILE_SIZE, TILE_SIZE - 1];
  let [minX, minZ, maxX, maxZ] = [TILE_SIZE, TILE_SIZE, -1, -1];
  for (let index = stack.pop(); index !== undefined; index = stack.pop()) {
    if (wet[index] || !(heights[index] < level)) continue;
    wet[index] = 1;
    const x = index % TILE_SIZE;
    const z = (index - x) / TILE_SIZE;
    minX = Math.min(minX, x);
    maxX = Math.max(maxX, x);
    minZ = Math.min(minZ, z);
    maxZ = Math.max(maxZ, z);
    if (z === 0) leave(west + x, north - 1);
    else if (!wet[index - TILE_SIZE]) stack.push(index - TILE_SIZE);
    if (z === last) leave(west + x, north + TILE_SIZE);
    else if (!wet[index + TILE_SIZE]) stack.push(index + TILE_SIZE);
    if (x === 0) leave(west - 1, north + z);
    else if (!wet[index - 1]) stack.push(index - 1);
    if (x === last) leave(west + TILE_SIZE, north + z);
    else if (!wet[index + 1]) stack.push(index + 1);
  }
  if (maxX < 0) return undefined;
  return { minX: west + minX, minZ: north + minZ, maxX: west + maxX, maxZ: north + maxZ };
}

/** Water passes between vertices that share a cell's side. The land's edge holds it. Yields after each tile. */
export function* fillLake(
  { at, level }: Pick<Lake, 'at' | 'level'>,
  cell: number,
  read: TileReader,
): Generator<void, LakeFill, void> {
  const ground = new TileHeights(read);
  const ending = (result: Flood | Drought) => ({ result, tiles: new Set(ground.tiles.keys()) });
  const [x, z] = sourceOf(at, cell);
  const start = ground.at(x, z);
  if (Number.isNaN(start)) return ending({ cause: 'off the land' });
  if (start >= level) return ending({ cause: 'above its level', ground: start });

  const wetByTile = new Map<number, Uint8Array>();
  const entries = new Map<number, number[]>();
  // The newest tile goes first, so that water with no end reaches the limit after few tiles.
  const waiting: number[] = [];
  const enter = (x: number, z: number) => {
    const key = tileKeyAt(x, z);
    if (!entries.has(key)) waiting.push(key);
    entryOf(entries, key, () => []).push(indexInTile(x, z));
  };
  let reach: Bounds = { minX: x, minZ: z, maxX: x, maxZ: z };
  enter(x, z);
  for (let key = waiting.pop(); key !== undefined; key = waiting.pop()) {
    const stack = entries.get(key) ?? [];
    entries.delete(key);
    const wet = entryOf(wetByTile, key, () => new Uint8Array(TILE_VERTICES));
    reach = union(reach, floodTile(key, ground.tile(key), wet, stack, level, enter) ?? reach);
    if (Math.max(columnsOf(reach), rowsOf(reach)) - 1 > MAX_LAKE_CELLS) return ending({ cause: 'too large' });
    yield;
  }
  return ending(yield* measure(reach, wetByTile, ground, level, cell));
}

/** Turns the marks of a finished flood into its depths and its area. */
function* measure(
  reach: Bounds,
  wetByTile: ReadonlyMap<number, Uint8Array>,
  ground: TileHeights,
  level: number,
  cell: number,
): Generator<void, Flood, void> {
  const bounds = grow(reach, 1);
  const columns = columnsOf(bounds);
  const flood = { bounds, depths: new Uint8Array(2 * columns * rowsOf(bounds)) };
  const partOf = (key: number) => intersection(tileBounds(key), bounds);
  const shoreTiles = new Set<number>();
  for (const [key, wet] of wetByTile) {
    const { minX, minZ, maxX, maxZ } = partOf(key);
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX; x <= maxX; x++) {
        if (wet[indexInTile(x, z)]) flood.depths[2 * ((z - bounds.minZ) * columns + x - bounds.minX)] = 255;
      }
    }
    shoreTiles.add(key);
    yield;
    // A tile that only a corner of the water touches has not been visited. A tile's last column and row are odd.
    for (const x of [minX, maxX]) {
      for (const z of [minZ, maxZ]) {
        if (wet[indexInTile(x, z)]) shoreTiles.add(tileKeyAt(x + (x & 1 ? 1 : -1), z + (z & 1 ? 1 : -1)));
      }
    }
  }
  for (const key of shoreTiles) yield void writeDepths(flood, key, ground.tile(key), level, cell);
  return { ...flood, area: cellsUnder(flood) * cell * cell };
}

/** Writes a tile's depths, and returns whether any differs from before. Which vertices are wet stays as it is. */
function writeDepths(
  { bounds, depths }: Omit<Flood, 'area'>,
  key: number,
  heights: Float32Array,
  level: number,
  cell: number,
): boolean {
  const flood = { bounds, depths };
  let differs = false;
  const isWet = (x: number, z: number) => shoreCodeAt(flood, x, z) > WATERLINE;
  const isWetBeside = (x: number, z: number) => isWet(x - 1, z) || isWet(x, z) || isWet(x + 1, z);
  const { minX, minZ, maxX, maxZ } = intersection(tileBounds(key), bounds);
  for (let z = minZ; z <= maxZ; z++) {
    let at = 2 * ((z - bounds.minZ) * columnsOf(bounds) + minX - bounds.minX);
    for (let x = minX; x <= maxX; x++, at += 2) {
      const depth = level - heights[indexInTile(x, z)];
      const code = WATERLINE + Math.round((depth / cell) * SHORE_CODES);
      const before = 256 * depths[at] + depths[at + 1];
      if (depths[at] > WATERLINE) {
        depths[at] = clamp(code, WATERLINE + 1, 255);
        depths[at + 1] = Math.min(255, Math.round(255 * Math.sqrt(depth / DEEPEST)));
      } else if (!Number.isNaN(depth)) {
        const isShore = isWetBeside(x, z - 1) || isWetBeside(x, z) || isWetBeside(x, z + 1);
        depths[at] = isShore ? clamp(code, DRY, WATERLINE) : 0;
      }
      differs ||= 256 * depths[at] + depths[at + 1] !== before;
    }
  }
  return differs;
}

/** Each wet vertex stands for a quarter of each cell around it that is on the land. */
function cellsUnder({ bounds, depths }: Omit<Flood, 'area'>): number {
  const row = 2 * columnsOf(bounds);
  let quarters = 0;
  for (let at = 0; at < depths.length; at += 2) {
    if (depths[at] <= WATERLINE) continue;
    quarters +=
      (Math.sign(depths[at - 2]) + Math.sign(depths[at + 2])) *
      (Math.sign(depths[at - row]) + Math.sign(depths[at + row]));
  }
  return quarters / 4;
}

/** Whether the tile's heights dry a wet vertex, or open one beside the water. */
function movesShore(flood: Flood, key: number, heights: Float32Array, level: number): boolean {
  const isWet = (x: number, z: number) => shoreCodeAt(flood, x, z) > WATERLINE;
  const { minX, minZ, maxX, maxZ } = intersection(tileBounds(key), flood.bounds);
  for (let z = minZ; z <= maxZ; z++) {
    for (let x = minX; x <= maxX; x++) {
      const height = heights[indexInTile(x, z)];
      if (Number.isNaN(height) && shoreCodeAt(flood, x, z) > 0) return true;
      if (height < level === isWet(x, z)) continue;
      if (isWet(x, z) || isWet(x - 1, z) || isWet(x + 1, z) || isWet(x, z - 1) || isWet(x, z + 1))
        return true;
    }
  }
  return false;
}

/**
 * The fill after these tiles have changed, without filling again: the same object if nothing differs, or one with new
 * depths. Undefined if the water may now cover other vertices. Blocks that come or go need a new fill too.
 */
export function* followGround(
  fill: LakeFill,
  changed: ReadonlySet<number>,
  level: number,
  cell: number,
  read: TileReader,
): Generator<void, LakeFill | undefined, void> {
  const { result, tiles } = fill;
  const reached = [...changed].filter((key) => tiles.has(key));
  if (reached.length === 0) return fill;
  if (!isFlood(result)) return undefined;
  const flood = { ...result, depths: result.depths.slice() };
  let differs = false;
  for (const key of reached) {
    const heights = read(key);
    if (movesShore(result, key, heights, level)) return undefined;
    if (writeDepths(flood, key, heights, level, cell)) differs = true;
    yield;
  }
  return differs ? { result: flood, tiles } : fill;
}

/** Says why a lake is dry, and what would fill it. */
export function droughtMessage({ name, at, level }: Lake, drought: Drought): string {
  const metres = (value: number) => Number(value.toFixed(2));
  const point = `its point (${at.map(metres).join(', ')})`;
  const start = `The lake “${name}” holds no water:`;
  switch (drought.cause) {
    case 'off the land':
      return `${start} ${point} is off the land.`;
    case 'above its level':
      return `${start} the ground at ${point} is at ${metres(drought.ground)} m, ${drought.ground > level ? 'above' : 'the same as'} its level of ${metres(level)} m. Raise the level, or dig there.`;
    case 'too large':
      return `${start} it would spread more than ${MAX_LAKE_CELLS} cells across, which is the limit. Lower its level, or close its rim.`;
    case 'too many':
      return `${start} a world has room for ${MAX_LAKES} lakes, and for ${Math.sqrt(MAX_FLOODED_CELLS)} × ${Math.sqrt(MAX_FLOODED_CELLS)} cells of them.`;
  }
}

/** Mixes what shows of the lakes, not their ids, into a fingerprint. A world with none keeps its own. */
export function fingerprintWithLakes(fingerprint: string, lakes: readonly Lake[]): string {
  if (lakes.length === 0) return fingerprint;
  const lines = lakes.map(({ name, at, level, color, clarity, glow }) =>
    JSON.stringify([name, at, level, color, clarity, glow]),
  );
  return bytesToHex(sha256(utf8ToBytes([fingerprint, ...lines.sort()].join('\n'))));
}
