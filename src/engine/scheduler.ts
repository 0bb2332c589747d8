import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { PublishedTiles } from '../terrain/replay/published-tiles.js';
import type { Replay } from '../terrain/replay/replay.js';
import type { TileLookup } from '../terrain/replay/tiles.js';
import type { TerrainChange } from '../terrain/source.js';
import { CachedTerrain } from './cache/cached-terrain.js';
import type { HeightCache } from './cache/height-cache.js';
import { LEAST_BLOCKS, Nearby } from './nearby.js';
import { Pass, pause, type ReplayProgress, runSlice, runSliced } from './slices.js';
import type { EditStep, Plan, Planner } from './steps.js';

/** When cached heights first show, the replay waits this long, to leave the processor to the page that draws them. */
const FIRST_VIEW_MS = 2000;
/** How often the replay looks for new requests during that wait. */
const POLL_MS = 15;
/** A parked replay keeps old tiles alive, so it is dropped once it is this many requests behind. */
const PARKED_REQUESTS = 500;

/**
 * What the scheduler is doing. A request takes it from `idle` to `working`, and it is `idle` again once the replay
 * has answered every request. An error leads to `failed`, and `close` leads from any state to `closed`.
 */
type State =
  | { readonly name: 'idle' | 'working'; readonly error?: undefined }
  | { readonly name: 'failed'; readonly error: Error }
  | { readonly name: 'closed'; readonly error: Error | undefined };

/** A plan, and the number of the request that it answers. */
interface Goal extends Plan {
  readonly request: number;
}

/** What the published tiles show: the steps of one request, and where their heights came from. */
interface Shown extends Omit<Goal, 'visible'> {
  /**
   * - `placeholder`: no request is answered yet. Any land that shows is only there to be looked at meanwhile.
   * - `cache`: cached heights with the later steps on top, which the replay has yet to verify.
   * - `replay`: the result of the replay's last pass.
   */
  readonly source: 'placeholder' | 'cache' | 'replay';
}

/**
 * Keeps one terrain up to date with the log. Each call of `refresh` is a numbered request. The scheduler answers the
 * newest one with a pass of the replay, in short slices, and the requests made meanwhile share the next pass.
 */
export class ReplayScheduler {
  readonly published: PublishedTiles;
  /** Sent whenever tiles are published, with the request that they answer. That is 0 for a placeholder. */
  readonly updated = new Signal<{ change: TerrainChange | undefined; request: number }>();
  /** Sent during a long pass that readers are waiting for. The last report has `done` equal to `total`. */
  readonly progress = new Signal<ReplayProgress>();
  /** Sent once, if the replay cannot go on. */
  readonly failed = new Signal<Error>();
  /** The part of the log to show, or undefined for all of it. */
  filter: LogFilter | undefined;
  /** The draft that the log has in view. The replay of the last other one is parked, so that going back is quick. */
  draft: string | undefined;
  /** The vertex that the camera looks at. A long first pass over a large world shows the land around it first. */
  focus: readonly [x: number, z: number] | undefined;
  /** How long the last pass worked, not counting its pauses. */
  replayMs = 0;
  /** The number of the newest request. */
  requested = 0;
  private state: State = { name: 'idle' };
  private shown: Shown = { source: 'placeholder', request: 0, steps: [] };
  private goal: Goal | undefined;
  private readonly cachedTerrain: CachedTerrain;
  private nextReplay: Replay<EditStep> | undefined;
  private replayedDraft: string | undefined;
  private parked: { draft: string | undefined; replay: Replay<EditStep>; request: number } | undefined;
  private firstViewEndMs: number | undefined;
  private warming: Promise<void> | undefined;
  private readonly waiters: (() => void)[] = [];

  constructor(
    readonly base: BaseTerrain,
    private readonly planner: Planner,
    public replay: Replay<EditStep>,
  ) {
    this.published = new PublishedTiles(base);
    this.cachedTerrain = new CachedTerrain(base);
  }

  /** The steps whose result the published tiles show. */
  get shownSteps(): readonly EditStep[] {
    return this.shown.steps;
  }

  /** Requests an update. Call it after the log, the assets or the filter changed. */
  refresh(): void {
    this.requested++;
    if (!this.is('idle')) return;
    this.state = { name: 'working' };
    void this.work();
  }

  /** Makes the next pass start from the checkpoints of `other`, which must not be in the middle of an update. */
  restartFrom(other: Replay<EditStep>): void {
    if (this.is('closed')) return;
    this.nextReplay?.close();
    this.nextReplay = other.fork();
  }

