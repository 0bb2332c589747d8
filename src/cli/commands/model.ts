import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { addKit, type ModelSummary, placeModel } from '../../exchange/models.js';
import { isArchiveName } from '../../formats/models/names.js';
import { readFileBytes, readWorld, saveWorld } from '../files.js';
import { companionsOnDisk, isFolder, readKitFolder } from '../model-files.js';
import { printable, withExample } from '../terminal.js';
import { position } from '../values.js';

/** A single model gets the files that it names from the disk. A zip has to hold them. */
async function readSource(path: string) {
  const files = [{ name: resolve(path), bytes: await readFileBytes(path) }];
  return { files, find: isArchiveName(path) ? undefined : companionsOnDisk() };
}

function printNotes({ notes }: ModelSummary): void {
  for (const note of notes) console.error(`Note: ${printable(note)}`);
}

async function fillPalette(path: string, kitPath: string, author: string): Promise<void> {
  const doc = await readWorld(path);
  const { files, find } = isFolder(kitPath)
    ? { files: await readKitFolder(kitPath), find: undefined }
    : await readSource(kitPath);
  editAs(doc, author);
  const { models, added, problems } = await addKit(doc, files, find);
  await saveWorld(path, doc);
  models.forEach(printNotes);
  for (const problem of problems) console.error(`Left out ${printable(problem)}`);
  console.error(`Added ${plural(added, 'model')} to the palette of ${path}.`);
  for (const { model, name } of models) console.log(`${model} ${printable(name)}`);
}

interface Options {
  readonly at?: number[];
  readonly palette?: boolean;
  readonly as: string;
  readonly id?: string;
}

export default function define(command: Command): void {
  command
    .description(
      'place a glTF, FBX or OBJ model in a world, and print the hash by which scripts can place more',
    )
    .argument('<world>', 'a world file')
    .argument(
      '<model>',
      'a .glb, .gltf, .fbx or .obj with its files beside it, or a zip that holds one; with --palette, also a folder or a zip of many',
    )
    .option('--at <X,Z>', 'where it stands, in metres', position)
    .addOption(
      new Option('--palette', 'place nothing, and offer the models in the palette').conflicts(['at', 'id']),
    )
    .requiredOption('--as <name>', 'the author; the same name is the same author')
    .option('--id <id>', 'lets scripts change or delete the object')
    .addHelpText('after', withExample('model level.terrajam windmill.gltf --at 120,80 --as Ada'))
    .action(async (path: string, modelPath: string, options: Options) => {
      if (options.palette) return fillPalette(path, modelPath, options.as);
      if (!options.at)
        throw new InputError('Give --at X,Z to place the model, or --palette to only offer it.');
      const doc = await readWorld(path);
      const { files, find } = await readSource(modelPath);
      editAs(doc, options.as);
      const placed = await placeModel(doc, files, { at: options.at, id: options.id }, find);
      const { model, name, triangles, warnings } = placed;
      if (warnings.length > 0) throw new InputError(`${name} was not placed: ${warnings[0]}`);
      await saveWorld(path, doc);
      printNotes(placed);
      console.error(`Placed ${printable(name)} (${plural(triangles, 'triangle')}) in ${path}.`);
      console.log(model);
    });
}
