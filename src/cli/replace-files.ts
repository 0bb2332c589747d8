/** Replaces files so that a reader sees each one whole, and a failure on the way leaves all of them as they were. */
import { createHash, randomBytes } from 'node:crypto';
import { constants } from 'node:fs';
import { access, mkdir, open, readdir, realpath, rename, rm, rmdir, stat, unlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, fileError } from './file-error.js';

/** A temporary file is named after its machine and process, so that a later writer can tell if it was abandoned. */
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 6);
const TEMPORARY_NAME = new RegExp(`^(.*)\\.${MACHINE}-(\\d+)-[0-9a-f]{4}\\.tmp$`);
const ANY_WRITE_PERMISSION = 0o222;

/** Where a path leads, so that a link is written through and not replaced. */
export const resolved = (path: string): Promise<string> => realpath(path).catch(() => path);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/** Deletes the temporary files of writers that were killed, and returns the names that they were meant for. */
export async function removeAbandoned(folder: string): Promise<string[]> {
  const meantFor: string[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const [, target, pid] = TEMPORARY_NAME.exec(name) ?? [];
    if (target === undefined || isRunning(Number(pid))) continue;
    // Of several writers that find the file, only one succeeds.
    await unlink(join(folder, name)).then(
      () => meantFor.push(target),
      () => undefined,
    );
  }
  return meantFor;
}

/** A rename asks only the folder's permission, so the file's own is checked here. Returns its mode, if it exists. */
export async function checkReplaceable(path: string): Promise<number | undefined> {
  const existing = await stat(path).catch(() => undefined);
  if (!existing) return undefined;
  if (existing.isDirectory()) throw new Error('it is a folder');
  if ((existing.mode & ANY_WRITE_PERMISSION) === 0) throw new Error('it is read-only');
  await access(path, constants.W_OK);
  return existing.mode;
}

/** Windows refuses to replace a file for as long as a scanner or an editor has it open. */
async function renameWhenFree(from: string, to: string): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isBusy = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error));
      if (!isBusy || attempt === 20) throw error;
      await sleep(100);
    }
  }
}

type Contents = Uint8Array | string;

/** Writes a file's next contents beside it. Contents given as a function are asked for once the temporary file exists. */
export type StageFile = (path: string, contents: Contents | (() => Promise<Contents>)) => Promise<void>;

/** Runs `write`, and only if it succeeds puts the files that it staged in place, in order. Makes missing folders. */
export async function replaceFiles<T>(write: (stage: StageFile) => Promise<T>): Promise<T> {
  const staged: { path: string; target: string; temporary: string }[] = [];
  const folders = new Set<string>();
  const madeFolders: string[] = [];

  const prepare = async (folder: string) => {
    if (folders.has(folder)) return;
    folders.add(folder);
    if (await stat(folder).catch(() => undefined)) return void (await removeAbandoned(folder));
    await prepare(dirname(folder));
    if (await mkdir(folder, { recursive: true })) madeFolders.unshift(folder);
  };

  const stage: StageFile = async (path, contents) => {
    try {
      const target = await resolved(path);
      const temporary = `${target}.${MACHINE}-${process.pid}-${randomBytes(2).toString('hex')}.tmp`;
      await prepare(dirname(target));
      const file = await open(temporary, 'wx', await checkReplaceable(target));
      staged.push({ path, target, temporary });
      try {
        await file.writeFile(typeof contents === 'function' ? await contents() : contents);
        await file.sync();
      } finally {
        await file.close();
      }
    } catch (error) {
      throw fileError('write', path, error);
    }
  };

  try {
    const result = await write(stage);
    for (const { path, target, temporary } of staged)
      await renameWhenFree(temporary, target).catch((error) =>
        Promise.reject(fileError('write', path, error)),
      );
    return result;
  } catch (error) {
    await Promise.allSettled(staged.map(({ temporary }) => rm(temporary)));
    for (const folder of madeFolders) await rmdir(folder).catch(() => undefined);
    throw error;
  }
}
