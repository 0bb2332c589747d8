import { mkdir, readFile, rmdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { at, InputError, messageOf } from '../base/input-error.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { encodeWorldFile, mergeWorldFile, openWorldFile } from '../doc/world-file.js';
import { bytesOf } from '../formats/files.js';
import { codeOf, fileError } from './file-error.js';
import { removeAbandoned, replaceFiles, resolved } from './replace-files.js';

/** Packing a large world holds the thread, so a lock counts as abandoned only after a long silence. */
const STALE_LOCK_MS = 30_000;
const QUIET_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 120_000;

export async function readFileBytes(path: string): Promise<Uint8Array> {
  try {
    return bytesOf(await readFile(path));
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Readers see the old file or the whole new one, even after a crash. Makes missing folders. */
export const writeAtomically = (path: string, bytes: Uint8Array | string): Promise<void> =>
  replaceFiles((stage) => stage(path, bytes));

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
 * Waits for the lock `TARGET.lock`, and returns the function that releases it. A writer has a temporary file for as
 * long as it holds the lock, so an abandoned one shows that the holder was killed.
 */
async function lockFile(target: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  const start = performance.now();
  for (let hasSaidSo = false; ;) {
    try {
      return await lock(target, { realpath: false, stale: STALE_LOCK_MS, onCompromised: () => undefined });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || performance.now() - start > LONGEST_WAIT_MS) throw error;
    }
    if ((await removeAbandoned(dirname(target))).includes(basename(target)))
      await rmdir(`${target}.lock`).catch(() => undefined);
    else await sleep(20 + 80 * Math.random());
    if (!hasSaidSo && performance.now() - start > QUIET_WAIT_MS) {
      hasSaidSo = true;
      const seconds = STALE_LOCK_MS / 1000;
      console.error(
        `Waiting for another program to write ${target}. If it has died, that takes ${seconds} s.`,
      );
    }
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
    unlock = await lockFile(target);
    const merged = async () => {
      const existing = await readFile(target).catch((error) =>
        codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error as Error),
      );
      if (existing) mergeExisting(path, doc, bytesOf(existing), force);
      return encodeWorldFile(doc);
    };
    await replaceFiles((stage) => stage(path, merged));
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    await unlock?.().catch(() => undefined);
  }
}
