import type { Command } from 'commander';
import { editAs } from '../../doc/authoring.js';
import { nameVersion } from '../../doc/review/versions.js';
import { readWorld, saveWorld } from '../files.js';
import { printable, withExample } from '../terminal.js';
import { asOption } from '../values.js';

export default function define(command: Command): void {
  command
    .description('name the world as it is now, to view, export or go back to later')
    .argument('<world>', 'a world file')
    .argument('<name>', "the version's name")
    .addOption(asOption())
    .addHelpText('after', withExample('name-version level.terrajam "First playtest"'))
    .action(async (path: string, name: string, options: { as: string }) => {
      const doc = await readWorld(path);
      editAs(doc, options.as);
      nameVersion(doc, name);
      await saveWorld(path, doc);
      console.log(`Named the version "${printable(name.trim())}" of ${path}.`);
    });
}
