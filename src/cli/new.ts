import type { Command } from 'commander';
import { WorldDoc } from '../doc/world-doc.js';
import { PRESET_NAMES, type PresetName } from '../terrain/base/presets.js';
import type { Creation } from '../terrain/creation.js';
import { InputError } from '../terrain/input-error.js';
import { parseBlockCount } from '../terrain/world-size.js';
import { saveWorld } from './files.js';
import { withExample } from './terminal.js';

interface Options {
  blocks: string;
  cell: string;
  preset: PresetName;
  seed: string;
  hex?: string;
  step?: string;
  irregularity?: string;
  force?: boolean;
}

function numberOf(flag: string, text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InputError(`${flag}: "${text}" is not a number.`);
  return Number(text);
}

function hexOf({ hex, step, irregularity }: Options): Creation['hex'] {
  if (hex === undefined) {
    if (step !== undefined || irregularity !== undefined)
      throw new InputError('--step and --irregularity need --hex.');
    return undefined;
  }
  return {
    size: numberOf('--hex', hex),
    step: numberOf('--step', step ?? '2'),
    irregularity: numberOf('--irregularity', irregularity ?? '0'),
  };
}

export default function define(command: Command): void {
  command
    .description('make a new world file')
    .argument('<world>', 'the file to write')
    .option('--blocks <EASTxSOUTH>', 'blocks of 128×128 cells, from block (0, 0)', '4x4')
    .option('--cell <metres>', "a cell's side", '1')
    .option('--preset <name>', `the land to start from: ${PRESET_NAMES.join(', ')}`, 'flat')
    .option('--seed <number>', 'varies the preset', '0')
    .option('--hex <metres>', "make a hex map, with this distance from a hexagon's centre to a corner")
    .option('--step <metres>', 'the height of one hex level (default: 2)')
    .option('--irregularity <share>', 'how far the seed bends the hexagons, from 0 to 1 (default: 0)')
    .option('--force', 'replace the file of another world')
    .addHelpText('after', withExample('new level.terrajam --blocks 4x4 --preset island --seed 7'))
    .action(async (path: string, options: Options) => {
      const { blocks, cell, preset, seed, force } = options;
      const size = { blocks: parseBlockCount(blocks), cell: numberOf('--cell', cell) };
      await saveWorld(
        path,
        WorldDoc.create({ ...size, preset, seed: numberOf('--seed', seed), hex: hexOf(options) }),
        { force },
      );
      console.log(`Made ${path}: ${size.blocks.join('×')} blocks.`);
    });
}
