/** What each retraction of a log did, which is often less than it names. */
import { entryOf } from '../../base/collections.js';
import type { Edit } from '../log/edit.js';
import { retract, valuesOfRetraction } from '../log/retraction.js';

/** The strokes that go out of force, and those that come back. Retractions are not among them. */
export interface Effect {
  readonly reverted: string[];
  readonly restored: string[];
}

/**
 * The effect of each retracting stroke at its place in the order. It follows the rule of `Force`, but takes in one
 * retraction at a time, since building a `Force` for each would cost the square of their number.
 */
export function effectsInOrder(edits: readonly Edit[]): Map<string, Effect> {
  const retractions = edits
    .filter((edit) => edit.is(retract))
    .map((edit, index) => ({ edit, index, stands: false, against: 0 }));
  const piecesOf = new Map<string, typeof retractions>();
  for (const entry of retractions) entryOf(piecesOf, entry.edit.stroke, () => []).push(entry);
  /** For each other stroke, how many retractions stand against it. */
  const against = new Map<string, number>();
  /** For each retracting stroke, 1 for what it took out of force and −1 for what it brought back. */
  const flips = new Map<string, Map<string, number>>();

  for (const newest of retractions) {
    const flipped = entryOf(flips, newest.edit.stroke, () => new Map());
    const toWeigh = new Set([newest]);
    for (let index = newest.index; toWeigh.size > 0; index--) {
      const entry = retractions[index];
      if (!toWeigh.delete(entry) || entry.stands === (entry.against === 0)) continue;
      entry.stands = !entry.stands;
      const step = entry.stands ? 1 : -1;
      for (const stroke of valuesOfRetraction(entry.edit).strokes) {
        const pieces = piecesOf.get(stroke);
        for (const piece of pieces?.filter((other) => other.index < index) ?? []) {
          piece.against += step;
          toWeigh.add(piece);
        }
        if (pieces) continue;
        const before = against.get(stroke) ?? 0;
        against.set(stroke, before + step);
        if (before === 0 || before + step === 0) flipped.set(stroke, (flipped.get(stroke) ?? 0) + step);
      }
    }
  }

  const effects = new Map<string, Effect>();
  for (const [stroke, flipped] of flips) {
    const having = (sign: number) => [...flipped.keys()].filter((other) => flipped.get(other) === sign);
    effects.set(stroke, { reverted: having(1), restored: having(-1) });
  }
  return effects;
}
