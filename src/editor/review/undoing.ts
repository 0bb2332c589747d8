/** Undo and redo that say what they did, since it may lie out of sight. */
import { isDraftRemark } from '../../doc/kinds/drafts.js';
import type { Edit } from '../../doc/log/edit.js';
import { retract } from '../../doc/log/retraction.js';
import { redoTarget, strokesOfStep, undoTarget } from '../../doc/log/undo.js';
import { effectOf } from '../../doc/review/reverts.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { strokeWords } from './edit-words.js';
import { effectWords, renamingWords } from './words.js';

/** What retracting `target` does to `step`, which is either the same edit or the one that it undid. */
function outcomeOf({ log }: WorldDoc, verb: string, target: Edit, step: Edit): string {
  const effect = effectOf(log, { lifted: [], reverted: strokesOfStep(target) });
  const isRetracting = log.ofKind(retract).some(({ stroke }) => stroke === step.stroke);
  const counts = isRetracting && !isDraftRemark(step) && effectWords(effect);
  return `${verb} the ${strokeWords(log, step)}${counts ? `: ${counts}` : ''}.${renamingWords(effect)}`;
}

/** Returns a sentence on what was undone, or nothing if there was nothing to undo. */
export function undoAndTell(doc: WorldDoc): string | undefined {
  const target = undoTarget(doc.log, doc.author);
  const outcome = target && outcomeOf(doc, 'Undid', target, target);
  doc.undo();
  return outcome;
}

export function redoAndTell(doc: WorldDoc): string | undefined {
  const target = redoTarget(doc.log, doc.author);
  const undone = target?.is(retract) ? target.values.strokes[0] : undefined;
  const step = doc.log.madeBy(doc.author).findLast(({ stroke, piece }) => stroke === undone && piece === 0);
  const outcome = target && outcomeOf(doc, 'Redid', target, step ?? target);
  doc.redo();
  return outcome;
}
