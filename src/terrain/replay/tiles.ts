import type { KernelRuntime } from '../kernels/runtime.js';
import { NO_LAND, TILE_VERTICES } from '../space.js';

/** A tile holds one 32-bit value a vertex in each plane. All planes but the heights start as zeros. */
export const Plane = {
  heights: 0,
  /** The weights of layers 0–3, one byte each, lowest byte first. */
  paintLow: 1,
  /** Layers 4–7. */
  paintHigh: 2,
  /** 1 where the cell south-east of the vertex is cut out. */
  holes: 3,
  /** The hex tool's record of its levels. It is not part of the picture. */
  hex: 4,
  /** How far hex levels and imports have moved the ground that erasing returns to. Not part of the picture either. */
  lift: 5,
} as const;
export type Plane = (typeof Plane)[keyof typeof Plane];
export const PLANES = Object.values(Plane);

export const PAGE_BYTES = 4 * TILE_VERTICES;

/** A counted reference to one page for each plane. Only a tile's sole holder may change it. */
export interface Tile {
  holders: number;
  readonly pages: number[];
}

/** Looks a tile up by key. The caller borrows it: `keep` it to hold it past the next lookup or change. */
export type TileLookup = (key: number) => Tile;

/** Tiles in the runtime's memory. They share pages until one is written. */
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

  /** Puts `tile`, which the map then holds, in place of the one that it had. */
  put(tiles: Map<number, Tile>, key: number, tile: Tile): void {
    this.keep(tile);
    this.release(tiles.get(key));
    tiles.set(key, tile);
  }

  /** A tile of the same content that the caller alone holds. */
  copy({ pages }: Tile): Tile {
    for (const page of pages) this.pageHolders[indexOf(page)]++;
    return { holders: 1, pages: pages.slice() };
  }

  /** The address of one plane of a tile that the caller alone holds, ready to be written. */
  writablePage(tile: Tile, plane: Plane): number {
    const shared = tile.pages[plane];
    if (this.pageHolders[indexOf(shared)] === 1) return shared;
    const page = this.newPage();
    this.runtime.words.copyWithin(page / 4, shared / 4, shared / 4 + TILE_VERTICES);
    this.releasePage(shared);
    return (tile.pages[plane] = page);
  }

  /** Makes one plane of a tile that the caller alone holds the same as another, at no cost in memory. */
  sharePage({ pages }: Tile, from: Plane, to: Plane): void {
    this.pageHolders[indexOf(pages[from])]++;
    this.releasePage(pages[to]);
    pages[to] = pages[from];
  }

  equal(a: Tile, b: Tile): boolean {
    const { pagesEqual } = this.runtime.kernels;
    return (
      a === b || a.pages.every((page, plane) => page === b.pages[plane] || pagesEqual(page, b.pages[plane]))
    );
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
