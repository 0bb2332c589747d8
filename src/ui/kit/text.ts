import { notADevice } from '../../base/file-names.js';
import { plural } from '../../base/plural.js';

/** Letters, digits and hyphens, since spaces break Unreal's import. It may be empty. */
export const fileStem = (name: string): string =>
  notADevice(name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, ''), '-world');

const SHORT_NAME = { head: 12, tail: 5 };

/** A name for a button or a sentence. A long one loses its middle, since similar names tend to differ at the end. */
export function shortName(name: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  const { head, tail } = SHORT_NAME;
  if (letters.length <= head + tail + 1) return name;
  return [...letters.slice(0, head), '…', ...letters.slice(-tail)].join('');
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

const MINUTE_MS = 60_000;
const SPANS_MS = [
  ['year', 365 * 1440 * MINUTE_MS],
  ['month', 30 * 1440 * MINUTE_MS],
  ['day', 1440 * MINUTE_MS],
  ['hour', 60 * MINUTE_MS],
  ['minute', MINUTE_MS],
] as const;

/** "5 minutes ago". A time ahead of this device's clock is "just now". */
export function timeAgo(timeMs: number, nowMs = Date.now()): string {
  const span = SPANS_MS.find(([, spanMs]) => nowMs - timeMs >= spanMs);
  return span ? `${plural(Math.floor((nowMs - timeMs) / span[1]), span[0])} ago` : 'just now';
}
