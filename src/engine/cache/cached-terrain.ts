import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import type { TileLookup } from '../../terrain/replay/tiles.js';
import { runSliced } from '../slices.js';
import type { EditStep } from '../steps.js';
import type { HeightCache } from './height-cache.js';

/** A state of the terrain, and the tiles in which it may differ from the last one given, if there was one. */
export interface Tiles {
  readonly tileAt: TileLookup;
  readonly keys: Iterable<number>;
  readonly isFirst: boolean;
}

/** The cached heights that stand in for a replay until it ends. */
export class CachedTerrain {
  /** Whether heights that fit the log are on show. */
  isShown = false;
  private cache: HeightCache | undefined;
  /** Waits until `cache` is not at work. */
  private offered: HeightCache | undefined;

  constructor(private readonly base: BaseTerrain) {}

  get hasCache(): boolean {
    return (this.offered ?? this.cache) !== undefined;
  }

  offer(cache: HeightCache): void {
    this.offered = cache;
  }

  /** The heights alone, with no log to fit. Undefined if they are damaged. */
  showCached(cache: HeightCache): Tiles | undefined {
    this.cache = cache;
    const replay = cache.load(this.base);
    return replay ? { tileAt: replay.tileAt, keys: cache.keys(), isFirst: true } : this.drop();
  }

  /** The heights with the later steps on top. Undefined if they are damaged or do not fit. Run one at a time. */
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
