import { at } from '../../base/input-error.js';
import { LandFitting } from '../../doc/land-fitting.js';
import { Clock } from '../../doc/log/clock.js';
import { type EditContent, piecesOf } from '../../doc/log/content.js';
import { NOBODY, randomReplicaId } from '../../doc/log/ids.js';
import { EditLog } from '../../doc/log/log.js';
import { Replica } from '../../doc/log/replica.js';
import { Masking } from '../../doc/masking.js';
import { ReplayScheduler } from '../scheduler.js';
import type { Planner } from '../steps.js';

/**
 * A private copy of a world's log and terrain, to which a script's lines are added before any of them is committed. So
 * each line sees the ones before it, and nothing that arrives meanwhile. Close it when done.
 */
export class Rehearsal {
  readonly log: EditLog;
  readonly terrain: ReplayScheduler;
  private readonly writer: Replica;

  /** `main` must be idle. */
  constructor(log: EditLog, planner: Planner, main: ReplayScheduler) {
    this.log = new EditLog(log.registry);
    this.log.add(log.edits);
    this.log.draft = log.draft;
    const clock = new Clock(() => 0);
    clock.witness(log.edits[log.edits.length - 1]);
    this.writer = new Replica(randomReplicaId(), this.log, clock);
    this.terrain = new ReplayScheduler(main.base, planner.fork(this.log), main.replay.fork());
  }

  /** The replica that the ids of the added edits name. */
  get replica(): string {
    return this.writer.id;
  }

  /** Brings the terrain up to date with the log. */
  async settle(): Promise<void> {
    this.terrain.refresh();
    await this.terrain.verified();
  }

  /** The edits as a document would commit them now. Throws an InputError where it would refuse. */
  prepared(contents: readonly EditContent[], placeOf: (index: number) => string): EditContent[] {
    const [masking, land] = [new Masking(this.log, NOBODY), new LandFitting(this.log)];
    return contents.map((content, index) => at(placeOf(index), () => masking.next(land.next(content))));
  }

  /** Adds one stroke, and gives the id of its first edit. */
  add(contents: readonly EditContent[]): string {
    const strokeNumber = this.writer.nextStrokeNumber();
    const pieces = contents.flatMap(piecesOf).map((content, piece) => ({ content, strokeNumber, piece }));
    return this.log.add(this.writer.createEdits(pieces, NOBODY))[0].id;
  }

  close(): void {
    this.terrain.close();
  }
}
