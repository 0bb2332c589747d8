/** How the page and the terminal put a change into words. */
import type { Change } from '../../doc/history/changes.js';
import type { Measure } from '../../worker/review/measure.js';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const amount = (value: number) =>
  compact.format(value < 10 ? Math.round(value * 10) / 10 : Math.round(value));

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

export const signedMetres = (metres: number): string =>
  `${metres < 0 ? '−' : '+'}${Math.abs(metres).toFixed(Math.abs(metres) < 10 ? 2 : 1)} m`;

export const toolWords = (tool: string): string => tool.replaceAll('-', ' ');

/** "3.2K m² · +8.1K m³ · −240 m³", without the parts that are nothing. */
export function measureWords({ area, added, removed }: Measure): string {
  return [
    area > 0 && `${amount(area)} m²`,
    added >= 0.05 && `+${amount(added)} m³`,
    removed >= 0.05 && `−${amount(removed)} m³`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** "raise ×12, smooth ×3", or what a retraction did. */
export function changeWords({ kind, tools, targets }: Change, nameOf: (author: string) => string): string {
  if (!targets) {
    const byUse = [...tools].sort((a, b) => b[1] - a[1]);
    return byUse.map(([tool, count]) => toolWords(tool) + (count > 1 ? ` ×${count}` : '')).join(', ');
  }
  if (targets.version !== undefined) return `went back to “${targets.version}”`;
  const edits = counted(targets.strokes.length, 'edit');
  if (kind === 'undo') return `undid or redid ${edits}`;
  const { authors } = targets;
  const whose = authors.length > 2 ? `${authors.length} people` : authors.map(nameOf).join(' and ');
  return `${kind === 'revert' ? 'reverted' : 'restored'} ${edits}${whose && ` by ${whose}`}`;
}

/** Why some or all of a change is out of force, or nothing if it stands. */
export function standingWords(change: Change, nameOf: (author: string) => string): string {
  const { standing, strokes, targets, revertedBy } = change;
  if (standing === strokes.length) return '';
  const part = standing > 0 ? `${strokes.length - standing} of ${strokes.length} ` : '';
  return `${part}${targets ? 'taken back' : 'reverted'}${revertedBy ? ` by ${nameOf(revertedBy)}` : ''}`;
}
