import type { Summary } from '../worker/summary.js';
import type { World } from '../worker/world.js';

/** Text from other people, with nothing in it that a terminal would obey. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const withExample = (example: string): string => `\nExample:\n  terrajam ${example}`;

/** Shows a long replay's progress on standard error, if that is a terminal. */
export function showProgress(world: World): World {
  if (process.stderr.isTTY) {
    world.progress.on(({ done, total }) => {
      process.stderr.write(done < total ? `\rReplaying ${Math.floor((100 * done) / total)}%` : '\r\x1b[K');
    });
  }
  return world;
}

/** What keeps a world from showing in full. */
export function shortfallsOf({ missingAssets, unknownEdits, invalidEdits }: Summary): string[] {
  return [
    missingAssets > 0 &&
      `it lacks ${counted(missingAssets, 'asset')}; merge it with a copy that has everything`,
    unknownEdits > 0 &&
      `it has ${counted(unknownEdits, 'edit')} from a newer release; update Terrajam to see everything`,
    invalidEdits > 0 && `it has ${counted(invalidEdits, 'invalid edit')}, which every peer skips`,
  ].filter((shortfall) => shortfall !== false);
}
