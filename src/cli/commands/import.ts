import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { planLand } from '../../doc/state/land-plan.js';
import { lockWarnings } from '../../doc/kinds/locks.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import {
  commonName,
  type ImportPlacement,
  landImport,
  stampContent,
  worldOfImport,
} from '../../exchange/import-edits.js';
import { piecesOf } from '../../exchange/import-pieces.js';
import { type Progress, rounded, stage } from '../../formats/files.js';
import { type ImportSummary, planImport, readSource, shapeOf } from '../../formats/import/index.js';
import { DEFAULT_RIM_CELLS, type ImportOptions } from '../../formats/import/options.js';
import {
  BYTE_ORDERS,
  CHANNEL_COUNTS,
  DECIMAL_MARKS,
  ENCODINGS,
  FORCED_FORMATS,
  HEIGHT_UNITS,
  SAMPLE_TYPES,
} from '../../formats/read/heightmap.js';
import { type Block, extentOf, keyX, keyZ } from '../../terrain/space.js';
import { IMPORT_MODES } from '../../terrain/tools/import.js';
import { readWorld, saveWorld } from '../files.js';
import { readHeightmapFiles, readSplatFiles } from '../import-files.js';
import { printable, withExample, withProgress } from '../terminal.js';
import { heightRange, numbers, oneNumber, wordOption, position } from '../values.js';

interface Options extends ImportOptions, Partial<ImportPlacement> {
  readonly output?: string;
  readonly into?: string;
  readonly splat?: string[];
  readonly stamp?: string;
  readonly as: string;
  readonly force?: boolean;
}

function visibleBlocks(doc: WorldDoc): Block[] {
  const { visible } = planLand(doc.log, doc.log.requireCreation(), (hash) => doc.assets.has(hash));
  return Array.from(visible, (key) => [keyX(key), keyZ(key)]);
}

function report(path: string, { format, samples, vertices, cell, heights, notes }: ImportSummary): void {
  for (const note of notes) console.error(printable(note));
  const range = heights ? `, from ${rounded(heights[0], 2)} to ${rounded(heights[1], 2)} m high` : '';
  console.log(
    `Imported ${samples.join('×')} samples (${format}) into ${path}: ${vertices.join('×')} vertices, ${rounded(cell)} m apart${range}.`,
  );
}

async function planOf(
  files: readonly string[],
  options: Options,
  worldCell: number | undefined,
  progress: Progress,
) {
  const heights = await readHeightmapFiles(files, options);
  const splats = await readSplatFiles(options.splat ?? []);
  return planImport(await readSource({ heights, splats }, options, progress), options, worldCell);
}

async function addStamp(
  files: readonly string[],
  path: string,
  name: string,
  options: Options,
): Promise<void> {
  const doc = await readWorld(path);
  const shape = shapeOf(
    await withProgress((progress) => planOf(files, { ...options, stretch: true }, undefined, progress)),
  );
  editAs(doc, options.as);
  const content = stampContent(doc, name, shape);
  doc.commit([content]);
  await saveWorld(path, doc);
  console.log(
    `Added the stamp "${printable(name)}" to ${path}. Its asset is ${content.kind.assets!(content.values)[0]}.`,
  );
}

/** Splat maps alone span the land's longer side, unless a flag places them. */
function overAllLand(doc: WorldDoc, options: Options): Options {
  const extent = extentOf(visibleBlocks(doc));
  if (!extent || options.at || options.cell !== undefined) return options;
  const { minX, minZ, maxX, maxZ } = extent;
  const { cell } = doc.log.requireCreation();
  return { at: [minX * cell, minZ * cell], span: Math.max(maxX - minX, maxZ - minZ) * cell, ...options };
}

async function run(files: readonly string[], given: Options): Promise<void> {
  const path = given.into ?? given.output;
  if (!path) throw new InputError('Pass -o WORLD for a new world, or --into WORLD for one that exists.');
  if (given.stamp !== undefined) return addStamp(files, path, given.stamp, given);
  const open = given.into ? await readWorld(path) : undefined;
  const options = open && files.length === 0 ? overAllLand(open, given) : given;
  const { summary, pieces } = await withProgress(async (progress) => {
    const plan = await planOf(files, options, open?.creation?.cell, stage(progress, 0, 0.5));
    return { summary: plan.summary, pieces: piecesOf(plan, stage(progress, 0.5, 1)) };
  });

  const introduce = (doc: WorldDoc) => editAs(doc, options.as);
  let leftOut = 0;
  if (open) {
    introduce(open);
    const rim = options.rim ?? (summary.heights ? DEFAULT_RIM_CELLS * summary.cell : 0);
    leftOut = landImport(open, visibleBlocks(open), pieces, { ...options, at: options.at ?? [0, 0], rim });
  }
  const names = (files.length > 0 ? files : [path]).map((file) => basename(resolve(file)));
  await saveWorld(path, open ?? worldOfImport(pieces, commonName(names), introduce), options);
  if (leftOut > 0)
    console.error(
      `Warning: part of it, in ${plural(leftOut, 'block')}, lay off the land. --add-blocks adds them.`,
    );
  const written = open?.log.edits.filter(({ replica }) => replica === open.replica) ?? [];
  for (const warning of open ? lockWarnings(open.log, written) : [])
    console.error(`Warning: ${printable(warning)}`);
  report(path, summary);
}

