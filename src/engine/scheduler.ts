import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/state/land-plan.js';
import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { PublishedTiles } from '../terrain/replay/published-tiles.js';
import type { Job, Replay } from '../terrain/replay/replay.js';
import type { TileLookup } from '../terrain/replay/tiles.js';
import type { TerrainChange } from '../terrain/source.js';
import { CachedTerrain } from './cache/cached-terrain.js';
import type { HeightCache } from './cache/height-cache.js';
import { LEAST_BLOCKS, Nearby } from './nearby.js';
import { pause, runSlice, runSliced } from './slices.js';
import type { EditStep, Plan, Planner } from './steps.js';

export interface ReplayProgress {
  readonly done: number;
  readonly total: number;
}

/** A replay that has worked for this long reports its progress. */
const LONG_MS = 100;
/** While cached heights are first drawn, the replay that checks them leaves the processor alone for this long. */
const FIRST_VIEW_MS = 2000;
const REST_MS = 15;

/** A plan, and the number of the request that it answers. */
interface Goal extends Plan {
  readonly request: number;
}

/** Keeps one surface up to date with the log, in slices. Changes that arrive meanwhile make one batch. */
export class ReplayScheduler {
  readonly published: PublishedTiles;
  /** Sent whenever the surface has caught up with a request, with what that changed. */
  readonly updated = new Signal<{ change: TerrainChange | undefined; request: number }>();
  /** Only for work that takes longer than a slice. It ends with `done` equal to `total`. */
  readonly progress = new Signal<ReplayProgress>();
  /** Sent once, if the replay cannot go on. */
  readonly failed = new Signal<Error>();
  filter: LogFilter | undefined;
  /** The vertex that a first replay of much land computes the surroundings of first. */
  focus: readonly [x: number, z: number] | undefined;
  /** The steps that the surface shows. */
  shownSteps: readonly EditStep[] = [];
  /** How long the last replay worked. */
  replayMs = 0;
  /** Counts the calls of `refresh`. */
  requested = 0;
  private shown = 0;
  private checked = 0;
  private goal: Goal | undefined;
  private readonly cachedTerrain: CachedTerrain;
  private nextReplay: Replay<EditStep> | undefined;
  /** Whether the surface shows the replay's last result, so that only what changes needs showing. */
  private isReplayShown = false;
  private restUntilMs: number | undefined;
  private warming: Promise<void> | undefined;
  private isWorking = false;
  private isClosed = false;
  private failure: Error | undefined;
  private waiting: (() => void)[] = [];

  constructor(
    readonly base: BaseTerrain,
    private readonly planner: Planner,
    public replay: Replay<EditStep>,
  ) {
    this.published = new PublishedTiles(base);
    this.cachedTerrain = new CachedTerrain(base);
  }

  /** Call after the log, the assets or the selection changed. */
  refresh(): void {
    this.requested++;
    if (this.isWorking) return;
    this.isWorking = true;
    void this.work();
  }

  /** The next refresh starts from the checkpoints of `other`, which is at rest. */
  restartFrom(other: Replay<EditStep>): void {
    if (this.isClosed) return;
    this.nextReplay?.close();
    this.nextReplay = other.fork();
  }

  /** Whether the replay has shown as many steps as these heights stand for. */
  isPast({ count }: HeightCache): boolean {
    return this.isReplayShown && count <= this.shownSteps.length;
  }

  /** Shows these heights, if they fit the log, until the replay has caught up. Returns whether they do fit. */
  offer(cache: HeightCache): boolean {
    if (this.cachedTerrain.isShown || this.checked === this.requested) return false;
    if (this.isPast(cache) || !cache.fits(this.currentGoal().steps, this.base)) return false;
    this.cachedTerrain.offer(cache);
    return true;
  }

  /** Shows heights whose edits have yet to arrive. Only before the first refresh. */
  showCached(cache: HeightCache): void {
    const tiles = this.cachedTerrain.showCached(cache);
    if (tiles) this.showEarly(tiles.keys, tiles.tileAt, cache.visible);
  }

  /** Settles once the surface shows every change so far, perhaps on top of cached heights. */
  settled(): Promise<void> {
    const { requested } = this;
    return this.until(() => this.shown >= requested);
  }

  /** Settles once the surface shows every change so far, and all of it by replay. */
  verified(): Promise<void> {
    const { requested } = this;
    this.restUntilMs = 0;
    return this.until(() => this.checked >= requested);
  }

  /** Adds checkpoints to old history whenever there is nothing else to do, so that changing it costs less. */
  warmUp(): Promise<void> {
    return (this.warming ??= this.refine().finally(() => (this.warming = undefined)));
  }

  /** Calls `use` at a moment when the replay is at rest. */
  async whenIdle<T>(use: () => T): Promise<T> {
    while (this.isWorking && !this.isClosed) await this.until(() => !this.isWorking);
    return use();
  }

