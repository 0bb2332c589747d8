import { entryOf } from '../base/collections.js';
import { InputError } from '../base/input-error.js';
import { builtInKinds } from '../doc/kinds/index.js';
import { layersOf } from '../doc/kinds/layers.js';
import { moodOf } from '../doc/kinds/mood.js';
import { type Settings, settingsOf } from '../doc/kinds/settings.js';
import { texturingOf } from '../doc/kinds/texturing.js';
import type { Texturing } from '../terrain/paint/texturing.js';
import { contentToJson } from '../doc/log/content.js';
import type { Edit } from '../doc/log/edit.js';
import type { LogFilter } from '../doc/log/filter.js';
import { EditLog } from '../doc/log/log.js';
import { findBeneath } from '../doc/review/beneath.js';
import { changesOf } from '../doc/review/changes.js';
import type { LogRange } from '../doc/review/range.js';
import type { Mood } from '../terrain/mood.js';
import { BaseTerrain } from '../terrain/replay/base-terrain.js';
import type { LandDigest } from '../terrain/replay/digest.js';
import { Replay } from '../terrain/replay/replay.js';
import type { SampleRequest, Samples, TerrainChange } from '../terrain/source.js';
import type { EditJson } from '../terrain/tool.js';
import type { Lake } from '../terrain/water/lake.js';
import { findSpill, type Spill } from '../terrain/water/spill.js';
import { NO_WATERS, type WaterRequest } from '../terrain/water/waters.js';
import { encodeHeights, HeightCache } from './cache/height-cache.js';
import type { Answer } from './clips/protocol.js';
import type { ClipService } from './clips/service.js';
import { complete, type Completed } from './completion.js';
import { PreviewGate } from './preview-gate.js';
import { type Preview, Previews } from './previews.js';
import { Reviewer, type ReportRequest } from './review/reviewer.js';
import { ReplayScheduler } from './scheduler.js';
import { type ReplayProgress, runSliced } from './slices.js';
import { compareSteps, Planner } from './steps.js';
import { reportOf, tileReaderOf, type WaterReport, WaterTracker } from './water-tracker.js';

/** Stands for a variant number among the trackers of water: the world's own terrain with the strokes in progress. */
const PREVIEWED = -1;
/** The variant that keeps the team's land for `snapshot`, while the world's own terrain shows a draft. */
const TEAM = -2;
/** The variant number of the world's own terrain. Private variants have higher numbers. */
export const MAIN = 0;

export interface EngineStats {
  /** How long the last replay worked. */
  readonly replayMs: number;
  /** How many times an edit has run on a tile since the engine started. */
  readonly tilesReplayed: number;
  readonly memoryBytes: number;
}

/** The settings and colours with which to draw cached heights before their world has arrived. */
export type Look = Settings & {
  readonly layerColors: string[];
  readonly mood: Mood;
  readonly texturing: Texturing;
};

export type EngineEvent =
  | {
      readonly type: 'change';
      readonly variant: number;
      readonly change: TerrainChange | undefined;
      readonly stats: EngineStats;
    }
  | { readonly type: 'progress'; readonly progress: ReplayProgress }
  | { readonly type: 'cachedLook'; readonly look: Look }
  /** The terrain can no longer be built. The document is unharmed. */
  | { readonly type: 'failure'; readonly message: string };

interface Running {
  readonly base: BaseTerrain;
  readonly planner: Planner;
  readonly main: ReplayScheduler;
  readonly previews: Previews;
  readonly variants: Map<number, Promise<ReplayScheduler>>;
  /** By variant. Each is made when it is first asked for. */
  readonly waters: Map<number, WaterTracker>;
}

/** Builds a world's terrain from its edits. It runs in a Worker, and unchanged in Node. */
export class Engine {
  readonly log: EditLog;
  private readonly assets = new Map<string, Uint8Array>();
  private readonly previewGate: PreviewGate;
  private readonly reviewer: Reviewer;
  private clipService: Promise<ClipService> | undefined;
  private running: Running | undefined;
  private waitingCache: HeightCache | undefined;
  private focus: ReplayScheduler['focus'];

