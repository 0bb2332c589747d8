import { checkedName, editAs } from '../doc/authoring.js';
import { authorIdOfName } from '../doc/log/ids.js';
import {
  acceptDraft,
  closedError,
  commentOnDraft,
  rejectDraft,
  reopenDraft,
  turnIntoDraft,
  workInDraft,
} from '../doc/review/drafting.js';
import { type DraftSummary, summarizeDrafts } from '../doc/review/draft-summary.js';
import { type Draft, type DraftState, findDraft, holdsOn } from '../doc/review/drafts.js';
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
import {
  addKit,
  type KitSummary,
  type ModelOptions,
  type PlacedModel,
  placeModel,
} from '../exchange/models.js';
import type { ColorMapSettings } from '../exchange/textures.js';
import type { Export, ExportOptions, Target } from '../formats/export/options.js';
import type { NamedFile } from '../formats/files.js';
import type { ImportSummary } from '../formats/import/index.js';
import type { ImportOptions } from '../formats/import/options.js';
import type { EditJson } from '../terrain/tool.js';
import { DraftRunner } from './draft-runner.js';

export interface Authorship {
  /** Who makes the edits. The same name is the same author, here and on the command line. */
  readonly as?: string;
}

export interface InDraft {
  /** A draft's title or id. Without one, a call concerns the team's world. */
  readonly draft?: string;
}

export interface WithSplats {
  /** Splat maps, or archives of them, that cover the heightmap. Each channel paints the next layer. */
  readonly splat?: NamedFile | readonly NamedFile[];
}

const DEFAULT_AUTHOR = 'Script';

/** A world in memory. Bad input throws or rejects with an InputError, and changes nothing. */
export class World {
  private readonly running: RunningWorld;
  private readonly draftRunner: DraftRunner;

  private constructor(
    private readonly doc: WorldDoc,
    private readonly authorName = DEFAULT_AUTHOR,
  ) {
    doc.author = authorIdOfName(checkedName(authorName));
    this.running = new RunningWorld(doc);
    this.draftRunner = new DraftRunner(doc);
  }

  static create({ as, ...options }: WorldOptions & Authorship): World {
    return new World(WorldDoc.create(options), as);
  }

  /** From the bytes of a `.terrajam` file. */
  static open(bytes: Uint8Array, { as }: Authorship = {}): World {
    return new World(openWorldFile(bytes), as);
  }

  /** A new world from a heightmap's file, or from several: tiles, sidecars or an export. The summary's notes say what was assumed. */
  static async import(
    fileOrFiles: NamedFile | readonly NamedFile[],
    { as = DEFAULT_AUTHOR, splat = [], ...options }: ImportOptions & WithSplats & Authorship = {},
  ): Promise<{ world: World; summary: ImportSummary }> {
    const files = { heights: [fileOrFiles].flat(), splats: [splat].flat() };
    const { doc, summary } = await importWorld(files, options, (doc) => editAs(doc, as));
    return { world: new World(doc, as), summary };
  }

  /**
   * Adds edits, all or none, each as one undo step. Settles once they are in the terrain. With `draft` they go into the
   * open draft of that title, which is started if there is none.
   */
  async apply(editOrEdits: EditJson | readonly EditJson[], { draft }: InDraft = {}): Promise<Applied> {
    const apply = (world: RunningWorld) => world.apply(editOrEdits);
    const applied = await (draft === undefined
      ? apply(this.running)
      : this.draftRunner.run((doc) => workInDraft(doc, draft), apply));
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

  /** Places a glTF, FBX or OBJ model, given with the files that it names or as a zip, as one undo step. */
  async model(fileOrFiles: NamedFile | readonly NamedFile[], options: ModelOptions): Promise<PlacedModel> {
    const placed = await placeModel(this.doc, [fileOrFiles].flat(), options);
    this.sign();
    return placed;
  }

  /** Offers every model among the files in the palette and places none, as one undo step. */
  async kit(fileOrFiles: NamedFile | readonly NamedFile[]): Promise<KitSummary> {
    const summary = await addKit(this.doc, [fileOrFiles].flat());
    this.sign();
    return summary;
  }

  /** Metres, or null off the land. */
  heightAt(x: number, z: number, { draft }: InDraft = {}): Promise<number | null> {
    return this.within(draft, (world) => world.heightAt(x, z));
  }

  info({ draft }: InDraft = {}): Promise<Summary> {
    return this.within(draft, (world) => world.info(world.doc.log.draft));
  }

  /** Takes back this author's last step, even one from before the file was opened. */
  undo({ draft }: InDraft = {}): Promise<void> {
    return this.within(draft, (world) => world.undo(), { writes: true });
  }

  redo({ draft }: InDraft = {}): Promise<void> {
    return this.within(draft, (world) => world.redo(), { writes: true });
  }

  /** Oldest first. */
  drafts(): DraftSummary[] {
    return summarizeDrafts(this.doc);
  }

  /** Accepts a draft, given by title or id: all of it, or only the `strokes` that `apply` gave. */
  accept(draft: string, { strokes }: { strokes?: readonly string[] } = {}): Promise<void> {
    return this.withDraft(draft, ['open'], (doc, found) =>
      acceptDraft(doc, found, strokes && holdsOn(doc.log, found.id, strokes)),
    );
  }

  reject(draft: string): Promise<void> {
    return this.withDraft(draft, ['open'], rejectDraft);
  }

  /** An accepted draft's work leaves the team's land again. */
  reopen(draft: string): Promise<void> {
    return this.withDraft(draft, ['rejected', 'accepted'], reopenDraft);
  }

  commentOn(draft: string, text: string): Promise<void> {
    return this.withDraft(draft, ['open'], (doc, found) => commentOnDraft(doc, found, text));
  }

  /** Takes finished strokes out of the team's land, into a new draft. */
  async toDraft(title: string, strokes: readonly string[]): Promise<void> {
    turnIntoDraft(this.doc, title, strokes);
    this.sign();
    await this.running.settled();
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
  export(target: Target, { draft, ...options }: ExportOptions & InDraft = {}): Promise<Export> {
    return this.within(draft, (world) => exportWorld(world, target, options));
  }

  /** Frees the terrain's memory. */
  close(): void {
    this.running.close();
    this.draftRunner.close();
  }

  private within<T>(
    draft: string | undefined,
    work: (world: RunningWorld) => Promise<T>,
    { writes = false } = {},
  ): Promise<T> {
    if (draft === undefined) return work(this.running);
    const enter = (doc: WorldDoc) => {
      const found = findDraft(doc.log, draft);
      if (writes && found.state !== 'open') throw closedError(found);
      doc.setDraft(found.id);
    };
    return this.draftRunner.run(enter, work);
  }

  private async withDraft(
    titleOrId: string,
    preferred: readonly DraftState[],
    act: (doc: WorldDoc, draft: Draft) => unknown,
  ): Promise<void> {
    act(this.doc, findDraft(this.doc.log, titleOrId, preferred));
    this.sign();
    await this.running.settled();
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
