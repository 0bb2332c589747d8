import type { Command } from 'commander';
import { exportPinsOf, pinExport } from '../doc/export-pins.js';
import { docAtVersion } from '../doc/history/versions.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { framingWithHeadroom } from '../formats/export/frame.js';
import { exportLevel } from '../formats/export/index.js';
import { PLAIN_FORMATS, plainFormatOf, PRESETS, type Target } from '../formats/export/options.js';
import { extensionOf } from '../formats/files.js';
import { InputError } from '../terrain/input-error.js';
import { levelOf } from '../worker/level.js';
import { World } from '../worker/world.js';
import { addExportFlags, type ExportFlags, withPins, writeFiles } from './exporting.js';
import { readWorld, saveWorld, writeAtomically } from './files.js';
import { counted, printable, showProgress, withExample } from './terminal.js';
import { withProgress } from './values.js';

interface Options extends ExportFlags {
  readonly at?: string;
  readonly pin?: boolean;
  readonly unpin?: boolean;
}

function targetOf(out: string, options: Options): Target {
  const target = options.for ?? plainFormatOf(extensionOf(out));
  if (target) return target;
  const extensions = Object.keys(PLAIN_FORMATS).map((extension) => `.${extension}`);
  throw new InputError(
    `${out}: name a file that ends in ${extensions.join(', ')}, or a folder with --for ${Object.keys(PRESETS).join(', ')}.`,
  );
}

/** Pins the flags' values; where there is neither a flag nor a pin, all the land with headroom. */
async function pin(doc: WorldDoc, world: World, { origin, region, heightRange }: Options): Promise<void> {
  const current = { ...framingWithHeadroom(await levelOf(world)), ...exportPinsOf(doc.log) };
  setPins(doc, {
    origin: origin ?? current.origin,
    region: region ?? current.region,
    heightRange: heightRange ?? current.heightRange,
  });
}

const setPins = (doc: WorldDoc, pins: object) => void doc.commit([doc.draft(pinExport, pins)]);

async function run(path: string, out: string, options: Options): Promise<void> {
  const target = targetOf(out, options);
  const doc = await readWorld(path);
  const world = showProgress(new World(options.at === undefined ? doc : docAtVersion(doc, options.at)));
  try {
    if (options.unpin) setPins(doc, { origin: [], region: [], heightRange: [] });
    if (options.pin) await pin(doc, world, options);
    const framed = withPins(doc, options);
    const level = await levelOf(world, framed.region);
    const { files, instructions, warnings } = await withProgress((progress) =>
      exportLevel(level, target, framed, progress),
    );
    if (options.for) await writeFiles(out, files);
    else await writeAtomically(out, files[0].bytes);
    if (options.pin || options.unpin) await saveWorld(path, doc);
    for (const warning of warnings) console.error(`Warning: ${warning}`);
    console.log(`Wrote ${options.for ? `${counted(files.length, 'file')} in ` : ''}${out}.`);
    console.log(instructions.split('\n').map(printable).join('\n'));
  } finally {
    world.close();
  }
}

export default function define(command: Command): void {
  command
    .description('write a heightmap or a mesh, or everything that an engine needs')
    .argument('<world>', 'the world file')
    .argument('<out>', `a file (.${Object.keys(PLAIN_FORMATS).join(', .')}), or a folder with --for`);
  addExportFlags(command)
    .option('--at <version>', 'export a named version')
    .option('--pin', 'keep the origin, region and height range in the world, so that later exports line up')
    .option('--unpin', 'drop the pinned ones')
    .addHelpText('after', withExample('export level.terrajam Assets/Level --for unity --pin'))
    .action(run);
}