  constructor(
    private readonly emit: (event: EngineEvent) => void,
    private readonly checkpointBudgetBytes?: number,
    registry = builtInKinds,
  ) {
    this.log = new EditLog(registry);
    this.previewGate = new PreviewGate(registry);
    this.reviewer = new Reviewer(this.log);
  }

  addEdits(edits: readonly Edit[]): void {
    const added = this.log.add(edits);
    const { creation } = this.log;
    if (!creation) return;
    if (JSON.stringify(this.running?.base.creation) !== JSON.stringify(creation))
      this.start(new BaseTerrain(creation, this.assets));
    this.refresh();
    this.previewGate.noteCommitted(added, this.running?.main.requested ?? 0);
    this.offerWaitingCache();
  }

  addAsset(hash: string, bytes: Uint8Array): void {
    this.assets.set(hash, bytes);
    if (!this.log.creation) return;
    this.refresh();
    this.offerWaitingCache();
  }

  /** Makes the world's own terrain show a draft, or with none the team's land. */
  setDraft(draft: string | undefined): void {
    this.log.draft = draft;
    if (this.running) this.running.main.draft = draft;
    if (draft === undefined) void this.closeVariant(TEAM);
    if (this.log.creation) this.refresh();
  }

  /** The vertex that the camera looks at. A long first replay shows the land around it first. */
  setFocus(x: number, z: number): void {
    this.focus = [x, z];
    if (this.running) this.running.main.focus = this.focus;
  }

  async settled(variant = MAIN): Promise<void> {
    if (this.running && this.log.creation) await (await this.schedulerOf(variant)).settled();
  }

  async verified(): Promise<void> {
    await this.running?.main.verified();
  }

  /**
   * Adds checkpoints in idle time, so that changes to old history cost less. It pays off in a world that stays open.
   */
  async warmUp(): Promise<void> {
    await this.running?.main.warmUp();
    this.announce(MAIN, undefined);
  }

  async sample(requests: readonly SampleRequest[], variant = MAIN): Promise<Samples[]> {
    const { published } = (variant === MAIN && this.running?.main) || (await this.schedulerOf(variant));
    const previews = variant === MAIN ? this.running?.previews.tiles : undefined;
    return requests.map((request) => published.sample(request, request.previews ? previews : undefined));
  }

  /** Positions and heights are in metres. */
  async heightsAt(
    positions: readonly (readonly [x: number, z: number])[],
    variant = MAIN,
  ): Promise<(number | null)[]> {
    if (!this.running || !this.log.creation) return positions.map(() => null);
    const scheduler = await this.schedulerOf(variant);
    await scheduler.settled();
    const { cell } = scheduler.base.creation;
    return positions.map(([x, z]) => scheduler.published.heightAt(x / cell, z / cell) ?? null);
  }

  /** The lakes and rivers of the terrain that shows now. The water whose numbers are `known` is left out. */
  async water(
    { previews, trial }: WaterRequest,
    known: readonly number[],
    variant = MAIN,
  ): Promise<WaterReport> {
    const { running } = this;
    if (!running || !this.log.creation) return reportOf(NO_WATERS, known);
    const { published, filter } = await this.schedulerOf(variant);
    const overlay = previews && variant === MAIN ? running.previews : undefined;
    const track = () => new WaterTracker(this.log, tileReaderOf(published, overlay));
    const tracker = entryOf(running.waters, overlay ? PREVIEWED : variant, track);
    return reportOf(await tracker.update(filter, trial), known);
  }

  /** What the water in the view has cost so far. */
  waterWork(): WaterTracker['work'] | undefined {
    return this.running?.waters.get(PREVIEWED)?.work;
  }

  /** Where a lake at this point, in metres, would spill. */
  async spillFrom(at: Lake['at']): Promise<Spill | undefined> {
    const { main, base } = this.require();
    await main.settled();
    return runSliced(findSpill(at, base.creation.cell, tileReaderOf(main.published)));
  }

  async digest(variant = MAIN): Promise<LandDigest> {
    const scheduler = await this.schedulerOf(variant);
    await scheduler.verified();
    return runSliced(scheduler.published.digest());
  }

