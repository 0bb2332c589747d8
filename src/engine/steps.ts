import { compareEdits, type Edit } from '../doc/log/edit.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { EditLog } from '../doc/log/log.js';
import { planLand } from '../doc/state/land-plan.js';
import type { BaseTerrain } from '../terrain/replay/base-terrain.js';
import { LandStep } from '../terrain/replay/step.js';
import { blockBounds, type Bounds } from '../terrain/space.js';
import { addBlock } from '../terrain/tools/blocks.js';
import { hex } from '../terrain/tools/hex.js';

/**
 * The hex tool keeps its levels off the land too, for blocks that are added later. An edit that spans more vertices
 * than this does so only where the log ever adds a block, or a few bytes could ask for gigabytes.
 */
const WIDEST_HEX_VERTICES = 1024 * 1024;

function isVastHex(edit: Edit): boolean {
  if (!edit.isOf(hex) || !edit.footprint) return false;
  const { minX, minZ, maxX, maxZ } = edit.footprint;
  return (maxX - minX) * (maxZ - minZ) > WIDEST_HEX_VERTICES;
}

/**
 * The step for an edit of the log. `edit` gives its place in the order, and `source` its values. The two are the same
 * unless the edit is a curve that was amended or laid again.
 */
export class EditStep extends LandStep {
  constructor(
    readonly edit: Edit,
    override readonly source: Edit,
    base: BaseTerrain,
    within?: readonly Bounds[],
  ) {
    super(source, base.creation, within);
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
  /** The first blocks, and each block that any edit adds, in force or not. */
  private land: readonly Bounds[] = [];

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
    this.findLand();
    const { last } = this;
    this.last = edits.map((edit, index) => {
      const source = (amendments.size > 0 && amendments.get(edit)) || edit;
      const isSame = index < last.length && last[index].source === source && last[index].edit === edit;
      return isSame ? last[index] : this.stepOf(edit, source);
    });
    return { steps: this.last, visible };
  }

  /** Once a block is added, the steps that keep to the land are made anew, and so run again. */
  private findLand(): void {
    const additions = this.log.ofKind(addBlock);
    if (this.land.length === 1 + additions.length) return;
    this.land = [this.base.bounds, ...additions.map(({ values }) => blockBounds(values.block))];
    for (const [source, { within }] of this.steps) if (within) this.steps.delete(source);
    this.last = [];
  }

  /** A planner for a copy of the log, which gives the same step objects for the edits that the two share. */
  fork(log: EditLog): Planner {
    const copy = new Planner(log, this.base);
    copy.land = this.land;
    for (const [source, step] of this.steps) copy.steps.set(source, step);
    return copy;
  }

  private stepOf(edit: Edit, source: Edit): EditStep {
    let step = this.steps.get(source);
    if (step?.edit !== edit) {
      step = new EditStep(edit, source, this.base, isVastHex(source) ? this.land : undefined);
      this.steps.set(source, step);
    }
    return step;
  }
}
