import { isDraftRemark } from '../kinds/drafts.js';
import { compareEdits, type Edit } from '../log/edit.js';
import { forceUnder, type LogFilter } from '../log/filter.js';
import { isHoldFromBirth, strokeHeldBy } from '../log/holds.js';
import type { EditLog } from '../log/log.js';
import { type Force, retract, type Retraction } from '../log/retraction.js';
import { isWithin, type Vector } from '../log/seen.js';

/**
 * A stretch of history: the edits that `until` has and `since` lacks, and those accepted from a draft between the two.
 * With no field it is everything.
 */
export interface LogRange {
  readonly since?: Vector;
  readonly until?: Vector;
  /** In place of those two: the work that waits in this draft. */
  readonly draft?: string;
}

/** The holds that keep a draft's work out of the team's land, in order. */
export const standingHolds = (log: EditLog, draft: string): Retraction[] =>
  log.holds
    .of(draft)
    .filter((hold) => log.teamForce.has(hold))
    .sort(compareEdits);

/** The log at a range's end. For a draft that is the team's land with the draft accepted. */
export const endOf = (log: EditLog, { until, draft }: LogRange): LogFilter =>
  draft === undefined ? { within: until } : { team: true, withheld: strokesOf(standingHolds(log, draft)) };

/** The log at a range's start. Undefined if that is the beginning. */
export const startOf = ({ since, draft }: LogRange): LogFilter | undefined =>
  draft === undefined ? since && { within: since } : { team: true };

const isHeld = ({ holds }: EditLog, force: Force, { stroke }: Edit): boolean =>
  holds.on(stroke).some((hold) => force.has(hold));

/** Tells which edits are in a range, as the log is now. */
export function rangeTest(log: EditLog, { since, until, draft }: LogRange): (edit: Edit) => boolean {
  if (draft !== undefined) {
    const strokes = new Set(standingHolds(log, draft).map(strokeHeldBy));
    return ({ stroke }) => strokes.has(stroke);
  }
  const ends = since && !log.holds.isEmpty && [since, until].map((within) => forceUnder(log, { within }));
  const isAccepted = (edit: Edit) => ends && isHeld(log, ends[0], edit) && !isHeld(log, ends[1], edit);
  return (edit) =>
    (!until || isWithin(edit, until)) && (!since || !isWithin(edit, since) || Boolean(isAccepted(edit)));
}

/**
 * Tells which edits only run the drafts, so that history does not step through them and no revert names them: work
 * that waits in a draft, the holds that it was made under, and remarks that change no land.
 */
export function backstageTest(log: EditLog): (edit: Edit) => boolean {
  const lastPieces = new Map<string, number>();
  for (const edit of log.edits)
    if (isDraftRemark(edit) || lastPieces.has(edit.stroke)) lastPieces.set(edit.stroke, edit.piece);
  // A remark and its own retraction are two pieces. Any more lift holds or put them back.
  return (edit) =>
    (lastPieces.get(edit.stroke) ?? Infinity) < 2 ||
    isHoldFromBirth(edit) ||
    log.holds.on(edit.stroke).some((hold) => isHoldFromBirth(hold) && log.isInForce(hold));
}

/** Work, settings and retractions, also from newer releases: all but the creation, profiles and remarks. */
export const isRevertible = ({ role, tool }: Edit): boolean =>
  role === 'work' || role === 'setting' || tool === retract.name;

/** The edits' strokes, each once. */
export const strokesOf = (edits: readonly Edit[]): string[] => [
  ...new Set(edits.map(({ stroke }) => stroke)),
];

/** Whether users count it as an edit: work, a setting, a revert or a restore, but no undo and nothing that is said. */
export const isStep = (edit: Edit): boolean =>
  edit.is(retract) ? ['revert', 'restore'].includes(edit.values.reason) : isRevertible(edit);

/** What others did after `since`, without what they took back themselves. */
export function newsSince(log: EditLog, since: Vector, me: string): { authors: string[]; edits: number } {
  const isNew = rangeTest(log, { since });
  const news = log.edits.filter(
    (edit) => edit.author !== me && isNew(edit) && log.isInForce(edit) && isStep(edit),
  );
  return { authors: [...new Set(news.map(({ author }) => author))], edits: strokesOf(news).length };
}
