/** What undo and redo would take back. Both are read from the log, so they survive a reload. */
import { keepBoth } from '../kinds/remarks.js';
import type { Edit } from './edit.js';
import type { EditLog } from './log.js';
import { retract } from './retraction.js';

const reasonOf = (edit: Edit) => (edit.is(retract) ? edit.values.reason : undefined);

/** An edit from a newer release counts too, or undo would pass over it and take back an earlier step. */
function isUndoable(edit: Edit): boolean {
  const reason = reasonOf(edit);
  if (reason) return reason === 'revert' || reason === 'restore';
  return edit.role === 'work' || edit.role === 'setting' || edit.isOf(keepBoth);
}

/** The author's last step that is still in force. */
export function undoTarget(log: EditLog, author: string): Edit | undefined {
  return log.madeBy(author).findLast((edit) => log.isInForce(edit) && isUndoable(edit));
}

/** The author's last undo that is still in force, unless they have taken a new step since. */
export function redoTarget(log: EditLog, author: string): Edit | undefined {
  const wasCancelled = (edit: Edit) => log.force.retractionsOf(edit).some((by) => reasonOf(by) === 'cancel');
  const last = log
    .madeBy(author)
    .findLast((edit) =>
      reasonOf(edit) === 'undo' ? log.isInForce(edit) : isUndoable(edit) && !wasCancelled(edit),
    );
  return last && reasonOf(last) === 'undo' ? last : undefined;
}
