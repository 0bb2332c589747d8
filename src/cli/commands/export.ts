import { isDeepStrictEqual } from 'node:util';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { type ExportPins, exportPinsOf, pinExport } from '../../doc/kinds/export-pins.js';
import { findDraft } from '../../doc/review/drafts.js';
import { docAtVersion, findVersion } from '../../doc/review/versions.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { bareSceneOf, exportSceneOf } from '../../exchange/export-scene.js';
import { framingWithHeadroom } from '../../formats/export/frame.js';
import { exportFiles } from '../../formats/export/index.js';
import { PLAIN_FORMATS, plainFormatOf, PRESETS, type Target } from '../../formats/export/options.js';
import { isRaster } from '../../formats/export/plain.js';
import { extensionOf } from '../../formats/files.js';
import { CachedWorld } from '../cache.js';
import { addExportFlags, checkExportFolder, type ExportFlags, stageChanged, withPins } from '../exporting.js';
import { readWorld, saveWorld } from '../files.js';
import { replaceFiles } from '../replace-files.js';
import { printable, withExample, withProgress } from '../terminal.js';
import { asOption } from '../values.js';

interface Options extends ExportFlags {
  readonly at?: string;
  readonly draft?: string;
  readonly pin?: boolean;
  readonly unpin?: boolean;
  readonly as: string;
}

function targetOf(out: string, options: Options): Target {
  const target = options.for ?? plainFormatOf(extensionOf(out));
  if (target) return target;
  const extensions = Object.keys(PLAIN_FORMATS).map((extension) => `.${extension}`);
  throw new InputError(
    `${out}: name a file that ends in ${extensions.join(', ')}, or a folder with --for ${Object.keys(PRESETS).join(', ')}.`,
  );
}

/** The flags' values; where there is neither a flag nor a pin to keep, all the land with headroom. */
async function wantedPins(world: LiveWorld, kept: ExportPins, options: Options): Promise<ExportPins> {
  const current = { ...framingWithHeadroom(await bareSceneOf(world)), ...kept };
  const { origin = current.origin, region = current.region, heightRange = current.heightRange } = options;
  return { origin, region, heightRange };
}

/** Returns whether they changed. A build script that pins on every run leaves the world file alone. */
async function updatePins(doc: WorldDoc, world: LiveWorld, options: Options): Promise<boolean> {
  const before = exportPinsOf(doc.log);
  const kept = options.unpin ? {} : before;
  const pins = options.pin ? await wantedPins(world, kept, options) : kept;
  const contentOf = (values: ExportPins) =>
    doc.content(pinExport, { origin: [], region: [], heightRange: [], ...values });
  if (isDeepStrictEqual(contentOf(pins).values, contentOf(before).values)) return false;
  editAs(doc, options.as);
  doc.commit([contentOf(pins)]);
  return true;
}

async function run(path: string, out: string, options: Options): Promise<void> {
  const target = targetOf(out, options);
  await checkExportFolder(out, options.for);
  const doc = await readWorld(path);
  if (options.draft !== undefined) doc.setDraft(findDraft(doc.log, options.draft).id);
  const world = await CachedWorld.open(options.at === undefined ? doc : docAtVersion(doc, options.at));
  const thinning = (await import('../thinning-threads.js')).thinningThreads();
  try {
    const hasNewPins = await updatePins(doc, world, options);
    const framed = withPins(doc, options);
    const namedVersion = options.at === undefined ? undefined : findVersion(doc.log, options.at).name;
    const sceneOf = isRaster(target) ? bareSceneOf : exportSceneOf;
    const scene = { ...(await sceneOf(world, framed.region)), namedVersion };
    const { files, instructions, warnings } = await withProgress((progress) =>
      exportFiles(scene, target, { ...framed, thinning }, progress),
    );
    await replaceFiles(async (stage) => {
      await (options.for ? stageChanged(stage, out, files) : stage(out, files[0].bytes));
      if (hasNewPins) await saveWorld(path, doc);
    });
    for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
    console.log(`Wrote ${options.for ? `${plural(files.length, 'file')} in ` : ''}${out}.`);
    console.log(instructions.split('\n').map(printable).join('\n'));
  } finally {
    thinning.stop();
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
    .addOption(
      new Option('--draft <draft>', 'export the world as it would be with that draft accepted').conflicts(
        'at',
      ),
    )
    .option('--pin', 'keep the origin, region and height range in the world, so that later exports line up')
    .option('--unpin', 'drop the pinned ones')
    .addOption(asOption('who pins or unpins'))
    .addHelpText('after', withExample('export level.terrajam Assets/Level --for unity --pin'))
    .action(run);
}
