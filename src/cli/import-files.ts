/** Reads the files of an import from disk. */
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { at, InputError } from '../base/input-error.js';
import type { NamedFile } from '../formats/files.js';
import type { ImportOptions } from '../formats/import/options.js';
import { bearingOnHeights, isHiddenName, picturesAmong } from '../formats/read/choose.js';
import { checkFileSize } from '../formats/read/heightmap.js';
import { DESCRIPTION_NAME, parseExportDescription } from '../formats/read/own-export.js';
import { isSidecarName, isSidecarOf } from '../formats/read/sidecars.js';
import { readFileBytes } from './files.js';

const statOf = (path: string) => stat(path).catch(() => undefined);

export async function readNamed(path: string): Promise<NamedFile> {
  const size = (await statOf(path))?.size ?? 0;
  at(path, () => checkFileSize(size));
  return { name: basename(path), bytes: await readFileBytes(path) };
}

async function withSidecars(path: string): Promise<NamedFile[]> {
  const beside = await readdir(dirname(path)).catch(() => []);
  const sidecars = beside.filter((name) => isSidecarOf(basename(path), name));
  return Promise.all([path, ...sidecars.map((name) => join(dirname(path), name))].map(readNamed));
}

/** The largest file that is no sidecar, if there is one. */
async function largestOther(folder: string, paths: readonly string[]): Promise<string[]> {
  const sizes = new Map<string, number>();
  for (const path of paths.filter((each) => !isHiddenName(each) && !isSidecarName(each))) {
    const stats = await statOf(join(folder, path));
    if (stats?.isFile()) sizes.set(path, stats.size);
  }
  return [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)!).slice(0, 1);
}

/** The files in a folder and below it that may bear on an import, named by their paths in it. */
async function readFolder(folder: string): Promise<NamedFile[]> {
  const all = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll(sep, '/'));
  const names: string[] = [];
  let total = 0;
  for (const name of bearingOnHeights(all)) {
    const stats = await statOf(join(folder, name));
    if (!stats?.isFile()) continue;
    at(folder, () => checkFileSize((total += stats.size)));
    names.push(name);
  }
  // A file in a format that is not read is refused by its name.
  if (names.every(isSidecarName)) names.push(...(await largestOther(folder, all)));
  if (names.length === 0) throw new InputError(`${folder}: The folder holds no files.`);
  const files: NamedFile[] = [];
  for (const name of names) files.push({ ...(await readNamed(join(folder, name))), name });
  return files;
}

/**
 * The export of ours that a path names: by its folder, its `terrain.json` or its heightmap. Flags that describe
 * the heightmap mean that it is to be read alone.
 */
async function readExportFiles(path: string, isFolder: boolean, { flip, size, heightRange }: ImportOptions) {
  const folder = isFolder ? path : dirname(path);
  const beside = join(folder, DESCRIPTION_NAME);
  if (!(await statOf(beside))?.isFile()) return undefined;
  const described = await readNamed(beside);
  const tiles = parseExportDescription(described.bytes)?.tiles;
  const isNamed = isFolder || basename(path) === DESCRIPTION_NAME;
  if (isNamed && !tiles) throw new InputError(`${beside} describes no heightmap.`);
  const isItsHeightmap =
    tiles?.length === 1 && tiles[0].heightmap === basename(path) && !flip && !size && !heightRange;
  if (!tiles || !(isNamed || isItsHeightmap)) return undefined;
  const present = new Set(await readdir(folder));
  const maps = tiles.flatMap(({ paint, holes }) => [...paint, holes]).filter((name) => present.has(name));
  const files = [described];
  for (const name of new Set([...tiles.map(({ heightmap }) => heightmap), ...maps]))
    files.push(await readNamed(join(folder, name)));
  return files;
}

/** Each path is a file, which brings its sidecars; a folder; or an export of ours. */
export async function readHeightmapFiles(
  paths: readonly string[],
  options: ImportOptions,
): Promise<NamedFile[]> {
  const files = new Map<string, NamedFile>();
  let total = 0;
  for (const path of paths) {
    const isFolder = !!(await statOf(path))?.isDirectory();
    const found =
      (await readExportFiles(path, isFolder, options)) ??
      (await (isFolder ? readFolder : withSidecars)(path));
    for (const { name, bytes } of found) {
      // Several paths may hold files of one name, and may name a sidecar that was found already.
      const whole =
        paths.length > 1 ? join(isFolder ? path : dirname(path), name).replaceAll(sep, '/') : name;
      if (!files.has(whole)) at(path, () => checkFileSize((total += bytes.length)));
      files.set(whole, { name: whole, bytes });
    }
  }
  return [...files.values()];
}

/** Each path is a picture, an archive of them or a folder of them. */
export async function readSplatFiles(paths: readonly string[]): Promise<NamedFile[]> {
  const lists: NamedFile[][] = [];
  for (const path of paths)
    lists.push(
      (await statOf(path))?.isDirectory() ? picturesAmong(await readFolder(path)) : [await readNamed(path)],
    );
  return lists.flat();
}
