import type { Command } from 'commander';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { turnIntoDraft } from '../../doc/review/drafting.js';
import { planAuthorRevert, planRevert } from '../../doc/review/reverts.js';
import { readWorld, saveWorld } from '../files.js';
import { planFor, type RevertOptions, withRevertOptions } from '../reverting.js';
import { printable, withExample } from '../terminal.js';

export default function define(command: Command): void {
  withRevertOptions(command)
    .description("take an author's edits, or one change, out of the team's land into a new draft")
    .argument('<title>', "the draft's title")
    .addHelpText('after', withExample('to-draft level.terrajam "Ada’s canyon" --author Ada --since Playtest'))
    .action(async (path: string, title: string, options: RevertOptions) => {
      const doc = await readWorld(path);
      const { reverted } = planFor(doc, options, { author: planAuthorRevert, strokes: planRevert });
      editAs(doc, options.as);
      const edits = doc.log.holds.of(turnIntoDraft(doc, title, reverted)).length;
      await saveWorld(path, doc);
      console.log(`${path}: the draft “${printable(title)}” now holds ${plural(edits, 'edit')}.`);
    });
}