  /** Whether the replay already shows at least as many steps as these cached heights include. */
  isPast({ count }: HeightCache): boolean {
    return this.shown.source === 'replay' && count <= this.shown.steps.length;
  }

  /** Shows cached heights until the replay has caught up, if they fit the log and are of use. Returns whether so. */
  offer(cache: HeightCache): boolean {
    if (this.cachedTerrain.isShown || this.hasVerified(this.requested)) return false;
    if (this.isPast(cache) || !cache.fits(this.currentGoal().steps, this.base)) return false;
    this.cachedTerrain.offer(cache);
    return true;
  }

  /** Shows cached heights whose edits have yet to arrive, as a placeholder. Call it only before the first request. */
  showCached(cache: HeightCache): void {
    const tiles = this.cachedTerrain.showCached(cache);
    if (tiles) this.publishPlaceholder(tiles.keys, tiles.tileAt, cache.visible);
  }

  /** Resolves once the published tiles answer every request so far, perhaps on top of cached heights. */
  settled(): Promise<void> {
    const { requested } = this;
    return this.until(() => this.hasAnswered(requested));
  }

  /** Resolves once the replay itself has answered every request so far, with no cached heights. */
  verified(): Promise<void> {
    const { requested } = this;
    this.firstViewEndMs = 0;
    return this.until(() => this.hasVerified(requested));
  }

  /** Adds checkpoints to old history whenever the scheduler is idle, so that a change to it costs less. */
  warmUp(): Promise<void> {
    return (this.warming ??= this.refine().finally(() => (this.warming = undefined)));
  }

  /** Calls `use` at a moment when no pass is running, so that it may read or fork the replay. */
  async whenIdle<T>(use: () => T): Promise<T> {
    while (this.is('working')) await this.until(() => !this.is('working'));
    return use();
  }

  /** Frees the tiles: at once, or when a running pass next pauses. */
  close(): void {
    if (this.is('closed')) return;
    if (!this.is('working')) this.release();
    this.state = { name: 'closed', error: this.state.error };
  }

  private is(name: State['name']): boolean {
    return this.state.name === name;
  }

  private hasAnswered(request: number): boolean {
    return this.shown.request >= request;
  }

  private hasVerified(request: number): boolean {
    return this.shown.source !== 'cache' && this.hasAnswered(request);
  }

  /** Waits for a condition, or for the work to end without it. Rejects if the replay has failed. */
  private async until(isMet: () => boolean): Promise<void> {
    while (!isMet() && this.is('working')) await new Promise<void>((resolve) => this.waiters.push(resolve));
    if (this.state.error) throw this.state.error;
  }

  private wakeWaiters(): void {
    for (const resolve of this.waiters.splice(0)) resolve();
  }

  private currentGoal(): Goal {
    if (this.goal?.request !== this.requested)
      this.goal = { ...this.planner.plan(this.filter), request: this.requested };
    return this.goal;
  }

  /** Runs for as long as the state is `working`, and then makes the transition out of it. */
  private async work(): Promise<void> {
    let error: Error | undefined;
    try {
      // Further requests from the same task join the first pass.
      await Promise.resolve();
      while (this.is('working') && !this.hasVerified(this.requested)) await this.runPass(this.currentGoal());
    } catch (cause) {
      const reason =
        cause instanceof RangeError ? 'there is not enough memory for this world' : String(cause);
      error = new Error(`The terrain could not be built: ${reason}.`, { cause });
    }
    if (this.is('closed')) {
      this.state = { name: 'closed', error };
      this.release();
    } else this.state = error ? { name: 'failed', error } : { name: 'idle' };
    if (error) this.failed.emit(error);
    this.wakeWaiters();
  }

