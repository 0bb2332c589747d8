import type { KernelRuntime } from '../kernels/runtime.js';
import { NO_LAND, TILE_VERTICES } from '../space.js';

/** A tile has several planes, each with one 32-bit value for every vertex. All but the heights start as zeros. */
export const Plane = {
  heights: 0,
  /** The weights of layers 0–3, one byte each, lowest byte first. */
  paintLow: 1,
  /** Layers 4–7. */
  paintHigh: 2,
  /** 1 where the cell south-east of the vertex is cut out. */
  holes: 3,
  /** The levels that the hex tool has set. This plane is neither drawn nor part of the fingerprint. */
  hex: 4,
  /** How far hex levels and imports have moved the height that the erase tool restores. It is not drawn either. */
  lift: 5,
} as const;
export type Plane = (typeof Plane)[keyof typeof Plane];
export const PLANES = Object.values(Plane);

/**
 * The planes fall in two groups, here as bits. The surface is the paint and the holes, and the shape is the rest. No
 * edit's effect on the shape may depend on the surface, so a change of paint never has the heights computed again.
 */
export const Aspect = { shape: 1, surface: 2, both: 3 } as const;
export type Aspects = number;
const aspectOf = (plane: number): Aspects =>
  plane >= Plane.paintLow && plane <= Plane.holes ? Aspect.surface : Aspect.shape;

/** A page is the memory for one plane of one tile. */
export const PAGE_BYTES = 4 * TILE_VERTICES;

/**
 * A reference-counted tile, with the address of a page for each plane. It may be changed only while it has one holder.
 */
export interface Tile {
  holders: number;
  readonly pages: number[];
}

/** Looks a tile up by key. The result is borrowed: call `TilePool.keep` to use it after the next lookup or change. */
export type TileLookup = (key: number) => Tile;

/** Allocates tiles in the kernels' memory. Copies of a tile share its pages until they are written (copy-on-write). */
export class TilePool {
  readonly zeroPage: number;
  /** The tile that has no land. */
  readonly empty: Tile;
  pagesInUse = 0;
  private readonly free: number[] = [];
  private pageHolders = new Int32Array(1 << 12);

  constructor(readonly runtime: KernelRuntime) {
    this.zeroPage = this.newPage();
    const noLand = this.newPage();
    runtime.ints(noLand, TILE_VERTICES).fill(NO_LAND);
    this.empty = {
      holders: 1,
      pages: PLANES.map((plane) => (plane === Plane.heights ? noLand : this.zeroPage)),
    };
    this.pageHolders[indexOf(this.zeroPage)] += PLANES.length;
  }

  keep(tile: Tile): Tile {
    tile.holders++;
    return tile;
  }

  release(tile: Tile | undefined): void {
    if (tile && --tile.holders === 0) for (const page of tile.pages) this.releasePage(page);
  }

  releaseAll(tiles: Map<number, Tile>): void {
    for (const tile of tiles.values()) this.release(tile);
    tiles.clear();
  }

  /** Stores a tile in a map that holds references: it keeps the new tile, and releases the one that it replaces. */
  put(tiles: Map<number, Tile>, key: number, tile: Tile): void {
    this.keep(tile);
    this.release(tiles.get(key));
    tiles.set(key, tile);
  }

  /** Makes a tile with the same content, of which the caller is the only holder. */
  copy({ pages }: Tile): Tile {
    for (const page of pages) this.pageHolders[indexOf(page)]++;
    return { holders: 1, pages: pages.slice() };
  }

  /**
   * The address at which to write one plane, copied first if it was shared. The caller must be the tile's only holder.
   */
  writablePage(tile: Tile, plane: Plane): number {
    const shared = tile.pages[plane];
    if (this.pageHolders[indexOf(shared)] === 1) return shared;
    const page = this.newPage();
    this.runtime.words.copyWithin(page / 4, shared / 4, shared / 4 + TILE_VERTICES);
    this.releasePage(shared);
    return (tile.pages[plane] = page);
  }

  /** Makes plane `to` share the page of plane `from`. The caller must be the tile's only holder. */
  sharePage(tile: Tile, from: Plane, to: Plane): void {
    this.usePage(tile, to, tile.pages[from]);
  }

  /** The same, for a page that any tile holds. */
  usePage({ pages }: Tile, plane: Plane, page: number): void {
    this.pageHolders[indexOf(page)]++;
    this.releasePage(pages[plane]);
    pages[plane] = page;
  }

  /** Frees the pages of `tile` that `other` has too. Its content stays the same, so it may have several holders. */
  shareEqualPages(tile: Tile, other: Tile): void {
    for (const plane of PLANES) {
      const [ours, theirs] = [tile.pages[plane], other.pages[plane]];
      if (ours !== theirs && this.runtime.kernels.pagesEqual(ours, theirs)) this.usePage(tile, plane, theirs);
    }
  }

  equal(a: Tile, b: Tile): boolean {
    return this.difference(a, b) === 0;
  }

  /** The aspects in which two tiles differ. */
  difference(a: Tile, b: Tile): Aspects {
    const { pagesEqual } = this.runtime.kernels;
    let aspects = 0;
    for (const plane of PLANES) {
      const [ours, theirs] = [a.pages[plane], b.pages[plane]];
      if (ours !== theirs && !pagesEqual(ours, theirs)) aspects |= aspectOf(plane);
    }
    return aspects;
  }

  /** Makes a tile with these aspects of `other` and the rest of `tile`, of which the caller is the only holder. */
  combine(tile: Tile, other: Tile, aspects: Aspects): Tile {
    const pages = tile.pages.map((page, plane) => (aspectOf(plane) & aspects ? other.pages[plane] : page));
    return this.copy({ holders: 0, pages });
  }

  private newPage(): number {
    const page = this.free.pop() ?? this.runtime.allocate(PAGE_BYTES);
    while (indexOf(page) >= this.pageHolders.length) {
      const larger = new Int32Array(2 * this.pageHolders.length);
      larger.set(this.pageHolders);
      this.pageHolders = larger;
    }
    this.pageHolders[indexOf(page)] = 1;
    this.pagesInUse++;
    return page;
  }

  private releasePage(page: number): void {
    if (--this.pageHolders[indexOf(page)] > 0) return;
    this.free.push(page);
    this.pagesInUse--;
  }
}

const indexOf = (page: number): number => page >>> 12;
