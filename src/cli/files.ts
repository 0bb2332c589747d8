import { randomBytes } from 'node:crypto';
import { mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { at, InputError, messageOf } from '../base/input-error.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { encodeWorldFile, mergeWorldFile, openWorldFile } from '../doc/world-file.js';
import { bytesOf } from '../formats/files.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ELOCKED: 'another program has been writing it for too long',
};

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

export function fileError(action: 'read' | 'write', path: string, error: unknown): Error {
  return error instanceof InputError
    ? error
    : new InputError(`Cannot ${action} ${path}: ${CAUSES[codeOf(error)] ?? messageOf(error)}.`);
}

export async function readFileBytes(path: string): Promise<Uint8Array> {
  try {
    return bytesOf(await readFile(path));
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Windows refuses to replace a file for as long as a scanner or an editor has it open. */
async function renameWhenFree(from: string, to: string): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (
        process.platform !== 'win32' ||
        attempt === 20 ||
        !['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error))
      )
        throw error;
      await sleep(100);
    }
  }
}

/** Where a path leads, so that a link is written through and not replaced. */
const resolved = (path: string): Promise<string> => realpath(path).catch(() => path);

/** Readers see the old file or the whole new one, even after a crash. Makes missing folders. */
export async function writeAtomically(path: string, bytes: Uint8Array | string): Promise<void> {
  const target = await resolved(path);
  const temporary = `${target}.${randomBytes(4).toString('hex')}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    const file = await open(temporary, 'wx', (await stat(target).catch(() => undefined))?.mode);
    try {
      await file.writeFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    await renameWhenFree(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw fileError('write', path, error);
  }
}

export async function readWorld(path: string, author?: string): Promise<WorldDoc> {
  const bytes = await readFileBytes(path);
  return at(path, () => openWorldFile(bytes, author));
}

/** Merges what `path` holds into `doc`, and returns whether it was a copy. Throws if it must not be replaced. */
export function mergeExisting(path: string, doc: WorldDoc, bytes: Uint8Array, force: boolean): boolean {
  if (bytes.length === 0) return false;
  try {
    mergeWorldFile(doc, bytes);
    return true;
  } catch (error) {
    if (force) return false;
    throw new InputError(`${path}: ${messageOf(error)} Pass --force to replace it.`);
  }
}

/**
 * Locks the file, merges into `doc` what it holds by now, and replaces it. A file that is no copy of this world
 * is replaced only with `force`.
 */
export async function saveWorld(path: string, doc: WorldDoc, { force = false } = {}): Promise<void> {
  let unlock: (() => Promise<void>) | undefined;
  try {
    const target = await resolved(path);
    await mkdir(dirname(target), { recursive: true });
    // Packing a large world holds the thread, so a lock counts as abandoned only after a long silence.
    const retries = { retries: 600, factor: 1.2, minTimeout: 20, maxTimeout: 200, randomize: true };
    const { lock } = await import('proper-lockfile');
    unlock = await lock(target, { realpath: false, stale: 30_000, retries, onCompromised: () => undefined });
    const existing = await readFile(target).catch((error) =>
      codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error as Error),
    );
    if (existing) mergeExisting(path, doc, bytesOf(existing), force);
    await writeAtomically(path, encodeWorldFile(doc));
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    await unlock?.().catch(() => undefined);
  }
}