  async complete(edits: readonly EditJson[]): Promise<Completed<EditJson>> {
    const scheduler = await this.schedulerOf(MAIN);
    const { cell } = scheduler.base.creation;
    const contents = edits.map((edit) => this.log.registry.parse(edit, cell));
    const loaded = contents.some(({ kind, values }) => kind.needsSurroundings?.(values))
      ? await import('./script-surroundings.js')
      : undefined;
    await scheduler.settled();
    const { published } = scheduler;
    const result = await runSliced(
      complete(contents, published, loaded && new loaded.ScriptSurroundings(this.log, published)),
    );
    return 'contents' in result
      ? { contents: result.contents.map((content) => contentToJson(content, cell)) }
      : result;
  }

  /** Calls a method of the `ClipService`, which is loaded on first use. `askClips` is the typed way in. */
  async clips(name: keyof ClipService, args: readonly unknown[]): Promise<Answer<unknown>> {
    const service = await (this.clipService ??= import('./clips/service.js').then(
      ({ ClipService }) => new ClipService(this.log, this.assets, () => this.require()),
    ));
    try {
      return { value: await (service[name] as (...args: readonly unknown[]) => unknown)(...args) };
    } catch (error) {
      if (error instanceof InputError) return { problem: error.message };
      throw error;
    }
  }

  /** A preview that is invalid, or whose piece has already been committed, shows nothing. */
  setPreview(owner: string, preview: Preview | undefined): void {
    const { running } = this;
    if (!running) return;
    const apply = () => {
      const admitted = preview && this.previewGate.admit(preview, running.base.creation.cell);
      const tiles = running.previews.set(owner, admitted);
      if (tiles.length > 0) this.announce(MAIN, { tiles });
    };
    // Wait for the stroke's committed pieces to show. Replacing their preview sooner would make the land flicker.
    running.main.settled().then(apply, () => undefined);
  }

  /** Shows a filtered log in a variant, and opens the variant if it is new. It follows the log from then on. */
  async showVariant(variant: number, filter: LogFilter): Promise<void> {
    const running = this.require();
    if (!running.variants.has(variant)) {
      const fork = () =>
        this.watch(variant, new ReplayScheduler(running.base, running.planner, running.main.replay.fork()));
      running.variants.set(variant, running.main.whenIdle(fork));
    }
    const scheduler = await this.schedulerOf(variant);
    // The main terrain has checkpoints for all of history. Starting from them makes a jump forward as cheap as one
    // back.
    if (!filter.withheld) await running.main.whenIdle(() => scheduler.restartFrom(running.main.replay));
    scheduler.filter = filter;
    scheduler.refresh();
    await scheduler.settled();
  }

  async closeVariant(variant: number): Promise<void> {
    const scheduler = this.running?.variants.get(variant);
    this.running?.variants.delete(variant);
    this.running?.waters.delete(variant);
    (await scheduler)?.close();
  }

  async review(request: ReportRequest, variant = MAIN) {
    return this.reviewer.report(await this.schedulerOf(variant), this.require().planner, request);
  }

  /** Counted here, since the replay has already validated most edits. */
  async countInvalid(): Promise<number> {
    await this.verified();
    return this.log.invalid;
  }

  changes(range: LogRange) {
    return changesOf(this.log, range);
  }

  contributionsAt(x: number, z: number) {
    return this.reviewer.contributionsAt(x, z);
  }

  overlaps(range: LogRange) {
    return this.reviewer.overlaps(range);
  }

  builtOn(strokes: readonly string[]) {
    return this.reviewer.builtOn(strokes);
  }

  beneath(draft: string) {
    return runSliced(findBeneath(this.log, draft));
  }

  endReview(): void {
    this.reviewer.forget();
  }

