/**
 * The grid. x runs east and z south. Positions are in cells unless a name says metres; vertex (x, z) is the
 * north-west corner of cell (x, z).
 */

/** Cells along a block's side. A block has one more vertex than that, and shares its edges with its neighbours. */
export const BLOCK_CELLS = 128;
/** Blocks lie from −BLOCK_LIMIT to BLOCK_LIMIT − 1 on each axis. */
export const BLOCK_LIMIT = 512;
/** Positions lie within this many cells of 0 on each axis. */
export const CELL_LIMIT = BLOCK_LIMIT * BLOCK_CELLS;
/** The most blocks along a side of a new world. */
export const MAX_WORLD_BLOCKS = 128;

/** Vertices along a tile's side. Tiles share nothing: each vertex belongs to exactly one. */
export const TILE_SIZE = 32;
export const TILE_VERTICES = TILE_SIZE * TILE_SIZE;

/** Heights are stored as whole multiples of 1/4096 m. */
export const UNITS_PER_METRE = 4096;
export const MAX_HEIGHT_METRES = 16_000;
export const MAX_HEIGHT = MAX_HEIGHT_METRES * UNITS_PER_METRE;
/** The stored height of a vertex that no added block contains. */
export const NO_LAND = -0x80000000;

/** Block coordinates: block [x, z] starts at vertex (128·x, 128·z). */
export type Block = readonly [x: number, z: number];

/** A rectangle that includes all four of its sides. */
export interface Bounds {
  readonly minX: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxZ: number;
}

const KEY_BITS = 13;
const KEY_OFFSET = 1 << (KEY_BITS - 1);

/** Packs tile or block coordinates into one small integer. Keys sort north to south, then west to east. */
export const gridKey = (x: number, z: number): number => ((z + KEY_OFFSET) << KEY_BITS) | (x + KEY_OFFSET);
export const keyX = (key: number): number => (key & ((1 << KEY_BITS) - 1)) - KEY_OFFSET;
export const keyZ = (key: number): number => (key >> KEY_BITS) - KEY_OFFSET;

/** The tile that holds a vertex, along one axis. */
export const tileOf = (vertex: number): number => Math.floor(vertex / TILE_SIZE);
/** The block that holds a cell, along one axis. */
export const blockOf = (cell: number): number => Math.floor(cell / BLOCK_CELLS);

export function overlaps(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minZ <= b.maxZ && b.minZ <= a.maxZ;
}

export function grow({ minX, minZ, maxX, maxZ }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minZ: minZ - margin, maxX: maxX + margin, maxZ: maxZ + margin };
}

export function union(a: Bounds, b: Bounds): Bounds {
  return {
    minX: Math.min(a.minX, b.minX),
    minZ: Math.min(a.minZ, b.minZ),
    maxX: Math.max(a.maxX, b.maxX),
    maxZ: Math.max(a.maxZ, b.maxZ),
  };
}

export const centreOf = ({ minX, minZ, maxX, maxZ }: Bounds): [x: number, z: number] => [
  (minX + maxX) / 2,
  (minZ + maxZ) / 2,
];

/** A block's vertices. */
export function blockBounds([x, z]: Block): Bounds {
  const [minX, minZ] = [x * BLOCK_CELLS, z * BLOCK_CELLS];
  return { minX, minZ, maxX: minX + BLOCK_CELLS, maxZ: minZ + BLOCK_CELLS };
}

/** A tile's vertices. */
export function tileBounds(key: number): Bounds {
  const [minX, minZ] = [keyX(key) * TILE_SIZE, keyZ(key) * TILE_SIZE];
  return { minX, minZ, maxX: minX + TILE_SIZE - 1, maxZ: minZ + TILE_SIZE - 1 };
}

/** The keys of the tiles that hold any of these vertices. */
export function tilesIn({ minX, minZ, maxX, maxZ }: Bounds): number[] {
  const keys: number[] = [];
  for (let z = tileOf(minZ); z <= tileOf(maxZ); z++) {
    for (let x = tileOf(minX); x <= tileOf(maxX); x++) keys.push(gridKey(x, z));
  }
  return keys;
}

/** The vertices of the blocks' bounding box, or undefined if there is no block. */
export function extentOf(blocks: readonly Block[]): Bounds | undefined {
  return blocks.length > 0 ? blocks.map(blockBounds).reduce(union) : undefined;
}

export const clampHeight = (units: number): number => Math.max(-MAX_HEIGHT, Math.min(MAX_HEIGHT, units));

/** Metres as a stored height. */
export const toUnits = (metres: number): number => clampHeight(Math.round(metres * UNITS_PER_METRE));

/** The vertices that both hold. Its minimum is past its maximum where they do not overlap. */
export function intersection(a: Bounds, b: Bounds): Bounds {
  return {
    minX: Math.max(a.minX, b.minX),
    minZ: Math.max(a.minZ, b.minZ),
    maxX: Math.min(a.maxX, b.maxX),
    maxZ: Math.min(a.maxZ, b.maxZ),
  };
}

/** The keys of the tiles that hold a vertex within `margin` of any of the areas, in order and each once. */
export function tilesUnder(areas: readonly Bounds[], margin = 0): number[] {
  let west = Infinity;
  let north = Infinity;
  let east = -Infinity;
  let south = -Infinity;
  for (const area of areas) {
    if (area.minX < west) west = area.minX;
    if (area.minZ < north) north = area.minZ;
    if (area.maxX > east) east = area.maxX;
    if (area.maxZ > south) south = area.maxZ;
  }
  west = tileOf(west - margin);
  north = tileOf(north - margin);
  east = tileOf(east + margin);
  south = tileOf(south + margin);
  if (east - west >= 31 || south - north >= 31) {
    const keys = new Set<number>();
    for (const area of areas) for (const key of tilesIn(grow(area, margin))) keys.add(key);
    return [...keys].sort((a, b) => a - b);
  }
  // Nearly every stroke is narrow enough for one bit a tile and one number a row.
  const rows: number[] = [];
  for (let z = north; z <= south; z++) rows.push(0);
  for (const area of areas) {
    const bits = (2 << (tileOf(area.maxX + margin) - west)) - (1 << (tileOf(area.minX - margin) - west));
    for (let z = tileOf(area.minZ - margin); z <= tileOf(area.maxZ + margin); z++) rows[z - north] |= bits;
  }
  const keys: number[] = [];
  for (let z = north; z <= south; z++) {
    for (let x = west; x <= east; x++) if (rows[z - north] & (1 << (x - west))) keys.push(gridKey(x, z));
  }
  // The copy has no spare capacity, which counts when every edit keeps one.
  return keys.slice();
}

/** Still in metres, but rounded to the nearest centimetre. */
export const toCentimetres = (metres: number): number => Math.round(100 * metres) / 100;
