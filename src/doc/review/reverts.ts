/** Reverting and restoring. Each is planned first, so that a preview shows exactly what carrying it out does. */
import { goBack, keepBoth } from '../kinds/remarks.js';
import { settingsOf } from '../kinds/settings.js';
import type { Edit } from '../log/edit.js';
import { forceUnder } from '../log/filter.js';
import { isHoldFromBirth } from '../log/holds.js';
import type { EditLog } from '../log/log.js';
import { Force, retract, retractionsOfStrokes } from '../log/retraction.js';
import { isWithin } from '../log/seen.js';
import type { WorldDoc } from '../world-doc.js';
import type { Effect } from './effects.js';
import { backstageTest, isRevertible, type LogRange, rangeTest, strokesOf } from './range.js';
import type { Version } from './versions.js';

export interface RevertPlan {
  /** Retractions to take back. */
  readonly lifted: readonly string[];
  /** Strokes to take out of force. */
  readonly reverted: readonly string[];
  /** The author, if it concerns their work as a whole. */
  readonly about?: string;
  /** The version's name, if it goes back to one. */
  readonly version?: string;
  /** One stroke of each side, if it keeps both sides of an overlap. */
  readonly settled?: readonly string[];
}

const NOTHING: RevertPlan = { lifted: [], reverted: [] };

/** The strokes that the plan retracts: what a preview withholds. Empty if it would change nothing. */
export const withheldBy = ({ lifted, reverted }: RevertPlan): string[] => [...lifted, ...reverted];

const isRevertOf = (author: string, edit: Edit): boolean =>
  edit.is(retract) && edit.values.reason === 'revert' && edit.values.about === author;

export function planRevert(log: EditLog, strokes: readonly string[]): RevertPlan {
  const wanted = new Set(strokes);
  const edits = log.edits.filter(
    (edit) => wanted.has(edit.stroke) && isRevertible(edit) && log.isInForce(edit),
  );
  return { lifted: [], reverted: strokesOf(edits) };
}

/**
 * Brings back these strokes and changes no other. A retraction can only be taken back whole, so whatever else it
 * named is reverted anew.
 */
export function planRestore(log: EditLog, strokes: readonly string[]): RevertPlan {
  const wanted = new Set(strokes);
  const steps = log.edits.filter((edit) => isRevertible(edit) && !edit.isOf(retract));
  const isToStand = (edit: Edit) => wanted.has(edit.stroke) || log.isInForce(edit);
  const toStand = steps.filter(isToStand);
  const obstacles: Edit[] = [];
  for (let { force } = log; ; force = forceUnder(log, { withheld: strokesOf(obstacles) })) {
    const found = new Set(toStand.flatMap((edit) => force.retractionsOf(edit)));
    if (found.size === 0) {
      return {
        lifted: strokesOf(obstacles),
        reverted: strokesOf(steps.filter((edit) => !isToStand(edit) && force.has(edit))),
        about: obstacles.map((edit) => edit.is(retract) && edit.values.about).find(Boolean) || undefined,
      };
    }
    obstacles.push(...found);
  }
}

/** Names their retractions too, and what those had taken back: the world becomes what it is without them. */
export function planAuthorRevert(log: EditLog, author: string, range: LogRange = {}): RevertPlan {
  const [isInRange, isBackstage] = [rangeTest(log, range), backstageTest(log)];
  const edits = log
    .madeBy(author)
    .filter((edit) => isRevertible(edit) && isInRange(edit) && !isBackstage(edit));
  const isAnyLeft = edits.some((edit) => log.isInForce(edit) && !isRevertOf(author, edit));
  return isAnyLeft ? { lifted: [], reverted: strokesOf(edits), about: author } : NOTHING;
}

/** The strokes of an author that a revert holds out of force, without those that they undid themselves. */
function revertedStrokes(log: EditLog, author: string, range: LogRange): string[] {
  const retractions = log.ofKind(retract).filter(({ values }) => values.reason !== 'revert');
  const unreverted = new Force(retractions, [], log.draft);
  const isReverted = (edit: Edit) => !edit.isOf(retract) && !log.isInForce(edit) && unreverted.has(edit);
  return strokesOf(log.madeBy(author).filter(rangeTest(log, range)).filter(isReverted));
}

/** Takes back the reverts of the author as a whole. If none stands, restores their singly reverted strokes. */
export function planAuthorRestore(log: EditLog, author: string, range: LogRange = {}): RevertPlan {
  const reverts = log.ofKind(retract).filter((edit) => isRevertOf(author, edit));
  const isWhole = !range.since && !range.until && reverts.some((edit) => log.isInForce(edit));
  // Those out of force are named too: one may be held back only by another that is lifted here.
  return isWhole
    ? { lifted: strokesOf(reverts), reverted: [], about: author }
    : planRestore(log, revertedStrokes(log, author, range));
}

/** Retracts all that came after the version, retractions included. Drafts stay, and those accepted since reopen. */
export function planGoBack(log: EditLog, { name, vector }: Version): RevertPlan {
  const edits = log.edits.filter(isRevertible);
  const begun = new Set(strokesOf(edits.filter((edit) => isWithin(edit, vector))));
  const isBackstage = backstageTest(log);
  const isHeldAgain = ({ stroke }: Edit) =>
    log.holds.on(stroke).some((hold) => isHoldFromBirth(hold) && hold.values.about !== log.draft);
  const later = edits.filter((edit) => !begun.has(edit.stroke) && !isBackstage(edit) && !isHeldAgain(edit));
  return { lifted: [], reverted: strokesOf(later), version: name };
}

export interface PlanEffect extends Effect {
  /** The name that the world gets, if it changes. */
  readonly name?: string;
}

/** What carrying out the plan would do to the world's work and settings. */
export function effectOf(log: EditLog, plan: RevertPlan): PlanEffect {
  const withheld = withheldBy(plan);
  const force = forceUnder(log, { withheld });
  const flipped = log.edits.filter(
    (edit) => force.has(edit) !== log.isInForce(edit) && isRevertible(edit) && !edit.isOf(retract),
  );
  const { name } = settingsOf(log, { withheld });
  return {
    reverted: strokesOf(flipped.filter((edit) => !force.has(edit))),
    restored: strokesOf(flipped.filter((edit) => force.has(edit))),
    name: name === settingsOf(log).name ? undefined : name,
  };
}

/** Commits the plan as one step that its author can undo. Returns whether there was anything to do. */
export function carryOut(doc: WorldDoc, { lifted, reverted, about, version, settled }: RevertPlan): boolean {
  const contents = [
    ...retractionsOfStrokes(lifted, 'restore', about),
    ...retractionsOfStrokes(reverted, 'revert', about),
  ];
  if (settled) contents.push(doc.content(keepBoth, { strokes: settled }));
  if (contents.length === 0) return false;
  if (version !== undefined) contents.push(doc.content(goBack, { name: version }));
  doc.commit(contents, { together: true });
  return true;
}
