import { checkedName, editAs } from '../doc/authoring.js';
import { authorIdOfName } from '../doc/log/ids.js';
import { carryOut, planAuthorRestore, planAuthorRevert } from '../doc/review/reverts.js';
import { findNamed } from '../doc/review/versions.js';
import { WorldDoc, type WorldOptions } from '../doc/world-doc.js';
import { encodeWorldFile, mergeWorldFile, openWorldFile } from '../doc/world-file.js';
import { type Applied, LiveWorld as RunningWorld } from '../engine/live-world.js';
import type { Summary } from '../engine/summary.js';
import {
  exportWorld,
  importColorMap,
  importTexture,
  importWorld,
  type TextureOptions,
  type TextureSummary,
} from '../exchange/index.js';
import type { ColorMapSettings } from '../exchange/textures.js';
import type { Export, ExportOptions, Target } from '../formats/export/options.js';
import type { NamedFile } from '../formats/files.js';
import type { ImportSummary } from '../formats/import/index.js';
import type { ImportOptions } from '../formats/import/options.js';
import type { EditJson } from '../terrain/tool.js';

export interface Authorship {
  /** Who makes the edits. The same name is the same author, here and on the command line. */
  readonly as?: string;
}

const DEFAULT_AUTHOR = 'Script';

/** A world in memory. Bad input throws or rejects with an InputError, and changes nothing. */
export class World {
  private readonly running: RunningWorld;

  private constructor(
    private readonly doc: WorldDoc,
    private readonly authorName = DEFAULT_AUTHOR,
  ) {
    doc.author = authorIdOfName(checkedName(authorName));
    this.running = new RunningWorld(doc);
  }

  static create({ as, ...options }: WorldOptions & Authorship): World {
    return new World(WorldDoc.create(options), as);
  }

  /** From the bytes of a `.terrajam` file. */
  static open(bytes: Uint8Array, { as }: Authorship = {}): World {
    return new World(openWorldFile(bytes), as);
  }

  /** A new world from a heightmap's file. The summary's notes say what was assumed. */
  static async import(
    file: NamedFile,
    { as = DEFAULT_AUTHOR, ...options }: ImportOptions & Authorship = {},
  ): Promise<{ world: World; summary: ImportSummary }> {
    const { doc, summary } = await importWorld(file, options, (doc) => editAs(doc, as));
    return { world: new World(doc, as), summary };
  }

  /** Adds edits, all or none, each as one undo step. Settles once they are in the terrain. */
  async apply(editOrEdits: EditJson | readonly EditJson[]): Promise<Applied> {
    const applied = await this.running.apply(editOrEdits);
    this.sign();
    return applied;
  }

  /** Gives a layer its texture, from pictures or a zip, as one undo step. The result says what was assumed. */
  async texture(
    fileOrFiles: NamedFile | readonly NamedFile[],
    options: TextureOptions,
  ): Promise<TextureSummary> {
    const summary = await importTexture(this.doc, [fileOrFiles].flat(), options);
    this.sign();
    return summary;
  }

  /** Lays a picture over the land, as one undo step. */
  async colorMap(file: NamedFile, settings?: ColorMapSettings): Promise<void> {
    await importColorMap(this.doc, file, settings);
    this.sign();
  }

  /** Metres, or null off the land. */
  heightAt(x: number, z: number): Promise<number | null> {
    return this.running.heightAt(x, z);
  }

  info(): Promise<Summary> {
    return this.running.info();
  }

  /** Takes back this author's last step, even one from before the file was opened. */
  undo(): Promise<void> {
    return this.running.undo();
  }

  redo(): Promise<void> {
    return this.running.redo();
  }

  /** Takes back all the work of an author, given by name or id. */
  revert(author: string): Promise<void> {
    return this.retract(author, planAuthorRevert);
  }

  /** Takes back the reverts of that author. */
  restore(author: string): Promise<void> {
    return this.retract(author, planAuthorRestore);
  }

  /** Adds all that the file of another copy of this world holds. */
  async merge(bytes: Uint8Array): Promise<void> {
    mergeWorldFile(this.doc, bytes);
    await this.running.settled();
  }

  /** The bytes of a `.terrajam` file. */
  save(): Uint8Array {
    return encodeWorldFile(this.doc);
  }

  /** The files of an engine's preset or of a plain format. An option wins over what is pinned in the world. */
  export(target: Target, options: ExportOptions = {}): Promise<Export> {
    return exportWorld(this.running, target, options);
  }

  /** Frees the terrain's memory. */
  close(): void {
    this.running.close();
  }

  private async retract(author: string, plan: typeof planAuthorRevert): Promise<void> {
    const { doc } = this;
    if (carryOut(doc, plan(doc.log, findNamed('author', doc.authors(), author).id))) this.sign();
    await this.running.settled();
  }

  /** An author who has edited nothing leaves no trace in the world. */
  private sign(): void {
    if (this.doc.log.authorIds().includes(this.doc.author)) editAs(this.doc, this.authorName);
  }
}
