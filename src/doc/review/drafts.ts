/** A world's drafts, as the log tells them: their work, their state, and what was said and decided. */
import { entryOf } from '../../base/collections.js';
import type { Bounds } from '../../terrain/space.js';
import { draftComment, draftDecision, draftStart, isDraftRemark, type Verdict } from '../kinds/drafts.js';
import { compareEdits, type Edit, type ValidEdit } from '../log/edit.js';
import { filterLog, forceUnder, type LogFilter } from '../log/filter.js';
import { strokeHeldBy } from '../log/holds.js';
import type { EditLog } from '../log/log.js';
import { retract, type Retraction } from '../log/retraction.js';
import { boundsOf, changesOf } from './changes.js';
import { isStep, standingHolds, strokesOf } from './range.js';
import type { Message } from './talk.js';
import { findNamed } from './versions.js';

export type DraftState = 'open' | 'accepted' | 'rejected';

export interface Decision {
  readonly stroke: string;
  readonly verdict: Verdict;
  readonly author: string;
  readonly time: number;
}

export interface Draft {
  readonly id: string;
  readonly title: string;
  /** Who started it. */
  readonly author: string;
  readonly time: number;
  readonly state: DraftState;
  /** Those that have not been undone, oldest first. */
  readonly decisions: readonly Decision[];
  /** Decisions that disagree and were made apart, until somebody who knows them all decides again. Else empty. */
  readonly clash: readonly Decision[];
  readonly comments: readonly Message[];
}

/** What a draft holds: the work that waits, or for an accepted draft the work that it brought. */
export interface DraftWork {
  readonly edits: number;
  /** Whoever made those edits, by first appearance. */
  readonly authors: readonly string[];
  /** Vertices. */
  readonly bounds: Bounds | undefined;
}

type DecisionEdit = ValidEdit<{ verdict: Verdict }>;

export const isAcceptance = (verdict: Verdict): boolean => verdict === 'accept' || verdict === 'accept-part';

/**
 * Whether an edit is only for those who may see drafts: work that a draft holds, or a remark about a draft. The answer
 * for work changes when its draft is accepted. A retraction never is, since the team's land depends on every one.
 */
export function isDraftOnly(log: EditLog, edit: Edit): boolean {
  if (edit.tool === retract.name) return false;
  return isDraftRemark(edit) || log.holds.on(edit.stroke).some((hold) => log.teamForce.has(hold));
}

/** The team's land with these holds lifted, which is what accepting them gives. */
const withLifted = (holds: readonly Retraction[]): LogFilter => ({
  team: true,
  withheld: strokesOf(holds),
});

const decisionIn = ({ stroke, values, author, time }: DecisionEdit): Decision => ({
  stroke,
  verdict: values.verdict,
  author,
  time,
});

/** The decisions that nobody has decided again after seeing. There are several only if they were made apart. */
const latestOf = ({ seen }: EditLog, decisions: readonly DecisionEdit[]): DecisionEdit[] =>
  decisions.filter((edit, index) => !decisions.slice(index + 1).some((later) => seen.hasSeen(later, edit)));

const disagree = (decisions: readonly DecisionEdit[]): boolean =>
  new Set(decisions.map(({ values: { verdict } }) => (isAcceptance(verdict) ? 'accept' : verdict))).size > 1;

/** The holds alone say what is in the land, so an acceptance wins over a rejection that was made apart from it. */
function stateOf(log: EditLog, id: string, latest: readonly DecisionEdit[]): DraftState {
  const holds = log.holds.of(id);
  if (holds.length > 0 && !holds.some((hold) => log.teamForce.has(hold))) return 'accepted';
  const last = latest.findLast(({ values }) => !isAcceptance(values.verdict));
  return last?.values.verdict === 'reject' ? 'rejected' : 'open';
}

function byDraft<E extends ValidEdit<{ draft: string }>>(edits: readonly E[]): Map<string, E[]> {
  const groups = new Map<string, E[]>();
  for (const edit of edits) entryOf(groups, edit.values.draft, () => []).push(edit);
  return groups;
}

/** Oldest first. A draft whose start was undone is gone, unless work waits in it. */
export function draftsOf(log: EditLog): Draft[] {
  const { teamForce } = log;
  const decisions = byDraft(log.ofKind(draftDecision).filter((edit) => teamForce.stands(edit)));
  const comments = byDraft(log.ofKind(draftComment));
  return [...byDraft(log.ofKind(draftStart))].flatMap(([id, [start]]) => {
    if (!teamForce.stands(start) && standingHolds(log, id).length === 0) return [];
    const decided = decisions.get(id) ?? [];
    const latest = latestOf(log, decided);
    return {
      id,
      title: start.values.title,
      author: start.author,
      time: start.time,
      state: stateOf(log, id, latest),
      decisions: decided.map(decisionIn),
      clash: disagree(latest) ? latest.map(decisionIn) : [],
      comments: (comments.get(id) ?? []).map(({ id, author, time, values: { text } }) => ({
        id,
        author,
        time,
        text,
      })),
    };
  });
}

export const draftById = (log: EditLog, id: string | undefined): Draft | undefined =>
  id === undefined ? undefined : draftsOf(log).find((draft) => draft.id === id);

/** By id or title. Of several with one title, the only one in a `preferred` state is meant. Throws an InputError. */
export function findDraft(
  log: EditLog,
  titleOrId: string,
  preferred: readonly DraftState[] = ['open'],
): Draft {
  const all = draftsOf(log).map((draft) => ({ ...draft, name: draft.title }));
  const title = titleOrId.trim().normalize();
  const likely = all.filter((draft) => draft.title === title && preferred.includes(draft.state));
  return findNamed('draft', likely.length > 0 ? likely : all, titleOrId);
}

/**
 * The strokes of the holds that accepting only these strokes lifts. If they are all that the draft lists, that includes
 * the holds on undone work, which would otherwise keep an empty draft open.
 */
export function holdsOn(log: EditLog, draft: string, strokes: readonly string[]): string[] {
  const wanted = new Set(strokes);
  const listed = changesOf(log, { draft }).flatMap((change) => change.strokes);
  const isAll = listed.length > 0 && listed.every((stroke) => wanted.has(stroke));
  return strokesOf(standingHolds(log, draft).filter((hold) => isAll || wanted.has(strokeHeldBy(hold))));
}

/** The edits of the strokes that these holds name and that are in force once they are lifted, in order. */
export function editsUnder(log: EditLog, holds: readonly Retraction[]): Edit[] {
  const strokes = new Set(holds.map(strokeHeldBy));
  const { edits, force } = filterLog(log, withLifted(holds));
  return edits.filter((edit) => strokes.has(edit.stroke) && force.has(edit));
}

/** The team's work that the reverts and restores among a draft's steps take away or bring back. */
function flippedBy(log: EditLog, holds: readonly Retraction[], steps: readonly Edit[]): Edit[] {
  if (!steps.some((step) => step.isOf(retract))) return [];
  const force = forceUnder(log, withLifted(holds));
  return log.editsButRetractions.filter((edit) => force.has(edit) !== log.teamForce.has(edit));
}

export function workOf(log: EditLog, { id, state }: Draft): DraftWork {
  const holds = state === 'accepted' ? log.holds.of(id).toSorted(compareEdits) : standingHolds(log, id);
  const steps = editsUnder(log, holds).filter(isStep);
  return {
    edits: strokesOf(steps).length,
    authors: [...new Set(steps.map(({ author }) => author))],
    bounds: boundsOf(log, [...steps, ...flippedBy(log, holds, steps)]),
  };
}