const intoOnly = (option: Option) => option.conflicts('output');

export default function define(command: Command): void {
  command
    .description('make a world of a heightmap, or lay one on a world')
    .argument('[files...]', 'a heightmap, its tiles or an export of ours: as files, a folder or an archive')
    .option('-o, --output <world>', 'the new world file')
    .option('--force', 'replace the file of another world')
    .option('--as <name>', 'the author of the edit', 'Import')
    .optionsGroup('Scale:')
    .option(
      '--height-range <MIN:MAX>',
      "the metres of a unitless file's full scale (default: 0:100)",
      heightRange,
    )
    .addOption(wordOption('--height-unit <unit>', "what the file's values are in", HEIGHT_UNITS))
    .option('--stretch', "fit the file's own lowest and highest values to the height range")
    .option('--base <metres>', 'move the lowest point to this height', oneNumber)
    .option('--cell <metres>', "the distance between the file's samples", oneNumber)
    .addOption(
      new Option('--span <metres>', 'the length of its longer side').argParser(oneNumber).conflicts('cell'),
    )
    .option('--no-resample', 'put sample (column, row) on vertex (column, row)')
    .option('--smooth', 'even out the steps of an 8-bit file')
    .optionsGroup('Instead of what is detected:')
    .addOption(wordOption('--format <kind>', 'how to read a file with no signature', FORCED_FORMATS))
    .addOption(wordOption('--encoding <name>', "how a picture's colours hold heights", ENCODINGS))
    .option(
      '--size <WIDTHxHEIGHT>',
      "a RAW's samples across and down",
      numbers(2, 'WIDTHxHEIGHT, such as 1025x513'),
    )
    .addOption(wordOption('--sample-type <type>', "the type of a RAW's samples", SAMPLE_TYPES))
    .addOption(wordOption('--byte-order <order>', "a RAW's byte order", BYTE_ORDERS))
    .addOption(
      wordOption('--channels <number>', "a RAW's channels; the first holds the heights", CHANNEL_COUNTS),
    )
    .option('--flip', "the first row is south, as in Unity's RAW")
    .addOption(wordOption('--decimal <mark>', "a text's decimal mark", DECIMAL_MARKS))
    .option('--nodata <value>', 'the value that marks voids', oneNumber)
    .option('--ignore-alpha', "transparent pixels are no voids, and a splat map's alpha paints nothing")
    .optionsGroup('Paint:')
    .option('--splat <pictures...>', 'splat maps; each channel paints the next layer')
    .addOption(wordOption('--first-layer <number>', 'the layer of the first channel', [...'01234567']))
    .optionsGroup('Into a world that exists:')
    .addOption(intoOnly(new Option('--into <world>', 'the world file to change')))
    .addOption(
      intoOnly(
        new Option('--at <X,Z>', 'the north-west corner, in metres (default: 0,0)').argParser(position),
      ),
    )
    .addOption(
      intoOnly(wordOption('--mode <mode>', 'replace the ground (default) or add to it', IMPORT_MODES)),
    )
    .addOption(
      intoOnly(
        new Option(
          '--rim <metres>',
          `the width of the blended rim (default: ${DEFAULT_RIM_CELLS} cells)`,
        ).argParser(oneNumber),
      ),
    )
    .addOption(intoOnly(new Option('--add-blocks', 'add the blocks that are missing under it')))
    .addOption(intoOnly(new Option('--stamp <name>', 'add it to the stamps, and leave the land as it is')))
    .addHelpText('after', withExample('import island.png -o island.terrajam --height-range -20:180'))
    .action((files: readonly string[], options: Options) =>
      run(files, {
        ...options,
        firstLayer: Number(options.firstLayer ?? 0),
        channels: options.channels && Number(options.channels),
      }),
    );
}
