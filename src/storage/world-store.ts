import * as Y from 'yjs';
import { messageOf } from '../base/input-error.js';
import { Signal } from '../base/signal.js';
import type { Asset } from '../doc/assets.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { catalogue } from './catalogue.js';
import { databaseNameOf, type HeightsUser, WorldDatabase } from './world-database.js';

export type StoreState = 'saved' | 'saving' | 'failed';

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 16_000;
/** Past this many rows, loading is noticeably slower than from one. */
export const ROWS_WORTH_COMPACTING = 500;
/** Compacting costs in proportion to the whole history, so a long one waits for more rows. */
const ROWS_PER_EDIT = 1 / 10;
/** Assets go in transactions of about this size, so that a nearly full store still takes some. */
const ASSET_BATCH_BYTES = 8 * 1024 * 1024;

const isOutOfSpace = (error: unknown) => error instanceof DOMException && error.name === 'QuotaExceededError';

class DeletedError extends Error {}

function describeFailure(error: unknown): string {
  if (error instanceof DeletedError) return 'This world was deleted from this device in another tab.';
  if (isOutOfSpace(error)) return "This browser's storage is full.";
  return `This browser's storage is not working (${messageOf(error).replace(/\.$/, '')}).`;
}

/** Takes the edits that Yjs holds back behind a lost row into the document. Says if there were any. */
function recoverStrandedEdits(doc: WorldDoc): boolean {
  const { store } = doc.ydoc;
  if (!store.pendingStructs) return false;
  const { structs } = Y.decodeUpdateV2(store.pendingStructs.update);
  store.pendingStructs = null;
  const values = structs.flatMap((struct): unknown[] =>
    struct instanceof Y.Item ? struct.content.getContent() : [],
  );
  doc.recover(values.filter((value) => value instanceof Uint8Array));
  return true;
}

/** Keeps a world's edits and assets in this browser, and knows whether all of them are on the disk. */
export class WorldStore {
  state: StoreState = 'saving';
  /** While the state is `failed`: a sentence for the user. */
  problem: string | undefined;
  /** How many stored rows could not be read. Peers and world files can bring their edits back. */
  damagedRows = 0;
  isClosed = false;
  /** Whether it fails because the user has deleted the world. It works again once the catalogue readmits that. */
  isDeleted = false;
  readonly changed = new Signal();

  private database: WorldDatabase | undefined;
  private readonly unsavedUpdates: Uint8Array[] = [];
  private readonly unsavedAssets = new Map<string, Asset>();
  private needsRewrite = false;
  private hasConnected = false;
  private hasWritten = false;
  /** Joins the stores of this world in all tabs. A message means that there is more to read. */
  private readonly otherStores: BroadcastChannel;
  private writing: Promise<void> | undefined;
  private readonly awaitingWrite: ((hasSucceeded: boolean) => void)[] = [];
  private retryMs = FIRST_RETRY_MS;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  private readonly stopListening: () => void;

  /**
   * Merges the stored world into `doc`, and stores what `doc` holds and gains. Await it before connecting to peers.
   * It never rejects: a store that cannot open is `failed`, and keeps trying.
   */
  static async open(doc: WorldDoc, useHeights?: HeightsUser): Promise<WorldStore> {
    const store = new WorldStore(doc, useHeights);
    await store.saved().catch(() => {});
    return store;
  }

  private constructor(
    private readonly doc: WorldDoc,
    private useHeights?: HeightsUser,
  ) {
    const onUpdate = (update: Uint8Array, origin: unknown) => {
      if (WorldDatabase.isSourceOf(origin, doc.id)) return;
      this.unsavedUpdates.push(update);
      this.saveSoon();
    };
    doc.ydoc.on('update', onUpdate);
    const stopAssets = doc.assets.added.on((asset) => {
      this.unsavedAssets.set(asset.hash, asset);
      this.saveSoon();
    });
    this.otherStores = new BroadcastChannel(databaseNameOf(doc.id));
    // What cannot be read now is read when the store next connects.
    this.otherStores.onmessage = () => void this.database?.catchUp(doc.assets).catch(() => {});
    this.stopListening = () => {
      doc.ydoc.off('update', onUpdate);
      stopAssets();
    };
  }

  /** Resolves once every edit and asset so far is on the disk. A failed store tries again at once, or rejects. */
  async saved(): Promise<void> {
    if (this.state === 'saved') return;
    // Waits for one write, not for quiet: in a busy room more is always due.
    const hasSucceeded = await new Promise<boolean>((resolve) => {
      if (this.isClosed && !this.writing) return resolve(false);
      this.awaitingWrite.push(resolve);
      this.startWriting();
    });
    if (!hasSucceeded) throw new Error(`Not saved. ${this.problem}`);
  }

