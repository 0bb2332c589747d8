import type { BoxChange, BoxRecord, MailStore } from '../mailbox/store.js';
import type { ObjectStorage, SqlValue } from './runtime.js';

/** Without row ids a write costs one row and not two. A list or a body is at most 1 MiB, and a row may be 2 MB. */
const TABLES = `
  CREATE TABLE IF NOT EXISTS boxes (
    box TEXT PRIMARY KEY, revision INTEGER, usedAtMs INTEGER, chargedBytes INTEGER, list BLOB
  ) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS parcels (box TEXT, name TEXT, body BLOB, PRIMARY KEY (box, name)) WITHOUT ROWID`;

/** Keeps the boxes in a Durable Object's SQLite. Only that object writes there, so no change can be overtaken. */
export class SqlStore implements MailStore {
  constructor(private readonly storage: ObjectStorage) {
    this.run(TABLES);
  }

  record(box: string): BoxRecord | undefined {
    type Row = Omit<BoxRecord, 'list'> & { list: ArrayBuffer };
    const query = 'SELECT revision, usedAtMs, chargedBytes, list FROM boxes WHERE box = ?';
    const row = this.run<Row>(query, box).at(0);
    return row && { ...row, list: new Uint8Array(row.list) };
  }

  body(box: string, name: string): Uint8Array | undefined {
    const query = 'SELECT body FROM parcels WHERE box = ? AND name = ?';
    const row = this.run<{ body: ArrayBuffer }>(query, box, name).at(0);
    return row && new Uint8Array(row.body);
  }

  commit(box: string, { record, add, remove }: BoxChange): boolean {
    const { revision, usedAtMs, chargedBytes, list } = record;
    this.storage.transactionSync(() => {
      this.run('REPLACE INTO boxes VALUES (?, ?, ?, ?, ?)', box, revision, usedAtMs, chargedBytes, list);
      for (const { name, body } of add) this.run('REPLACE INTO parcels VALUES (?, ?, ?)', box, name, body);
      for (const name of remove) this.run('DELETE FROM parcels WHERE box = ? AND name = ?', box, name);
    });
    return true;
  }

  chargedBytes(): number {
    return this.run<{ sum: number }>('SELECT TOTAL(chargedBytes) AS sum FROM boxes')[0].sum;
  }

  expire(beforeMs: number): void {
    this.storage.transactionSync(() => {
      this.run('DELETE FROM parcels WHERE box IN (SELECT box FROM boxes WHERE usedAtMs < ?)', beforeMs);
      this.run('DELETE FROM boxes WHERE usedAtMs < ?', beforeMs);
    });
  }

  private run<Row>(query: string, ...values: SqlValue[]): Row[] {
    return this.storage.sql.exec<Row>(query, ...values).toArray();
  }
}
