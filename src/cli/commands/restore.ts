import type { Command } from 'commander';
import { planAuthorRestore, planRestore } from '../../doc/review/reverts.js';
import { readWorld } from '../files.js';
import { planFor, type RevertOptions, savePlan, withRevertOptions } from '../reverting.js';
import { withExample } from '../terminal.js';

export default function define(command: Command): void {
  withRevertOptions(command)
    .description('bring reverted edits back; what their author undid stays undone')
    .addHelpText('after', withExample('restore level.terrajam --author Ada'))
    .action(async (path: string, options: RevertOptions) => {
      const doc = await readWorld(path);
      const plan = planFor(doc, options, { author: planAuthorRestore, strokes: planRestore });
      await savePlan(path, doc, plan, options.as);
    });
}
