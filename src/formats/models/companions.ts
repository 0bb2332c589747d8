/** Finds the files that a model names. Its paths come from another machine, so they are seldom right as they stand. */
import type { NamedFile } from '../files.js';

/** Gives the file that is meant by `path`, as written in the file named `from`. */
export type FindCompanion = (path: string, from: string) => Promise<NamedFile | undefined>;

/** A path's folders and name, with either kind of slash, in the spelling by which they are compared. */
export const stepsOf = (path: string): string[] =>
  path
    .normalize()
    .toLowerCase()
    .split(/[\\/]/)
    .filter((step) => step !== '.' && step !== '');

function resolvedSteps(path: string): string[] {
  const steps: string[] = [];
  for (const step of stepsOf(path)) {
    if (step === '..') steps.pop();
    else steps.push(step);
  }
  return steps;
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/**
 * Looks among files in memory. Dropped files have no folders, so the name alone is enough. Of several with that name,
 * the one at the very path wins, then the one nearest to the model, then the one whose folders fit best.
 */
export function companionsAmong(files: readonly NamedFile[]): FindCompanion {
  const byName = new Map<string | undefined, { file: NamedFile; steps: string[] }[]>();
  for (const file of files) {
    const steps = resolvedSteps(file.name);
    const name = steps.at(-1);
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)!.push({ file, steps });
  }
  return (path, from) => {
    const [wanted, folder] = [resolvedSteps(`${from}/../${path}`), resolvedSteps(`${from}/..`)];
    const ranked = (byName.get(wanted.at(-1)) ?? [])
      .map(({ file, steps }) => ({
        file,
        exact: Number(steps.join('/') === wanted.join('/')),
        near: sharedStart(steps, folder),
        fit: sharedStart(steps.toReversed(), wanted.toReversed()),
      }))
      .sort((a, b) => b.exact - a.exact || b.near - a.near || b.fit - a.fit);
    return Promise.resolve(ranked.at(0)?.file);
  };
}
