/** The engine's side of review. It works in slices, on forks of a terrain's checkpoints. */
import { type Change, changesOf } from '../../doc/history/changes.js';
import { findBuiltOn, findOverlaps, type Overlap } from '../../doc/history/overlaps.js';
import type { Range } from '../../doc/history/range.js';
import { select } from '../../doc/land-plan.js';
import type { EditLog } from '../../doc/log.js';
import { Replay } from '../../terrain/engine/replay.js';
import type { Land } from '../land.js';
import { runSliced } from '../slices.js';
import { compareSteps, type Planner } from '../steps.js';
import { attribute } from './attribution.js';
import { type ChangeMap, mapOf } from './change-map.js';
import type { Contribution, Ledger } from './ledger.js';
import type { Measure } from './measure.js';

export type MeasuredChange = Change & Measure;

export interface Report {
  /** Oldest first. */
  readonly changes: readonly MeasuredChange[];
  /** Each author's net work on the ground. */
  readonly totals: ReadonlyMap<string, Measure>;
  readonly map: ChangeMap | undefined;
}

export interface ReportRequest extends Range {
  /** Strokes to leave out, as in a private preview. */
  readonly withheld?: readonly string[];
}

export class Reviewer {
  private ledger: Ledger | undefined;
  /** Counts the reports and the calls of `forget`. Only the latest one's ledger is kept. */
  private requests = 0;

  constructor(private readonly log: EditLog) {}

  /** The nearer `land` is to the range's end, the less has to be run. */
  async report(land: Land, planner: Planner, { withheld, ...range }: ReportRequest): Promise<Report> {
    const { log } = this;
    const request = ++this.requests;
    const [before, after] = await land.whenIdle(() => [
      range.since ? land.replay.fork() : new Replay(land.ground, compareSteps),
      land.replay.fork(),
    ]);
    try {
      // All that is read from the log is read at once, since edits may arrive between slices.
      const selection = { within: range.until, withheld };
      const { edits, force } = select(log, selection);
      const ends = { before, after, selected: { edits: [...edits], force } };
      const changes = changesOf(log, range);
      const firstSteps = range.since ? planner.plan({ within: range.since }).steps : [];
      await runSliced(after.update(planner.plan(selection).steps));
      await runSliced(before.update(firstSteps));
      const ledger = await runSliced(attribute(changes, range, ends));
      const map = await runSliced(mapOf(ledger, ends));
      const measured = changes.map((change, index) => ({ ...change, ...ledger.measures[index] }));
      const totals = ledger.totals();
      if (request === this.requests) this.keep(ledger);
      else ledger.release();
      return { changes: measured, totals, map };
    } finally {
      before.close();
      after.close();
    }
  }

  /** Who changed a vertex, by the last report. */
  contributionsAt(x: number, z: number): Contribution[] {
    return this.ledger?.at(x, z) ?? [];
  }

  overlaps(range: Range): Promise<Overlap[]> {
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

  private keep(ledger: Ledger | undefined): void {
    this.ledger?.release();
    this.ledger = ledger;
  }
}
