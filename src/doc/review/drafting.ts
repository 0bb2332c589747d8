/** Starting drafts and deciding on them. Each is one step, and is written for the team whatever draft is open. */
import { InputError } from '../../base/input-error.js';
import { shown } from '../../terrain/parameters/index.js';
import {
  draftComment,
  draftDecision,
  draftStart,
  MAX_DRAFT_TITLE_LENGTH,
  MAX_TAKEN_STROKES,
  type Verdict,
} from '../kinds/drafts.js';
import type { EditContent } from '../log/content.js';
import { randomDraftId } from '../log/ids.js';
import { holdOn } from '../log/holds.js';
import { retract, retractionsOfStrokes } from '../log/retraction.js';
import type { WorldDoc } from '../world-doc.js';
import { type Draft, draftsOf, isAcceptance } from './drafts.js';
import { isRevertible, standingHolds, strokesOf } from './range.js';

/** The stroke of a remark about a draft. See kinds/drafts.ts for why it retracts itself. */
const remarkStroke =
  (remark: EditContent, more: readonly EditContent[] = []) =>
  (stroke: string): EditContent[] => [remark, ...retractionsOfStrokes([stroke], 'cancel'), ...more];

function checkedTitle(givenTitle: string): string {
  const title = givenTitle.trim().normalize();
  if (title.length > 0 && title.length <= MAX_DRAFT_TITLE_LENGTH) return title;
  throw new InputError(
    `A draft's title has 1 to ${MAX_DRAFT_TITLE_LENGTH} characters, and this one has ${title.length}.`,
  );
}

/** Starts a draft, with the finished strokes that are `taken` out of the team's land into it. Returns its id. */
export function startDraft(
  doc: WorldDoc,
  givenTitle: string,
  taken: readonly string[] = [],
  id = randomDraftId(),
): string {
  const title = checkedTitle(givenTitle);
  if (draftsOf(doc.log).some((other) => other.title === title && other.state === 'open'))
    throw new InputError(`There is already an open draft called ${shown(title)}. Choose another title.`);
  doc.commitForTeam([
    remarkStroke(doc.content(draftStart, { draft: id, title, taken: taken.length })),
    ...taken.map((stroke) => () => [holdOn(stroke, id, 'undo')]),
  ]);
  return id;
}

/** Turns those of the strokes that are in the team's land into a new draft. Returns its id. */
export function turnIntoDraft(doc: WorldDoc, title: string, strokes: readonly string[], id?: string): string {
  const { log } = doc;
  const wanted = new Set(strokes);
  const taken = strokesOf(
    log.edits.filter(
      (edit) =>
        wanted.has(edit.stroke) && isRevertible(edit) && !edit.isOf(retract) && log.teamForce.has(edit),
    ),
  );
  if (taken.length === 0)
    throw new InputError('None of that work is in the land, so it cannot become a draft.');
  if (taken.length > MAX_TAKEN_STROKES)
    throw new InputError(
      `At most ${MAX_TAKEN_STROKES} strokes can become a draft, and these are ${taken.length}.`,
    );
  return startDraft(doc, title, taken, id);
}

/** Makes the open draft with this title or id the one that `doc` works in, and starts it if there is none. */
export function workInDraft(doc: WorldDoc, titleOrId: string): void {
  const wanted = checkedTitle(titleOrId);
  const drafts = draftsOf(doc.log);
  const byId = drafts.find(({ id }) => id === wanted.toLowerCase());
  if (byId && byId.state !== 'open') throw closedError(byId);
  const open = byId ? [byId] : drafts.filter(({ title, state }) => title === wanted && state === 'open');
  if (open.length > 1) {
    const ids = open.map(({ id }) => id).join(', ');
    throw new InputError(`Several open drafts are called ${shown(wanted)}. Give an id: ${ids}.`);
  }
  doc.setDraft(open.at(0)?.id ?? startDraft(doc, wanted));
}

export const closedError = ({ title, state }: Draft) =>
  new InputError(`The draft ${shown(title)} has been ${state}. Reopen it first.`);

/** Returns the decision's stroke. */
function decide(doc: WorldDoc, { id }: Draft, verdict: Verdict, retracted: readonly string[]): string {
  const decision = doc.content(draftDecision, { draft: id, verdict });
  // As a redo, it makes release 09964d8 list the accepted strokes as their authors' work.
  return doc.commitForTeam([remarkStroke(decision, retractionsOfStrokes(retracted, 'redo', id))])[0].stroke;
}

const acceptancesOf = ({ decisions }: Draft) =>
  decisions.filter(({ verdict }) => isAcceptance(verdict)).map(({ stroke }) => stroke);

/**
 * Lifts the holds that a preview left out, or all. Returns the decision's stroke, or nothing if the draft was accepted
 * already. A clash is settled by deciding again, whatever the state.
 */
export function acceptDraft(doc: WorldDoc, draft: Draft, previewed?: readonly string[]): string | undefined {
  if (draft.clash.length === 0) {
    if (draft.state === 'accepted') return undefined;
    if (draft.state === 'rejected') throw closedError(draft);
  }
  const waiting = strokesOf(standingHolds(doc.log, draft.id));
  const wanted = new Set(previewed ?? waiting);
  const lifted = waiting.filter((hold) => wanted.has(hold));
  if (lifted.length === 0 && draft.state !== 'accepted')
    throw new InputError(`There is nothing to accept in the draft ${shown(draft.title)}.`);
  return decide(doc, draft, lifted.length < waiting.length ? 'accept-part' : 'accept', lifted);
}

/** What was accepted change by change stays. Returns the decision's stroke, or nothing if it was rejected already. */
export function rejectDraft(doc: WorldDoc, draft: Draft): string | undefined {
  if (draft.clash.length > 0) {
    const clashing = draft.state === 'accepted' ? acceptancesOf({ ...draft, decisions: draft.clash }) : [];
    return decide(doc, draft, 'reject', clashing);
  }
  if (draft.state === 'accepted') throw closedError(draft);
  return draft.state === 'rejected' ? undefined : decide(doc, draft, 'reject', []);
}

/** An accepted draft's work leaves the team's land again. Returns the decision's stroke, or nothing if it is open. */
export function reopenDraft(doc: WorldDoc, draft: Draft): string | undefined {
  if (draft.state === 'open' && draft.clash.length === 0) return undefined;
  if (draft.state !== 'accepted') return decide(doc, draft, 'reopen', []);
  const { holds, teamForce } = doc.log;
  const lifts = holds.of(draft.id).flatMap((hold) => teamForce.retractionsOf(hold));
  const acceptances = new Set(acceptancesOf(draft));
  if (!strokesOf(lifts).every((stroke) => acceptances.has(stroke)))
    throw new InputError(`The draft ${shown(draft.title)} was ended by a revert. Take that back in review.`);
  return decide(doc, draft, 'reopen', [...acceptances]);
}

/** Undoes one decision, which need not be the author's last step. */
export function undoDecision(doc: WorldDoc, stroke: string): void {
  doc.commitForTeam([() => retractionsOfStrokes([stroke], 'undo')]);
}

export function commentOnDraft(doc: WorldDoc, { id }: Draft, text: string): void {
  doc.commitForTeam([remarkStroke(doc.content(draftComment, { draft: id, text }))]);
}
