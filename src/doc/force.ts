import type { Edit } from './edit.js';
import { retract } from './retraction.js';

/** Which edits are in force: all but those that a retraction in force names. */
export class Force {
  /** For each retracted stroke, the retractions in force that name it. */
  private readonly retractedBy = new Map<string, Edit[]>();
  private readonly standing = new Set<Edit>();

  /**
   * `retractions` are in order. One can only retract an earlier one, so no cycle arises. The `withheld` strokes count
   * as retracted whatever the log says.
   */
  constructor(retractions: readonly Edit[], withheld: Iterable<string> = []) {
    for (const stroke of withheld) this.retractedBy.set(stroke, []);
    for (const edit of retractions.toReversed()) {
      if (!edit.is(retract) || this.retractedBy.has(edit.stroke)) continue;
      this.standing.add(edit);
      for (const stroke of strokesNamedBy(edit, () => edit.values.strokes)) {
        const others = this.retractedBy.get(stroke);
        if (others) others.push(edit);
        else this.retractedBy.set(stroke, [edit]);
      }
    }
  }

  /** Whether no retraction stands against the edit. It may still be unsound. */
  has(edit: Edit): boolean {
    if (edit.kind === retract) return this.standing.has(edit);
    return this.retractedBy.size === 0 || !this.retractedBy.has(edit.stroke) || edit.tool === 'create';
  }

  retractionsOf(edit: Edit): readonly Edit[] {
    return this.has(edit) ? [] : (this.retractedBy.get(edit.stroke) ?? []);
  }
}

const decoded = new WeakMap<Edit, readonly string[]>();

/** Every new retraction has all of them read again, so each is decoded only once. */
function strokesNamedBy(edit: Edit, decode: () => readonly string[]): readonly string[] {
  const strokes = decoded.get(edit) ?? decode();
  decoded.set(edit, strokes);
  return strokes;
}
