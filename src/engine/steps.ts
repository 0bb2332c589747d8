import { compareEdits, type Edit } from '../doc/log/edit.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { EditLog } from '../doc/log/log.js';
import { planLand } from '../doc/state/land-plan.js';
import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { LandStep } from '../terrain/replay/step.js';

/**
 * The step for an edit of the log. `edit` gives its place in the order, and `source` its values. The two are the same
 * unless the edit is a curve that was amended or laid again.
 */
export class EditStep extends LandStep {
  constructor(
    readonly edit: Edit,
    override readonly source: Edit,
    base: BaseTerrain,
  ) {
    super(source, base.creation);
  }

  /** The later of the two, which made the step what it is. */
  get cause(): Edit {
    return compareEdits(this.edit, this.source) > 0 ? this.edit : this.source;
  }
}

export const compareSteps = (a: EditStep, b: EditStep): number => compareEdits(a.edit, b.edit);

/** What a terrain should show: the steps to replay, in order, and the keys of the visible blocks. */
export interface Plan {
  readonly steps: readonly EditStep[];
  readonly visible: ReadonlySet<number>;
}

/** Turns a log into steps. An edit always gets the same step object, because a replay finds changes by identity. */
export class Planner {
  private readonly steps = new Map<Edit, EditStep>();
  private last: readonly EditStep[] = [];

  constructor(
    private readonly log: EditLog,
    private readonly base: BaseTerrain,
  ) {}

  plan(filter?: LogFilter): Plan {
    const { creation, assets } = this.base;
    const { edits, amendments, visible } = planLand(
      this.log,
      creation,
      (hash) => assets.get(hash) !== undefined,
      filter,
    );
    const { last } = this;
    this.last = edits.map((edit, index) => {
      const source = (amendments.size > 0 && amendments.get(edit)) || edit;
      const isSame = index < last.length && last[index].source === source && last[index].edit === edit;
      return isSame ? last[index] : this.stepOf(edit, source);
    });
    return { steps: this.last, visible };
  }

  private stepOf(edit: Edit, source: Edit): EditStep {
    let step = this.steps.get(source);
    if (step?.edit !== edit) this.steps.set(source, (step = new EditStep(edit, source, this.base)));
    return step;
  }
}