  /** Encodes the team's terrain as cached heights. Returns undefined if they are not worth caching. */
  async snapshot(): Promise<Uint8Array | undefined> {
    const { running, log } = this;
    if (!running) return undefined;
    const { force } = log;
    if (log.draft !== undefined) await this.showVariant(TEAM, { team: true }).catch(() => undefined);
    const team = (log.draft !== undefined && (await running.variants.get(TEAM))) || running.main;
    await team.settled();
    if (log.force !== force || (team === running.main) !== (log.draft === undefined)) return undefined;
    return runSliced(encodeHeights(team.published, team.shownSteps, log));
  }

  /**
   * Takes cached heights, and returns whether they are used now. Heights that arrive before their edits are kept until
   * those come, and are shown meanwhile if there is no terrain yet.
   */
  adopt(snapshot: Uint8Array): boolean {
    try {
      const cache = new HeightCache(snapshot);
      if (!this.running) this.showCached(cache);
      const isUsed = this.running?.main.offer(cache) ?? false;
      if (!isUsed && !this.running?.main.isPast(cache)) this.waitingCache = cache;
      return isUsed;
    } catch {
      return false;
    }
  }

  close(): void {
    for (const variant of this.running?.variants.keys() ?? []) void this.closeVariant(variant);
    this.running?.main.close();
    this.running = undefined;
  }

  /** Throws until the world's creation has arrived. */
  require(): Running {
    this.log.requireCreation();
    if (!this.running) throw new Error('The world is closed.');
    return this.running;
  }

  private async schedulerOf(variant: number): Promise<ReplayScheduler> {
    const { main, variants } = this.require();
    const scheduler = variant === MAIN ? main : await variants.get(variant);
    if (!scheduler) throw new Error(`Variant ${variant} is closed.`);
    return scheduler;
  }

  private offerWaitingCache(): void {
    const [cache, main] = [this.waitingCache, this.running?.main];
    if (cache && main && (main.isPast(cache) || main.offer(cache))) this.waitingCache = undefined;
  }

  private showCached(cache: HeightCache): void {
    const { outline } = cache;
    if (!outline.creation) return;
    const layerColors = layersOf(outline).map(({ color }) => color);
    this.emit({
      type: 'cachedLook',
      look: { ...settingsOf(outline), layerColors, mood: moodOf(outline), texturing: texturingOf(outline) },
    });
    this.start(new BaseTerrain(outline.creation, this.assets)).showCached(cache);
  }

  private start(base: BaseTerrain): ReplayScheduler {
    this.close();
    const planner = new Planner(this.log, base);
    const main = new ReplayScheduler(
      base,
      planner,
      new Replay(base, compareSteps, this.checkpointBudgetBytes),
    );
    [main.focus, main.draft] = [this.focus, this.log.draft];
    const previews = new Previews(main.published);
    this.running = { base, planner, main, previews, variants: new Map(), waters: new Map() };
    main.failed.on(({ message }) => this.emit({ type: 'failure', message }));
    main.progress.on((progress) => this.emit({ type: 'progress', progress }));
    main.updated.on(({ change, request }) => {
      const redrawn = previews.rebase((preview) => this.previewGate.isCommitted(preview, request));
      const isEnough = change?.tiles === 'all' || redrawn.length === 0;
      this.announce(
        MAIN,
        isEnough
          ? change
          : {
              ...change,
              tiles: [...new Set([...((change?.tiles as number[] | undefined) ?? []), ...redrawn])],
            },
      );
    });
    return main;
  }

  private watch(variant: number, scheduler: ReplayScheduler): ReplayScheduler {
    scheduler.updated.on(({ change }) => this.announce(variant, change));
    return scheduler;
  }

  private refresh(): void {
    this.running?.main.refresh();
    for (const scheduler of this.running?.variants.values() ?? [])
      void scheduler.then((open) => open.refresh());
  }

  private announce(variant: number, change: TerrainChange | undefined): void {
    if (!this.running) return;
    const { main, base, waters } = this.running;
    for (const key of variant === MAIN ? [MAIN, PREVIEWED] : [variant])
      if (change) waters.get(key)?.invalidate(change);
    const stats = {
      replayMs: main.replayMs,
      tilesReplayed: base.tilesReplayed,
      memoryBytes: base.runtime.bytesInUse,
    };
    this.emit({ type: 'change', variant, change, stats });
  }
}
