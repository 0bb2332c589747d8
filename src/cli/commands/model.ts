import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { editAs } from '../../doc/authoring.js';
import { naming } from '../../formats/models/document.js';
import { importModels } from '../../formats/models/index.js';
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

export default function define(command: Command): void {
  command
    .description('place a glTF model in a world, and print the hash by which scripts can place more')
    .argument('<world>', 'a world file')
    .argument('<model>', 'a .glb, a .gltf with its files beside it, or a zip that holds one')
    .requiredOption('--at <X,Z>', 'where it stands, in metres', position)
    .requiredOption('--as <name>', 'the author; the same name is the same author')
    .option('--id <id>', 'lets scripts change or delete the object')
    .addHelpText('after', withExample('model level.terrajam windmill.gltf --at 120,80 --as Ada'))
    .action(async (path: string, modelPath: string, options: { at: number[]; as: string; id?: string }) => {
      const doc = await readWorld(path);
      const [{ name, glb, triangles }, ...others] = await importModels(await readWithCompanions(modelPath));
      if (others.length > 0)
        throw new InputError(`${modelPath} holds ${others.length + 1} models. Unpack it and name one.`);
      editAs(doc, options.as);
      const model = doc.assets.add(glb);
      doc.commit([doc.parse({ tool: 'object', id: options.id, name, model, at: options.at })]);
      await saveWorld(path, doc);
      console.error(`Placed ${printable(name)} (${plural(triangles, 'triangle')}) in ${path}.`);
      console.log(model);
    });
}
