import type { BaseTerrain } from './base-terrain.js';
import { Canvas, type Step } from './canvas.js';
import { runsFor, spreadDirt } from './step.js';
import { PAGE_BYTES, type Tile, type TileLookup, type TilePool } from './tiles.js';

export const CHECKPOINT_BUDGET_BYTES = 200 * 1024 * 1024;
/** On a large world checkpoints get only what the current tiles leave of this, but never less than the least. */
const TERRAIN_BUDGET_BYTES = 280 * 1024 * 1024;
const LEAST_BUDGET_BYTES = 24 * 1024 * 1024;
/** While memory lasts, a segment is at most this fraction of its age long: recent edits are the ones undone. */
const FINEST_GRAIN = 1 / 32;
const SHORTEST_SEGMENT = 2;
/** Fresh memory is slow to touch, so a first replay leaves old segments long: at this age, as long as half of it. */
const COARSEST_AGE = 1500;
/** A new segment ends at this many tiles, since the states that it replaces are held until it does. */
const WIDEST_SEGMENT = 2048;
const NONE: ReadonlySet<Step> = new Set();

/** A run of steps, and the state after them of at least the tiles that they write. */
interface Segment {
  steps: readonly Step[];
  readonly tiles: Map<number, Tile>;
}

/** Work that can be paused. It yields how many of the wanted steps are behind it. */
export type Job<Result> = Generator<number, Result, void>;

/** The terrain after a list of steps, with checkpoints from which a change in that list is made good cheaply. */
export class Replay<S extends Step = Step> {
  /** The newest state of every tile that a step wrote. The segments hold the tiles. */
  private latest = new Map<number, Tile>();
  private segments: Segment[] = [];
  private grain = FINEST_GRAIN;
  private readonly pool: TilePool;

  constructor(
    readonly base: BaseTerrain,
    private readonly compare: (a: S, b: S) => number,
    private readonly budgetBytes = CHECKPOINT_BUDGET_BYTES,
    private readonly start: TileLookup = base.baseTile,
  ) {
    this.pool = base.pool;
  }

  /** The state after the last finished update. Not for use while one runs. */
  readonly tileAt: TileLookup = (key) => this.latest.get(key) ?? this.start(key);

  /** The history in runs of steps, each with the state after it of the tiles that it wrote. Not for use during an update. */
  get checkpoints(): readonly { steps: readonly S[]; tiles: ReadonlyMap<number, Tile> }[] {
    return this.segments as (Segment & { steps: readonly S[] })[];
  }

  /** The keys of the tiles that may differ from the start. */
  keys(): Iterable<number> {
    return this.latest.keys();
  }

  /** Makes `steps`, which are sorted, the history. Returns the tiles that may have changed. Run one at a time. */
  *update(steps: readonly S[]): Job<Set<number>> {
    const changed = this.dropAfter(steps.at(-1));
    /** For each tile that now differs at the boundary reached, what it was there before. */
    const dirty = new Map<number, Tile>();
    let done = 0;
    for (let index = 0; index < this.segments.length;) {
      const old = this.segments[index].steps as readonly S[];
      const first = done;
      const isSame = old.every((step, offset) => step === steps[first + offset]);
      if (isSame) done += old.length;
      else while (done < steps.length && this.compare(steps[done], old[old.length - 1]) <= 0) done++;

      if (isSame && dirty.size === 0) index++;
      else if (done === first || done - first > old.length + 2 * this.lengthAt(steps.length - done)) {
        index += yield* this.recut(index, steps, first, done, dirty, changed);
      } else yield* this.rework(index++, isSame ? old : steps.slice(first, done), first, dirty);
    }
    for (const key of dirty.keys()) changed.add(key);
    this.pool.releaseAll(dirty);
    this.findLatest(changed);

    while (done < steps.length) {
      const end = done + this.firstLengthAt(steps.length - done);
      const segment = yield* this.runWhole(steps.slice(done, end), done, this.tileAt, WIDEST_SEGMENT);
      this.segments.push(segment);
      for (const [key, tile] of segment.tiles) {
        this.latest.set(key, tile);
        changed.add(key);
      }
      done += segment.steps.length;
      if (done === steps.length || this.isOverBudget()) this.thin(steps.length);
    }
    if (this.isOverBudget()) this.thin(steps.length);
    return changed;
  }

