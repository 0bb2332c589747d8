/** All that a browser has stored for the app, as JSON. Both functions run in a page of the app's origin. */

export async function dumpStore(): Promise<string> {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const databases = {};
  for (const { name } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name));
    databases[name] = {};
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
      databases[name][storeName] = {
        keyPath: store.keyPath,
        autoIncrement: store.autoIncrement,
        keys,
        values,
      };
    }
    database.close();
  }
  return JSON.stringify({ localStorage: { ...localStorage }, databases }, (_key, value) => {
    if (value instanceof Map) return { $map: [...value] };
    if (value instanceof Uint8Array)
      return { $bytes: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join('')) };
    return value;
  });
}

export async function restoreStore(json: string): Promise<void> {
  const dump = JSON.parse(json, (_key, value) => {
    if (value?.$map) return new Map(value.$map);
    return value?.$bytes === undefined
      ? value
      : Uint8Array.from(atob(value.$bytes), (char) => char.charCodeAt(0));
  });
  Object.assign(localStorage, dump.localStorage);
  for (const [name, stores] of Object.entries(dump.databases)) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => {
      for (const [storeName, { keys, values, ...options }] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName, options);
        values.forEach((value, i) => store.put(value, options.keyPath ? undefined : keys[i]));
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }
}
