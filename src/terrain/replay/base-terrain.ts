import type { Creation } from '../creation-parameters.js';
import { baseShapeOf } from '../hex/relief.js';
import { KernelRuntime } from '../kernels/runtime.js';
import { BLOCK_CELLS, type Bounds, intersection, TILE_SIZE, tileBounds, toUnits } from '../space.js';
import { Plane, type Tile, TilePool } from './tiles.js';

const CACHED_TILES = 4096;

/** What every state of one world's terrain rests on: its creation, its assets and the memory for its tiles. */
export class BaseTerrain {
  readonly runtime = new KernelRuntime();
  readonly pool = new TilePool(this.runtime);
  /** The vertices of the blocks that the world was made with. */
  readonly bounds: Bounds;
  /** The stored height that a vertex starts with, wherever it lies. */
  readonly baseHeight: (x: number, z: number) => number;
  /** How many tiles edits have been run on: the measure of a replay's work. */
  tilesReplayed = 0;
  private readonly generated = new Map<number, Tile>();
  private readonly level: Tile | undefined;

  constructor(
    readonly creation: Creation,
    readonly assets: { get(hash: string): Uint8Array | undefined },
  ) {
    const [east, south] = creation.blocks;
    this.bounds = { minX: 0, minZ: 0, maxX: east * BLOCK_CELLS, maxZ: south * BLOCK_CELLS };
    const shape = baseShapeOf(creation);
    this.baseHeight = (x, z) => toUnits(shape(x, z));
    const isLevel = creation.preset === 'flat';
    this.level = isLevel
      ? this.generate({ minX: 0, minZ: 0, maxX: TILE_SIZE - 1, maxZ: TILE_SIZE - 1 })
      : undefined;
  }

  /** A tile before any edit. Only the recently used ones take memory. */
  readonly baseTile = (key: number): Tile => {
    const cached = this.generated.get(key);
    if (cached) return cached;
    const land = intersection(tileBounds(key), this.bounds);
    if (land.minX > land.maxX || land.minZ > land.maxZ) return this.pool.empty;
    if (this.level && land.maxX > land.minX && land.maxZ > land.minZ) return this.level;
    if (this.generated.size >= CACHED_TILES) {
      const [[oldestKey, oldest]] = this.generated;
      this.generated.delete(oldestKey);
      this.pool.release(oldest);
    }
    const tile = this.generate(land);
    this.generated.set(key, tile);
    return tile;
  };

  /** `land` starts at its tile's first vertex. */
  private generate({ minX, minZ, maxX, maxZ }: Bounds): Tile {
    const tile = this.pool.copy(this.pool.empty);
    const first = this.pool.writablePage(tile, Plane.heights) / 4;
    const { words } = this.runtime;
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX; x <= maxX; x++)
        words[first + (z - minZ) * TILE_SIZE + x - minX] = this.baseHeight(x, z);
    }
    return tile;
  }
}
