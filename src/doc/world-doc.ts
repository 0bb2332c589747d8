import * as Y from 'yjs';
import { at, EditError, InputError } from '../base/input-error.js';
import { Signal } from '../base/signal.js';
import type { Area, Mask } from '../terrain/area/index.js';
import { kindOfAsset } from '../terrain/asset-kind.js';
import { create, type Creation } from '../terrain/creation.js';
import type { Bounds } from '../terrain/space.js';
import { type EditJson, isVersionOf, type Tool } from '../terrain/tool.js';
import { AssetStore } from './assets.js';
import { LandFitting } from './land-fitting.js';
import { type Author, authorsOf, firstFreeColor, profile } from './kinds/authors.js';
import { builtInKinds } from './kinds/index.js';
import { withLaidCurveChecked } from './kinds/lay-again.js';
import { editsOfLook, look, type LookName } from './kinds/looks.js';
import { type Settings, settingsOf } from './kinds/settings.js';
import { withCurveChecked } from './log/amendments.js';
import { Clock } from './log/clock.js';
import { type EditContent, contentOf, contentToJson, piecesOf, type Piece } from './log/content.js';
import { decodeEdit, type Edit, strokeIdOf } from './log/edit.js';
import { withHolds } from './log/holds.js';
import { isAuthorId, isWorldId, randomAuthorId, randomReplicaId, randomWorldId } from './log/ids.js';
import { EditLog } from './log/log.js';
import type { Registry } from './log/registry.js';
import { Replica } from './log/replica.js';
import { type RetractionReason, retractionsOfStrokes } from './log/retraction.js';
import { redoTarget, strokesOfStep, undoTarget } from './log/undo.js';
import { confinedTo, isMaskedAway, Masking } from './masking.js';
import { createYDoc, entriesAddedBy, storeEdit } from './schema.js';
import { checkRoomForObjects } from './state/objects.js';
import { withDetailedRoadChecked, ZoneChecks } from './zone-checks.js';

export type WorldOptions = Pick<Creation, 'blocks'> & Partial<Creation>;

export interface DocOptions {
  /** The kinds of edit that the document knows. Those of this release if omitted. */
  readonly registry?: Registry;
  /** A simulation passes in the clock and the replica's id, so that a seed reproduces it. */
  readonly now?: () => number;
  readonly replica?: string;
}

export interface CommitOptions {
  readonly together?: boolean;
  /** Names an edit in a message. */
  readonly placeOf?: (index: number) => string;
}

export interface DocChange {
  /** In order. Empty when only the draft in view has changed. */
  readonly added: readonly Edit[];
  readonly local: boolean;
}

/** One gesture, committed in pieces and undone as one. */
export interface Stroke {
  readonly id: string;
  /** How many pieces are committed. */
  readonly piece: number;
  commit(content: EditContent): void;
  /** Takes back the pieces that were committed. */
  cancel(): void;
}

/** A world's document: its log of edits, kept in Yjs, and its assets. It holds no terrain. */
export class WorldDoc {
  /** Apply any update to it. Local edits have this WorldDoc as their transaction's origin. */
  readonly ydoc = createYDoc();
  readonly log: EditLog;
  readonly assets = new AssetStore();
  readonly changed = new Signal<DocChange>();
  /** Another draft is in view, or none. `changed` follows. */
  readonly draftChanged = new Signal();
  /** A gesture's edit was not written, because this mask left it nothing to change. */
  readonly stopped = new Signal<{ readonly mask: Mask; readonly stroke?: Stroke }>();
  /** While it is set, gestures act only inside this area. It is this opening's own, and scripts do not heed it. */
  brushArea: Area | undefined;
  /** A watched copy takes what editors send, and refuses every edit of its own. */
  isWatched = false;
  private readonly clock: Clock;
  private readonly writer: Replica;
  private readonly withAssets: Edit[] = [];
  private ownLeadMs = 0;
  private hasWritten = false;

  /** An empty document, to be filled from storage, a file or a peer. */
  constructor(
    readonly id: string,
    public author = randomAuthorId(),
    { registry = builtInKinds, now = Date.now, replica = randomReplicaId() }: DocOptions = {},
  ) {
    if (!isWorldId(id)) throw new InputError(`"${id}" is not a world's id.`);
    if (!isAuthorId(author)) throw new InputError(`"${author}" is not an author's id.`);
    this.log = new EditLog(registry);
    this.clock = new Clock(now);
    this.writer = new Replica(replica, this.log, this.clock);
    this.ydoc.on('afterTransaction', (transaction) => {
      if (transaction.origin !== this) this.announce(this.log.addBytes(entriesAddedBy(transaction)), false);
    });
  }

  static create(options: WorldOptions, author?: string, docOptions?: DocOptions): WorldDoc {
    const doc = new WorldDoc(randomWorldId(), author, docOptions);
    doc.commit([contentOf(create, options, 1)]);
    return doc;
  }