  close(): void {
    this.isClosed = true;
    if (!this.isWorking) this.release();
  }

  private async until(isMet: () => boolean): Promise<void> {
    while (!isMet() && !this.failure && !this.isClosed)
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    if (this.failure) throw this.failure;
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private currentGoal(): Goal {
    if (this.goal?.request !== this.requested)
      this.goal = { ...this.planner.plan(this.filter), request: this.requested };
    return this.goal;
  }

  private async work(): Promise<void> {
    try {
      // Whatever else the same task adds joins this batch.
      await Promise.resolve();
      while (this.checked < this.requested && !this.isClosed && !this.failure)
        await this.catchUp(this.currentGoal());
    } catch (cause) {
      const reason =
        cause instanceof RangeError ? 'there is not enough memory for this world' : String(cause);
      this.failure = new Error(`The terrain could not be built: ${reason}.`, { cause });
      this.failed.emit(this.failure);
    }
    this.isWorking = false;
    if (this.isClosed) this.release();
    this.wake();
  }

  private async refine(): Promise<void> {
    while (!this.isClosed) {
      const [job, request] = await this.whenIdle(() => [this.replay.refine(), this.requested] as const);
      while (this.requested === request && !this.isClosed) {
        if (runSlice(job).done) return;
        await pause();
      }
      job.return();
    }
  }

  private async catchUp(goal: Goal): Promise<void> {
    const isRestart = this.nextReplay !== undefined;
    if (this.nextReplay) {
      this.replay.close();
      [this.replay, this.nextReplay] = [this.nextReplay, undefined];
    }
    const job: Job<Set<number>> = this.replay.update(goal.steps);
    const total = goal.steps.length;
    let [spentMs, hasReported] = [0, false];
    const isWide = this.shown === 0 && goal.visible.size >= LEAST_BLOCKS;
    const nearby = isWide ? new Nearby(this.base, goal.steps) : undefined;
    while (!this.isClosed) {
      if (this.cachedTerrain.hasCache && (this.shown < this.requested || !this.cachedTerrain.isShown))
        await this.showCache();
      if (
        this.cachedTerrain.isShown &&
        performance.now() < (this.restUntilMs ??= performance.now() + FIRST_VIEW_MS)
      ) {
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
        continue;
      }
      if (nearby && hasReported && this.shown === 0) await this.showNearby(nearby, goal);
      const start = performance.now();
      const state = runSlice(job);
      spentMs += performance.now() - start;
      if (state.done) {
        this.replayMs = spentMs;
        if (hasReported) this.progress.emit({ done: total, total });
        return this.showReplay(goal, isRestart ? undefined : state.value);
      }
      if (this.shown < this.requested && spentMs > LONG_MS) {
        hasReported = true;
        this.progress.emit({ done: Math.min(state.value, total - 1), total });
      } else if (hasReported) {
        hasReported = false;
        this.progress.emit({ done: total, total });
      }
      await pause();
    }
  }

  private async showNearby(nearby: Nearby, { visible }: Goal): Promise<void> {
    if (!this.focus) return;
    // Until there is land to frame, the camera looks at nothing in particular.
    if (!this.published.layout) return this.showEarly([], this.base.baseTile, visible);
    await runSliced(nearby.visit(this.focus, (keys, tileAt) => this.showEarly(keys, tileAt, visible)));
  }

  /** Shows land that answers no request yet. */
  private showEarly(keys: Iterable<number>, tileAt: TileLookup, visible: ReadonlySet<number>): void {
    this.updated.emit({ change: this.published.publish(keys, tileAt, visible), request: 0 });
  }

  private async showCache(): Promise<void> {
    const goal = this.currentGoal();
    const tiles = await this.cachedTerrain.after(goal.steps);
    if (!tiles) return;
    this.isReplayShown = false;
    this.publish(goal, tiles.isFirst ? this.withShown(tiles.keys) : tiles.keys, tiles.tileAt);
  }

  private withShown(keys: Iterable<number>): Set<number> {
    return new Set([...keys, ...this.published.tiles.keys()]);
  }

  private showReplay(goal: Goal, changed: Set<number> | undefined): void {
    // The cache shows newer edits than these: it stays until the replay has those too.
    if (goal.request < this.shown) return;
    const keys = changed && this.isReplayShown ? changed : this.withShown(this.replay.keys());
    this.isReplayShown = true;
    this.cachedTerrain.close();
    this.checked = goal.request;
    this.publish(goal, keys, this.replay.tileAt);
  }

  private publish({ steps, visible, request }: Goal, keys: Iterable<number>, tileAt: TileLookup): void {
    const change = this.published.publish(keys, tileAt, visible);
    this.shownSteps = steps;
    this.shown = request;
    this.updated.emit({ change, request });
    this.wake();
  }

  private release(): void {
    this.cachedTerrain.close();
    this.nextReplay?.close();
    this.replay.close();
    this.published.close();
  }
}
