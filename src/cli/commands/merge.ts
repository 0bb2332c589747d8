import type { Command } from 'commander';
import { at } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { mergeWorldFile } from '../../doc/world-file.js';
import { readFileBytes, readWorld, saveWorld } from '../files.js';
import { withExample } from '../terminal.js';

export default function define(command: Command): void {
  command
    .description('join copies of one world, losing nothing')
    .argument('<worlds...>', 'copies of one world')
    .requiredOption('-o, --output <world>', 'the file to write; it may be one of them')
    .option('--force', 'replace the file of another world')
    .addHelpText('after', withExample('merge mine.terrajam theirs.terrajam -o mine.terrajam'))
    .action(async ([first, ...others]: string[], { output, force }: { output: string; force?: boolean }) => {
      const doc = await readWorld(first);
      for (const path of others) {
        const bytes = await readFileBytes(path);
        at(`${path} cannot merge with ${first}`, () => mergeWorldFile(doc, bytes));
      }
      await saveWorld(output, doc, { force });
      console.log(`Merged ${plural(others.length + 1, 'file')} into ${output}.`);
    });
}
