/** What the mailbox needs of a place to keep boxes. A folder, Redis and a Durable Object's SQLite each provide it. */

export interface BoxRecord {
  readonly revision: number;
  readonly usedAtMs: number;
  /** What the box counts as against the quotas. */
  readonly chargedBytes: number;
  /** Its encoded entries. */
  readonly list: Uint8Array;
}

export interface BoxChange {
  /** The revision that the stored box must have. A box that does not exist has `NO_REVISION`. */
  readonly after: number;
  readonly record: BoxRecord;
  readonly add: readonly { name: string; body: Uint8Array }[];
  /** None of these is among those added. */
  readonly remove: readonly string[];
}

type Eventually<T> = T | Promise<T>;

/** What is missing or damaged reads as undefined. The mailbox makes one change to a box at a time. */
export interface MailStore {
  record(box: string): Eventually<BoxRecord | undefined>;
  body(box: string, name: string): Eventually<Uint8Array | undefined>;
  /** Returns false, and changes nothing, if another instance of the server has changed the box. */
  commit(box: string, change: BoxChange): Eventually<boolean>;
  /** The sum over all boxes. */
  chargedBytes(): Eventually<number>;
  /** Deletes the boxes that were last used before this time. */
  expire(beforeMs: number): Eventually<void>;
}
