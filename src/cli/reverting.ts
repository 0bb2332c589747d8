/** What `revert` and `restore` share. */
import { type Command, Option } from 'commander';
import { InputError } from '../base/input-error.js';
import { editAs } from '../doc/authoring.js';
import type { EditLog } from '../doc/log/log.js';
import { type Change, changesOf } from '../doc/review/changes.js';
import type { LogRange } from '../doc/review/range.js';
import { carryOut, effectOf, type RevertPlan } from '../doc/review/reverts.js';
import { findNamed, findVersion } from '../doc/review/versions.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { effectWords, renamingWords } from '../editor/review/words.js';
import { shown } from '../terrain/parameters/index.js';
import { saveWorld } from './files.js';
import { printable } from './terminal.js';
import { asOption } from './values.js';

export interface RevertOptions {
  readonly author?: string;
  readonly change?: string;
  readonly since?: string;
  readonly as: string;
}

export const withRevertOptions = (command: Command): Command =>
  command
    .argument('<world>', 'a world file')
    .option('--author <name>', "an author's name, or their id where two share a name")
    .option('--since <version>', 'with --author: only their work after this named version')
    .addOption(
      new Option('--change <id>', 'one change that terrajam log lists').conflicts(['author', 'since']),
    )
    .addOption(asOption());

export function logRangeOf(log: EditLog, { since, until }: { since?: string; until?: string }): LogRange {
  const vectorOf = (name?: string) => (name === undefined ? undefined : findVersion(log, name).vector);
  return { since: vectorOf(since), until: vectorOf(until) };
}

function findChange(log: EditLog, id: string): Change {
  const change = changesOf(log).find(({ strokes }) => strokes.includes(id));
  if (!change) throw new InputError(`There is no change ${shown(id)}. terrajam log lists their ids.`);
  return change;
}

interface Planners {
  author: (log: EditLog, author: string, range: LogRange) => RevertPlan;
  strokes: (log: EditLog, strokes: readonly string[]) => RevertPlan;
}

export function planFor(doc: WorldDoc, options: RevertOptions, planners: Planners): RevertPlan {
  const { log } = doc;
  if (options.change !== undefined) return planners.strokes(log, findChange(log, options.change).strokes);
  if (options.author === undefined)
    throw new InputError('Say whose work, with --author NAME, or --change ID.');
  return planners.author(
    log,
    findNamed('author', doc.authors(), options.author).id,
    logRangeOf(log, options),
  );
}

export async function savePlan(path: string, doc: WorldDoc, plan: RevertPlan, name: string): Promise<void> {
  const effect = effectOf(doc.log, plan);
  editAs(doc, name);
  if (!carryOut(doc, plan)) return console.log(`There is nothing to do: ${path} is as it was.`);
  await saveWorld(path, doc);
  console.log(`${path}: ${effectWords(effect) || '0 edits reverted'}.${printable(renamingWords(effect))}`);
}
