/** A folder that the user has given to the page, through the File System Access API. */
import { InputError, messageOf } from '../../base/input-error.js';
import type { NamedFile } from '../../formats/files.js';
import { type Folder, forEachFile } from './folder.js';

/** What the user must supply before the folder can be written again. */
export type Need = 'permission' | 'folder' | 'space';

export class FolderError extends InputError {
  constructor(
    message: string,
    readonly need?: Need,
  ) {
    super(message);
  }
}

export const permissionError = (folder: string): FolderError =>
  new FolderError(`The browser needs your permission to go on writing to “${folder}”.`, 'permission');

const isMissing = (error: unknown) => (error as Error).name === 'NotFoundError';

function explained(error: unknown, folder: string, action: string): FolderError {
  switch ((error as Error).name) {
    case 'NotAllowedError':
    case 'SecurityError':
      return permissionError(folder);
    case 'NotFoundError':
      return new FolderError(
        `The folder “${folder}” is gone. Put it back, or choose it where it is now.`,
        'folder',
      );
    case 'QuotaExceededError':
      return new FolderError(
        `The disk of “${folder}” is full. Free some space, and writing goes on.`,
        'space',
      );
    case 'TypeMismatchError':
      return new FolderError(
        `Cannot ${action}: a folder is in the place of a file, or a file in that of a folder.`,
      );
    case 'NoModificationAllowedError':
      return new FolderError(`Cannot ${action}: it is read-only, or in use.`);
    default:
      return new FolderError(`Cannot ${action}: ${messageOf(error)}`);
  }
}

export class BrowserFolder implements Folder {
  constructor(private readonly root: FileSystemDirectoryHandle) {}

  async list(subfolder: string): Promise<string[]> {
    const names: string[] = [];
    await this.reading(subfolder || 'the folder', async () => {
      for await (const name of (await this.directory(subfolder.split('/').filter(Boolean))).keys())
        names.push(name);
    });
    return names;
  }

  stamp(name: string): Promise<string | undefined> {
    return this.reading(name, async () => {
      const { lastModified, size } = await (await this.file(name)).getFile();
      return `${lastModified} ${size}`;
    });
  }

  read(name: string): Promise<Uint8Array | undefined> {
    return this.reading(
      name,
      async () => new Uint8Array(await (await (await this.file(name)).getFile()).arrayBuffer()),
    );
  }

  /** The browser writes beside a file, and renames when the stream is closed. A new file is empty until then. */
  async replace(files: readonly NamedFile[]): Promise<void> {
    const staged = new Map<string, FileSystemWritableFileStream>();
    const empty = new Set<string>();
    const commit = async (name: string) => {
      await this.writing(name, () => staged.get(name)!.close());
      staged.delete(name);
      empty.delete(name);
    };
    const stage = async ({ name, bytes }: NamedFile) => {
      const existing = await this.reading(name, () => this.file(name));
      if (!existing) empty.add(name);
      await this.writing(name, async () => {
        const stream = await (existing ?? (await this.file(name, true))).createWritable();
        staged.set(name, stream);
        await stream.write(bytes as BufferSource);
      });
    };
    const last = files.at(-1)!;
    try {
      await forEachFile(files.slice(0, -1), async (file) => {
        await stage(file);
        // No export names a new file yet, so it need not stay empty while the others are written.
        if (empty.has(file.name)) await commit(file.name);
      });
      await stage(last);
      await forEachFile(
        [...staged.keys()].filter((name) => name !== last.name),
        commit,
      );
      await commit(last.name);
    } catch (error) {
      await Promise.allSettled(Array.from(staged.values(), (stream) => stream.abort()));
      await Promise.allSettled(Array.from(empty, (name) => this.remove(name)));
      throw error;
    }
  }

  /** Removes a file or an empty folder. */
  remove(name: string): Promise<void> {
    const parts = name.split('/');
    return this.writing(name, async () =>
      (await this.directory(parts.slice(0, -1))).removeEntry(parts.at(-1)!),
    );
  }

  /** Returns false if it was there already. */
  async makeFolder(name: string): Promise<boolean> {
    if (await this.reading(name, () => this.directory([name]))) return false;
    await this.writing(name, () => this.directory([name], true));
    return true;
  }

  private async directory(parts: readonly string[], create = false): Promise<FileSystemDirectoryHandle> {
    let directory = this.root;
    for (const part of parts) directory = await directory.getDirectoryHandle(part, { create });
    return directory;
  }

  private async file(name: string, create = false): Promise<FileSystemFileHandle> {
    const parts = name.split('/');
    return (await this.directory(parts.slice(0, -1), create)).getFileHandle(parts.at(-1)!, { create });
  }

  /** Gives undefined for what is missing. */
  private reading<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    return work().catch((error) => {
      if (!isMissing(error)) throw explained(error, this.root.name, `read ${name}`);
      return undefined;
    });
  }

  private writing<T>(name: string, work: () => Promise<T>): Promise<T> {
    return work().catch((error) => Promise.reject(explained(error, this.root.name, `write ${name}`)));
  }
}
