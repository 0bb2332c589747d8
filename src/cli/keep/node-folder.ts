import { readdir, readFile, stat, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Folder } from '../../exchange/live/folder.js';
import { bytesOf } from '../../formats/files.js';
import { codeOf, fileError } from '../file-error.js';
import { replaceFiles } from '../replace-files.js';

/** Changes whenever the file does. Undefined if it cannot be found. */
export const stampOf = (path: string): Promise<string | undefined> =>
  stat(path).then(
    ({ ino, mtimeMs, size }) => `${ino} ${mtimeMs} ${size}`,
    () => undefined,
  );

export function nodeFolder(root: string): Folder {
  const unlessMissing = <T>(name: string, read: (path: string) => Promise<T>) =>
    read(join(root, name)).catch((error) => {
      if (codeOf(error) !== 'ENOENT') throw fileError('read', join(root, name), error);
      return undefined;
    });
  return {
    list: async (subfolder) => (await unlessMissing(subfolder, (path) => readdir(path))) ?? [],
    stamp: (name) => stampOf(join(root, name)),
    read: (name) => unlessMissing(name, async (path) => bytesOf(await readFile(path))),
    replace: (files) =>
      replaceFiles(async (stage) => {
        for (const { name, bytes } of files) await stage(join(root, name), bytes);
      }),
    remove: (name) => unlink(join(root, name)),
  };
}
