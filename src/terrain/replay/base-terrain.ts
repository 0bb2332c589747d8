import type { Creation } from '../creation-parameters.js';
import { baseShapeOf } from '../hex/relief.js';
import { KernelRuntime } from '../kernels/runtime.js';
import { type TileSampler, tileSamplerOf } from '../presets/tile-sampler.js';
import { BLOCK_CELLS, type Bounds, intersection, TILE_SIZE, tileBounds, toUnits } from '../space.js';
import { Plane, type Tile, TilePool } from './tiles.js';

const CACHED_TILES = 4096;

/**
 * A world's terrain before any edit. It also holds what all later states share: the assets, the kernels and the memory
 * for tiles.
 */
export class BaseTerrain {
  readonly runtime = new KernelRuntime();
  readonly pool = new TilePool(this.runtime);
  /** The vertices of the blocks that the world was made with. */
  readonly bounds: Bounds;
  /** The stored height that a vertex starts with, wherever it lies. */
  readonly baseHeight: (x: number, z: number) => number;
  /** Counts each time that an edit runs on a tile, as a measure of replay's work. */
  tilesReplayed = 0;
  private readonly generated = new Map<number, Tile>();
  private readonly sampleTile: TileSampler | undefined;
  /** In a flat world, all tiles that lie wholly on land share this one. */
  private readonly flatTile: Tile | undefined;

  constructor(
    readonly creation: Creation,
    readonly assets: { get(hash: string): Uint8Array | undefined },
  ) {
    const [east, south] = creation.blocks;
    this.bounds = { minX: 0, minZ: 0, maxX: east * BLOCK_CELLS, maxZ: south * BLOCK_CELLS };
    const shape = baseShapeOf(creation);
    this.baseHeight = (x, z) => toUnits(shape(x, z));
    this.sampleTile = tileSamplerOf(this.runtime, creation);
    const isFlat = creation.preset === 'flat';
    this.flatTile = isFlat
      ? this.generate({ minX: 0, minZ: 0, maxX: TILE_SIZE - 1, maxZ: TILE_SIZE - 1 })
      : undefined;
  }

  /** A tile before any edit. It is generated on demand, and only the most recently generated are kept. */
  readonly baseTile = (key: number): Tile => {
    const cached = this.generated.get(key);
    if (cached) return cached;
    const land = intersection(tileBounds(key), this.bounds);
    if (land.minX > land.maxX || land.minZ > land.maxZ) return this.pool.empty;
    if (this.flatTile && land.maxX > land.minX && land.maxZ > land.minZ) return this.flatTile;
    if (this.generated.size >= CACHED_TILES) {
      const [[oldestKey, oldest]] = this.generated;
      this.generated.delete(oldestKey);
      this.pool.release(oldest);
    }
    const tile = this.generate(land);
    this.generated.set(key, tile);
    return tile;
  };

  /** Makes a tile with the starting heights inside these bounds, which must begin at the tile's first vertex. */
  private generate({ minX, minZ, maxX, maxZ }: Bounds): Tile {
    const tile = this.pool.copy(this.pool.empty);
    const first = this.pool.writablePage(tile, Plane.heights) / 4;
    const { words } = this.runtime;
    const metres = this.sampleTile?.(minX, minZ);
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX, index = (z - minZ) * TILE_SIZE; x <= maxX; x++, index++)
        words[first + index] = metres ? toUnits(metres[index]) : this.baseHeight(x, z);
    }
    return tile;
  }
}
