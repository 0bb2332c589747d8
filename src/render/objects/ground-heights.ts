/** The ground under objects at full resolution, whatever the camera sees. It holds only the tiles that are asked for. */
import { clamp } from '../../base/clamp.js';
import { Signal } from '../../base/signal.js';
import type { TerrainChange } from '../../terrain/source.js';
import { CELL_LIMIT, gridKey, keyX, keyZ, TILE_SIZE, tileOf } from '../../terrain/space.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';

/** A tile with a rim of one vertex, so that it has all the cells that touch it. */
const SIDE = TILE_SIZE + 2;
const TILES_AT_ONCE = 512;

export interface HeightAndSlope {
  readonly height: number;
  /** Metres of rise a metre, towards the east and the south. */
  readonly east: number;
  readonly south: number;
}

export class GroundHeights {
  /** The keys of the tiles whose heights have arrived or changed. */
  readonly changed = new Signal<ReadonlySet<number>>();
  private readonly tiles = new Map<number, Float32Array | undefined>();
  private readonly stale = new Set<number>();
  private loading?: Promise<void>;
  /** The tiles that have changed while it is held. */
  private missed: Set<number> | undefined;

  constructor(private readonly streamer: PatchStreamer) {
    streamer.invalidated.on((change) => this.invalidate(change));
  }

  /** Resolves once every tile that was asked for is up to date. */
  async settled(): Promise<void> {
    while (this.loading) await this.loading;
  }

  /** While it is held it keeps the heights that it has, and afterwards it catches up. */
  setHeld(isHeld: boolean): void {
    const { missed } = this;
    this.missed = isHeld ? (missed ?? new Set()) : undefined;
    if (!isHeld && missed) this.invalidate({ tiles: [...missed] });
  }

  tileAt(x: number, z: number): number {
    const along = (metres: number) => tileOf(clamp(metres / this.cell, -CELL_LIMIT, CELL_LIMIT));
    return gridKey(along(x), along(z));
  }

  /** Undefined off the land. Until a tile is here, the drawn ground stands in for it. */
  at(x: number, z: number): HeightAndSlope | undefined {
    const key = this.tileAt(x, z);
    const heights = this.tiles.get(key);
    if (!heights) {
      if (!this.tiles.has(key)) this.want(key);
      const height = this.streamer.heightAt(x, z);
      return height === undefined ? undefined : { height, east: 0, south: 0 };
    }
    const column = x / this.cell - keyX(key) * TILE_SIZE + 1;
    const row = z / this.cell - keyZ(key) * TILE_SIZE + 1;
    // A place on the land's east or south edge belongs to the cell before it.
    const before = (along: number) => Math.ceil(along) - 1;
    return (
      this.inCell(heights, column, row, Math.floor(column), Math.floor(row)) ??
      this.inCell(heights, column, row, before(column), Math.floor(row)) ??
      this.inCell(heights, column, row, Math.floor(column), before(row)) ??
      this.inCell(heights, column, row, before(column), before(row))
    );
  }

  private get cell(): number {
    return this.streamer.source?.layout?.cell ?? 1;
  }

  private inCell(
    heights: Float32Array,
    column: number,
    row: number,
    west: number,
    north: number,
  ): HeightAndSlope | undefined {
    const first = north * SIDE + west;
    const [nw, ne, sw, se] = [
      heights[first],
      heights[first + 1],
      heights[first + SIDE],
      heights[first + SIDE + 1],
    ];
    if (Number.isNaN(nw + ne + sw + se)) return undefined;
    const [dx, dz] = [column - west, row - north];
    const [east, south] = dx >= dz ? [ne - nw, se - ne] : [se - sw, sw - nw];
    return { height: nw + east * dx + south * dz, east: east / this.cell, south: south / this.cell };
  }

  private want(key: number): void {
    this.tiles.set(key, this.tiles.get(key));
    this.stale.add(key);
    this.loading ??= this.load();
  }

  private invalidate({ tiles }: TerrainChange): void {
    const touching = (key: number) =>
      [-1, 0, 1].flatMap((dz) => [-1, 0, 1].map((dx) => gridKey(keyX(key) + dx, keyZ(key) + dz)));
    if (this.tiles.size === 0) return;
    if (this.missed && tiles !== 'all') return tiles.forEach((key) => this.missed?.add(key));
    for (const key of tiles === 'all' ? this.tiles.keys() : tiles.flatMap(touching))
      if (this.tiles.has(key)) this.want(key);
  }

  private async load(): Promise<void> {
    // Lets the caller ask for the rest of its tiles first.
    await Promise.resolve();
    while (this.stale.size > 0) {
      const keys = [...this.stale].slice(0, TILES_AT_ONCE);
      for (const key of keys) this.stale.delete(key);
      const samples = await this.streamer.sample(
        keys.map((key) => ({
          x: keyX(key) * TILE_SIZE - 1,
          z: keyZ(key) * TILE_SIZE - 1,
          columns: SIDE,
          rows: SIDE,
          previews: true,
        })),
      );
      samples?.forEach(({ heights }, index) => this.tiles.set(keys[index], heights));
      if (samples) this.changed.emit(new Set(keys));
    }
    this.loading = undefined;
  }
}
