/** Records who changed each vertex, and by how much. */
import { entryOf } from '../../base/collections.js';
import type { Change } from '../../doc/review/changes.js';
import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import { Plane, type Tile } from '../../terrain/replay/tiles.js';
import {
  type Bounds,
  gridKey,
  intersection,
  NO_LAND,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  tileOf,
  tilesIn,
  UNITS_PER_METRE,
} from '../../terrain/space.js';

/** What one change did to one tile. */
export interface Entry {
  /** The address of a page with the net change of each height. */
  readonly rise: number;
  /**
   * 1 at each vertex where something other than the height changed: paint, a hole, an object, or whether there is land.
   */
  marks?: Uint8Array;
}

/** What one author did to one tile. */
interface Account extends Entry {
  /**
   * The address of a page that holds, for each vertex, the index of the author's last change plus one, or 0 for none.
   */
  readonly last: number;
}

/** One author's part in one spot. */
export interface Contribution {
  readonly author: string;
  readonly change: string;
  readonly time: number;
  readonly metres: number;
}

const SURFACE_PLANES = [Plane.paintLow, Plane.paintHigh, Plane.holes];
const isChanged = (was: number, now: number) => was !== now;
const isLandToggled = (was: number, now: number) => (was === NO_LAND) !== (now === NO_LAND);
const marksOf = (entry: Entry) => (entry.marks ??= new Uint8Array(TILE_VERTICES));

/**
 * Adds up what each change and each author did to each tile. Changes are referred to by their index in `changes`. The
 * sums live in the kernels' memory, so call `release` when done.
 */
export class Attribution {
  /** The sums for each tile, by author. */
  readonly tiles = new Map<number, Map<string, Account>>();
  /** The size of each change. It is complete once the change is closed. */
  readonly measures: Measure[];
  private readonly open = new Map<number, Map<number, Entry>>();
  private readonly borrowed: Tile[] = [];
  private readonly sparePages: number[] = [];
  private readonly sumsPage: number;

  constructor(
    private readonly base: BaseTerrain,
    readonly changes: readonly Change[],
  ) {
    this.measures = changes.map(emptyMeasure);
    this.sumsPage = this.blankPage();
  }

  /**
   * Credits a change with the difference between two states of a tile. A negative index means work outside the range,
   * which is ignored.
   */
  readonly credit = (change: number, key: number, before: Tile, after: Tile): void => {
    if (change < 0 || before === after) return;
    const entry = this.entryOf(change, key);
    if (
      this.base.runtime.kernels.addDifference(
        entry.rise,
        before.pages[Plane.heights],
        after.pages[Plane.heights],
      )
    )
      this.markWhere(entry, before.pages[Plane.heights], after.pages[Plane.heights], isLandToggled);
    for (const plane of SURFACE_PLANES) {
      if (before.pages[plane] !== after.pages[plane])
        this.markWhere(entry, before.pages[plane], after.pages[plane], isChanged);
    }
  };

  /**
   * Credits a change with the part of the difference between two states of a tile that no author is credited with yet.
   */
  creditRest(change: number, key: number, before: Tile, after: Tile): void {
    this.credit(change, key, before, after);
    const entry = this.entryOf(change, key);
    const { runtime, pool } = this.base;
    for (const { rise, marks } of this.tiles.get(key)?.values() ?? []) {
      runtime.kernels.addDifference(entry.rise, rise, pool.zeroPage);
      if (marks) entry.marks = entry.marks?.map((mark, index) => mark & ~marks[index]);
    }
  }

  /** Records that a change touched an area without changing its heights, as placing an object does. */
  mark(change: number, area: Bounds): void {
    for (const key of tilesIn(area)) {
      const tile = tileBounds(key);
      const { minX, minZ, maxX, maxZ } = intersection(area, tile);
      const marks = marksOf(this.entryOf(change, key));
      for (let z = Math.ceil(minZ); z <= maxZ; z++) {
        const row = (z - tile.minZ) * TILE_SIZE - tile.minX;
        marks.fill(1, row + Math.ceil(minX), row + Math.floor(maxX) + 1);
      }
    }
  }

