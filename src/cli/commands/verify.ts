import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { LiveWorld } from '../../engine/live-world.js';
import { readWorld } from '../files.js';
import { showProgress, summaryOf, withExample } from '../terminal.js';

export default function define(command: Command): void {
  command
    .description('check a world file and replay it from nothing')
    .argument('<world>', 'a world file')
    .addHelpText('after', withExample('verify level.terrajam'))
    .action(async (path: string) => {
      const world = showProgress(new LiveWorld(await readWorld(path)));
      const { edits, fingerprint, missingAssets, unknownEdits } = await summaryOf(world, path);
      if (missingAssets + unknownEdits > 0) throw new InputError(`${path} could not be replayed in full.`);
      console.log(`${path} is sound: ${plural(edits, 'edit')}, fingerprint ${fingerprint}`);
    });
}
