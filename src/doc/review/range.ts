import type { Edit } from '../log/edit.js';
import { type EditLog, isWithin, type Vector } from '../log/log.js';
import { retract } from '../log/retraction.js';

/** A stretch of history: the edits that `until` has and `since` lacks. With no field it is everything. */
export interface LogRange {
  readonly since?: Vector;
  readonly until?: Vector;
}

export const isInRange = (edit: Edit, { since, until }: LogRange): boolean =>
  !(since && isWithin(edit, since)) && (!until || isWithin(edit, until));

/** Work, settings, retractions and the edits of newer releases: all but the creation, profiles and remarks. */
export const isRevertible = ({ kind }: Edit): boolean =>
  !kind || kind.role === 'work' || kind.role === 'setting' || kind === retract;

/** The edits' strokes, each once. */
export const strokesOf = (edits: readonly Edit[]): string[] => [
  ...new Set(edits.map(({ stroke }) => stroke)),
];

/** What others did after `since`, without what they took back themselves. */
export function newsSince(log: EditLog, since: Vector, me: string): { authors: string[]; edits: number } {
  const isStep = (edit: Edit) =>
    edit.is(retract) ? ['revert', 'restore'].includes(edit.values.reason) : isRevertible(edit);
  const news = log.edits.filter(
    (edit) => edit.author !== me && !isWithin(edit, since) && log.isInForce(edit) && isStep(edit),
  );
  return { authors: [...new Set(news.map(({ author }) => author))], edits: strokesOf(news).length };
}
