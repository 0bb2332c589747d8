/** Reads the files of an import from disk. */
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { at, InputError } from '../base/input-error.js';
import type { NamedFile } from '../formats/files.js';
import type { ImportOptions } from '../formats/import/options.js';
import { checkFileSize } from '../formats/read/heightmap.js';
import { DESCRIPTION_NAME, parseExportDescription } from '../formats/read/own-export.js';
import { isSidecarOf } from '../formats/read/sidecars.js';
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

/**
 * The file with its sidecars, or the export of ours that it belongs to. An export is named by its folder, its `terrain.json`
 * or its heightmap; flags that describe the heightmap mean that it is to be read alone.
 */
export async function readHeightmapFiles(
  path: string,
  { flip, size, heightRange }: ImportOptions,
): Promise<NamedFile[]> {
  const isFolder = (await statOf(path))?.isDirectory();
  const folder = isFolder ? path : dirname(path);
  const isNamed = isFolder || basename(path) === DESCRIPTION_NAME;
  const beside = join(folder, DESCRIPTION_NAME);
  const described = isNamed || (await statOf(beside))?.isFile() ? await readNamed(beside) : undefined;
  const names = (described && parseExportDescription(described.bytes))?.tiles.map(
    ({ heightmap }) => heightmap,
  );
  if (isNamed && !names) throw new InputError(`${beside} describes no heightmap.`);
  const isItsHeightmap = names?.length === 1 && names[0] === basename(path) && !flip && !size && !heightRange;
  if (!described || !names || !(isNamed || isItsHeightmap)) return withSidecars(path);
  return [described, ...(await Promise.all(names.map((name) => readNamed(join(folder, name)))))];
}