  /** Replays up to one goal and publishes the result. Between slices, it shows whatever can be had sooner. */
  private async runPass(goal: Goal): Promise<void> {
    const isRestart = this.switchToNextReplay() || this.switchDraft();
    const pass = new Pass(this.replay.update(goal.steps), goal.steps.length, this.progress);
    const nearby = goal.visible.size >= LEAST_BLOCKS ? new Nearby(this.base, goal.steps) : undefined;
    while (this.is('working')) {
      if (this.isCacheBehind()) await this.showCache();
      if (this.isDrawingFirstView()) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        continue;
      }
      if (nearby && pass.isReporting && this.shown.source === 'placeholder')
        await this.showNearby(nearby, goal);
      const changed = pass.advance(!this.hasAnswered(this.requested));
      if (changed) {
        this.replayMs = pass.workedMs;
        return this.showReplay(goal, isRestart ? undefined : changed);
      }
      await pause();
    }
  }

  /** Carries out `restartFrom`. Returns whether there was a replay to switch to. */
  private switchToNextReplay(): boolean {
    if (!this.nextReplay) return false;
    this.replay.close();
    [this.replay, this.nextReplay] = [this.nextReplay, undefined];
    return true;
  }

  /** Parks the replay if another draft is in view. Returns whether a parked one took its place. */
  private switchDraft(): boolean {
    const { parked, draft, replay, requested } = this;
    if (draft === this.replayedDraft) {
      if (parked && requested - parked.request > PARKED_REQUESTS) this.dropParked();
      return false;
    }
    const isParked = parked !== undefined && parked.draft === draft;
    if (!isParked) this.dropParked();
    this.replay = isParked ? parked.replay : replay.fork();
    // Before its first pass a replay has nothing to keep.
    if (replay.checkpoints.length > 0)
      this.parked = { draft: this.replayedDraft, replay, request: requested };
    else this.parked = undefined;
    this.replayedDraft = draft;
    return isParked;
  }

  private dropParked(): void {
    this.parked?.replay.close();
    this.parked = undefined;
  }

  /** Whether there are cached heights that do not show yet, or show without the newest edits. */
  private isCacheBehind(): boolean {
    const { hasCache, isShown } = this.cachedTerrain;
    return hasCache && !(isShown && this.hasAnswered(this.requested));
  }

  private isDrawingFirstView(): boolean {
    if (!this.cachedTerrain.isShown) return false;
    this.firstViewEndMs ??= performance.now() + FIRST_VIEW_MS;
    return performance.now() < this.firstViewEndMs;
  }

  private async showNearby(nearby: Nearby, { visible }: Goal): Promise<void> {
    if (!this.focus) return;
    // The camera has no useful focus until there is land to look at, so the unedited land comes first.
    if (!this.published.layout) return this.publishPlaceholder([], this.base.baseTile, visible);
    await runSliced(
      nearby.visit(this.focus, (keys, tileAt) => this.publishPlaceholder(keys, tileAt, visible)),
    );
  }

  private async showCache(): Promise<void> {
    const goal = this.currentGoal();
    const tiles = await this.cachedTerrain.after(goal.steps);
    if (!tiles) return;
    this.publish('cache', goal, tiles.isFirst ? this.withPublished(tiles.keys) : tiles.keys, tiles.tileAt);
  }

  /** `changed` has the tiles that differ from the last pass, if that is known. */
  private showReplay(goal: Goal, changed: Set<number> | undefined): void {
    // Cached heights already show newer edits than this pass, so they stay until a later pass has those too.
    if (goal.request < this.shown.request) return;
    const keys = changed && this.shown.source === 'replay' ? changed : this.withPublished(this.replay.keys());
    this.cachedTerrain.close();
    this.publish('replay', goal, keys, this.replay.tileAt);
  }

  /** When the source changes, every tile that the old source published has to be replaced as well. */
  private withPublished(keys: Iterable<number>): Set<number> {
    return new Set([...keys, ...this.published.tiles.keys()]);
  }

  private publishPlaceholder(keys: Iterable<number>, tileAt: TileLookup, visible: Goal['visible']): void {
    this.updated.emit({ change: this.published.publish(keys, tileAt, visible), request: 0 });
  }

  private publish(source: Shown['source'], goal: Goal, keys: Iterable<number>, tileAt: TileLookup): void {
    const { steps, visible, request } = goal;
    const change = this.published.publish(keys, tileAt, visible);
    this.shown = { source, request, steps };
    this.updated.emit({ change, request });
    this.wakeWaiters();
  }

  /** Refines the checkpoints while idle. A request abandons the job, which starts again after the pass. */
  private async refine(): Promise<void> {
    while (!this.is('closed')) {
      const [job, request] = await this.whenIdle(() => [this.replay.refine(), this.requested] as const);
      while (this.requested === request && !this.is('closed')) {
        if (runSlice(job).done) return;
        await pause();
      }
      job.return();
    }
  }

  private release(): void {
    this.cachedTerrain.close();
    this.nextReplay?.close();
    this.dropParked();
    this.replay.close();
    this.published.close();
  }
}