  /** Finishes a change: measures it, and adds it to its author's sums. */
  close(change: number): void {
    const { runtime } = this.base;
    for (const [key, entry] of this.open.get(change) ?? []) {
      const accounts = entryOf(this.tiles, key, () => new Map());
      const account = entryOf(accounts, this.changes[change].author, () => ({
        rise: this.blankPage(),
        last: this.blankPage(),
      }));
      this.addUp(this.measures[change], entry);
      runtime.kernels.addStamped(account.rise, account.last, entry.rise, change + 1);
      entry.marks?.forEach((mark, index) => {
        if (!mark) return;
        marksOf(account)[index] = 1;
        runtime.words[(account.last >>> 2) + index] = change + 1;
      });
      this.sparePages.push(entry.rise);
    }
    this.open.delete(change);
  }

  closeAll(): void {
    for (const change of [...this.open.keys()]) this.close(change);
  }

  /** Each author's net effect, in which raising and then lowering the same land cancel out. */
  totals(): Map<string, Measure> {
    const totals = new Map<string, Measure>();
    for (const accounts of this.tiles.values())
      for (const [author, account] of accounts) this.addUp(entryOf(totals, author, emptyMeasure), account);
    return totals;
  }

  /** Who changed a vertex, the largest part first. */
  at(x: number, z: number): Contribution[] {
    const key = gridKey(tileOf(x), tileOf(z));
    const { minX, minZ } = tileBounds(key);
    const read = (page: number) => this.base.runtime.words[(page >>> 2) + (z - minZ) * TILE_SIZE + x - minX];
    return [...(this.tiles.get(key) ?? [])]
      .filter(([, { last }]) => read(last) > 0)
      .map(([author, { last, rise }]) => {
        const { id, end } = this.changes[read(last) - 1];
        return { author, change: id, time: end, metres: read(rise) / UNITS_PER_METRE };
      })
      .sort((a, b) => Math.abs(b.metres) - Math.abs(a.metres));
  }

  release(): void {
    for (const tile of this.borrowed.splice(0)) this.base.pool.release(tile);
    this.tiles.clear();
  }

  private markWhere(entry: Entry, before: number, after: number, differ: typeof isChanged): void {
    const { words } = this.base.runtime;
    for (let index = 0; index < TILE_VERTICES; index++)
      if (differ(words[(before >>> 2) + index], words[(after >>> 2) + index])) marksOf(entry)[index] = 1;
  }

  private addUp(measure: Measure, { rise, marks }: Entry): void {
    const { words, kernels } = this.base.runtime;
    const onlyMarked = marks?.reduce(
      (sum, mark, index) => (words[(rise >>> 2) + index] ? sum : sum + mark),
      0,
    );
    const cellArea = this.base.creation.cell ** 2;
    kernels.addUpPage(rise, this.sumsPage);
    const [changed, net, gross] = new Float64Array(words.buffer, this.sumsPage, 3);
    measure.area += (changed + (onlyMarked ?? 0)) * cellArea;
    measure.added += (((gross + net) / 2) * cellArea) / UNITS_PER_METRE;
    measure.removed += (((gross - net) / 2) * cellArea) / UNITS_PER_METRE;
  }

  private entryOf(change: number, key: number): Entry {
    const entries = entryOf(this.open, change, () => new Map());
    return entryOf(entries, key, () => ({ rise: this.blankPage() }));
  }

  private blankPage(): number {
    const { pool, runtime } = this.base;
    let page = this.sparePages.pop();
    if (page === undefined) {
      const tile = pool.copy(pool.empty);
      this.borrowed.push(tile);
      page = pool.writablePage(tile, Plane.heights);
    }
    runtime.words.fill(0, page >>> 2, (page >>> 2) + TILE_VERTICES);
    return page;
  }
}

/** How much ground changed, in square metres, and how much was added and removed, in cubic metres. */
export interface Measure {
  area: number;
  added: number;
  removed: number;
}

export const emptyMeasure = (): Measure => ({ area: 0, added: 0, removed: 0 });
