/** How the page and the terminal put a change into words. */
import { plural } from '../../base/plural.js';
import type { Edit } from '../../doc/log/edit.js';
import type { EditLog } from '../../doc/log/log.js';
import type { Change } from '../../doc/review/changes.js';
import type { Effect } from '../../doc/review/effects.js';
import { isStep, strokesOf } from '../../doc/review/range.js';
import type { PlanEffect } from '../../doc/review/reverts.js';
import { remarkIn } from '../../doc/review/talk.js';
import type { Measure } from '../../engine/review/attribution.js';
import { placeWords } from './place-words.js';
import { workWords } from './work-words.js';

const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const amount = (value: number) =>
  value < 1e6 ? rough.format(Math.round(value * 10) / 10) : `${rough.format(value / 1e6)} million`;

export const signedMetres = (metres: number): string =>
  `${metres < 0 ? '−' : '+'}${Math.abs(metres).toFixed(Math.abs(metres) < 10 ? 2 : 1)} m`;

/** "2 edits and 1 message", without a part that is nothing. */
export const countWords = (edits: number, messages: number): string =>
  [edits > 0 && plural(edits, 'edit'), messages > 0 && plural(messages, 'message')]
    .filter(Boolean)
    .join(' and ');

/** "2 edits and 1 message" for entries of the log that have arrived. Empty if they hold neither. */
export function arrivalWords(log: EditLog, added: readonly Edit[]): string {
  const edits = strokesOf(added.filter((edit) => isStep(edit) && log.isInForce(edit))).length;
  return countWords(edits, added.filter(remarkIn).length);
}

/** "3 edits reverted, 1 edit restored", without a part that is nothing. */
export function effectWords({ reverted, restored }: Effect): string {
  return [
    reverted.length > 0 && `${plural(reverted.length, 'edit')} reverted`,
    restored.length > 0 && `${plural(restored.length, 'edit')} restored`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** "revert 3 edits and restore 1 edit", or in the past tense. Empty if there is no effect. */
export function actionWords({ reverted, restored }: Effect, verbs = ['revert', 'restore']): string {
  return [reverted, restored]
    .flatMap(({ length }, index) => (length > 0 ? `${verbs[index]} ${plural(length, 'edit')}` : []))
    .join(' and ');
}

/** A sentence to append, with its leading space, if the world's name changes. The land does not show that. */
export const renamingWords = ({ name }: PlanEffect): string =>
  name === undefined ? '' : ` The world’s name changes to “${name}”.`;

/** "3,200 m² · +8,100 m³ · −240 m³", without the parts that are nothing. */
export function measureWords({ area, added, removed }: Measure): string {
  return [
    area > 0 && `${amount(area)} m²`,
    added >= 0.05 && `+${amount(added)} m³`,
    removed >= 0.05 && `−${amount(removed)} m³`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** By each change's list of strokes, since a list of changes is drawn many times. */
const described = new WeakMap<object, string>();

export const VERDICT_WORDS = {
  accept: 'accepted',
  'accept-part': 'accepted part of',
  reject: 'rejected',
  reopen: 'reopened',
  take: 'turned finished work into',
};

/** "raised the ground ×12, changed the road near Arena", or what a retraction did. */
export function changeWords(
  log: EditLog,
  { kind, author, bounds, strokes, targets }: Change,
  nameOf: (author: string) => string,
): string {
  if (!targets) {
    const words =
      described.get(strokes) ??
      `${workWords(log, author, strokes)} ${placeWords(log, bounds, strokes)}`.trim();
    described.set(strokes, words);
    return words;
  }
  if (targets.draft) return `${VERDICT_WORDS[targets.draft.verdict]} the draft “${targets.draft.title}”`;
  if (targets.version !== undefined) return `went back to “${targets.version}”`;
  if (kind === 'undo') return `undid or redid ${plural(targets.strokes.length, 'edit')}`;
  const { authors } = targets;
  if (authors.length === 0) return `repeated a ${kind}`;
  const whose = authors.length > 2 ? `${authors.length} people` : authors.map(nameOf).join(' and ');
  return `${actionWords(targets, ['reverted', 'restored'])} by ${whose}`;
}

/** Why some or all of a change is out of force, or nothing if it stands. */
export function standingWords(change: Change, nameOf: (author: string) => string): string {
  const { standing, strokes, targets, revertedBy } = change;
  if (standing === strokes.length) return '';
  const part = standing > 0 ? `${strokes.length - standing} of ${strokes.length} ` : '';
  return `${part}${targets ? 'taken back' : 'reverted'}${revertedBy ? ` by ${nameOf(revertedBy)}` : ''}`;
}
