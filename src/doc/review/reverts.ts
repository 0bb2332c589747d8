/** Reverting and restoring. Each is planned first, so that a preview shows exactly what carrying it out does. */
import { goBack, keepBoth } from '../kinds/remarks.js';
import { settingsOf } from '../kinds/settings.js';
import type { EditContent } from '../log/content.js';
import type { Edit } from '../log/edit.js';
import type { EditLog } from '../log/log.js';
import { Force, MAX_RETRACTED, retract } from '../log/retraction.js';
import { isWithin } from '../log/seen.js';
import type { WorldDoc } from '../world-doc.js';
import type { Effect } from './effects.js';
import { isInRange, isRevertible, type LogRange, strokesOf } from './range.js';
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
  const retractions = log.ofKind(retract);
  const steps = log.edits.filter((edit) => isRevertible(edit) && !edit.isOf(retract));
  const isToStand = (edit: Edit) => wanted.has(edit.stroke) || log.isInForce(edit);
  const toStand = steps.filter(isToStand);
  const obstacles: Edit[] = [];
  for (let { force } = log; ; force = new Force(retractions, strokesOf(obstacles))) {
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
  const edits = log.edits.filter(
    (edit) => edit.author === author && isRevertible(edit) && isInRange(edit, range),
  );
  const isAnyLeft = edits.some((edit) => log.isInForce(edit) && !isRevertOf(author, edit));
  return isAnyLeft ? { lifted: [], reverted: strokesOf(edits), about: author } : NOTHING;
}

/** The strokes of an author that a revert holds out of force, without those that they undid themselves. */
function revertedStrokes(log: EditLog, author: string, range: LogRange): string[] {
  const retractions = log.ofKind(retract);
  const unreverted = new Force(retractions.filter(({ values }) => values.reason !== 'revert'));
  const isReverted = (edit: Edit) => !edit.isOf(retract) && !log.isInForce(edit) && unreverted.has(edit);
  return strokesOf(
    log.edits.filter((edit) => edit.author === author && isInRange(edit, range) && isReverted(edit)),
  );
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

/** Retracts all that came after the version, retractions included. */
export function planGoBack(log: EditLog, { name, vector }: Version): RevertPlan {
  const edits = log.edits.filter(isRevertible);
  const begun = new Set(strokesOf(edits.filter((edit) => isWithin(edit, vector))));
  return { lifted: [], reverted: strokesOf(edits.filter(({ stroke }) => !begun.has(stroke))), version: name };
}

export interface PlanEffect extends Effect {
  /** The name that the world gets, if it changes. */
  readonly name?: string;
}

/** What carrying out the plan would do to the world's work and settings. */
export function effectOf(log: EditLog, plan: RevertPlan): PlanEffect {
  const withheld = withheldBy(plan);
  const force = new Force(log.ofKind(retract), withheld);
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
  const contentsOf = (reason: string, strokes: readonly string[]): EditContent[] =>
    Array.from({ length: Math.ceil(strokes.length / MAX_RETRACTED) }, (_, index) => {
      const piece = strokes.slice(index * MAX_RETRACTED, (index + 1) * MAX_RETRACTED);
      return doc.content(retract, { reason, about, strokes: piece });
    });
  const contents = [...contentsOf('restore', lifted), ...contentsOf('revert', reverted)];
  if (settled) contents.push(doc.content(keepBoth, { strokes: settled }));
  if (contents.length === 0) return false;
  if (version !== undefined) contents.push(doc.content(goBack, { name: version }));
  doc.commit(contents, { together: true });
  return true;
}
