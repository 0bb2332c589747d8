import type { Command } from 'commander';
import { WorldDoc } from '../doc/world-doc.js';
import { PRESET_NAMES, type PresetName } from '../terrain/base/presets.js';
import { InputError } from '../terrain/input-error.js';
import { parseBlockCount } from '../terrain/world-size.js';
import { saveWorld } from './files.js';
import { withExample } from './terminal.js';

interface Options {
  blocks: string;
  cell: string;
  preset: PresetName;
  seed: string;
  force?: boolean;
}

function numberOf(flag: string, text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InputError(`${flag}: "${text}" is not a number.`);
  return Number(text);
}

export default function define(command: Command): void {
  command
    .description('make a new world file')
    .argument('<world>', 'the file to write')
    .option('--blocks <EASTxSOUTH>', 'blocks of 128×128 cells, from block (0, 0)', '4x4')
    .option('--cell <metres>', "a cell's side", '1')
    .option('--preset <name>', `the land to start from: ${PRESET_NAMES.join(', ')}`, 'flat')
    .option('--seed <number>', 'varies the preset', '0')
    .option('--force', 'replace the file of another world')
    .addHelpText('after', withExample('new level.terrajam --blocks 4x4 --preset island --seed 7'))
    .action(async (path: string, { blocks, cell, preset, seed, force }: Options) => {
      const size = { blocks: parseBlockCount(blocks), cell: numberOf('--cell', cell) };
      await saveWorld(path, WorldDoc.create({ ...size, preset, seed: numberOf('--seed', seed) }), { force });
      console.log(`Made ${path}: ${size.blocks.join('×')} blocks.`);
    });
}
