import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { kitEdits } from '../../doc/kinds/kit.js';
import { lockWarnings } from '../../doc/kinds/locks.js';
import { naming } from '../../formats/models/document.js';
import { importKit, importModels } from '../../formats/models/index.js';
import { kitFilesAmong } from '../../formats/models/limits.js';
import { companionsOf } from '../../formats/models/source.js';
import { readFileBytes, readWorld, saveWorld } from '../files.js';
import { printable, withExample } from '../terminal.js';
import { position } from '../values.js';

/** The model and the data files and textures that it names. */
async function readWithCompanions(path: string) {
  const model = { name: resolve(path), bytes: await readFileBytes(path) };
  const named = /\.zip$/i.test(path) ? [] : await naming(path, () => companionsOf(model.bytes));
  const found = named
    .map((name) => resolve(dirname(path), name))
    .filter((name) => existsSync(name) && /\.(bin|png|jpe?g|webp|ktx2)$/i.test(realpathSync(name)));
  return [
    model,
    ...(await Promise.all(found.map(async (name) => ({ name, bytes: await readFileBytes(name) })))),
  ];
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function readFolder(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => resolve(parentPath, name))
    .map((name) => ({ name, size: statSync(name).size }));
  return Promise.all(
    kitFilesAmong(files).map(async ({ name }) => ({ name, bytes: await readFileBytes(name) })),
  );
}

async function fillPalette(path: string, kitPath: string, author: string): Promise<void> {
  const doc = await readWorld(path);
  const { models, problems } = await importKit(
    await (isFolder(kitPath) ? readFolder : readWithCompanions)(kitPath),
  );
  editAs(doc, author);
  const hashes = models.map(({ glb }) => doc.assets.add(glb));
  const edits = kitEdits(doc.log, hashes).map((edit) => doc.parse(edit));
  doc.commit(edits, { together: true });
  await saveWorld(path, doc);
  for (const problem of problems) console.error(`Left out ${printable(problem)}`);
  console.error(`Added ${plural(edits.length, 'model')} to the palette of ${path}.`);
  models.forEach(({ name }, index) => console.log(`${hashes[index]} ${printable(name)}`));
}

interface Options {
  readonly at?: number[];
  readonly palette?: boolean;
  readonly as: string;
  readonly id?: string;
}

export default function define(command: Command): void {
  command
    .description('place a glTF model in a world, and print the hash by which scripts can place more')
    .argument('<world>', 'a world file')
    .argument(
      '<model>',
      'a .glb, a .gltf with its files beside it, or a zip that holds one; with --palette, also a folder or a zip of many',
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
      const [{ name, glb, triangles }, ...others] = await importModels(await readWithCompanions(modelPath));
      if (others.length > 0)
        throw new InputError(`${modelPath} holds ${others.length + 1} models. Unpack it and name one.`);
      editAs(doc, options.as);
      const model = doc.assets.add(glb);
      const placed = doc.commit([doc.parse({ tool: 'object', id: options.id, name, model, at: options.at })]);
      const stopped = lockWarnings(doc.log, placed).at(0);
      if (stopped) throw new InputError(`${name} was not placed: ${stopped}`);
      await saveWorld(path, doc);
      console.error(`Placed ${printable(name)} (${plural(triangles, 'triangle')}) in ${path}.`);
      console.log(model);
    });
}
