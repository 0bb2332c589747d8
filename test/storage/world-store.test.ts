import { expect } from 'chai';
import { IndexeddbPersistence } from 'y-indexeddb';
import * as Y from 'yjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { catalogue } from '../../src/storage/catalogue.js';
import { resultOf, write } from '../../src/storage/database.js';
import { databaseNameOf } from '../../src/storage/world-database.js';
import { ROWS_WORTH_COMPACTING, WorldStore } from '../../src/storage/world-store.js';
import { until } from '../support/until.js';

const stores: WorldStore[] = [];
const restorers: (() => void)[] = [];

async function open(doc: WorldDoc) {
  const store = await WorldStore.open(doc);
  stores.push(store);
  return { doc, store };
}

const openNew = () => open(WorldDoc.create({ blocks: [1, 1] }));
const reopen = (doc: WorldDoc) => open(new WorldDoc(doc.id));
const editIds = (doc: WorldDoc) => doc.log.edits.map((edit) => edit.id);

function sculpt(doc: WorldDoc, strokes = 1) {
  for (let i = 0; i < strokes; i++) {
    doc.commit([doc.parse({ tool: 'raise', inner: 2, outer: 6, power: 1, points: [[i % 128, 9]] })]);
  }
}

async function withDatabase(doc: WorldDoc, work) {
  const database = await resultOf(indexedDB.open(databaseNameOf(doc.id)));
  return work(database).finally(() => database.close());
}

const rowsOf = (doc: WorldDoc): Promise<Uint8Array[]> =>
  withDatabase(doc, (database) => resultOf(database.transaction('updates').objectStore('updates').getAll()));

function replaceMethod(owner: object, name: string, wrap) {
  const original = owner[name];
  owner[name] = wrap(original);
  const restore = () => void (owner[name] = original);
  restorers.push(restore);
  return restore;
}

/** As on a full disk: the request succeeds, and then its transaction is aborted. */
const abortAfter = (method: 'add' | 'put') =>
  replaceMethod(
    IDBObjectStore.prototype,
    method,
    (original) =>
      function (...args) {
        const request = original.apply(this, args);
        request.addEventListener('success', () => abortOnce(this.transaction));
        return request;
      },
  );

const aborted = new WeakSet();
function abortOnce(transaction: IDBTransaction) {
  if (!aborted.has(transaction)) transaction.abort();
  aborted.add(transaction);
}

const rejectionOf = (promise: Promise<unknown>) => promise.then(() => 'no error', String);

