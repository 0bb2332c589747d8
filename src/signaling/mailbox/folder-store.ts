import { createHash } from 'node:crypto';
import { access, constants, mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bytes, decode, encode, recordCodec, uint } from '../../base/codec.js';
import { InputError, messageOf } from '../../base/input-error.js';
import { NO_REVISION } from './protocol.js';
import type { BoxChange, BoxRecord, MailStore } from './store.js';

const BOX_NAME = /^[\da-f]{64}\.box$/;
const RECORD_FILE = 'list';
const CHECKSUM_BYTES = 8;

const recordLayout = recordCodec({ revision: uint, usedAtMs: uint, chargedBytes: uint, list: bytes });

const checksumOf = (contents: Uint8Array) =>
  createHash('sha256').update(contents).digest().subarray(0, CHECKSUM_BYTES);

/** Undefined if the file is missing or damaged. */
async function readChecked(path: string): Promise<Uint8Array | undefined> {
  try {
    const file = await readFile(path);
    const contents = file.subarray(CHECKSUM_BYTES);
    return checksumOf(contents).equals(file.subarray(0, CHECKSUM_BYTES)) ? contents : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** The file is on the disk, whole, before it has its name. */
async function writeChecked(path: string, contents: Uint8Array): Promise<void> {
  const file = await open(`${path}.new`, 'w');
  try {
    await file.writeFile(Buffer.concat([checksumOf(contents), contents]));
    await file.datasync();
  } finally {
    await file.close();
  }
  await rename(`${path}.new`, path);
}

/**
 * Keeps each box in a folder of its own, with a file for each parcel. Replacing the box's list commits a change, so a
 * server that is killed leaves the box as it was before or after. One server uses the folder at a time.
 */
export class FolderStore implements MailStore {
  private readonly usage = new Map<string, Pick<BoxRecord, 'usedAtMs' | 'chargedBytes'>>();

  private constructor(private readonly folder: string) {}

  /** Makes the folder if need be. Files that are not the mailbox's are left alone. */
  static async open(folder: string): Promise<FolderStore> {
    const store = new FolderStore(folder);
    try {
      await mkdir(folder, { recursive: true });
      await access(folder, constants.W_OK);
      for (const name of await readdir(folder)) {
        const box = name.slice(0, -'.box'.length);
        if (BOX_NAME.test(name) && !(await store.record(box))) await store.erase(box);
      }
    } catch (error) {
      throw new InputError(`Cannot keep the mailbox in ${folder}: ${messageOf(error)}`);
    }
    return store;
  }

  async record(box: string): Promise<BoxRecord | undefined> {
    const contents = await readChecked(this.pathOf(box, RECORD_FILE));
    const record = contents && decode(recordLayout, contents);
    if (record && !this.usage.has(box)) this.note(box, record);
    return record;
  }

  body(box: string, name: string): Promise<Uint8Array | undefined> {
    return readChecked(this.pathOf(box, name));
  }

  async commit(box: string, { after, record, add, remove }: BoxChange): Promise<boolean> {
    if (after === NO_REVISION) {
      await this.erase(box);
      await mkdir(this.pathOf(box), { recursive: true });
    }
    for (const { name, body } of add) await writeChecked(this.pathOf(box, name), body);
    await writeChecked(this.pathOf(box, RECORD_FILE), encode(recordLayout, record));
    this.note(box, record);
    await Promise.all(remove.map((name) => rm(this.pathOf(box, name), { force: true })));
    return true;
  }

  chargedBytes(): number {
    let sum = 0;
    for (const { chargedBytes } of this.usage.values()) sum += chargedBytes;
    return sum;
  }

  async expire(beforeMs: number): Promise<void> {
    for (const [box, { usedAtMs }] of this.usage) if (usedAtMs < beforeMs) await this.erase(box);
  }

  private note(box: string, { usedAtMs, chargedBytes }: BoxRecord): void {
    this.usage.set(box, { usedAtMs, chargedBytes });
  }

  private async erase(box: string): Promise<void> {
    await rm(this.pathOf(box), { recursive: true, force: true });
    this.usage.delete(box);
  }

  private pathOf(box: string, file = ''): string {
    return join(this.folder, `${box}.box`, file);
  }
}
