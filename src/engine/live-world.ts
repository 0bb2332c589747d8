import { at, InputError } from '../base/input-error.js';
import { Signal } from '../base/signal.js';
import { needsGround } from '../doc/kinds/areas.js';
import { lockWarnings } from '../doc/kinds/locks.js';
import { lake } from '../doc/kinds/water.js';
import { type EditContent, contentToJson } from '../doc/log/content.js';
import type { Edit } from '../doc/log/edit.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { Registry } from '../doc/log/registry.js';
import { endOf } from '../doc/review/range.js';
import { importedModels } from '../doc/state/objects.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { droughtsIn } from '../terrain/water/waters.js';
import { askClips, commitRehearsed } from './clips/client.js';
import { EngineTerrain, Variant } from './engine-terrain.js';
import { Engine, type EngineEvent, type EngineStats, type Look, MAIN } from './engine.js';
import type { Preview } from './previews.js';
import type { ReplayProgress } from './slices.js';
import { summarize, type Summary } from './summary.js';
import type { EngineClient } from './worker/client.js';

export interface Applied {
  /** An id for each edit, in order, as `amends` takes it. */
  readonly strokes: string[];
  /** A sentence for each lock that held edits back, and for each of their lakes that holds no water. Absent if none. */
  readonly warnings?: string[];
}

export const appliedOf = (edits: readonly Edit[]): Applied => ({
  // An edit can bring others along in its stroke, as a look does.
  strokes: [...new Set(edits.map(({ stroke }) => stroke))],
});

/** A world's document with the terrain that its edits make. */
export class LiveWorld {
  readonly terrain: EngineTerrain;
  /** Reports a replay that takes a while. It ends with `done` equal to `total`. */
  readonly progress = new Signal<ReplayProgress>();
  /** Sent just before cached heights are shown for a world whose edits have not arrived yet. */
  readonly cachedLookArrived = new Signal<Look>();
  stats: EngineStats = { replayMs: 0, tilesReplayed: 0, memoryBytes: 0 };
  /** The assets that the land needs, and whether the engine has each. */
  private readonly landAssets = new Map<string, boolean>();
  private readonly subscriptions: (() => void)[];
  private variants = MAIN;
  /** Settles when the edits of earlier calls of `apply` are in the document. */
  private turn: Promise<unknown> | undefined;

  constructor(
    readonly doc: WorldDoc,
    readonly engine: EngineClient = startLocalEngine(undefined, doc.log.registry),
  ) {
    this.subscriptions = [
      engine.events.on((event) => {
        if (event.type === 'progress') this.progress.emit(event.progress);
        else if (event.type === 'cachedLook' && !doc.creation) this.cachedLookArrived.emit(event.look);
        else if (event.type === 'change') this.stats = event.stats;
      }),
      doc.changed.on(({ added }) => this.feed(added)),
      doc.draftChanged.on(() => void engine.calls.setDraft(doc.log.draft)),
      doc.assets.added.on(({ hash }) => this.feedAsset(hash)),
    ];
    this.terrain = new EngineTerrain(engine, MAIN);
    if (doc.log.draft !== undefined) void engine.calls.setDraft(doc.log.draft);
    this.feed(doc.log.edits);
  }

  /** Adds edits as a script writes them, all or none, each as one undo step. Settles once they are in the terrain. */
  async apply(editOrEdits: unknown): Promise<Applied> {
    const isList = Array.isArray(editOrEdits);
    const edits = await this.commit(isList ? editOrEdits : [editOrEdits], {
      placeOf: (index) => (isList ? `Edit ${index + 1}` : 'Invalid edit'),
    });
    await this.settled();
    const warnings = [...lockWarnings(this.doc.log, edits), ...(await this.droughtsAfter(edits))];
    return { ...appliedOf(edits), ...(warnings.length > 0 && { warnings }) };
  }

