import type { BaseTerrain } from './base-terrain.js';
import { Canvas, type Step } from './canvas.js';
import { runsFor, spreadDirty } from './step.js';
import { PAGE_BYTES, type Tile, type TileLookup, type TilePool } from './tiles.js';

export const CHECKPOINT_BUDGET_BYTES = 200 * 1024 * 1024;
/**
 * The limit for the current tiles and the checkpoints together. Checkpoints still get `LEAST_BUDGET_BYTES` on a world
 * that uses it all.
 */
const TERRAIN_BUDGET_BYTES = 280 * 1024 * 1024;
const LEAST_BUDGET_BYTES = 24 * 1024 * 1024;
/**
 * A segment's length as a fraction of its age, which is the number of steps from its start to the newest. Recent edits
 * are the ones that get undone, so they have the closest checkpoints. The fraction grows if memory runs short.
 */
const FINEST_GRAIN = 1 / 32;
const SHORTEST_SEGMENT = 2;
/**
 * Writing to fresh memory is slow, so a first replay makes fewer checkpoints. From this age on, each of its segments
 * takes half of the steps that remain. `refine` splits them later.
 */
const COARSEST_AGE = 1500;
/** A new segment ends once it has written this many tiles, since their old versions stay in memory until then. */
const WIDEST_SEGMENT = 2048;
const NONE: ReadonlySet<Step> = new Set();

/** Consecutive steps and their checkpoint: the state after them of at least the tiles that they write. */
interface Segment {
  steps: readonly Step[];
  readonly tiles: Map<number, Tile>;
}

/** Work that can be paused wherever it yields. It yields the number of steps that are done. */
export type Job<Result> = Generator<number, Result, void>;

/**
 * Computes the terrain after a list of steps. It keeps checkpoints along the way, so that when steps are inserted or
 * removed, only the tiles that they affect are computed again. docs/architecture.md describes the method.
 */
export class Replay<S extends Step = Step> {
  /** The newest version of every tile that a step wrote. These references are borrowed from the segments. */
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

  /** The terrain after the last update. Do not read it while an update runs. */
  readonly tileAt: TileLookup = (key) => this.latest.get(key) ?? this.start(key);

  /** The segments, oldest first, each with the tiles as its steps left them. Do not read them while an update runs. */
  get checkpoints(): readonly { steps: readonly S[]; tiles: ReadonlyMap<number, Tile> }[] {
    return this.segments as (Segment & { steps: readonly S[] })[];
  }

  /** The keys of the tiles that may differ from the state before the first step. */
  keys(): Iterable<number> {
    return this.latest.keys();
  }

  /**
   * Brings the terrain to the result of `steps`, which must be sorted. Returns the keys of the tiles that may have
   * changed. Only one update may run at a time.
   */
  *update(steps: readonly S[]): Job<Set<number>> {
    const changed = this.dropAfter(steps.at(-1));
    /** The tiles that differ between the old and the new history at the checkpoint reached, with their old versions. */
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
      this.append(segment.steps as readonly S[], segment.tiles);
      for (const key of segment.tiles.keys()) changed.add(key);
      done += segment.steps.length;
      if (done === steps.length || this.isOverBudget()) this.mergeSegments(steps.length);
    }
    if (this.isOverBudget()) this.mergeSegments(steps.length);
    return changed;
  }

  /** Adds the next steps, given the state after them of the tiles that they write. It takes over those tiles. */
  append(steps: readonly S[], tiles: Map<number, Tile>): void {
    this.segments.push({ steps, tiles });
    for (const [key, tile] of tiles) this.latest.set(key, tile);
  }

  /** Splits the segments that a first replay left long, newest first. The job may be abandoned wherever it yields. */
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
      if (this.isOverBudget()) this.mergeSegments(total);
    }
  }

  /** Makes a copy that can be updated independently. The two share tiles until one changes them. */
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

  /** How many steps a segment of this age should have. */
  private lengthAt(age: number): number {
    return Math.max(SHORTEST_SEGMENT, Math.floor(age * this.grain));
  }

  /** How many steps a segment of this age gets when its steps run for the first time. */
  private firstLengthAt(age: number): number {
    return Math.max(this.lengthAt(age), Math.floor((age / 2) * Math.min(1, age / COARSEST_AGE)));
  }

  /** The terrain as it is just before the segment at `index`. */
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

  /** Runs steps on all their tiles, to make a new segment. It stops early once `maxTiles` are written. */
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

  /**
   * Gives a segment new steps, and computes again only the tiles that they or the `dirty` tiles affect. On return,
   * `dirty` describes the segment's end.
   */
  private *rework(index: number, steps: readonly S[], done: number, dirty: Map<number, Tile>): Job<void> {
    const segment = this.segments[index];
    const old = segment.steps as readonly S[];
    const reached = new Set(dirty.keys());
    if (steps === old) spreadDirty(reached, steps, NONE);
    else {
      const [had, has] = [new Set(old), new Set(steps)];
      const changed = [...old.filter((step) => !has.has(step)), ...steps.filter((step) => !had.has(step))];
      spreadDirty(reached, [...new Set([...old, ...steps])].sort(this.compare), new Set(changed));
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
      // An unchanged tile keeps its old object, because `latest` may refer to it.
      this.pool.put(segment.tiles, key, isClean ? was : now);
      this.setDirty(dirty, key, isClean ? undefined : was);
      this.pool.release(was);
    }
    canvas.close();
  }

  /**
   * Replaces a segment that became empty or too long by running its steps afresh. Returns the number of new segments.
   */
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
      this.setDirty(dirty, key, this.pool.equal(was, this.before(index + count)(key)) ? undefined : was);
      this.pool.release(was);
      changed.add(key);
    }
    this.pool.releaseAll(old.tiles);
    return count;
  }

  /** Marks a tile as dirty, given its old version, or as clean, given none. */
  private setDirty(dirty: Map<number, Tile>, key: number, was: Tile | undefined): void {
    if (was) return this.pool.put(dirty, key, was);
    this.pool.release(dirty.get(key));
    dirty.delete(key);
  }

  private isOverBudget(): boolean {
    const versions = this.segments.reduce((sum, { tiles }) => sum + tiles.size, 0);
    // A painted tile takes several pages, so the size of a tile is estimated from the pool's average.
    const pagesEach = Math.min(3, Math.max(1, this.pool.pagesInUse / (versions + 4096)));
    const leftOver = Math.max(LEAST_BUDGET_BYTES, TERRAIN_BUDGET_BYTES - this.latest.size * PAGE_BYTES);
    const bytes = (versions - this.latest.size) * pagesEach * PAGE_BYTES;
    return this.segments.length > 1 && bytes > Math.min(this.budgetBytes, leftOver);
  }

  /**
   * Merges neighbouring segments that are short for their age, and lengthens them further until they fit the budget.
   */
  private mergeSegments(total: number): void {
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
