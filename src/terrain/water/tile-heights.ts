import { gridKey, TILE_SIZE, tileOf } from '../space.js';

/** The metres at a tile's vertices, north row first, and NaN off the land. Water reads the ground through this. */
export type TileReader = (key: number) => Float32Array;

export const tileKeyAt = (x: number, z: number): number => gridKey(tileOf(x), tileOf(z));

/** A vertex's index within its tile. */
export const indexInTile = (x: number, z: number): number =>
  (z & (TILE_SIZE - 1)) * TILE_SIZE + (x & (TILE_SIZE - 1));

/** Reads each tile once, when a height in it is first asked for. */
export class TileHeights {
  readonly tiles = new Map<number, Float32Array>();

  constructor(private readonly read: TileReader) {}

  tile(key: number): Float32Array {
    let heights = this.tiles.get(key);
    if (!heights) this.tiles.set(key, (heights = this.read(key)));
    return heights;
  }

  at(x: number, z: number): number {
    return this.tile(tileKeyAt(x, z))[indexInTile(x, z)];
  }

  /** Blends the four vertices around a position in cells. */
  between(x: number, z: number): number {
    const [west, north] = [Math.floor(x), Math.floor(z)];
    const along = (row: number) =>
      this.at(west, row) * (1 - x + west) + this.at(Math.ceil(x), row) * (x - west);
    return along(north) * (1 - z + north) + along(Math.ceil(z)) * (z - north);
  }
}