  /** A sentence for each lake that these edits made or changed, and that holds no water now. */
  async droughtsAfter(edits: readonly Edit[]): Promise<string[]> {
    const ids = new Set(edits.flatMap((edit) => (edit.is(lake) ? (edit.values.id ?? edit.id) : [])));
    if (ids.size === 0) return [];
    await this.settled();
    return droughtsIn((await this.terrain.water()).lakes.filter(({ id }) => ids.has(id)));
  }

  /** Like `apply`, without waiting for the terrain. `placeOf` names an edit in a message. `pasted` is a clip that the engine holds, for a `copy-area` to lay. */
  async commit(
    edits: readonly unknown[],
    {
      together = false,
      placeOf = (index: number) => `Edit ${index + 1}`,
      pasted = undefined as string | undefined,
    } = {},
  ): Promise<Edit[]> {
    const parsed = Array.from(edits, (edit, index) => at(placeOf(index), () => this.doc.parse(edit)));
    const incomplete = parsed.findLastIndex(({ kind, values }) => kind.completion?.(values)) + 1;
    if (incomplete === 0 && !this.turn) return this.doc.commit(parsed, { together, placeOf });

    const { draft } = this.doc.log;
    const checkDraft = () => {
      if (draft !== this.doc.log.draft)
        throw new InputError('A draft was entered or left meanwhile, so the edit was not made.');
    };
    const write = async () => {
      if (parsed.some(needsGround)) {
        const rehearsed = await this.rehearse(parsed, placeOf, pasted);
        checkDraft();
        return commitRehearsed(this.doc, rehearsed);
      }
      const contents = this.doc.prepared(parsed, placeOf);
      const completed = await this.complete(contents.slice(0, incomplete), placeOf);
      checkDraft();
      return this.doc.commit([...completed, ...contents.slice(incomplete)], { together, placeOf });
    };
    const turn = (this.turn = this.turn?.then(write, write) ?? write());
    try {
      return await turn;
    } finally {
      if (this.turn === turn) this.turn = undefined;
    }
  }

  /** An edit as it would be committed now, with all filled in that it leaves to the land. Nothing is written. */
  async completed(edit: unknown): Promise<EditContent> {
    const [content] = this.doc.prepared([this.doc.parse(edit)]);
    if (!content.kind.completion?.(content.values)) return content;
    return (await this.complete([content], () => 'Nothing can be done'))[0];
  }

  async undo(): Promise<void> {
    if (this.turn) await this.turn.catch(() => undefined);
    this.doc.undo();
    await this.settled();
  }

  async redo(): Promise<void> {
    if (this.turn) await this.turn.catch(() => undefined);
    this.doc.redo();
    await this.settled();
  }

  /** The height of the committed terrain in metres, or null off the land. */
  async heightAt(x: number, z: number): Promise<number | null> {
    if (!Number.isFinite(x) || !Number.isFinite(z))
      throw new InputError(`A position is two numbers, not (${x}, ${z}).`);
    return (await this.terrain.heightsAt([[x, z]]))[0];
  }

  /**
   * Summarises the team's world with all edits so far, whatever draft is in view, or the world with `draft` accepted.
   * It waits for a full replay, and never relies on cached heights.
   */
  async info(draft?: string): Promise<Summary> {
    const { doc } = this;
    const { log } = doc;
    // An edit that arrives meanwhile would be counted but not hashed, so try again. The limit is for busy rooms.
    for (let attempt = 1; ; attempt++) {
      const [count, viewed] = [log.edits.length, log.draft];
      const variant =
        viewed === draft ? undefined : await this.variant({ ...endOf(log, { draft }), team: true });
      const terrain = variant ?? this.terrain;
      const digest = await terrain.digest().finally(() => variant?.close());
      const { layout } = terrain;
      if (!layout) throw new Error('The world is closed.');
      if (viewed === log.draft && (count === log.edits.length || attempt >= 4))
        return log.viewing(draft, () => summarize(doc, layout, digest));
    }
  }

  /** How many edits every peer skips, because they are damaged or past a limit. Waits as `verified` does. */
  async countSkipped(): Promise<number> {
    return (await this.engine.calls.countInvalid()) + this.doc.log.unreadable;
  }

