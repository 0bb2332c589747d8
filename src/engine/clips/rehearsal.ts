import { at } from '../../base/input-error.js';
import { LandFitting } from '../../doc/land-fitting.js';
import type { EditContent } from '../../doc/log/content.js';
import { NOBODY } from '../../doc/log/ids.js';
import type { EditLog } from '../../doc/log/log.js';
import { Masking } from '../../doc/masking.js';
import { LogCopy } from '../log-copy.js';
import { ReplayScheduler } from '../scheduler.js';
import type { Planner } from '../steps.js';

/**
 * A private copy of a world's log and terrain, to which a script's lines are added before any of them is committed. So
 * each line sees the ones before it, and nothing that arrives meanwhile. Close it when done.
 */
export class Rehearsal extends LogCopy {
  readonly terrain: ReplayScheduler;

  /** `main` must be idle. */
  constructor(log: EditLog, planner: Planner, main: ReplayScheduler) {
    super(log);
    this.terrain = new ReplayScheduler(main.base, planner.fork(this.log), main.replay.fork());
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
    return this.addStroke(contents)[0].id;
  }

  close(): void {
    this.terrain.close();
  }
}
