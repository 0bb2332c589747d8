/** The account of who changed each vertex, and by how much. */
import type { Change } from '../../doc/history/changes.js';
import { entryOf } from '../../doc/log.js';
import type { Ground } from '../../terrain/engine/ground.js';
import { Plane, type Tile } from '../../terrain/engine/tiles.js';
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

/** Square and cubic metres. */
export interface Measure {
  area: number;
  added: number;
  removed: number;
}

/** What one change did to one tile. */
interface Entry {
  /** The net change of each height, in its units. */
  readonly rise: Int32Array;
  /** 1 where something else changed: paint, a hole, an object, or the land's being there. */
  marks?: Uint8Array;
}

/** What one author did to one tile. */
export interface Account extends Entry {
  /** For each vertex, one more than the number of their last change there. */
  readonly last: Int32Array;
}

/** One author's part in one spot. */
export interface Contribution {
  readonly author: string;
  readonly change: string;
  readonly time: number;
  readonly metres: number;
}

const SURFACE_PLANES = [Plane.paintLow, Plane.paintHigh, Plane.holes];
const marksOf = (entry: Entry) => (entry.marks ??= new Uint8Array(TILE_VERTICES));
export const emptyMeasure = (): Measure => ({ area: 0, added: 0, removed: 0 });

export class Ledger {
  /** For each tile, each author's account. */
  readonly tiles = new Map<number, Map<string, Account>>();
  /** For each change, once it is closed. */
  readonly measures: Measure[];
  private readonly open = new Map<number, Map<number, Entry>>();
  private readonly spare: Int32Array[] = [];

  constructor(
    private readonly ground: Ground,
    readonly changes: readonly Change[],
  ) {
    this.measures = changes.map(emptyMeasure);
  }

  /** A negative `change` stands for work outside the range. */
  readonly credit = (change: number, key: number, before: Tile, after: Tile): void => {
    if (change < 0 || before === after) return;
    const { words } = this.ground.machine;
    const entry = this.entryOf(change, key);
    const { rise } = entry;
    const [from, to] = [before.pages[Plane.heights] >>> 2, after.pages[Plane.heights] >>> 2];
    for (let index = 0; from !== to && index < TILE_VERTICES; index++) {
      const was = words[from + index];
      const now = words[to + index];
      if (was !== NO_LAND && now !== NO_LAND) rise[index] += now - was;
      else if (was !== now) marksOf(entry)[index] = 1;
    }
    for (const plane of SURFACE_PLANES) {
      const [from, to] = [before.pages[plane] >>> 2, after.pages[plane] >>> 2];
      for (let index = 0; from !== to && index < TILE_VERTICES; index++)
        if (words[from + index] !== words[to + index]) marksOf(entry)[index] = 1;
    }
  };

  /** Gives a change whatever of the difference between two states of a tile is in nobody's account. */
  creditRest(change: number, key: number, before: Tile, after: Tile): void {
    this.credit(change, key, before, after);
    const entry = this.entryOf(change, key);
    for (const { rise, marks } of this.tiles.get(key)?.values() ?? []) {
      for (let index = 0; index < TILE_VERTICES; index++) {
        entry.rise[index] -= rise[index];
        if (entry.marks && marks?.[index]) entry.marks[index] = 0;
      }
    }
  }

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

  /** Measures a change, and moves it to its author's accounts. */
  close(change: number): void {
    const { author } = this.changes[change];
    for (const [key, entry] of this.open.get(change) ?? []) {
      const account = entryOf(
        entryOf(this.tiles, key, () => new Map()),
        author,
        () => ({ rise: new Int32Array(TILE_VERTICES), last: new Int32Array(TILE_VERTICES) }),
      );
      this.addUp(this.measures[change], entry);
      const { rise, marks } = entry;
      for (let index = 0; index < TILE_VERTICES; index++) {
        if (rise[index] === 0 && !(marks && marks[index])) continue;
        account.rise[index] += rise[index];
        account.last[index] = change + 1;
        if (marks && marks[index]) marksOf(account)[index] = 1;
      }
      this.spare.push(rise.fill(0));
    }
    this.open.delete(change);
  }

  closeAll(): void {
    for (const change of [...this.open.keys()]) this.close(change);
  }

  /** Each author's net work. */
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
    const index = (z - minZ) * TILE_SIZE + x - minX;
    return [...(this.tiles.get(key) ?? [])]
      .filter(([, { last }]) => last[index] > 0)
      .map(([author, { last, rise }]) => {
        const { id, end } = this.changes[last[index] - 1];
        return { author, change: id, time: end, metres: rise[index] / UNITS_PER_METRE };
      })
      .sort((a, b) => Math.abs(b.metres) - Math.abs(a.metres));
  }

  private addUp(measure: Measure, { rise, marks }: Entry): void {
    let [vertices, net, gross] = [0, 0, 0];
    for (let index = 0; index < TILE_VERTICES; index++) {
      const units = rise[index];
      if (units !== 0 || (marks && marks[index])) vertices++;
      net += units;
      gross += Math.abs(units);
    }
    const cellArea = this.ground.creation.cell ** 2;
    measure.area += vertices * cellArea;
    measure.added += (((gross + net) / 2) * cellArea) / UNITS_PER_METRE;
    measure.removed += (((gross - net) / 2) * cellArea) / UNITS_PER_METRE;
  }

  private entryOf(change: number, key: number): Entry {
    return entryOf(
      entryOf(this.open, change, () => new Map()),
      key,
      () => ({ rise: this.spare.pop() ?? new Int32Array(TILE_VERTICES) }),
    );
  }
}
