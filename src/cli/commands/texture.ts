import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../base/input-error.js';
import { editAs } from '../../doc/authoring.js';
import { colorMap, colorMapOf, texture } from '../../doc/kinds/textures.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import {
  addColorMap,
  addTexture,
  type ColorMapSettings,
  findLayer,
  remarksOn,
  type TextureSettings,
} from '../../exchange/textures.js';
import { baseName } from '../../formats/files.js';
import {
  NORMAL_CONVENTIONS,
  readColorMap,
  readTextureSet,
  type RoleOptions,
  type TextureFile,
} from '../../formats/textures/read.js';
import { PICTURE_ROLES, ROLE_LABELS } from '../../terrain/paint/pictures.js';
import { fileError } from '../file-error.js';
import { readFileBytes, readWorld, saveWorld } from '../files.js';
import { printable, withExample, withProgress } from '../terminal.js';
import { numbers, oneNumber, wordOption } from '../values.js';

interface Flags extends TextureSettings, ColorMapSettings, Pick<RoleOptions, 'normals'> {
  readonly as: string;
  readonly layer?: string;
  readonly role?: RoleOptions['roles'];
  readonly colorMap?: boolean;
  readonly remove?: boolean;
}

/** Downloads keep their pictures in a folder or two of their own. */
const MAX_FOLDER_DEPTH = 2;

async function filesAt(path: string, depth = 0): Promise<TextureFile[]> {
  const refuse = (error: unknown) => Promise.reject(fileError('read', path, error));
  const found = await stat(path).catch(refuse);
  if (!found.isDirectory())
    return [{ name: basename(path), size: found.size, read: () => readFileBytes(path) }];
  if (depth > MAX_FOLDER_DEPTH) return [];
  const names = (await readdir(path).catch(refuse)).filter((name) => !name.startsWith('.'));
  const files = (await Promise.all(names.map((name) => filesAt(join(path, name), depth + 1)))).flat();
  if (depth === 0 && files.length === 0) throw new InputError(`${path} holds no files.`);
  return files;
}

function role(text: string, earlier: Flags['role']): Flags['role'] {
  const [, name, word] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  const found = PICTURE_ROLES.find((role) => role === word?.toLowerCase());
  if (found) return { ...earlier, [baseName(name)]: found };
  throw new InvalidArgumentError(`Expected FILE=ROLE, with one of ${PICTURE_ROLES.join(', ')}.`);
}

/** A shell takes `#` for a comment, so it may be left out. */
const color = (text: string): string => text.replace(/^#?/, '#');

/** Returns what to print. */
async function changeLayer(doc: WorldDoc, files: TextureFile[], flags: Flags): Promise<string[]> {
  if (flags.layer === undefined) throw new InputError('Pass --layer NAME, or --color-map.');
  const { size, tint, normals, role: roles, remove } = flags;
  const layer = findLayer(doc, flags.layer);
  const settings = doc.content(texture, { layer, size, tint, delete: remove });
  if (files.length > 0) {
    const set = await withProgress((progress) => readTextureSet(files, { roles, normals }, progress));
    addTexture(doc, layer, set, { size, tint });
    const taken = set.pictures.map(({ name, role }) => `  ${ROLE_LABELS[role]}: ${name}`);
    return [`Gave ${layer} its texture.`, ...taken, ...remarksOn(set)];
  }
  if (roles || normals) throw new InputError('--role and --normals need the pictures that they describe.');
  if (size === undefined && !tint && !remove)
    throw new InputError('Name pictures, a folder or a zip, or pass --size, --tint or --remove.');
  doc.commit([settings]);
  return [remove ? `Gave ${layer} its built-in texture again.` : `Changed the texture of ${layer}.`];
}

async function changeColorMap(doc: WorldDoc, files: TextureFile[], flags: Flags): Promise<string[]> {
  const { region, strength, remove } = flags;
  const settings = doc.content(colorMap, { region, strength, delete: remove });
  if (files.length > 1)
    throw new InputError(`A colour map is one picture, and these are ${files.length} files.`);
  if (files.length === 1) {
    addColorMap(doc, files[0].name, await readColorMap(files[0]), { region, strength });
    return [`Laid ${files[0].name} over the land.`];
  }
  if (!colorMapOf(doc.log)) throw new InputError('The world has no colour map. Name a picture.');
  if (!region && strength === undefined && !remove)
    throw new InputError('Name a picture, or pass --region, --strength or --remove.');
  doc.commit([settings]);
  return [remove ? 'Removed the colour map.' : 'Changed the colour map.'];
}

export default function define(command: Command): void {
  const forColorMap = (flags: string, description: string) =>
    new Option(flags, description).conflicts('layer');
  command
    .description('give a paint layer its own texture, or lay a colour map over the land')
    .argument('<world>', 'a world file')
    .argument('[files...]', 'pictures, a folder or a zip; their names tell what each holds')
    .option('--layer <name>', 'the layer, by its material or its name')
    .option('--size <metres>', 'how far one repeat reaches', oneNumber)
    .option('--tint <RRGGBB>', "multiplies the texture's colour", color)
    .option('--role <FILE=ROLE>', `what a picture holds: ${PICTURE_ROLES.join(', ')}; repeatable`, role)
    .addOption(
      wordOption('--normals <convention>', "which way the normal's green points", NORMAL_CONVENTIONS),
    )
    .addOption(
      new Option('--color-map', 'lay the picture over the whole land').conflicts([
        'layer',
        'size',
        'tint',
        'role',
        'normals',
      ]),
    )
    .addOption(
      forColorMap('--strength <0..1>', "how far the colour map hides the layers' colours").argParser(
        oneNumber,
      ),
    )
    .addOption(
      forColorMap('--region <W,N,E,S>', 'what the colour map covers (default: all the land)').argParser(
        numbers(4, 'WEST,NORTH,EAST,SOUTH in metres'),
      ),
    )
    .option('--remove', 'go back to the built-in texture, or remove the colour map')
    .requiredOption('--as <name>', 'the author; the same name is the same author')
    .addHelpText(
      'after',
      withExample('texture level.terrajam Lava004_2K-JPG.zip --layer dirt --size 6 --as Ada'),
    )
    .action(async (path: string, paths: string[], flags: Flags) => {
      if (flags.remove && paths.length > 0) throw new InputError('--remove takes no pictures.');
      const doc = await readWorld(path);
      const files = (await Promise.all(paths.map((each) => filesAt(each)))).flat();
      editAs(doc, flags.as);
      const lines = await (flags.colorMap ? changeColorMap : changeLayer)(doc, files, flags);
      await saveWorld(path, doc);
      for (const line of lines) console.error(printable(line));
    });
}
