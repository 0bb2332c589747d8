import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { WorldDoc } from '../../doc/world-doc.js';
import { type Creation, parseBlockCount } from '../../terrain/creation.js';
import { PRESET_NAMES, type PresetName } from '../../terrain/presets/index.js';
import { saveWorld } from '../files.js';
import { withExample } from '../terminal.js';
import { oneNumber } from '../values.js';

interface Options {
  blocks: string;
  cell: number;
  preset: PresetName;
  seed: number;
  hex?: number;
  step?: number;
  irregularity?: number;
  force?: boolean;
}

function hexOf({ hex, step, irregularity }: Options): Creation['hex'] {
  if (hex === undefined) {
    if (step !== undefined || irregularity !== undefined)
      throw new InputError('--step and --irregularity need --hex.');
    return undefined;
  }
  return { size: hex, step: step ?? 2, irregularity: irregularity ?? 0 };
}

export default function define(command: Command): void {
  command
    .description('make a new world file')
    .argument('<world>', 'the file to write')
    .option('--blocks <EASTxSOUTH>', 'blocks of 128×128 cells, from block (0, 0)', '4x4')
    .option('--cell <metres>', "a cell's side", oneNumber, 1)
    .option('--preset <name>', `the land to start from: ${PRESET_NAMES.join(', ')}`, 'flat')
    .option('--seed <number>', 'varies the preset', oneNumber, 0)
    .option(
      '--hex <metres>',
      "make a hex map, with this distance from a hexagon's centre to a corner",
      oneNumber,
    )
    .option('--step <metres>', 'the height of one hex level (default: 2)', oneNumber)
    .option(
      '--irregularity <share>',
      'how far the seed bends the hexagons, from 0 to 1 (default: 0)',
      oneNumber,
    )
    .option('--force', 'replace the file of another world')
    .addHelpText('after', withExample('new level.terrajam --blocks 4x4 --preset island --seed 7'))
    .action(async (path: string, options: Options) => {
      const { cell, preset, seed, force } = options;
      const blocks = parseBlockCount(options.blocks);
      await saveWorld(path, WorldDoc.create({ blocks, cell, preset, seed, hex: hexOf(options) }), { force });
      console.log(`Made ${path}: ${blocks.join('×')} blocks.`);
    });
}