  /** Cuts the segments that a first replay left long, newest first. It may be abandoned wherever it yields. */
  *refine(): Job<void> {
    const total = this.segments.reduce((sum, { steps }) => sum + steps.length, 0);
    for (;;) {
      let age = 0;
      const index = this.segments.findLastIndex(
        ({ steps }) => steps.length > 1.5 * this.lengthAt((age += steps.length)),
      );
      if (index < 0) return;
      const long = this.segments[index];
      const piece = yield* this.runWhole(
        long.steps.slice(0, this.lengthAt(age)),
        total - age,
        this.before(index),
      );
      long.steps = long.steps.slice(piece.steps.length);
      for (const [key, tile] of piece.tiles) {
        const later = long.tiles.get(key);
        if (later && this.pool.equal(later, tile)) this.pool.put(piece.tiles, key, later);
      }
      this.segments.splice(index, 0, piece);
      if (this.isOverBudget()) this.thin(total);
    }
  }

  /** An independent copy, which shares the tiles. */
  fork(): Replay<S> {
    const copy = new Replay(this.base, this.compare, this.budgetBytes, this.start);
    copy.grain = this.grain;
    copy.latest = new Map(this.latest);
    copy.segments = this.segments.map(({ steps, tiles }) => ({ steps, tiles: new Map(tiles) }));
    for (const { tiles } of copy.segments) for (const tile of tiles.values()) this.pool.keep(tile);
    return copy;
  }

  close(): void {
    for (const { tiles } of this.segments.splice(0)) this.pool.releaseAll(tiles);
    this.latest.clear();
  }

  private lengthAt(age: number): number {
    return Math.max(SHORTEST_SEGMENT, Math.floor(age * this.grain));
  }

  private firstLengthAt(age: number): number {
    return Math.max(this.lengthAt(age), Math.floor((age / 2) * Math.min(1, age / COARSEST_AGE)));
  }

  private before(index: number): TileLookup {
    return (key) => {
      for (let earlier = index - 1; earlier >= 0; earlier--) {
        const tile = this.segments[earlier].tiles.get(key);
        if (tile) return tile;
      }
      return this.start(key);
    };
  }

  private findLatest(keys: Iterable<number>): void {
    for (const key of keys) {
      const tile = this.segments.findLast(({ tiles }) => tiles.has(key))?.tiles.get(key);
      if (tile) this.latest.set(key, tile);
      else this.latest.delete(key);
    }
  }

  /** Forgets the segments that lie wholly after `last`. Returns the tiles that they wrote. */
  private dropAfter(last: S | undefined): Set<number> {
    const kept = last
      ? this.segments.findLastIndex(({ steps }) => this.compare(steps[0] as S, last) <= 0) + 1
      : 0;
    const keys = new Set<number>();
    for (const { tiles } of this.segments.splice(kept)) {
      for (const key of tiles.keys()) keys.add(key);
      this.pool.releaseAll(tiles);
    }
    return keys;
  }

  private *runWhole(
    steps: readonly Step[],
    done: number,
    beneath: TileLookup,
    maxTiles = Infinity,
  ): Job<Segment> {
    const canvas = new Canvas(this.base, beneath);
    let segment: Segment | undefined;
    try {
      let count = 0;
      while (count < steps.length && canvas.written.size < maxTiles) {
        canvas.run(steps[count++]);
        yield done + count;
      }
      return (segment = { steps: steps.slice(0, count), tiles: canvas.written });
    } finally {
      if (!segment) canvas.close();
    }
  }

