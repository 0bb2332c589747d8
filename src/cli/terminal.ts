import { plural } from '../base/plural.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { Summary } from '../engine/summary.js';
import type { Progress } from '../formats/files.js';

/** Text from other people, with nothing in it that a terminal would obey. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const withExample = (example: string): string => `\nExample:\n  terrajam ${example}`;

/** Shows a long replay's progress on standard error, if that is a terminal. */
export function showProgress(world: LiveWorld): LiveWorld {
  if (process.stderr.isTTY) {
    world.progress.on(({ done, total }) => {
      process.stderr.write(done < total ? `\rReplaying ${Math.floor((100 * done) / total)}%` : '\r\x1b[K');
    });
  }
  return world;
}

/** Shows a job's progress on standard error, if that is a terminal, and clears it afterwards. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const show = (text: string) => void (process.stderr.isTTY && process.stderr.write(`\r${text}\x1b[K`));
  try {
    return await work((fraction, doing) => show(`${doing} ${Math.floor(100 * fraction)}%`));
  } finally {
    show('');
  }
}

/** What keeps a world from showing in full. */
function shortfallsOf({ missingAssets, unknownEdits, ignoredEdits, invalidEdits }: Summary): string[] {
  return [
    missingAssets > 0 &&
      `it lacks ${plural(missingAssets, 'asset')}; merge it with a copy that has everything`,
    unknownEdits > 0 &&
      `it has ${plural(unknownEdits, 'edit')} from a newer release; update Terrajam to see everything`,
    ignoredEdits > 0 &&
      `it has ${plural(ignoredEdits, 'remark')} from a newer release; the level is complete without them`,
    invalidEdits > 0 && `it has ${plural(invalidEdits, 'invalid edit')}, which every peer skips`,
  ].filter((shortfall) => shortfall !== false);
}

/** Warns on standard error of whatever does not show. */
export async function summaryOf(world: LiveWorld, path: string): Promise<Summary> {
  const summary = await world.info();
  for (const shortfall of shortfallsOf(summary)) console.error(`terrajam: ${path}: ${shortfall}.`);
  return summary;
}

/** Columns as wide as their widest cell. Numbers stand to the right, and text is made safe to print. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const textOf = (cell: string | number) =>
    typeof cell === 'number' ? Math.round(cell).toLocaleString('en') : printable(cell);
  const lines = [head, ...rows].map((row) => row.map(textOf));
  const widths = head.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column].length), 0),
  );
  const pad = (text: string, column: number) =>
    typeof rows[0]?.[column] === 'number' ? text.padStart(widths[column]) : text.padEnd(widths[column]);
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
