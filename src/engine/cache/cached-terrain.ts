import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import type { TileLookup } from '../../terrain/replay/tiles.js';
import { runSliced } from '../slices.js';
import type { EditStep } from '../steps.js';
import type { HeightCache } from './height-cache.js';

/** A state of the terrain. `keys` has the tiles that may differ from the previous state, unless this one `isFirst`. */
export interface Tiles {
  readonly tileAt: TileLookup;
  readonly keys: Iterable<number>;
  readonly isFirst: boolean;
}

/** The terrain that shows while a replay is still running: cached heights, with any later edits applied on top. */
export class CachedTerrain {
  /** Whether cached heights that match the log are being shown. */
  isShown = false;
  private cache: HeightCache | undefined;
  /** Replaces `cache` at the next call of `after`, since an earlier call may still be using that. */
  private offered: HeightCache | undefined;

  constructor(private readonly base: BaseTerrain) {}

  get hasCache(): boolean {
    return (this.offered ?? this.cache) !== undefined;
  }

  offer(cache: HeightCache): void {
    this.offered = cache;
  }

  /** Loads the heights without checking them against a log. Returns undefined if they are damaged. */
  showCached(cache: HeightCache): Tiles | undefined {
    this.cache = cache;
    const replay = cache.load(this.base);
    return replay ? { tileAt: replay.tileAt, keys: cache.keys(), isFirst: true } : this.drop();
  }

  /**
   * Applies the steps that the heights do not include yet. Returns undefined, and drops the cache, if it is damaged or
   * does not match the steps. Only one call may run at a time.
   */
  async after(steps: readonly EditStep[]): Promise<Tiles | undefined> {
    const cache = this.offered ?? this.cache;
    if (cache !== this.cache) this.drop();
    [this.cache, this.offered] = [cache, undefined];
    const replay = cache?.fits(steps, this.base) && cache.load(this.base);
    if (!cache || !replay) return this.drop();
    const changed = await runSliced(replay.update(steps.slice(cache.count)));
    const isFirst = !this.isShown;
    this.isShown = true;
    return { tileAt: replay.tileAt, keys: isFirst ? [...changed, ...cache.keys()] : changed, isFirst };
  }

  close(): void {
    this.offered = undefined;
    this.drop();
  }

  private drop(): undefined {
    this.cache?.close(this.base);
    this.cache = undefined;
    this.isShown = false;
  }
}
