/** Brings a folder from one export to the next, and remembers in the folder which files are the export's. */
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { fileHashOf } from '../../formats/export/memo.js';
import { jsonFile, type NamedFile } from '../../formats/files.js';
import { STEPS_NAME } from '../../formats/read/own-export.js';
import { type Folder, forEachFile } from './folder.js';

export interface Written {
  readonly written: number;
  readonly removed: number;
}

/** What the record and an export's description have in common. Anyone may have written them. */
interface Listing {
  readonly generator?: unknown;
  readonly world?: unknown;
  /** By name: a hash, or in the record a list of them. */
  readonly files?: unknown;
}

/** Godot and Unity pass over a name that starts with a dot. */
const recordNameOf = (description: string) => `.terrajam-${description}`;

/** A listing can come from a repository, so a name in it must not lead out of the folder or into a hidden one. */
const isExportable = (name: string) => name.split('/').every((part) => /^[^.\\:][^\\:]*$/.test(part));

/** Many disks ignore case. */
const folded = (name: string) => name.toLowerCase();

/** Every text in a piece of JSON, at any depth. */
const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : value instanceof Object ? Object.values(value).flatMap(textsIn) : [];

export class ExportWriter {
  /** For each file that an export wrote or was about to write, the hashes that it may have been left with. */
  private readonly recorded = new Map<string, Set<string>>();
  /** The hashes of the files that are known to be in place. */
  private readonly inPlace = new Map<string, string>();
  /** The description as this writer last saw it. While that stays, nobody else has exported here. */
  private seen?: { name: string; stamp: string | undefined };
  private isRecordCurrent = false;
  /** An early release listed no hashes. The files that its description mentions may be replaced, but not removed. */
  private mentioned: string[] = [];

  /** With `overwrites`, a file that no export of this world wrote is replaced. Otherwise it stops the export. */
  constructor(
    private readonly folder: Folder,
    private readonly worldId: string,
    private readonly overwrites: boolean,
  ) {}

  /** What others have done to the export's description since the last export. */
  async disturbance(): Promise<'changed' | 'removed' | undefined> {
    const { seen } = this;
    const stamp = seen && (await this.folder.stamp(seen.name));
    if (stamp === seen?.stamp) return undefined;
    return stamp === undefined ? 'removed' : 'changed';
  }

  /** The last file is the description, which names the others. Calls must not overlap. */
  async write(files: readonly NamedFile[]): Promise<Written> {
    const description = files.at(-1)!.name;
    if (this.seen?.name !== description || (await this.disturbance())) await this.readListings(description);
    await this.compareUnknown(files);
    let written = await this.writeChanged(files);
    // Listing a large folder is slow in a browser, so the search for deleted files comes after the news is out.
    const existing = await this.existingAmong(files);
    for (const { name } of files) if (!existing.has(folded(name))) this.inPlace.delete(name);
    written += await this.writeChanged(files);
    const removed = await this.removeAllBut(files);
    // A name that the export has given up is free for the user, also after a restart.
    await this.record(files, description);
    return { written, removed };
  }

  private async writeChanged(files: readonly NamedFile[]): Promise<number> {
    const { folder, inPlace } = this;
    const description = files.at(-1)!.name;
    const changed = files.filter(({ name, bytes }) => inPlace.get(name) !== fileHashOf(bytes));
    await this.record(files, description);
    for (const { name } of changed) inPlace.delete(name);
    if (changed.length > 0) await folder.replace(changed);
    for (const { name, bytes } of files) {
      inPlace.set(name, fileHashOf(bytes));
      this.recorded.set(name, new Set([fileHashOf(bytes)]));
    }
    if (changed.at(-1)?.name === description)
      this.seen = { name: description, stamp: await folder.stamp(description) };
    this.mentioned = [];
    return changed.length;
  }

  private async readListing(name: string): Promise<Listing | undefined> {
    const bytes = await this.folder.read(name);
    try {
      const listing = JSON.parse(new TextDecoder().decode(bytes)) as Listing;
      return listing.generator === 'terrajam' ? listing : undefined;
    } catch {
      // It is missing, or git has left a conflict in it. Then it vouches for no file.
      return undefined;
    }
  }

