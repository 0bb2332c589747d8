import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { withExample } from '../terminal.js';
import { summarizeFile } from './info.js';

export default function define(command: Command): void {
  command
    .description('check a world file and replay it from nothing')
    .argument('<world>', 'a world file')
    .addHelpText('after', withExample('verify level.terrajam'))
    .action(async (path: string) => {
      const { edits, fingerprint, missingAssets, unknownEdits } = await summarizeFile(path);
      if (missingAssets + unknownEdits > 0) throw new InputError(`${path} could not be replayed in full.`);
      console.log(`${path} is sound: ${plural(edits, 'edit')}, fingerprint ${fingerprint}`);
    });
}
