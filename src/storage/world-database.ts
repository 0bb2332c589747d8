import { fetchUpdates, IndexeddbPersistence } from 'y-indexeddb';
import * as Y from 'yjs';
import type { Asset, AssetStore } from '../doc/assets.js';
import { decodeUpdate } from '../doc/update-decoder.js';
import { completionOf, keysUnder, openDatabase, reading, resultOf, write } from './database.js';

/** The 1 is the version of this layout. */
export const databaseNameOf = (worldId: string): string => `terrajam-1-${worldId}`;

/** y-indexeddb's two object stores. */
const UPDATES = 'updates';
const CUSTOM = 'custom';
const STORES = { [UPDATES]: { autoIncrement: true }, [CUSTOM]: {} };

/** Keys in CUSTOM: [ASSET, hash], [DAMAGED, row key] and HEIGHTS. */
const ASSET = 'asset';
const DAMAGED = 'damaged';
const HEIGHTS = 'heights';

function decodes(row: unknown): boolean {
  try {
    return row instanceof Uint8Array && Boolean(decodeUpdate(row));
  } catch {
    return false;
  }
}

/** y-indexeddb stops for good at a row that does not decode, so such rows are set aside first. Gives their count. */
async function setDamagedRowsAside(connection: IDBDatabase): Promise<number> {
  const updates = reading(connection, UPDATES);
  const [keys, rows] = await Promise.all([
    resultOf(updates.getAllKeys()),
    resultOf<unknown[]>(updates.getAll()),
  ]);
  const damaged = keys.map((key, i) => ({ key, row: rows[i] })).filter(({ row }) => !decodes(row));
  if (damaged.length === 0) return 0;
  const transaction = connection.transaction([UPDATES, CUSTOM], 'readwrite');
  for (const { key, row } of damaged) {
    transaction.objectStore(CUSTOM).put(row, [DAMAGED, key]);
    transaction.objectStore(UPDATES).delete(key);
  }
  await completionOf(transaction);
  return damaged.length;
}

/** Gives the hashes of the stored assets. A damaged one is left out, so it is fetched from a peer again. */
async function loadAssets(connection: IDBDatabase, assets: AssetStore): Promise<Set<string>> {
  const stored = new Set<string>();
  const keys = await resultOf(reading(connection, CUSTOM).getAllKeys(keysUnder(ASSET)));
  const loadOne = async (key: [string, string]) => {
    const bytes = (await resultOf(reading(connection, CUSTOM).get(key))) as Uint8Array;
    stored.add(assets.add(bytes, key[1]));
  };
  await Promise.allSettled((keys as [string, string][]).map(loadOne));
  return stored;
}

async function heightsIn(connection: IDBDatabase): Promise<Uint8Array | undefined> {
  const heights: unknown = await resultOf(reading(connection, CUSTOM).get(HEIGHTS));
  return heights instanceof Uint8Array ? heights : undefined;
}

/** Gets the cached heights, if there are any. The edits load once it has settled. */
export type HeightsUser = (heights: Uint8Array) => Promise<void>;

/**
 * One connection to a world's database. y-indexeddb loads it; the writes are ours, because its own report neither
 * success nor failure, can throw inside the document's update event, and compact in the middle of a stroke.
 */
export class WorldDatabase {
  private constructor(
    private readonly persistence: IndexeddbPersistence,
    private readonly connection: IDBDatabase,
    /** Hashes of the assets that were there at opening. */
    readonly loadedAssets: ReadonlySet<string>,
    readonly damagedRows: number,
    /** How many rows hold the updates. */
    public rows: number,
  ) {}

  /** Merges what is stored into the document and its assets. */
  static async open(
    worldId: string,
    ydoc: Y.Doc,
    assets: AssetStore,
    useHeights?: HeightsUser,
  ): Promise<WorldDatabase> {
    const name = databaseNameOf(worldId);
    const connection = await openDatabase(name, STORES);
    let persistence: IndexeddbPersistence | undefined;
    try {
      const heights = useHeights && (await heightsIn(connection).catch(() => undefined));
      if (heights) await useHeights(heights).catch(console.error);
      const damagedRows = await setDamagedRowsAside(connection);
      const loadedAssets = await loadAssets(connection, assets);
      persistence = new IndexeddbPersistence(name, ydoc);
      ydoc.off('update', persistence._storeUpdate);
      // `whenSynced` never rejects. A transaction that starts after the loading one ends after it too.
      await persistence._db;
      const rows = await resultOf(reading(persistence.db!, UPDATES).count());
      if (!persistence.synced) throw new Error('The stored world could not be read.');
      return new WorldDatabase(persistence, connection, loadedAssets, damagedRows, rows);
    } catch (error) {
      connection.close();
      persistence?.destroy().catch(() => {});
      throw error;
    }
  }

  /** Whether an update with this origin came out of the database. */
  static isSourceOf(origin: unknown, worldId: string): boolean {
    return origin instanceof IndexeddbPersistence && origin.name === databaseNameOf(worldId);
  }

  /** Calls back when the browser closes the connection, or someone deletes the database. */
  onLost(listener: () => void): void {
    for (const event of ['close', 'versionchange']) this.connection.addEventListener(event, listener);
  }

  async addUpdates(updates: readonly Uint8Array[]): Promise<void> {
    await write(this.connection, UPDATES, (store) => updates.forEach((update) => store.add(update)));
    this.rows += updates.length;
  }

  addAssets(assets: readonly Asset[]): Promise<void> {
    // A view would be stored with the whole buffer that it looks at.
    const alone = (bytes: Uint8Array) => (bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice());
    return write(this.connection, CUSTOM, (store) => {
      for (const { hash, bytes } of assets) store.put(alone(bytes), [ASSET, hash]);
    });
  }

  /** Replaces all rows with one that holds the whole document, after taking in what other tabs have stored. */
  async rewrite(): Promise<void> {
    const store = await fetchUpdates(this.persistence);
    store.add(Y.encodeStateAsUpdate(this.persistence.doc));
    store.delete(IDBKeyRange.upperBound(this.persistence._dbref, true));
    await completionOf(store.transaction);
    this.rows = 1;
  }

  /** Merges what others have stored since the opening into the document and its assets. */
  async catchUp(assets: AssetStore): Promise<void> {
    await loadAssets(this.connection, assets);
    await fetchUpdates(this.persistence);
  }

  readHeights(): Promise<Uint8Array | undefined> {
    return heightsIn(this.connection);
  }

  writeHeights(heights: Uint8Array | undefined): Promise<void> {
    return write(this.connection, CUSTOM, (store) =>
      heights ? store.put(heights, HEIGHTS) : store.delete(HEIGHTS),
    );
  }

  close(): void {
    this.connection.close();
    void this.persistence.destroy();
  }
}
