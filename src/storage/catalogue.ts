import { keysUnder, openDatabase, reading, resultOf, write } from './database.js';
import { databaseNameOf } from './world-database.js';

/** What this device remembers about a world, beside its edits. */
export interface WorldEntry {
  id: string;
  /** The secret of the room that the world was last opened in. */
  secret?: string;
  /** That room's signaling address, if its link named one. */
  signaling?: string;
  name: string;
  /** A data URL. */
  thumbnail?: string;
  /** Milliseconds since 1970. */
  openedAt: number;
}

const NAME = 'terrajam-1-catalogue';
const WORLDS = 'worlds';
const LOCAL = 'local';

/** A connection a call: none can go stale. A browser without working storage has an empty catalogue. */
async function withDatabase<T>(work: (database: IDBDatabase) => Promise<T>): Promise<T | undefined> {
  let database: IDBDatabase | undefined;
  try {
    database = await openDatabase(NAME, { [WORLDS]: { keyPath: 'id' }, [LOCAL]: {} });
    return await work(database);
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

const read = <T>(store: string, request: (store: IDBObjectStore) => IDBRequest) =>
  withDatabase((database) => resultOf<T>(request(reading(database, store)) as IDBRequest<T>));

const change = (store: string, work: (store: IDBObjectStore) => unknown): Promise<void> =>
  withDatabase((database) => write(database, store, work));

/** The worlds on this device. No call rejects: the world's own store is the one to report a failure. */
export const catalogue = {
  /** The last opened first. */
  async list(): Promise<WorldEntry[]> {
    const entries = await read<WorldEntry[]>(WORLDS, (store) => store.getAll());
    return (entries ?? []).sort((a, b) => b.openedAt - a.openedAt);
  },

  get: (id: string) => read<WorldEntry>(WORLDS, (store) => store.get(id)),

  /** Changes the named fields, and adds the world if it is new. */
  update: (id: string, fields: Partial<Omit<WorldEntry, 'id'>>) =>
    change(WORLDS, (store) => {
      const earlier = store.get(id);
      earlier.onsuccess = () =>
        store.put({ name: '', openedAt: Date.now(), ...earlier.result, ...fields, id });
    }),

  /** Deletes the world from this device, edits and all. A tab that has it open stores it again. */
  async remove(id: string): Promise<void> {
    await withDatabase(async (database) => {
      await resultOf(indexedDB.deleteDatabase(databaseNameOf(id)));
      await write(database, LOCAL, (store) => store.delete(keysUnder(id)));
      await write(database, WORLDS, (store) => store.delete(id));
    });
  },

  /** A small value that belongs to one world on this device, such as where its camera was. */
  readLocal: <T>(id: string, key: string) => read<T>(LOCAL, (store) => store.get([id, key])),

  writeLocal: (id: string, key: string, value: unknown) =>
    change(LOCAL, (store) => store.put(value, [id, key])),
};
