import { InputError } from '../../base/input-error.js';
import type { KernelRuntime } from '../kernels/runtime.js';
import { type Bounds, TILE_VERTICES, tileBounds, tilesIn } from '../space.js';
import type { BaseTerrain } from './base-terrain.js';
import { type Aspects, Plane, type Tile, type TileLookup } from './tiles.js';
import { Window } from './window.js';

/** One edit as the replay sees it. The replay takes two steps to be the same only if they are the same object. */
export interface Step {
  /** The keys of the tiles that it may change. */
  readonly writes: readonly number[];
  /**
   * The keys of all the tiles that it reads, if a tile's result depends on its neighbours. Otherwise this is undefined,
   * and the step can run on any subset of `writes`.
   */
  readonly reads: readonly number[] | undefined;
  readonly changes: Aspects;
  apply(canvas: Canvas): void;
}

/** The terrain as a tool sees it: a copy-on-write layer over another state, which is left unchanged. */
export class Canvas {
  readonly runtime: KernelRuntime;
  /** The tiles that were written. The canvas holds them until `close`. */
  readonly written = new Map<number, Tile>();
  private allowed: readonly number[] = [];

  constructor(
    readonly base: BaseTerrain,
    private readonly beneath: TileLookup,
  ) {
    this.runtime = base.runtime;
  }

  readonly tileAt: TileLookup = (key) => this.written.get(key) ?? this.beneath(key);

  /** Applies a step. If it reads no neighbours, `keys` may limit it to some of its tiles. */
  run(step: Step, keys: readonly number[] = step.writes): void {
    this.allowed = keys;
    this.base.tilesReplayed += keys.length;
    try {
      this.runtime.withScratch(() => step.apply(this));
    } catch (error) {
      // An asset can have the right hash and still be malformed. Every peer then skips the edit in the same way.
      if (!(error instanceof InputError)) throw error;
    }
  }

  /** The keys of the tiles that the running edit is to change. */
  get tiles(): readonly number[] {
    return this.allowed;
  }

  /** The keys of the tiles that the running edit is to change and that have land. */
  landTiles(): number[] {
    return this.allowed.filter((key) => this.hasLand(key));
  }

  /** The address of one plane of one of the running edit's tiles, for a kernel to change. */
  page(key: number, plane: Plane = Plane.heights): number {
    const { pool } = this.base;
    let tile = this.written.get(key);
    if (!tile || tile.holders > 1) {
      const shared = tile;
      tile = pool.copy(shared ?? this.beneath(key));
      pool.release(shared);
      this.written.set(key, tile);
    }
    return pool.writablePage(tile, plane);
  }

  /** Gives `change` a writable view of each of `planes`, for each tile of `landTiles`. */
  forEachTile(planes: readonly Plane[], change: (bounds: Bounds, ...values: Int32Array[]) => void): void {
    for (const key of this.landTiles()) {
      const pages = planes.map((plane) => this.page(key, plane));
      change(tileBounds(key), ...pages.map((page) => this.runtime.ints(page, TILE_VERTICES)));
    }
  }

  /**
   * Copies a rectangle of one plane. Values beyond the edit's areas and margin are arbitrary, and must not affect the
   * result.
   */
  read(bounds: Bounds, plane: Plane = Plane.heights): Window {
    return new Window(this.runtime, bounds, plane).fill(this.tileAt);
  }

  /** Writes a window back to the running edit's tiles. Tiles without land are skipped unless `addsLand` is set. */
  write(window: Window, { addsLand = false } = {}): void {
    const allowed = this.allowed.length > 64 ? new Set(this.allowed) : undefined;
    for (const key of tilesIn(window.bounds)) {
      const isAllowed = allowed ? allowed.has(key) : this.allowed.includes(key);
      if (isAllowed && (addsLand || this.hasLand(key)))
        window.transfer(key, this.page(key, window.plane), true);
    }
  }

  close(): void {
    this.base.pool.releaseAll(this.written);
  }

  hasLand(key: number): boolean {
    return this.tileAt(key).pages[Plane.heights] !== this.base.pool.empty.pages[Plane.heights];
  }
}