  /** Runs again only what a change reaches in one segment, whose steps become `steps`. */
  private *rework(index: number, steps: readonly S[], done: number, dirty: Map<number, Tile>): Job<void> {
    const segment = this.segments[index];
    const old = segment.steps as readonly S[];
    const reached = new Set(dirty.keys());
    if (steps === old) spreadDirt(reached, steps, NONE);
    else {
      const [had, has] = [new Set(old), new Set(steps)];
      const changed = [...old.filter((step) => !has.has(step)), ...steps.filter((step) => !had.has(step))];
      spreadDirt(reached, [...new Set([...old, ...steps])].sort(this.compare), new Set(changed));
    }
    segment.steps = steps;

    const before = this.before(index);
    const runs = runsFor([...reached], steps);
    const canvas = new Canvas(this.base, before);
    for (const { step, keys } of runs) {
      canvas.run(step, keys);
      yield done;
    }
    for (const key of reached) {
      const old = segment.tiles.get(key);
      if (!old && !canvas.written.has(key)) continue;
      const was = this.pool.keep(old ?? dirty.get(key) ?? before(key));
      const now = canvas.tileAt(key);
      const isClean = this.pool.equal(was, now);
      // A clean tile keeps its old object, which `latest` may name.
      this.pool.put(segment.tiles, key, isClean ? was : now);
      this.note(dirty, key, isClean ? undefined : was);
      this.pool.release(was);
    }
    canvas.close();
  }

  /** Replaces a segment that emptied or grew too long with fresh ones. Returns how many. */
  private *recut(
    index: number,
    steps: readonly S[],
    first: number,
    end: number,
    dirty: Map<number, Tile>,
    changed: Set<number>,
  ): Job<number> {
    const [old] = this.segments.splice(index, 1);
    const keys = new Set(old.tiles.keys());
    let count = 0;
    for (let done = first; done < end; count++) {
      const piece = steps.slice(done, Math.min(end, done + this.lengthAt(steps.length - done)));
      const segment = yield* this.runWhole(piece, done, this.before(index + count));
      this.segments.splice(index + count, 0, segment);
      for (const key of segment.tiles.keys()) keys.add(key);
      done += piece.length;
    }
    for (const key of keys) {
      const was = this.pool.keep(old.tiles.get(key) ?? dirty.get(key) ?? this.before(index)(key));
      this.note(dirty, key, this.pool.equal(was, this.before(index + count)(key)) ? undefined : was);
      this.pool.release(was);
      changed.add(key);
    }
    this.pool.releaseAll(old.tiles);
    return count;
  }

  private note(dirty: Map<number, Tile>, key: number, was: Tile | undefined): void {
    if (was) return this.pool.put(dirty, key, was);
    this.pool.release(dirty.get(key));
    dirty.delete(key);
  }

  private isOverBudget(): boolean {
    const versions = this.segments.reduce((sum, { tiles }) => sum + tiles.size, 0);
    // Painted tiles take several pages; the pool's average allows for them.
    const pagesEach = Math.min(3, Math.max(1, this.pool.pagesInUse / (versions + 4096)));
    const leftOver = Math.max(LEAST_BUDGET_BYTES, TERRAIN_BUDGET_BYTES - this.latest.size * PAGE_BYTES);
    const bytes = (versions - this.latest.size) * pagesEach * PAGE_BYTES;
    return this.segments.length > 1 && bytes > Math.min(this.budgetBytes, leftOver);
  }

  /** Joins neighbouring segments as they age, more eagerly for as long as they are over budget. */
  private thin(total: number): void {
    do {
      if (this.isOverBudget()) this.grain *= 1.15;
      const joined: Segment[] = [];
      let age = total;
      for (const segment of this.segments) {
        const earlier = joined.at(-1);
        const length = segment.steps.length + (earlier?.steps.length ?? 0);
        if (earlier && length <= this.lengthAt(age)) this.join(earlier, segment);
        else joined.push(segment);
        age -= segment.steps.length;
      }
      this.segments = joined;
    } while (this.isOverBudget());
  }

  private join(earlier: Segment, later: Segment): void {
    earlier.steps = earlier.steps.concat(later.steps);
    for (const [key, tile] of later.tiles) this.pool.put(earlier.tiles, key, tile);
    this.pool.releaseAll(later.tiles);
  }
}