  /** Starts afresh from what the folder says, at first and after someone else has written to it. */
  private async readListings(name: string): Promise<void> {
    const stamp = await this.folder.stamp(name);
    const [record, description] = [await this.readListing(recordNameOf(name)), await this.readListing(name)];
    const isOtherWorld = record !== undefined && record.world !== this.worldId;
    if (isOtherWorld && !this.overwrites) {
      throw new InputError(
        'The folder holds the export of a different world. Choose another folder, or empty this one.',
      );
    }
    for (const listing of isOtherWorld ? [] : [record, description]) {
      for (const [file, hashes] of Object.entries(listing?.files ?? {}).filter(([file]) =>
        isExportable(file),
      ))
        for (const hash of [hashes].flat()) this.hashesOf(file).add(String(hash));
    }
    if (description) this.hashesOf(name);
    this.mentioned = description && !description.files ? [STEPS_NAME, ...textsIn(description)] : [];
    this.inPlace.clear();
    this.isRecordCurrent = false;
    this.seen = { name, stamp };
  }

  private hashesOf(name: string): Set<string> {
    return entryOf(this.recorded, name, () => new Set());
  }

  /** The folded names of all that lies in the same subfolders as these files. */
  private async existingAmong(files: readonly NamedFile[]): Promise<Set<string>> {
    const existing = new Set<string>();
    await forEachFile(new Set(files.map(({ name }) => name.replace(/[^/]*$/, ''))), async (prefix) => {
      for (const name of await this.folder.list(prefix.slice(0, -1))) existing.add(folded(prefix + name));
    });
    return existing;
  }

  /** Reads the files that are there, but that it has not yet compared or written. */
  private async compareUnknown(files: readonly NamedFile[]): Promise<void> {
    const { folder, inPlace } = this;
    const unknown = files.filter(({ name }) => !inPlace.has(name));
    const existing = await this.existingAmong(unknown);
    const own = new Set([...this.recorded.keys(), ...this.mentioned].map(folded));
    const inTheWay = unknown.filter(({ name }) => existing.has(folded(name)));
    await forEachFile(inTheWay, async ({ name, bytes }) => {
      const found = await folder.read(name);
      if (!found) return;
      const mayReplace = this.overwrites || own.has(folded(name));
      if (!mayReplace && fileHashOf(found) !== fileHashOf(bytes)) {
        throw new InputError(
          `The export needs the name ${name}, and the file there is not Terrajam's. Move it, or choose another folder.`,
        );
      }
      inPlace.set(name, fileHashOf(found));
    });
  }

  /** The record goes ahead of the files, so that an export which is cut short leaves none that it does not list. */
  private async record(files: readonly NamedFile[], description: string): Promise<void> {
    for (const { name, bytes } of files) {
      this.isRecordCurrent &&= this.hashesOf(name).has(fileHashOf(bytes));
      this.hashesOf(name).add(fileHashOf(bytes));
    }
    if (this.isRecordCurrent) return;
    const names = [...this.recorded.keys()].sort();
    const listing = Object.fromEntries(names.map((name) => [name, [...this.hashesOf(name)]]));
    const record = jsonFile(recordNameOf(description), {
      generator: 'terrajam',
      world: this.worldId,
      files: listing,
    });
    await this.folder.replace([record]);
    this.isRecordCurrent = true;
  }

  /** A file that someone has changed is theirs from now on. One that cannot be removed is tried again next time. */
  private async removeAllBut(files: readonly NamedFile[]): Promise<number> {
    const { folder, recorded } = this;
    const kept = new Set(files.map(({ name }) => folded(name)));
    let removed = 0;
    const remove = async (name: string) => {
      this.inPlace.delete(name);
      const found = await folder.read(name);
      if (found && this.hashesOf(name).has(fileHashOf(found)))
        await folder.remove(name).then(() => removed++);
      recorded.delete(name);
      this.isRecordCurrent = false;
    };
    const stale = [...recorded.keys()].filter((name) => !kept.has(folded(name)));
    await forEachFile(stale, (name) => remove(name).catch(() => undefined));
    return removed;
  }
}
