import type { TileAspects } from './dependencies.js';
import type { Aspects, Tile, TilePool } from './tiles.js';

/** The tiles that differ between an old and a new history at one checkpoint. It holds their old versions. */
export class DirtyTiles {
  readonly aspects: TileAspects = new Map();
  private readonly old = new Map<number, Tile>();

  constructor(private readonly pool: TilePool) {}

  oldVersion(key: number): Tile | undefined {
    return this.old.get(key);
  }

  /** Notes the aspects in which a tile now differs from `was`. With none, it is clean again. */
  set(key: number, was: Tile, aspects: Aspects): void {
    if (aspects) {
      this.pool.put(this.old, key, was);
      this.aspects.set(key, aspects);
    } else {
      this.pool.release(this.old.get(key));
      this.old.delete(key);
      this.aspects.delete(key);
    }
  }

  close(): void {
    this.pool.releaseAll(this.old);
  }
}
