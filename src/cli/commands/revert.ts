import { type Command, Option } from 'commander';
import { planAuthorRevert, planGoBack, planRevert } from '../../doc/review/reverts.js';
import { findVersion } from '../../doc/review/versions.js';
import { readWorld } from '../files.js';
import { planFor, type RevertOptions, savePlan, withRevertOptions } from '../reverting.js';
import { withExample } from '../terminal.js';

export default function define(command: Command): void {
  withRevertOptions(command)
    .description("take back an author's edits, one change, or all since a version; later work stays")
    .addOption(
      new Option('--to <version>', 'go back to a named version').conflicts(['author', 'change', 'since']),
    )
    .addHelpText('after', withExample('revert level.terrajam --author Ada'))
    .action(async (path: string, options: RevertOptions & { to?: string }) => {
      const doc = await readWorld(path);
      const plan =
        options.to === undefined
          ? planFor(doc, options, { author: planAuthorRevert, strokes: planRevert })
          : planGoBack(doc.log, findVersion(doc.log, options.to));
      await savePlan(path, doc, plan, options.as);
    });
}
