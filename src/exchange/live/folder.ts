import type { NamedFile } from '../../formats/files.js';

/** A folder on a disk, in Node or in a browser. Names are relative paths with forward slashes. */
export interface Folder {
  /** The names of what lies directly in a subfolder, or with '' in the folder itself. None if that is missing. */
  list(subfolder: string): Promise<string[]>;
  /** Changes whenever the file does. Undefined if it is missing. */
  stamp(name: string): Promise<string | undefined>;
  read(name: string): Promise<Uint8Array | undefined>;
  /** Replaces each file in one step, and none until all are on the disk. The last one is put in place last. */
  replace(files: readonly NamedFile[]): Promise<void>;
  remove(name: string): Promise<void>;
}

/** Enough to hide a browser's wait for each file, which may include a question to Safe Browsing. */
const FILES_AT_ONCE = 16;

/** Works on several files at once. After a failure it starts no more, and rejects when the others have ended. */
export async function forEachFile<T>(files: Iterable<T>, work: (file: T) => Promise<unknown>): Promise<void> {
  const waiting = [...files].reverse();
  const failures: unknown[] = [];
  const takeTurns = async () => {
    while (waiting.length > 0 && failures.length === 0)
      await work(waiting.pop()!).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, takeTurns));
  if (failures.length > 0) throw failures[0];
}
