/** What the team changed under a draft after it was drawn, which its authors may not have reckoned with. */
import { entryOf } from '../../base/collections.js';
import { objectBatch } from '../../objects/batch.js';
import { objectTool } from '../../objects/tools.js';
import { compareEdits, type Edit } from '../log/edit.js';
import { forceUnder } from '../log/filter.js';
import { strokeHeldBy } from '../log/holds.js';
import type { EditLog } from '../log/log.js';
import { retract } from '../log/retraction.js';
import { editsUnder } from './drafts.js';
import { isRevertible, standingHolds } from './range.js';
import { EditReach, isPlacedWork, type PlacedEdit, squaresUnder } from './reach.js';

export interface Beneath {
  /** The team's strokes that came, or came back. */
  readonly added: string[];
  /** Those that were in the land when the draft was drawn, and are not now. */
  readonly removed: string[];
}

const subjectNamed = (tool: string, id?: string, layer?: string) => [tool, id, layer].join(' ');

/** Names the lasting things that an edit makes or changes, since two changes to one meet wherever they lie. */
function subjectsOf(edit: Edit): string[] {
  if (edit.is(objectBatch)) return edit.values.ids.map((id) => subjectNamed(objectTool.name, id));
  if (!edit.isValid()) return [];
  const { kind, values } = edit;
  const { id, layer, road, curve = road } = values as Record<string, string | undefined>;
  if (curve !== undefined) return [curve];
  if (kind.amends) return [kind.amends(values) ?? edit.stroke];
  return id !== undefined || kind.role === 'setting' ? [subjectNamed(edit.tool, id, layer)] : [];
}

/** It can be paused. */
export function* findBeneath(log: EditLog, draft: string): Generator<void, Beneath, void> {
  const drawn = editsUnder(log, standingHolds(log, draft)).filter((edit) => !edit.isOf(retract));
  if (drawn.length === 0) return { added: [], removed: [] };
  const reach = new EditReach(log.requireCreation());
  const squares = new Map<number, PlacedEdit[]>();
  const subjects = new Map<string, Edit[]>();
  for (const edit of drawn) {
    for (const subject of subjectsOf(edit)) entryOf(subjects, subject, () => []).push(edit);
    if (isPlacedWork(edit)) for (const key of squaresUnder(edit)) entryOf(squares, key, () => []).push(edit);
  }

  // What was accepted from the draft already is no news to it either.
  const own = new Set(log.holds.of(draft).map(strokeHeldBy));
  const atFirst = forceUnder(log, { team: true, first: log.edits.indexOf(drawn[0]) });
  const [added, removed] = [new Set<string>(), new Set<string>()];
  for (const [index, edit] of [...log.editsButRetractions].entries()) {
    if (index % 64 === 0) yield;
    if (!isRevertible(edit) || own.has(edit.stroke)) continue;
    const isThere = log.teamForce.has(edit);
    const hasFlipped = compareEdits(edit, drawn[0]) < 0 && atFirst.has(edit) !== isThere;
    if (!isThere && !hasFlipped) continue;
    // Whether one edit's author had another is recorded only between different authors, and where they meet.
    const isNewTo = (other: Edit, isRecorded: boolean) =>
      hasFlipped || compareEdits(edit, other) > 0 || (isRecorded && !log.seen.hasSeen(other, edit));
    const meets =
      (subjects.size > 0 &&
        subjectsOf(edit).some((subject) => subjects.get(subject)?.some((other) => isNewTo(other, false)))) ||
      (isPlacedWork(edit) &&
        squaresUnder(edit).some((key) =>
          squares
            .get(key)
            ?.some((other) => isNewTo(other, other.author !== edit.author) && reach.meeting(edit, other)),
        ));
    if (meets) (isThere ? added : removed).add(edit.stroke);
  }
  return { added: [...added], removed: [...removed] };
}