describe('a world store', () => {
  afterEach(async () => {
    restorers
      .splice(0)
      .reverse()
      .forEach((restore) => restore());
    await Promise.all(stores.splice(0).map((store) => store.close()));
  });

  it('is a y-indexeddb database, and gives back the edits, assets and heights', async () => {
    const { doc, store } = await openNew();
    sculpt(doc, 3);
    const hash = doc.assets.add(Uint8Array.of(0, 1, 2, 3).subarray(1));
    await store.writeHeights(Uint8Array.of(9));
    await store.saved();

    const again = await reopen(doc);
    expect(editIds(again.doc)).to.deep.equal(editIds(doc));
    expect([...new Uint8Array(again.doc.assets.get(hash).buffer)]).to.deep.equal([1, 2, 3]);
    expect([...(await again.store.readHeights())]).to.deep.equal([9]);
    const stock = await new IndexeddbPersistence(databaseNameOf(doc.id), new Y.Doc()).whenSynced;
    expect(Y.encodeStateVector(stock.doc)).to.deep.equal(Y.encodeStateVector(doc.ydoc));
    await stock.destroy();
  });

  it('says "saved" only once a burst of edits and its asset are committed', async () => {
    const { doc, store } = await openNew();
    const writes = { begun: 0, committed: 0 };
    replaceMethod(
      IDBDatabase.prototype,
      'transaction',
      (original) =>
        function (...args) {
          const transaction = original.apply(this, args);
          writes.begun++;
          transaction.addEventListener('complete', () => writes.committed++);
          return transaction;
        },
    );
    const seen = [];
    store.changed.on(() => seen.push({ state: store.state, ...writes }));
    doc.assets.add(new Uint8Array(1_000_000));
    sculpt(doc, 2000);
    await until('it is saved', () => store.state === 'saved');
    expect(seen).to.deep.equal([
      { state: 'saving', begun: 0, committed: 0 },
      { state: 'saved', begun: 2, committed: 2 },
    ]);
    expect(editIds((await reopen(doc)).doc)).to.have.length(2001);
  });

  it('confirms an edit while others keep arriving', async () => {
    const { doc, store } = await openNew();
    let arrivals = 0;
    const stop = replaceMethod(
      IDBObjectStore.prototype,
      'add',
      (original) =>
        function (...args) {
          if (arrivals++ < 50) queueMicrotask(() => sculpt(doc));
          return original.apply(this, args);
        },
    );
    sculpt(doc);
    await store.saved();
    stop();
    expect(arrivals).to.be.below(50);
  });

  it('reports an aborted write, and by itself stores everything once it can', async () => {
    const { doc, store } = await openNew();
    const mend = abortAfter('add');
    sculpt(doc);
    expect(await rejectionOf(store.saved())).to.match(/Not saved.*storage/);
    sculpt(doc);
    expect(store.state).to.equal('failed');
    mend();
    await until('it is saved', () => store.state === 'saved');
    expect(store.problem).to.equal(undefined);
    expect(editIds((await reopen(doc)).doc)).to.deep.equal(editIds(doc));
  });

  it('is not saved while an asset is not, but keeps the edits meanwhile', async () => {
    const { doc, store } = await openNew();
    const mend = abortAfter('put');
    const hash = doc.assets.add(Uint8Array.of(1));
    sculpt(doc);
    expect(await rejectionOf(store.saved())).to.match(/Not saved/);
    expect(editIds((await reopen(doc)).doc)).to.deep.equal(editIds(doc));
    mend();
    await store.saved();
    expect((await reopen(doc)).doc.assets.has(hash)).to.equal(true);
  });

  it("outlives a connection that closes unannounced, and so do the document's listeners", async () => {
    const connections = new Set<IDBDatabase>();
    replaceMethod(
      IDBDatabase.prototype,
      'transaction',
      (original) =>
        function (...args) {
          connections.add(this);
          return original.apply(this, args);
        },
    );
    const { doc, store } = await openNew();
    let heard = 0;
    doc.ydoc.on('update', () => heard++);
    connections.forEach((connection) => connection.close());
    sculpt(doc, 2);
    expect(heard).to.equal(2);
    await until('it is saved', () => store.state === 'saved');
    expect(editIds((await reopen(doc)).doc)).to.deep.equal(editIds(doc));
  });

  it('stores the whole world again when its database is deleted', async () => {
    const { doc, store } = await openNew();
    const hash = doc.assets.add(Uint8Array.of(1));
    sculpt(doc, 2);
    await store.saved();
    await resultOf(indexedDB.deleteDatabase(databaseNameOf(doc.id)));
    await store.saved();
    const again = (await reopen(doc)).doc;
    expect([editIds(again), again.assets.has(hash)]).to.deep.equal([editIds(doc), true]);
  });

  it('does not bring back a world that the user has deleted, until it is readmitted', async () => {
    const { doc, store } = await openNew();
    await catalogue.remove(doc.id);
    sculpt(doc);
    await until('the store gives up', () => store.state === 'failed');
    const databases = (await indexedDB.databases()).map(({ name }) => name);
    expect([store.isDeleted, databases.includes(databaseNameOf(doc.id))]).to.deep.equal([true, false]);

    await catalogue.readmit(doc.id);
    await store.saved();
    expect(editIds((await reopen(doc)).doc)).to.deep.equal(editIds(doc));
  });

  it('takes in what the home screen of another tab has stored', async () => {
    const { doc } = await openNew();
    const other = await reopen(doc);
    const hash = other.doc.assets.add(Uint8Array.of(1));
    other.doc.commit([other.doc.parse({ tool: 'settings', name: 'Cove' })]);
    await other.store.close();
    await until('the name arrives', () => doc.settings.name === 'Cove');
    expect(doc.assets.has(hash)).to.equal(true);
  });

  it('opens as failed, and leaves the world editable, where the browser refuses storage', async () => {
    const mend = replaceMethod(IDBFactory.prototype, 'open', () => () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    });
    const { doc, store } = await openNew();
    sculpt(doc);
    expect([store.state, store.problem]).to.deep.equal([
      'failed',
      "This browser's storage is not working (Access is denied).",
    ]);
    mend();
    await store.saved();
    expect(editIds((await reopen(doc)).doc)).to.deep.equal(editIds(doc));
  });

  for (const [kind, damage] of Object.entries({
    'cut off': (row: Uint8Array) => row.slice(0, row.length / 2),
    'not bytes': () => 'text',
  })) {
    it(`loses only the edit in a row that is ${kind}, and takes that back from a peer`, async () => {
      const { doc, store } = await openNew();
      sculpt(doc, 40);
      await store.close();
      const row = damage((await rowsOf(doc)).at(-30));
      await withDatabase(doc, async (database) => {
        const keys = await resultOf(database.transaction('updates').objectStore('updates').getAllKeys());
        await write(database, 'updates', (updates) => updates.put(row, keys.at(-30)));
      });
      const survivors = editIds(doc).toSpliced(-30, 1);

      const salvaged = await reopen(doc);
      expect([salvaged.store.state, salvaged.store.damagedRows]).to.deep.equal(['saved', 1]);
      expect(editIds(salvaged.doc)).to.deep.equal(survivors);
      const later = await reopen(doc);
      expect([editIds(later.doc), later.store.damagedRows]).to.deep.equal([survivors, 0]);
      Y.applyUpdate(later.doc.ydoc, Y.encodeStateAsUpdate(doc.ydoc));
      expect(editIds(later.doc)).to.deep.equal(editIds(doc));
    });
  }

  it('leaves out an asset whose bytes have changed, and stores it anew when it arrives', async () => {
    const { doc, store } = await openNew();
    const hash = doc.assets.add(Uint8Array.of(1));
    await store.close();
    await withDatabase(doc, (database) =>
      write(database, 'custom', (custom) => custom.put(Uint8Array.of(2), ['asset', hash])),
    );
    const again = await reopen(doc);
    expect(again.doc.assets.has(hash)).to.equal(false);
    again.doc.assets.add(Uint8Array.of(1));
    await again.store.saved();
    expect((await reopen(doc)).doc.assets.has(hash)).to.equal(true);
  });

  it('does not grow when it is opened again, with an empty document or a filled one', async () => {
    const doc = WorldDoc.create({ blocks: [1, 1] });
    sculpt(doc, 200);
    for (const opened of [doc, doc, new WorldDoc(doc.id), doc, new WorldDoc(doc.id)])
      await (await open(opened)).store.close();
    const storedBytes = (await rowsOf(doc)).reduce((sum, row) => sum + row.length, 0);
    expect(storedBytes / Y.encodeStateAsUpdate(doc.ydoc).length).to.be.within(1, 1.01);
  });

  it("compacts only when asked to, and keeps another tab's edits", async () => {
    const { doc, store } = await openNew();
    const otherTab = await reopen(doc);
    const timers = [];
    const stopWatching = replaceMethod(window, 'setTimeout', (original) => (...args) => {
      timers.push(args[1]);
      return original(...args);
    });
    sculpt(doc, ROWS_WORTH_COMPACTING);
    sculpt(otherTab.doc);
    await Promise.all([store.saved(), otherTab.store.saved()]);
    stopWatching();
    expect(timers).to.deep.equal([]);
    expect((await rowsOf(doc)).length).to.be.above(ROWS_WORTH_COMPACTING);

    await store.compact();
    expect(await rowsOf(doc)).to.have.length(1);
    expect(editIds((await reopen(doc)).doc)).to.have.length(ROWS_WORTH_COMPACTING + 2);
  });
});
