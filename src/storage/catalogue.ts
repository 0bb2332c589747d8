import { keysUnder, openDatabase, reading, resultOf, write } from './database.js';
import { databaseNameOf } from './world-database.js';

/** The part of a link that tells one room of a world from another. */
export interface StoredLink {
  secret: string;
  signaling?: string;
}

/** What this device remembers about a world, beside its edits. */
export interface WorldEntry {
  id: string;
  /** The secret of the room that the world was last opened in. */
  secret?: string;
  /** That room's signaling address, if its link named one. */
  signaling?: string;
  /** The links that it was opened with before. Teammates may still be using them. */
  otherLinks?: StoredLink[];
  /** The secrets that were replaced here. Their rooms are never joined again unless the user insists. */
  retiredSecrets?: string[];
  /** A watched copy has this part of its link in place of a secret. Its `id` is known only to this device. */
  watch?: { worldId: string; watchSecret: string; publicKey: string };
  name: string;
  /** A data URL. */
  thumbnail?: string;
  /** Milliseconds since 1970. */
  openedAt: number;
}

const NAME = 'terrajam-1-catalogue';
const WORLDS = 'worlds';
const LOCAL = 'local';
/** The one local value that a deleted world leaves. */
const DELETED = 'deleted';
const SHARED_STATE = 'shared-state';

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

/** A new secret does not replace the earlier one, which moves to the other links, unless those are given too. */
function merged(earlier: WorldEntry, fields: Partial<WorldEntry>): WorldEntry {
  const { secret, signaling, otherLinks = [] } = earlier;
  // A tab that is still open under a replaced link must not bring it back.
  if (fields.secret && (fields.retiredSecrets ?? earlier.retiredSecrets)?.includes(fields.secret))
    return { ...earlier, ...fields, secret, signaling };
  if (fields.otherLinks) return { ...earlier, ...fields };
  if (!secret || !fields.secret || fields.secret === secret) return { ...earlier, ...fields };
  const others = otherLinks.filter((link) => link.secret !== fields.secret);
  return { ...earlier, ...fields, otherLinks: [...others, { secret, signaling }] };
}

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
        store.put(
          merged(
            (earlier.result as WorldEntry | undefined) ?? { id, name: '', openedAt: Date.now() },
            fields,
          ),
        );
    }),

  /** Deletes the world from this device, edits and all. A tab that has it open stops storing it. */
  async remove(id: string): Promise<void> {
    await withDatabase(async (database) => {
      // The mark comes first, since such a tab looks for it as soon as the world's database goes.
      await write(database, LOCAL, (store) => {
        store.delete(keysUnder(id));
        store.put(true, [id, DELETED]);
      });
      await resultOf(indexedDB.deleteDatabase(databaseNameOf(id)));
      await write(database, WORLDS, (store) => store.delete(id));
    });
  },

  /** Whether the user has deleted the world here, and has not asked for it again. */
  wasDeleted: async (id: string) => (await read(LOCAL, (store) => store.get([id, DELETED]))) === true,

  /** Lets a deleted world be stored again. */
  readmit: (id: string) => change(LOCAL, (store) => store.delete([id, DELETED])),

  /** What other devices are known to hold of the world, as a room gives it. Empty if it has never been shared. */
  readSharedState: async (id: string) =>
    (await read<[number, number][]>(LOCAL, (store) => store.get([id, SHARED_STATE]))) ?? [],

  writeSharedState: (id: string, state: [number, number][]) =>
    change(LOCAL, (store) => store.put(state, [id, SHARED_STATE])),

  /** A small value that belongs to one world on this device, such as where its camera was. */
  readLocal: <T>(id: string, key: string) => read<T>(LOCAL, (store) => store.get([id, key])),

  writeLocal: (id: string, key: string, value: unknown) =>
    change(LOCAL, (store) => store.put(value, [id, key])),
};