  /** Merges many rows into one. That holds the main thread for a while, so call it between gestures. */
  async compact(): Promise<void> {
    const worthwhile = Math.max(ROWS_WORTH_COMPACTING, this.doc.log.edits.length * ROWS_PER_EDIT);
    if (this.state !== 'saved' || !this.database || this.database.rows < worthwhile) return;
    // A failure changes nothing, and the rows remain as good as they were.
    await this.database.rewrite().catch(() => {});
  }

  /** The cached heights. They are never needed, so failing to read or write them is no failure of the store. */
  async readHeights(): Promise<Uint8Array | undefined> {
    return this.database?.readHeights().catch(() => undefined);
  }

  async writeHeights(heights: Uint8Array | undefined): Promise<void> {
    if (this.state !== 'failed') await this.database?.writeHeights(heights).catch(() => {});
  }

  /** Finishes the writes that are due, and stores nothing after them. Tabs that have the world open take them in. */
  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.stopListening();
    await this.writing;
    clearTimeout(this.retryTimer);
    this.disconnect();
    if (this.hasWritten) this.otherStores.postMessage('stored');
    this.otherStores.close();
  }

  private saveSoon(): void {
    if (this.state === 'failed' || this.isClosed) return;
    this.startWriting();
    this.setState('saving');
  }

  private startWriting(): void {
    // All that one task changes goes into one transaction.
    this.writing ??= Promise.resolve().then(() => this.writeUntilDone());
  }

  private isWriteDue(): boolean {
    return (
      !this.database || this.unsavedUpdates.length + this.unsavedAssets.size + this.awaitingWrite.length > 0
    );
  }

  private async writeUntilDone(): Promise<void> {
    clearTimeout(this.retryTimer);
    const answer = (count: number, hasSucceeded: boolean) =>
      this.awaitingWrite.splice(0, count).forEach((resolve) => resolve(hasSucceeded));
    try {
      do {
        const served = this.awaitingWrite.length;
        await this.writeOnce();
        answer(served, true);
        if (this.state === 'failed') this.setState('saving');
      } while (this.isWriteDue());
      this.writing = undefined;
      this.retryMs = FIRST_RETRY_MS;
      this.setState('saved');
    } catch (error) {
      if (isOutOfSpace(error)) await this.database?.writeHeights(undefined).catch(() => {});
      else this.disconnect();
      this.writing = undefined;
      this.retryTimer = setTimeout(() => this.startWriting(), this.retryMs);
      this.retryMs = Math.min(2 * this.retryMs, SLOWEST_RETRY_MS);
      answer(Infinity, false);
      this.setState('failed', describeFailure(error));
    }
  }

  private async writeOnce(): Promise<void> {
    const database = this.database ?? (await this.connect());
    try {
      await this.writeAssets(database);
    } finally {
      // An asset that does not fit must not cost the user every later stroke too.
      await this.writeUpdates(database);
    }
  }

  private async writeAssets(database: WorldDatabase): Promise<void> {
    const waiting = [...this.unsavedAssets.values()];
    while (waiting.length > 0) {
      let bytes = 0;
      const last = waiting.findIndex((asset) => (bytes += asset.bytes.length) >= ASSET_BATCH_BYTES);
      const batch = waiting.splice(0, last + 1 || waiting.length);
      await database.addAssets(batch);
      for (const { hash } of batch) this.unsavedAssets.delete(hash);
    }
  }

  private async writeUpdates(database: WorldDatabase): Promise<void> {
    const updates = [...this.unsavedUpdates];
    if (this.needsRewrite) await database.rewrite();
    else if (updates.length > 0) await database.addUpdates(updates);
    this.hasWritten ||= this.needsRewrite || updates.length > 0;
    this.needsRewrite = false;
    this.unsavedUpdates.splice(0, updates.length);
  }

  /** Nothing is known about a database that was not open, so all that the document holds is stored again. */
  private async connect(): Promise<WorldDatabase> {
    const { id, ydoc, assets } = this.doc;
    this.isDeleted = this.hasConnected && (await catalogue.wasDeleted(id));
    if (this.isDeleted) throw new DeletedError();
    this.needsRewrite = ydoc.store.clients.size > 0;
    // Only the first attempt comes before the page has started.
    const { useHeights } = this;
    this.useHeights = undefined;
    const database = await WorldDatabase.open(id, ydoc, assets, useHeights);
    this.database = database;
    this.hasConnected = true;
    database.onLost(() => {
      if (this.database !== database) return;
      this.disconnect();
      this.saveSoon();
    });
    this.unsavedAssets.clear();
    for (const asset of assets.all()) {
      if (!database.loadedAssets.has(asset.hash)) this.unsavedAssets.set(asset.hash, asset);
    }
    this.damagedRows += database.damagedRows;
    if (recoverStrandedEdits(this.doc)) this.needsRewrite = true;
    return database;
  }

  private disconnect(): void {
    this.database?.close();
    this.database = undefined;
  }

  private setState(state: StoreState, problem?: string): void {
    if (state === this.state && problem === this.problem) return;
    this.state = state;
    this.problem = problem;
    this.changed.emit();
  }
}
