/** What undo and redo would take back. Both are read from the log, so they survive a reload. */
import { entryOf, firstIndexWhere } from '../../base/collections.js';
import { draftDecision, draftStart, isDraftRemark } from '../kinds/drafts.js';
import { keepBoth } from '../kinds/remarks.js';
import { compareEdits, type Edit, strokeIdOf } from './edit.js';
import type { EditLog } from './log.js';
import { draftHeldBy, type Force, retract, valuesOfRetraction } from './retraction.js';

const reasonOf = (edit: Edit) => (edit.is(retract) ? valuesOfRetraction(edit).reason : undefined);
const isUndo = (edit: Edit) => reasonOf(edit) === 'undo' && draftHeldBy(edit) === undefined;

/** An edit from a newer release counts too, or undo would pass over it and take back an earlier step. */
function isUndoable(edit: Edit): boolean {
  const reason = reasonOf(edit);
  if (reason) return reason === 'revert' || reason === 'restore';
  if (edit.is(draftStart)) return edit.values.taken > 0;
  return edit.role === 'work' || edit.role === 'setting' || edit.isOf(keepBoth) || edit.isOf(draftDecision);
}

/** One author's steps and undos under one `Force`. It reads each edit and each flip once, so its cost stays level. */
class UndoStack {
  /** In order, like the two lists of those that stand. */
  readonly steps: Edit[] = [];
  readonly standingSteps: Edit[] = [];
  readonly standingUndos: Edit[] = [];
  private readonly byStroke = new Map<string, Edit[]>();
  private editsRead = 0;
  private lastRead: Edit | undefined;
  private flipsRead: number;

  constructor(
    private readonly force: Force,
    private readonly isInReach: (edit: Edit) => boolean,
  ) {
    this.flipsRead = force.flips.length;
  }

  /** Returns false, and reads nothing, if an edit has arrived among those that it has read. */
  catchUp(edits: readonly Edit[]): boolean {
    if (edits[this.editsRead - 1] !== this.lastRead) return false;
    const { flips } = this.force;
    for (; this.flipsRead < flips.length; this.flipsRead++)
      for (const edit of this.byStroke.get(flips[this.flipsRead]) ?? []) this.weigh(edit);
    for (; this.editsRead < edits.length; this.editsRead++) {
      const edit = (this.lastRead = edits[this.editsRead]);
      const isStep = isUndoable(edit);
      if (!(isStep || isUndo(edit)) || !this.isInReach(edit)) continue;
      if (isStep) this.steps.push(edit);
      entryOf(this.byStroke, edit.stroke, () => []).push(edit);
      this.weigh(edit);
    }
    return true;
  }

  private weigh(edit: Edit): void {
    const standing = isUndo(edit) ? this.standingUndos : this.standingSteps;
    const index = firstIndexWhere(standing, (other) => compareEdits(other, edit) >= 0);
    const stands = isDraftRemark(edit) ? this.force.stands(edit) : this.force.has(edit);
    if (stands && standing[index] !== edit) standing.splice(index, 0, edit);
    else if (!stands && standing[index] === edit) standing.splice(index, 1);
  }
}

const stacks = new WeakMap<Force, Map<string, UndoStack>>();

/** In a draft, undo reaches only the author's steps in that draft. */
function stackOf(log: EditLog, author: string): UndoStack {
  const { force, draft, holds } = log;
  const byAuthor = stacks.get(force) ?? new Map<string, UndoStack>();
  const known = byAuthor.get(author);
  if (known?.catchUp(log.madeBy(author))) return known;
  const stack = new UndoStack(
    force,
    ({ stroke }) => draft === undefined || holds.on(stroke).some((hold) => draftHeldBy(hold) === draft),
  );
  stack.catchUp(log.madeBy(author));
  stacks.set(force, byAuthor.set(author, stack));
  return stack;
}

/** The author's last step that is still in force. */
export const undoTarget = (log: EditLog, author: string): Edit | undefined =>
  stackOf(log, author).standingSteps.at(-1);

/** The author's last undo that is still in force, unless they have taken a new step since. */
export function redoTarget(log: EditLog, author: string): Edit | undefined {
  const { steps, standingUndos } = stackOf(log, author);
  const undo = standingUndos.at(-1);
  if (!undo) return undefined;
  const wasCancelled = (edit: Edit) =>
    !isDraftRemark(edit) && log.force.retractionsOf(edit).some((by) => reasonOf(by) === 'cancel');
  const later = steps.slice(firstIndexWhere(steps, (step) => compareEdits(step, undo) > 0));
  return later.every(wasCancelled) ? undo : undefined;
}

/** The strokes that make up a step. Only taking finished work into a draft has several: itself, and its holds. */
export const strokesOfStep = (step: Edit): string[] =>
  Array.from({ length: 1 + (step.is(draftStart) ? step.values.taken : 0) }, (_, index) =>
    strokeIdOf(step.replica, step.strokeNumber + index),
  );
