/** The engine's side of review. It works in slices on forks of a replay, so the terrain on show is not disturbed. */
import { filterLog } from '../../doc/log/filter.js';
import type { EditLog } from '../../doc/log/log.js';
import { type Change, changesOf } from '../../doc/review/changes.js';
import { findBuiltOn, findOverlaps, type Overlap } from '../../doc/review/overlaps.js';
import { endOf, type LogRange, rangeTest, startOf } from '../../doc/review/range.js';
import { Replay } from '../../terrain/replay/replay.js';
import type { ReplayScheduler } from '../scheduler.js';
import { runSliced } from '../slices.js';
import { compareSteps, type Planner } from '../steps.js';
import type { Attribution, Contribution, Measure } from './attribution.js';
import { type ChangeMap, mapOf } from './change-map.js';
import { creditChanges } from './credit.js';

export type MeasuredChange = Change & Measure;

export interface Report {
  /** Oldest first. */
  readonly changes: readonly MeasuredChange[];
  /** Each author's net effect on the land. */
  readonly totals: ReadonlyMap<string, Measure>;
  readonly map: ChangeMap | undefined;
}

export interface ReportRequest extends LogRange {
  /** Strokes to leave out, as in a private preview. For a draft they are the holds to lift, in place of all. */
  readonly withheld?: readonly string[];
}

export class Reviewer {
  private attribution: Attribution | undefined;
  /** Counts the reports and the calls of `forget`. Only the latest one's attribution is kept. */
  private requests = 0;

  constructor(private readonly log: EditLog) {}

  /**
   * Measures the changes in a range. It starts from `scheduler`'s replay, so it is quickest if that shows the range's
   * end.
   */
  async report(
    scheduler: ReplayScheduler,
    planner: Planner,
    { withheld, ...range }: ReportRequest,
  ): Promise<Report> {
    const { log } = this;
    const request = ++this.requests;
    const start = startOf(range);
    const [before, after] = await scheduler.whenIdle(() => [
      start ? scheduler.replay.fork() : new Replay(scheduler.base, compareSteps),
      scheduler.replay.fork(),
    ]);
    try {
      // Read everything from the log now, since edits may arrive between slices.
      const end = endOf(log, range);
      // Withholding, even nothing, gives a force of its own, which later retractions leave alone.
      const filter = { ...end, withheld: withheld ?? end.withheld ?? [] };
      const ends = { before, after, filtered: filterLog(log, filter), hasPast: start !== undefined };
      const isInRange = rangeTest(log, range);
      const changes = changesOf(log, range);
      const firstSteps = start ? planner.plan(start).steps : [];
      await runSliced(after.update(planner.plan(filter).steps));
      await runSliced(before.update(firstSteps));
      const attribution = await runSliced(creditChanges(changes, isInRange, ends));
      const map = await runSliced(mapOf(attribution, ends));
      const measured = changes.map((change, index) => ({ ...change, ...attribution.measures[index] }));
      const totals = attribution.totals();
      if (request === this.requests) this.keep(attribution);
      else attribution.release();
      return { changes: measured, totals, map };
    } finally {
      before.close();
      after.close();
    }
  }

  /** Who changed a vertex, according to the last report. */
  contributionsAt(x: number, z: number): Contribution[] {
    return this.attribution?.at(x, z) ?? [];
  }

  overlaps(range: LogRange): Promise<Overlap[]> {
    return runSliced(findOverlaps(this.log, range));
  }

  builtOn(strokes: readonly string[]): Promise<string[]> {
    return runSliced(findBuiltOn(this.log, strokes));
  }

  /** Frees the last report's memory. */
  forget(): void {
    this.requests++;
    this.keep(undefined);
  }

  private keep(attribution: Attribution | undefined): void {
    this.attribution?.release();
    this.attribution = attribution;
  }
}
