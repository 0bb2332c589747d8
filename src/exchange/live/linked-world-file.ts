import * as Y from 'yjs';
import { InputError, messageOf } from '../../base/input-error.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { decodeWorldFile, encodeWorldFile, mergeWorldFile } from '../../doc/world-file.js';
import type { BrowserFolder } from './browser-folder.js';
import { sendNewParts, type WorldPart } from './world-copy.js';

const EXTENSION = '.terrajam';
/** As long as the commands wait before they take a lock for abandoned. */
const STALE_LOCK_MS = 30_000;

async function worldIdIn(folder: BrowserFolder, name: string): Promise<string | undefined> {
  try {
    return decodeWorldFile((await folder.read(name))!).id;
  } catch {
    return undefined;
  }
}

/** The folder's own file of this world if it has one, else `stem` with an ending that no other world's file has. */
export async function chooseWorldFile(folder: BrowserFolder, worldId: string, stem: string): Promise<string> {
  const usual = stem + EXTENSION;
  // Copies and conflicts are named after the original, and longer.
  const others = (await folder.list('')).filter((name) => name.endsWith(EXTENSION) && name !== usual);
  others.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const holder = await worldIdIn(folder, usual);
  if (holder === worldId) return usual;
  for (const name of others) if ((await worldIdIn(folder, name)) === worldId) return name;
  return holder === undefined ? usual : `${stem}-${worldId.slice(0, 8)}${EXTENSION}`;
}

/** A world's file in a linked folder. It takes in what others write there. Calls must not overlap. */
export class LinkedWorldFile {
  /** Whether the world has something that the file lacks. */
  isBehind = true;
  /** That of the file when it was last read or written. Undefined while there is none. */
  stamp?: string;
  /** Why the file with that stamp must not be replaced. */
  private refusal?: InputError;
  private lockedSinceMs?: number;

  /** `onMerged` gets what the file added to the world. */
  constructor(
    private readonly folder: BrowserFolder,
    readonly name: string,
    private readonly doc: WorldDoc,
    private readonly onMerged: (part: WorldPart) => void,
  ) {
    for (const news of [doc.changed, doc.assets.added]) news.on(() => (this.isBehind = true));
  }

  /** Merges the file if someone else has written it, and returns whether they had. Throws unless it is this world's. */
  async takeIn(): Promise<boolean> {
    const stamp = await this.folder.stamp(this.name);
    const isNew = stamp !== this.stamp;
    if (isNew) {
      const bytes = await this.folder.read(this.name);
      [this.stamp, this.refusal, this.isBehind] = [stamp, undefined, true];
      if (bytes?.length) this.merge(bytes);
    }
    if (this.refusal) throw this.refusal;
    return isNew;
  }

  /** Leaves the file behind if another program is writing it. Call `takeIn` before each try. */
  async save(): Promise<void> {
    const { folder, name } = this;
    const bytes = encodeWorldFile(this.doc);
    this.isBehind = false;
    let isSaved = false;
    try {
      await this.locked(async () => {
        if ((await folder.stamp(name)) !== this.stamp) return;
        await folder.replace([{ name, bytes }]);
        [this.stamp, isSaved] = [await folder.stamp(name), true];
      });
    } finally {
      this.isBehind ||= !isSaved;
    }
  }

  private merge(bytes: Uint8Array): void {
    const { doc } = this;
    const stopSending = sendNewParts(doc, this.onMerged);
    try {
      mergeWorldFile(doc, bytes);
      // A file that lacks nothing stays as it is. Otherwise two devices on one synced drive would write it in turn.
      const { update, assets } = decodeWorldFile(bytes);
      const held = Y.decodeStateVector(Y.encodeStateVectorFromUpdateV2(update));
      const clocks = Y.decodeStateVector(Y.encodeStateVector(doc.ydoc));
      this.isBehind =
        assets.length < doc.assets.all().length ||
        [...clocks].some(([id, clock]) => clock > (held.get(id) ?? 0));
    } catch (error) {
      this.refusal = new InputError(
        `${this.name}: ${messageOf(error)} It is left as it is, and the world is not saved there until you move or restore it.`,
      );
    } finally {
      stopSending();
    }
  }

  /** Runs `work` under the lock that the commands take, a folder beside the file, unless someone else holds it. */
  private async locked(work: () => Promise<void>): Promise<void> {
    const lock = `${this.name}.lock`;
    if (!(await this.folder.makeFolder(lock))) {
      this.lockedSinceMs ??= performance.now();
      if (performance.now() - this.lockedSinceMs < STALE_LOCK_MS) return;
    }
    this.lockedSinceMs = undefined;
    await work().finally(() => this.folder.remove(lock).catch(() => undefined));
  }
}
