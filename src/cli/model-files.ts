/** Reads a kit's folder, and finds on disk the files that a model names. */
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { NamedFile } from '../formats/files.js';
import { type FindCompanion, stepsOf } from '../formats/models/companions.js';
import { checkBytes } from '../formats/models/limits.js';
import { isCompanion, kitFilesAmong, stemOf } from '../formats/models/names.js';
import { readFileBytes } from './files.js';

/** Where downloads keep their textures, from the model's folder. */
const TEXTURE_FOLDERS = ['textures', 'texture', 'tex', 'maps', 'images', 'materials', '../textures', '..'];

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

export function readKitFolder(folder: string): Promise<NamedFile[]> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => resolve(parentPath, name))
    .map((name) => ({ name, size: statSync(name).size }));
  return Promise.all(
    kitFilesAmong(files).map(async ({ name }) => ({ name, bytes: await readFileBytes(name) })),
  );
}

/** The real path of a file, if it is there and of a kind that a model can need. */
function companionAt(path: string): string | undefined {
  try {
    const real = realpathSync(path);
    return isCompanion(real) && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

/** Follows the steps from a folder, whatever the letter case of each. */
function followed(folder: string, [step, ...later]: readonly string[]): string | undefined {
  let names: string[];
  try {
    names = step === '..' ? [step] : readdirSync(folder).filter((name) => stepsOf(name).join('/') === step);
  } catch {
    return undefined;
  }
  const paths = names.map((name) => join(folder, name));
  return paths.map((path) => (later.length > 0 ? followed(path, later) : companionAt(path))).find(Boolean);
}

/** Tries the path as it is, then ever shorter ends of it from the model's folder, then the usual folders. */
function locate(path: string, from: string): string | undefined {
  const [folder, steps] = [dirname(from), stepsOf(path)];
  if (steps.length === 0) return undefined;
  const routes = [
    ...steps.map((_, first) => steps.slice(first)),
    ...[`${stemOf(from)}.fbm`, ...TEXTURE_FOLDERS].map((usual) => [...stepsOf(usual), ...steps.slice(-1)]),
  ];
  let found = companionAt(resolve(folder, path.replaceAll('\\', '/')));
  for (const route of routes) found ??= followed(folder, route);
  return found;
}

/** For a model whose name is its path. A file that is named twice is read once. */
export function companionsOnDisk(): FindCompanion {
  const files = new Map<string, NamedFile>();
  return async (path, from) => {
    const name = locate(path, from);
    if (name === undefined) return undefined;
    checkBytes(statSync(name).size, `its file ${name} takes`);
    if (!files.has(name)) files.set(name, { name, bytes: await readFileBytes(name) });
    return files.get(name);
  };
}