  get replica(): string {
    return this.writer.id;
  }

  /** Undefined until it has arrived. */
  get creation(): Creation | undefined {
    return this.log.creation;
  }

  get settings(): Settings {
    return settingsOf(this.log);
  }

  /**
   * Puts a draft in view, or with none the team's world. While one is, readers show it, and all work, undo and redo go
   * into it. This is private to this opening of the world.
   */
  setDraft(draft: string | undefined): void {
    if (draft === this.log.draft) return;
    this.log.draft = draft;
    this.draftChanged.emit();
    this.changed.emit({ added: [], local: true });
  }

  authors(): Author[] {
    return authorsOf(this.log);
  }

  /** A colour that no other author has, and that is not among `alsoTaken`. */
  freeColor(alsoTaken: Iterable<string> = []): string {
    const others = this.authors().filter(({ id }) => id !== this.author);
    return firstFreeColor(new Set([...others.map(({ color }) => color), ...alsoTaken]));
  }

  /** Writes nothing if the author already has this name and colour. */
  setProfile(fields: { name?: string; color?: string }): void {
    const content = contentOf(profile, fields, 1);
    const own = this.log.ofKind(profile).filter(({ author }) => author === this.author);
    const current = Object.assign({}, ...own.map(({ values }) => values)) as typeof fields;
    const { name = current.name, color = current.color } = content.values;
    if (name !== current.name || color !== current.color) this.commit([content]);
  }

  /** Throws an InputError for a watched copy. */
  requireWritable(): void {
    if (this.isWatched)
      throw new InputError('This link can only watch, so the world cannot be changed here.');
  }

  /** Checks an edit as a script writes it. Throws an InputError. */
  parse(json: unknown): EditContent {
    const content = this.log.registry.parse(json, this.cell);
    const { kind, values } = content;
    for (const hash of kind.assets?.(values) ?? []) {
      const bytes = this.assets.get(hash);
      if (!bytes) throw new EditError([kind.name], `this world has no asset ${hash}.`);
      const needed = kind.assetKind?.(values, hash);
      if (needed && kindOfAsset(bytes) !== needed)
        throw new EditError([kind.name], `asset ${hash} does not hold ${needed}.`);
    }
    return withLaidCurveChecked(
      withDetailedRoadChecked(withCurveChecked(content, this.log), this.log),
      this.log,
    );
  }

  /** The same for a given tool, which may be an internal one. */
  content<V>(kind: Tool<V>, fields: object): EditContent<V> {
    return contentOf(kind, fields, this.cell);
  }

  /** An edit as a script would write it, unless it is invalid or of an unknown tool. */
  toJson(edit: Edit): EditJson | undefined {
    return edit.isValid() ? contentToJson(edit, this.cell) : undefined;
  }

  /**
   * The edits as they would be committed now: fitted to the land, and masked by the locks that they meet. Throws an
   * InputError for one that lies off the land, or that a lock forbids.
   */
  prepared(contents: readonly EditContent[], placeOf?: CommitOptions['placeOf']): EditContent[] {
    const masking = new Masking(this.log, this.author);
    const land = new LandFitting(this.log);
    const zones = new ZoneChecks(this.log);
    return contents.map((content, index) => {
      const prepare = () => masking.next(land.next(zones.next(content)));
      return placeOf ? at(placeOf(index), prepare) : prepare();
    });
  }

  /** The same for a gesture's edit, which also keeps to `brushArea`. */
  preparedForGesture(content: EditContent): EditContent {
    return this.prepared([confinedTo(this.brushArea, content, this.log)])[0];
  }

  /** The prepared edits of a gesture, without those that can change nothing and would make an empty undo step. */
  withoutStopped(contents: readonly EditContent[], stroke?: Stroke): EditContent[] {
    const stopped = new Set(contents.filter((content) => isMaskedAway(content, this.log)));
    const mask = [...stopped].at(0)?.mask;
    if (mask) this.stopped.emit({ mask, stroke });
    return contents.filter((content) => !stopped.has(content));
  }

  /** All or none, in one transaction. Each edit is an undo step, unless they are `together`. */
  commit(given: readonly EditContent[], { together = false, placeOf }: CommitOptions = {}): Edit[] {
    const contents = this.prepared(given, placeOf);
    const strokes = together ? [contents] : contents.map((content) => [content]);
    return this.write(
      strokes.flatMap((stroke) => {
        const strokeNumber = this.writer.nextStrokeNumber();
        const pieces = stroke.flatMap((content) => [...piecesOf(content), ...this.broughtBy(content)]);
        return pieces.map((content, piece) => ({ content, strokeNumber, piece }));
      }),
    );
  }

  /** Commits strokes that no draft holds, in one transaction. Each is made from its own id. */
  commitForTeam(strokes: readonly ((id: string) => readonly EditContent[])[]): Edit[] {
    return this.append(
      strokes.flatMap((contentsOf) => {
        const strokeNumber = this.writer.nextStrokeNumber();
        const contents = contentsOf(strokeIdOf(this.replica, strokeNumber));
        return contents.map((content, piece) => ({ content, strokeNumber, piece }));
      }),
    );
  }

