/** Zip, gzip and tar. All that one import unpacks counts towards one limit, which is checked before inflating. */
import { unzipSync } from 'fflate';
import { parseTar } from 'nanotar';
import { InputError } from '../../base/input-error.js';
import { type NamedFile, viewOf } from '../files.js';
import { isHiddenName } from './choose.js';
import { checkFileSize, decoding } from './heightmap.js';
import { inflateAtMost } from './inflate.js';
import { isArchive, kindOfFile } from './kinds.js';

/** Portals pack each tile by itself, and then all of them. */
const MAX_DEPTH = 2;

export class Unpacker {
  private total = 0;

  /** `choose` is given the paths in each archive, and keeps those that are wanted. */
  constructor(private readonly choose: (paths: string[]) => string[]) {}

  /** The wanted members of an archive, and of archives in it. Any other file stands for itself. */
  async unpack(file: NamedFile, depth = 1): Promise<NamedFile[]> {
    const kind = kindOfFile(file.bytes);
    if (!isArchive(kind)) return [file];
    if (depth > MAX_DEPTH) throw new InputError('This holds archives within archives. Unpack it first.');
    const inner = kind === 'gzip' ? await this.gunzip(file) : file;
    let members = [inner];
    if (kindOfFile(inner.bytes) === 'tar') members = await this.untar(inner.bytes);
    else if (kind === 'zip') members = await this.unzip(file.bytes);
    return this.unpackAll(members, depth + 1);
  }

  /** Among several files, an archive's members lie in a folder of its name, so that equal names stay apart. */
  async unpackAll(files: readonly NamedFile[], depth = 1): Promise<NamedFile[]> {
    const lists: NamedFile[][] = [];
    for (const file of files) {
      const members = await this.unpack(file, depth);
      const isFolder = files.length > 1 && members.some(({ name }) => !file.name.startsWith(name));
      lists.push(
        isFolder ? members.map(({ name, bytes }) => ({ name: `${file.name}/${name}`, bytes })) : members,
      );
    }
    return lists.flat();
  }

  private wantedAmong(paths: readonly string[]): Set<string> {
    return new Set(this.choose(paths.filter((path) => !path.endsWith('/') && !isHiddenName(path))));
  }

  private unzip(bytes: Uint8Array): Promise<NamedFile[]> {
    return decoding('zip', () => {
      const paths: string[] = [];
      unzipSync(bytes, { filter: ({ name }) => (paths.push(name), false) });
      const wanted = this.wantedAmong(paths);
      const members = unzipSync(bytes, {
        filter: ({ name, originalSize }) => {
          const isTaken = wanted.has(name);
          if (isTaken) checkFileSize((this.total += originalSize));
          return isTaken;
        },
      });
      return Object.entries(members).map(([name, member]) => ({ name, bytes: member }));
    });
  }

  /** The members are views of the archive, and take no memory of their own. */
  private untar(bytes: Uint8Array): Promise<NamedFile[]> {
    return decoding('tar file', () => {
      // The library reads an array's whole buffer, and would go round in circles at a negative size.
      const whole = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
      const members = parseTar(whole, {
        filter: ({ name, type, size }) => {
          if (!(size >= 0)) throw new Error(`${name} has no size`);
          return type === 'file';
        },
      });
      const wanted = this.wantedAmong(members.map(({ name }) => name));
      return members
        .filter(({ name }) => wanted.has(name))
        .map(({ name, data }) => ({
          name: name.replace(/^\.\//, ''),
          bytes: data ?? new Uint8Array(),
        }));
    });
  }

  private gunzip({ name, bytes }: NamedFile): Promise<NamedFile> {
    return decoding('gzip file', async () => {
      // A whole file ends with its inflated size; a cut-off one ends with anything.
      const claimed = viewOf(bytes).getUint32(bytes.length - 4, true);
      if (claimed > 1100 * bytes.length) throw new Error('it does not end with its size');
      checkFileSize((this.total += claimed));
      const inflated = new Uint8Array(claimed);
      const length = await inflateAtMost([bytes], 'gzip', claimed, (piece, at) => inflated.set(piece, at));
      if (length !== claimed) throw new Error('it does not end with its size');
      return { name: name.replace(/\.gz$/i, ''), bytes: inflated };
    });
  }
}
