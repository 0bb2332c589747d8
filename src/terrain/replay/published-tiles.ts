import type { Layout, SampleRequest, Samples, TerrainChange } from '../source.js';
import {
  type Block,
  blockBounds,
  blockOf,
  gridKey,
  keyX,
  keyZ,
  TILE_SIZE,
  tilesIn,
  tilesUnder,
} from '../space.js';
import type { BaseTerrain } from './base-terrain.js';
import { type BlockDigest, digestBlock, digestLand, type LandDigest, type PlaneReader } from './digest.js';
import { sample } from './sampler.js';
import type { Tile, TileLookup } from './tiles.js';
import { heightOn, Window } from './window.js';

const blockAt = (key: number): Block => [keyX(key), keyZ(key)];

/** The keys of the blocks that contain a position. */
function blocksAt(x: number, z: number): number[] {
  const sides = (at: number) => [blockOf(at), blockOf(Math.ceil(at) - 1)];
  return sides(z).flatMap((south) => sides(x).map((east) => gridKey(east, south)));
}

/** The state of the terrain that readers see. It stays complete and consistent while a replay computes the next. */
export class PublishedTiles {
  layout: Layout | undefined;
  /** The tiles that may differ from the base terrain. */
  readonly tiles = new Map<number, Tile>();
  visible: ReadonlySet<number> = new Set();
  private readonly digests = new Map<number, BlockDigest>();

  constructor(readonly base: BaseTerrain) {}

  readonly tileAt: TileLookup = (key) => this.tiles.get(key) ?? this.base.baseTile(key);

  /** Takes these tiles from `state`, and shows the `visible` blocks. Returns what changed, if anything did. */
  publish(
    keys: Iterable<number>,
    state: TileLookup,
    visible: ReadonlySet<number>,
  ): TerrainChange | undefined {
    const { pool } = this.base;
    const changed: number[] = [];
    for (const key of keys) {
      const tile = pool.keep(state(key));
      const shown = this.tiles.get(key);
      if (!shown || !pool.equal(shown, tile)) changed.push(key);
      pool.put(this.tiles, key, tile);
      pool.release(tile);
    }
    if (this.digests.size > 0) {
      for (const key of changed)
        for (const block of blocksAt(keyX(key) * TILE_SIZE, keyZ(key) * TILE_SIZE))
          this.digests.delete(block);
    }

    const before = this.visible;
    const isFirst = !this.layout;
    const toggled =
      visible === before ? [] : [...before, ...visible].filter((key) => before.has(key) !== visible.has(key));
    this.visible = visible;
    if (!isFirst && toggled.length === 0) return changed.length > 0 ? { tiles: changed } : undefined;
    this.layout = {
      cell: this.base.creation.cell,
      blocks: [...visible].sort((a, b) => a - b).map(blockAt),
    };
    if (isFirst) return { tiles: 'all', layout: this.layout };
    const tiles = new Set([...changed, ...tilesUnder(toggled.map((key) => blockBounds(blockAt(key))))]);
    return { tiles: [...tiles], layout: this.layout };
  }

  /** Samples the terrain. Tiles in `overlay`, such as those of previews, take the place of the published ones. */
  sample(request: SampleRequest, overlay?: ReadonlyMap<number, Tile>): Samples {
    const { base, visible } = this;
    return sample({ base, visible, editedTile: (key) => overlay?.get(key) ?? this.tiles.get(key) }, request);
  }

  /** The height in metres at a position in cells, or undefined off the visible land. */
  heightAt(x: number, z: number): number | undefined {
    const isNear = Math.abs(x) < 2 ** 17 && Math.abs(z) < 2 ** 17;
    const isOnLand = isNear && blocksAt(x, z).some((key) => this.visible.has(key));
    return isOnLand ? heightOn(this.base.runtime, this.tileAt, x, z) : undefined;
  }

  /** Computes the land's digest. Only blocks that changed since the last call are hashed, and it yields after each. */
  *digest(): Generator<void, LandDigest, void> {
    const { runtime, creation, pool } = this.base;
    const read: PlaneReader = (bounds, plane) =>
      tilesIn(bounds).every((key) => this.tileAt(key).pages[plane] === pool.zeroPage)
        ? new Int32Array()
        : new Window(runtime, bounds, plane).fill(this.tileAt).values;
    const digestOf = (block: Block): BlockDigest => {
      const key = gridKey(...block);
      const digest = this.digests.get(key) ?? runtime.withScratch(() => digestBlock(block, read));
      this.digests.set(key, digest);
      return digest;
    };
    for (const key of this.visible) if (!this.digests.has(key)) yield void digestOf(blockAt(key));
    return digestLand(this.layout ?? { cell: creation.cell, blocks: [] }, digestOf);
  }

  close(): void {
    this.base.pool.releaseAll(this.tiles);
  }
}
