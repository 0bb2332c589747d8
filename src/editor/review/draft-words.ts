/** How the page and the terminal put a draft, and what happens to it, into words. */
import type { Verdict } from '../../doc/kinds/drafts.js';
import type { EditLog } from '../../doc/log/log.js';
import type { Beneath } from '../../doc/review/beneath.js';
import { changesOf } from '../../doc/review/changes.js';
import type { Draft } from '../../doc/review/drafts.js';
import { plural } from '../../base/plural.js';
import type { Bounds } from '../../terrain/space.js';
import { changeWords, VERDICT_WORDS } from './words.js';

type NameOf = (author: string) => string;

const OUTCOMES = {
  accepted: 'The acceptance holds, so the work is in the land.',
  rejected: 'It is rejected, apart from any changes that were accepted.',
  open: 'It is open.',
};

export const decisionWords = (
  { author, verdict }: { author: string; verdict: Verdict },
  nameOf: NameOf,
): string => `${nameOf(author)} ${VERDICT_WORDS[verdict]}`;

/** What became of a draft that is closed. It names whoever closed it, if that is one other person than `me`. */
export function closingWords({ title, state, decisions, clash }: Draft, me: string, nameOf: NameOf): string {
  const last = decisions.at(-1);
  const isCause = last?.verdict === (state === 'accepted' ? 'accept' : 'reject') && clash.length === 0;
  return isCause && last.author !== me
    ? `${decisionWords(last, nameOf)} the draft “${title}”.`
    : `The draft “${title}” is ${state}.`;
}

/** Empty unless decisions on the draft clash. */
export function clashWords({ title, clash, state }: Draft, nameOf: NameOf): string {
  if (clash.length === 0) return '';
  const decisions = clash.map((decision) => `${decisionWords(decision, nameOf)} it`).join(' and ');
  return `Decisions on “${title}” clash: while apart, ${decisions}. ${OUTCOMES[state]}`;
}

/** One of the team's changes that lies under a draft. */
export interface ChangeBeneath {
  readonly author: string;
  readonly words: string;
  readonly bounds?: Bounds;
}

export function changesBeneath(log: EditLog, { added, removed }: Beneath, nameOf: NameOf): ChangeBeneath[] {
  if (added.length + removed.length === 0) return [];
  const strokes = new Set(added);
  const work = log.viewing(undefined, () =>
    changesOf(log, {}, ({ stroke }) => strokes.has(stroke)).map((change) => ({
      ...change,
      words: `${nameOf(change.author)} ${changeWords(log, change, nameOf)}`,
    })),
  );
  const words = `${plural(removed.length, 'edit')} that it was drawn on ${removed.length > 1 ? 'were' : 'was'} taken back`;
  return removed.length > 0 ? [...work, { author: '', words }] : work;
}

const MOST_NAMED = 3;

/** Empty if nothing changed. */
export function beneathWords(changes: readonly ChangeBeneath[]): string {
  if (changes.length === 0) return '';
  const named = changes.slice(0, MOST_NAMED).map(({ words }) => words);
  const more = changes.length > MOST_NAMED ? `; and ${changes.length - MOST_NAMED} more` : '';
  return `Changed beneath it since it was drawn: ${named.join('; ')}${more}.`;
}
