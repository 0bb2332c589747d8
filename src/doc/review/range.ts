import type { Edit } from '../log/edit.js';
import type { EditLog } from '../log/log.js';
import { retract } from '../log/retraction.js';
import { isWithin, type Vector } from '../log/seen.js';

/** A stretch of history: the edits that `until` has and `since` lacks. With no field it is everything. */
export interface LogRange {
  readonly since?: Vector;
  readonly until?: Vector;
}

export const isInRange = (edit: Edit, { since, until }: LogRange): boolean =>
  !(since && isWithin(edit, since)) && (!until || isWithin(edit, until));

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
  const news = log.edits.filter(
    (edit) => edit.author !== me && !isWithin(edit, since) && log.isInForce(edit) && isStep(edit),
  );
  return { authors: [...new Set(news.map(({ author }) => author))], edits: strokesOf(news).length };
}