  beginStroke(): Stroke {
    const strokeNumber = this.writer.nextStrokeNumber();
    const stroke = {
      id: strokeIdOf(this.replica, strokeNumber),
      piece: 0,
      commit: (content: EditContent) => {
        const pieces = this.withoutStopped([this.preparedForGesture(content)], stroke).flatMap(piecesOf);
        if (pieces.length === 0) return;
        this.write(pieces.map((content, index) => ({ content, strokeNumber, piece: stroke.piece + index })));
        stroke.piece += pieces.length;
      },
      cancel: () => void (stroke.piece > 0 && this.retract([stroke.id], 'cancel')),
    };
    return stroke;
  }

  /** Takes strokes out of force, as one step. `about` is the author, if it concerns all of their work. */
  retract(strokes: readonly string[], reason: RetractionReason, about?: string): Edit[] {
    return this.commit(retractionsOfStrokes(strokes, reason, about), { together: true });
  }

  get canUndo(): boolean {
    return undoTarget(this.log, this.author) !== undefined;
  }

  get canRedo(): boolean {
    return redoTarget(this.log, this.author) !== undefined;
  }

  /** Returns whether there was anything to undo. */
  undo(): boolean {
    const target = undoTarget(this.log, this.author);
    return target !== undefined && this.retract(strokesOfStep(target), 'undo').length > 0;
  }

  redo(): boolean {
    const target = redoTarget(this.log, this.author);
    return target !== undefined && this.retract([target.stroke], 'redo').length > 0;
  }

  /** Takes in edits found outside the document, as in damaged storage. Returns how many were new. */
  recover(entries: readonly Uint8Array[]): number {
    const added = this.log.add(entries.flatMap((bytes) => decodeEdit(bytes, this.log.registry) ?? []));
    this.store(added, false);
    return added.length;
  }

  /** The assets that edits name and that this copy lacks. `bounds` says where each is needed. Those of
   * retracted edits count too, since a redo needs them, unless `inForce` asks only what the picture lacks. */
  missingAssets({ inForce = false } = {}): { hash: string; bounds?: Bounds }[] {
    const missing = new Map<string, { hash: string; bounds?: Bounds }>();
    const edits = inForce ? this.withAssets.filter((edit) => this.log.isInForce(edit)) : this.withAssets;
    for (const { assets, footprint: bounds } of edits) {
      for (const hash of assets)
        if (!this.assets.has(hash) && !missing.has(hash)) missing.set(hash, { hash, bounds });
    }
    return [...missing.values()];
  }

  /** A separate world with the same history. */
  duplicate(): WorldDoc {
    const copy = new WorldDoc(randomWorldId(), this.author, { registry: this.log.registry });
    for (const asset of this.assets.all()) copy.assets.addChecked(asset);
    Y.applyUpdate(copy.ydoc, Y.encodeStateAsUpdate(this.ydoc));
    return copy;
  }

  private get cell(): number {
    return this.log.requireCreation().cell;
  }

  /** A look is written with the edits that make it. */
  private broughtBy({ kind, values }: EditContent): EditContent[] {
    if (!isVersionOf(kind, look)) return [];
    return editsOfLook((values as { name: LookName }).name, this.log).map((edit) => this.parse(edit));
  }

  /** Returns the pieces' edits, without the holds that a draft adds. */
  private write(pieces: readonly Piece[]): Edit[] {
    checkRoomForObjects(
      this.log,
      pieces.map(({ content }) => content),
    );
    const { draft } = this.log;
    if (draft === undefined) return this.append(pieces);
    const strokes = new Set(pieces.map(({ strokeNumber }) => strokeNumber));
    return this.append(withHolds(pieces, draft, this.writer)).filter((edit) =>
      strokes.has(edit.strokeNumber),
    );
  }

  private append(pieces: readonly Piece[]): Edit[] {
    this.requireWritable();
    if (!this.hasWritten) this.clock.keepLead(this.ownLeadMs);
    this.hasWritten = true;
    const added = this.log.add(this.writer.createEdits(pieces, this.author));
    this.store(added, true);
    return added;
  }

  private store(added: readonly Edit[], local: boolean): void {
    if (added.length > 0) this.ydoc.transact(() => added.forEach((edit) => storeEdit(this.ydoc, edit)), this);
    this.announce(added, local);
  }

  private announce(added: readonly Edit[], local: boolean): void {
    if (added.length === 0) return;
    for (const edit of added) {
      if (edit.assets.length > 0) this.withAssets.push(edit);
      // How far the author's stamps ran ahead of their clock carries over to the next opening.
      if (edit.author === this.author) this.ownLeadMs = edit.stampMs - edit.time;
    }
    this.clock.witness(added[added.length - 1]);
    this.changed.emit({ added, local });
  }
}
