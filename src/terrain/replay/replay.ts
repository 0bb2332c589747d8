import type { BaseTerrain } from './base-terrain.js';
import { Canvas, type Step } from './canvas.js';
import { runsFor, spreadDirty } from './dependencies.js';
import { DirtyTiles } from './dirty-tiles.js';
import { Spacing } from './spacing.js';
import { PAGE_BYTES, type Tile, type TileLookup, type TilePool } from './tiles.js';

/**
 * The limit for the current tiles and the checkpoints together. Checkpoints still get `LEAST_BUDGET_BYTES` on a world
 * that uses it all.
 */
const TERRAIN_BUDGET_BYTES = 280 * 1024 * 1024;
const LEAST_BUDGET_BYTES = 24 * 1024 * 1024;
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
  private spacing = new Spacing();
  private readonly pool: TilePool;

  constructor(
    readonly base: BaseTerrain,
    private readonly compare: (a: S, b: S) => number,
    private readonly budgetBytes = TERRAIN_BUDGET_BYTES,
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
    const dirty = new DirtyTiles(this.pool);
    let done = 0;
    for (let index = 0; index < this.segments.length;) {
      const old = this.segments[index].steps as readonly S[];
      const first = done;
      const isSame = old.every((step, offset) => step === steps[first + offset]);
      if (isSame) done += old.length;
      else while (done < steps.length && this.compare(steps[done], old[old.length - 1]) <= 0) done++;

      if (isSame && dirty.aspects.size === 0) index++;
      else if (done === first || done - first > old.length + 2 * this.spacing.lengthAt(steps.length - done)) {
        index += yield* this.recut(index, steps, first, done, dirty, changed);
      } else yield* this.rework(index++, isSame ? old : steps.slice(first, done), first, dirty);
    }
    for (const key of dirty.aspects.keys()) changed.add(key);
    dirty.close();
    this.findLatest(changed);

    while (done < steps.length) {
      const end = done + this.spacing.firstLengthAt(steps.length - done);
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
        ({ steps }) => steps.length > 1.5 * this.spacing.lengthAt((age += steps.length)),
      );
      if (index < 0) return;
      const long = this.segments[index];
      const piece = yield* this.runWhole(
        long.steps.slice(0, this.spacing.lengthAt(age)),
        total - age,
        this.before(index),
      );
      long.steps = long.steps.slice(piece.steps.length);
      for (const [key, tile] of piece.tiles) {
        const later = long.tiles.get(key);
        if (later && this.pool.equal(later, tile)) this.pool.put(piece.tiles, key, later);
        else if (later) this.pool.shareEqualPages(later, tile);
      }
      this.segments.splice(index, 0, piece);
      if (this.isOverBudget()) this.mergeSegments(total);
    }
  }

  /** Makes a copy that can be updated independently. The two share tiles until one changes them. */
  fork(): Replay<S> {
    const copy = new Replay(this.base, this.compare, this.budgetBytes, this.start);
    copy.spacing = this.spacing;
    copy.latest = new Map(this.latest);
    copy.segments = this.segments.map(({ steps, tiles }) => ({ steps, tiles: new Map(tiles) }));
    for (const { tiles } of copy.segments) for (const tile of tiles.values()) this.pool.keep(tile);
    return copy;
  }

  close(): void {
    for (const { tiles } of this.segments.splice(0)) this.pool.releaseAll(tiles);
    this.latest.clear();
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
      for (const [key, tile] of canvas.written) this.pool.shareEqualPages(tile, beneath(key));
      return (segment = { steps: steps.slice(0, count), tiles: canvas.written });
    } finally {
      if (!segment) canvas.close();
    }
  }

  /**
   * Gives a segment new steps, and computes again only the tiles that they or the `dirty` tiles affect. On return,
   * `dirty` describes the segment's end.
   */
  private *rework(index: number, steps: readonly S[], done: number, dirty: DirtyTiles): Job<void> {
    const segment = this.segments[index];
    const old = segment.steps as readonly S[];
    const reached = new Map(dirty.aspects);
    if (steps === old) spreadDirty(reached, steps, NONE);
    else {
      const [had, has] = [new Set(old), new Set(steps)];
      const changed = [...old.filter((step) => !has.has(step)), ...steps.filter((step) => !had.has(step))];
      spreadDirty(reached, [...new Set([...old, ...steps])].sort(this.compare), new Set(changed));
    }
    segment.steps = steps;

    const before = this.before(index);
    const runs = runsFor(reached, steps);
    const canvas = new Canvas(this.base, before);
    for (const { step, keys } of runs) {
      canvas.run(step, keys);
      yield done;
    }
    for (const [key, aspects] of reached) {
      const old = segment.tiles.get(key);
      if (!old && !canvas.written.has(key)) continue;
      const was = this.pool.keep(old ?? dirty.oldVersion(key) ?? before(key));
      const differing = aspects & this.pool.difference(was, canvas.tileAt(key));
      // An unchanged tile keeps its old object, because `latest` may refer to it.
      const now = differing ? this.pool.combine(was, canvas.tileAt(key), differing) : this.pool.keep(was);
      this.pool.put(segment.tiles, key, now);
      dirty.set(key, was, differing);
      this.pool.release(now);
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
    dirty: DirtyTiles,
    changed: Set<number>,
  ): Job<number> {
    const [old] = this.segments.splice(index, 1);
    const keys = new Set(old.tiles.keys());
    let count = 0;
    for (let done = first; done < end; count++) {
      const piece = steps.slice(done, Math.min(end, done + this.spacing.lengthAt(steps.length - done)));
      const segment = yield* this.runWhole(piece, done, this.before(index + count));
      this.segments.splice(index + count, 0, segment);
      for (const key of segment.tiles.keys()) keys.add(key);
      done += piece.length;
    }
    for (const key of keys) {
      const was = this.pool.keep(old.tiles.get(key) ?? dirty.oldVersion(key) ?? this.before(index)(key));
      dirty.set(key, was, this.pool.difference(was, this.before(index + count)(key)));
      this.pool.release(was);
      changed.add(key);
    }
    this.pool.releaseAll(old.tiles);
    return count;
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
      if (this.isOverBudget()) this.spacing = this.spacing.wider();
      const joined: Segment[] = [];
      let age = total;
      for (const segment of this.segments) {
        const earlier = joined.at(-1);
        const length = segment.steps.length + (earlier?.steps.length ?? 0);
        if (earlier && length <= this.spacing.lengthAt(age)) this.join(earlier, segment);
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
