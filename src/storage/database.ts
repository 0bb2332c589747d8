/** IndexedDB with promises that settle only when the outcome is final. */

const OPEN_PATIENCE_MS = 15_000;

export function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('The request failed.'));
  });
}

/** The connection closes itself when someone deletes the database. Some browsers never answer: that rejects. */
export function openDatabase(
  name: string,
  stores: Record<string, IDBObjectStoreParameters>,
): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name);
    let isWanted = true;
    const deadline = setTimeout(() => {
      isWanted = false;
      reject(new Error('The browser does not answer.'));
    }, OPEN_PATIENCE_MS);
    request.onupgradeneeded = () => {
      for (const [store, options] of Object.entries(stores)) request.result.createObjectStore(store, options);
    };
    resultOf(request)
      .then((database) => {
        database.onversionchange = () => database.close();
        if (isWanted) resolve(database);
        else database.close();
      }, reject)
      .finally(() => clearTimeout(deadline));
  });
}

/** A request can succeed in a transaction that is then aborted, for lack of space say. Only this means stored. */
export function completionOf(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.addEventListener('complete', () => resolve());
    transaction.addEventListener('abort', () =>
      reject(transaction.error ?? new Error('A write was aborted.')),
    );
  });
}

/** Makes all of `change` or none of it, and resolves once it is on the disk. */
export async function write(
  database: IDBDatabase,
  storeName: string,
  change: (store: IDBObjectStore) => unknown,
): Promise<void> {
  const transaction = database.transaction(storeName, 'readwrite', { durability: 'strict' });
  try {
    change(transaction.objectStore(storeName));
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await completionOf(transaction);
}

export const reading = (database: IDBDatabase, storeName: string): IDBObjectStore =>
  database.transaction(storeName).objectStore(storeName);

/** The keys that are arrays starting with `head`. */
export const keysUnder = (head: string): IDBKeyRange => IDBKeyRange.bound([head], [head, []]);