  /** Settles once the terrain includes every edit so far, perhaps on top of cached heights. */
  settled(): Promise<void> {
    return this.engine.calls.settled();
  }

  /** The same, once any cached heights have been checked by replay. */
  verified(): Promise<void> {
    return this.engine.calls.verified();
  }

  /** Shows the uncommitted dabs of `owner`'s stroke, own or a peer's, until they are committed or cleared. */
  setPreview(owner: string, preview: Preview | undefined): void {
    void this.engine.calls.setPreview(owner, preview);
  }

  /** The vertex that the camera looks at. A long first replay of much land shows its surroundings first. */
  set focus([x, z]: readonly [x: number, z: number]) {
    void this.engine.calls.setFocus(x, z);
  }

  /** A private terrain beside the world's own. Close it when done. */
  async variant(filter: LogFilter): Promise<Variant> {
    const variant = new Variant(this.engine, ++this.variants);
    await variant.show(filter);
    return variant;
  }

  /**
   * Encodes the heights, so that `adopt` can show them at once next time. Returns undefined if they are not worth
   * caching.
   */
  snapshot(): Promise<Uint8Array | undefined> {
    return this.engine.calls.snapshot();
  }

  /** Shows cached heights while the replay checks them. Returns whether they are of use now. */
  async adopt(snapshot: Uint8Array): Promise<boolean> {
    return this.engine.calls.adopt(snapshot);
  }

  close(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.engine.close();
  }

  private rehearse(contents: readonly EditContent[], placeOf: (index: number) => string, pasted?: string) {
    const { log, replica } = this.doc;
    this.needAssetsOf(contents);
    const edits = contents.map((content) => contentToJson(content, log.requireCreation().cell));
    const places = contents.map((_, index) => placeOf(index));
    return askClips(this.engine, 'rehearse', edits, places, `${replica} ${log.countOf(replica)}`, pasted);
  }

  private needAssetsOf(contents: readonly EditContent[]): void {
    for (const { kind, values } of contents) this.needAssets(kind.assets?.(values) ?? []);
    // The room that a placed object takes up is read from its model.
    if (contents.some(({ kind, values }) => kind.needsSurroundings?.(values)))
      this.needAssets(importedModels(this.doc.log));
  }

  private async complete(
    contents: readonly EditContent[],
    placeOf: (index: number) => string,
  ): Promise<EditContent[]> {
    if (contents.length === 0) return [];
    this.needAssetsOf(contents);
    const cell = this.doc.creation?.cell ?? 1;
    const result = await this.engine.calls.complete(contents.map((content) => contentToJson(content, cell)));
    if ('problem' in result) throw new InputError(`${placeOf(result.index)}: ${result.problem}`);
    return result.contents.map((edit) => this.doc.parse(edit));
  }

  private feed(edits: readonly Edit[]): void {
    for (const { assets, kind } of edits) if (assets.length > 0 && kind?.land) this.needAssets(assets);
    if (edits.length > 0) this.engine.addEdits(edits);
  }

  /** Sends these assets to the engine even if no edit names them yet, as the preview of a stamp requires. */
  needAssets(hashes: readonly string[]): void {
    for (const hash of hashes) {
      if (!this.landAssets.has(hash)) this.landAssets.set(hash, false);
      this.feedAsset(hash);
    }
  }

  private feedAsset(hash: string): void {
    const bytes = this.doc.assets.get(hash);
    if (!bytes || this.landAssets.get(hash) !== false) return;
    this.landAssets.set(hash, true);
    void this.engine.calls.addAsset(hash, bytes);
  }
}

/** The engine in the caller's own thread. */
export function startLocalEngine(
  checkpointBudgetBytes?: number,
  registry?: Registry,
): EngineClient & { readonly calls: Engine } {
  const events = new Signal<EngineEvent>();
  const engine = new Engine((event) => events.emit(event), checkpointBudgetBytes, registry);
  return { calls: engine, events, addEdits: (edits) => engine.addEdits(edits), close: () => engine.close() };
}
