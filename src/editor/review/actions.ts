/** What review's controls need from the document, in the form that they need it. */
import { boundsOf, piecesByStroke } from '../../doc/review/changes.js';
import { planAuthorRestore, planAuthorRevert, planRestore, planRevert } from '../../doc/review/reverts.js';
import type { MeasuredChange } from '../../engine/review/reviewer.js';
import type { Bounds } from '../../terrain/space.js';
import type { Proposal, Review } from './review.js';

export { BOTH, NEITHER, type Overlap } from '../../doc/review/overlaps.js';
export type { Version } from '../../doc/review/versions.js';
export type { Contribution } from '../../engine/review/attribution.js';
export type { MeasuredChange };
export { fullScaleOf, LOWERED_COLOR, RAISED_COLOR } from '../../engine/review/tint.js';

type Verb = Proposal['verb'];

export function proposeForStrokes(
  review: Review,
  verb: Verb,
  subject: string,
  strokes: readonly string[],
): void {
  const plan = () => (verb === 'Revert' ? planRevert : planRestore)(review.world.doc.log, strokes);
  review.setFocus({ kind: 'proposal', verb, subject, plan });
}

export function proposeForAuthor(review: Review, verb: Verb, subject: string, author: string): void {
  const planner = verb === 'Revert' ? planAuthorRevert : planAuthorRestore;
  const plan = () => planner(review.world.doc.log, author, review.range);
  review.setFocus({ kind: 'proposal', verb, subject, plan });
}

/** An author's strokes in the range. */
export interface Tally {
  readonly author: string;
  standing: number;
  reverted: number;
  /** Their undos and redos of work from before the range, which are not edits of their own. */
  undos: number;
}

/** The busiest author first. A revert that was taken back counts as neither. */
export function talliesOf(changes: readonly MeasuredChange[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const { author, kind, strokes, standing } of changes) {
    if (kind === 'draft') continue;
    const tally = tallies.get(author) ?? { author, standing: 0, reverted: 0, undos: 0 };
    tallies.set(author, tally);
    if (kind === 'undo') tally.undos += standing;
    else if (kind !== 'absent') tally.standing += standing;
    if (kind === 'work') tally.reverted += strokes.length - standing;
  }
  return [...tallies.values()].sort((a, b) => b.standing + b.reverted - a.standing - a.reverted);
}

export interface StrokeSummary {
  readonly id: string;
  readonly tool: string;
  readonly time: number;
  readonly bounds: Bounds | undefined;
  readonly isInForce: boolean;
}

export function strokesIn({ world }: Review, change: MeasuredChange): StrokeSummary[] {
  const { log } = world.doc;
  const wanted = new Set(change.strokes);
  return [...piecesByStroke(log.edits.filter(({ stroke }) => wanted.has(stroke)))].map(([id, pieces]) => {
    const [first] = pieces;
    return {
      id,
      tool: first.tool,
      time: first.time,
      bounds: boundsOf(log, pieces),
      isInForce: log.isInForce(first),
    };
  });
}
