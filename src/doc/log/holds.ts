/**
 * A hold is a retraction that keeps one stroke in a draft, and so out of the team's land, in every release. Its `about`
 * is the draft's id. Working in a draft ignores that draft's holds, and accepting it retracts them.
 */
import { entryOf } from '../../base/collections.js';
import { isVersionOf } from '../../terrain/tool.js';
import { contentOf, type EditContent, type Piece } from './content.js';
import { type Edit, strokeIdOf } from './edit.js';
import { draftHeldBy, retract, type Retraction, valuesOfRetraction } from './retraction.js';

/** A stroke that was made in the draft is held as `cancel`, and finished work that was taken into it as `undo`. */
export const holdOn = (stroke: string, draft: string, reason: 'cancel' | 'undo'): EditContent =>
  contentOf(retract, { reason, about: draft, strokes: [stroke] }, 1);

export const strokeHeldBy = (hold: Retraction): string => valuesOfRetraction(hold).strokes[0];

/** Whether it holds a stroke that was made in a draft. */
export const isHoldFromBirth = (edit: Edit): boolean =>
  edit.is(retract) && draftHeldBy(edit) !== undefined && valuesOfRetraction(edit).reason === 'cancel';

const isRetraction = ({ content }: Piece) => isVersionOf(content.kind, retract);

/** What is said goes to everyone at once, and so does the cancelling of a stroke. */
function needsHold(piece: Piece): boolean {
  const { kind, values } = piece.content;
  if (isRetraction(piece)) return (values as { reason: string }).reason !== 'cancel';
  return kind.role === 'work' || kind.role === 'setting';
}

/**
 * The pieces with a hold for each stroke that begins among them. A hold comes before work, so that nobody ever has the
 * work without it, and after a retraction, which only a later one can retract.
 */
export function withHolds(
  pieces: readonly Piece[],
  draft: string,
  writer: { readonly id: string; nextStrokeNumber(): number },
): Piece[] {
  const strokes = new Map<number, Piece[]>();
  for (const piece of pieces) entryOf(strokes, piece.strokeNumber, () => []).push(piece);
  return [...strokes].flatMap(([number, stroke]) => {
    if (stroke[0].piece > 0 || !stroke.some(needsHold)) return stroke;
    const content = holdOn(strokeIdOf(writer.id, number), draft, 'cancel');
    const hold = { content, strokeNumber: writer.nextStrokeNumber(), piece: 0 };
    return stroke.some(isRetraction) ? [...stroke, hold] : [hold, ...stroke];
  });
}

/** A log's holds, whether in force or not. The lists are in the order of arrival. */
export class Holds {
  private readonly byDraft = new Map<string, Retraction[]>();
  private readonly byStroke = new Map<string, Retraction[]>();

  add(retractions: readonly Retraction[]): void {
    for (const edit of retractions) {
      const draft = draftHeldBy(edit);
      if (draft === undefined) continue;
      entryOf(this.byDraft, draft, () => []).push(edit);
      entryOf(this.byStroke, strokeHeldBy(edit), () => []).push(edit);
    }
  }

  get isEmpty(): boolean {
    return this.byDraft.size === 0;
  }

  of(draft: string): readonly Retraction[] {
    return this.byDraft.get(draft) ?? [];
  }

  on(stroke: string): readonly Retraction[] {
    return this.byStroke.get(stroke) ?? [];
  }
}
