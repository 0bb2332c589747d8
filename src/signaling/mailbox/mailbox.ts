import { concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { decode, encode } from '../../base/codec.js';
import { InputError, messageOf } from '../../base/input-error.js';
import {
  chargeFor,
  entryList,
  NO_REVISION,
  order,
  signedPartOf,
  WRITE_PURPOSE,
  type Entry,
  type MailAnswer,
  type MailRequest,
  type Order,
  type Refusal,
} from './protocol.js';
import type { MailStore } from './store.js';

const MIB = 1024 * 1024;
const DAY_MS = 24 * 60 * 60 * 1000;

export const MAILBOX_LIMITS = {
  roomBytes: 256 * MIB,
  totalBytes: 4096 * MIB,
  /** A box that nobody has opened for this long is deleted. */
  days: 30,
  /** A box's list is one message and one row. */
  listBytes: MIB,
};
export type MailboxLimits = typeof MAILBOX_LIMITS;

type Setting = string | number | undefined;

/** The limits as an operator gives them. Throws an InputError for one that is not a positive number. */
export function mailboxLimitsOf(given: Record<'roomMib' | 'totalMib' | 'days', Setting>): MailboxLimits {
  const read = (what: string, setting: Setting, unit: number) => {
    if (setting === undefined) return undefined;
    const value = Number(setting) * unit;
    if (value > 0 && value < Number.MAX_SAFE_INTEGER) return value;
    throw new InputError(`The mailbox's ${what} must be a positive number, not "${setting}".`);
  };
  return {
    ...MAILBOX_LIMITS,
    roomBytes: read('MiB for a room', given.roomMib, MIB) ?? MAILBOX_LIMITS.roomBytes,
    totalBytes: read('MiB in all', given.totalMib, MIB) ?? MAILBOX_LIMITS.totalBytes,
    days: read('days', given.days, 1) ?? MAILBOX_LIMITS.days,
  };
}

/** How often a host calls `Mailbox.expire`, and how often reading a box is noted as using it. */
export const expiryIntervalMs = ({ days }: MailboxLimits): number => Math.min(DAY_MS, (days * DAY_MS) / 30);

/** What the server remembers about one connection in order to check its writes. */
export interface Writer {
  readonly challenge: string;
  lastWriteId: number;
}

type Changed = Extract<MailAnswer, { type: 'changed' }>;
type Request<Type> = Extract<MailRequest, { type: Type }>;

export interface MailboxOptions {
  limits?: Partial<MailboxLimits>;
  log?: (line: string) => void;
}

async function isSigned(
  { box, id, order, signature }: Request<'write'>,
  challenge: string,
): Promise<boolean> {
  try {
    const key = await crypto.subtle.importKey('raw', hexToBytes(box), 'Ed25519', false, ['verify']);
    const signed = concatBytes(
      utf8ToBytes(`terrajam ${WRITE_PURPOSE}\0`),
      signedPartOf(challenge, id, order),
    );
    const digest = await crypto.subtle.digest('SHA-256', signed);
    return await crypto.subtle.verify('Ed25519', key, hexToBytes(signature), digest);
  } catch {
    return false;
  }
}

/** A new box starts at a random revision, so that nobody takes it for one that was lost. */
const revisionAfter = (revision: number) =>
  revision === NO_REVISION ? 1 + crypto.getRandomValues(new Uint32Array(1))[0] : revision + 1;

/** The rules of the mailbox, the same on every host: who may write, the quotas and expiry. It can read no parcel. */
export class Mailbox {
  readonly limits: MailboxLimits;
  /** Since the start. */
  readonly counts = { forgedWrites: 0, damagedParcels: 0 };
  /** Called with each change, before the writer is answered. */
  onChange: (change: Changed) => void = () => {};
  private readonly log: (line: string) => void;
  private changes: Promise<unknown> = Promise.resolve();
  private lastFailure = '';

  constructor(
    private readonly store: MailStore,
    { limits, log = () => {} }: MailboxOptions = {},
  ) {
    this.limits = { ...MAILBOX_LIMITS, ...limits };
    this.log = log;
  }

  /** Never rejects: a store that fails gives a refusal. */
  async answer(request: MailRequest, writer: Writer): Promise<MailAnswer> {
    let answer: MailAnswer | Refusal = 'failed';
    try {
      if (request.type === 'list') answer = await this.list(request);
      else answer = await (request.type === 'get' ? this.get(request) : this.write(request, writer));
    } catch (error) {
      this.report(error);
    }
    return typeof answer === 'string' ? { type: 'refused', id: request.id, reason: answer } : answer;
  }

  /** Deletes the boxes that have gone unused for too long. */
  async expire(): Promise<void> {
    const beforeMs = Math.round(Date.now() - this.limits.days * DAY_MS);
    await this.inTurn(() => this.store.expire(beforeMs)).catch((error) => this.report(error));
  }

  private async list({ id, box, known }: Request<'list'>): Promise<MailAnswer> {
    const record = await this.store.record(box);
    if (record && Date.now() - record.usedAtMs > expiryIntervalMs(this.limits)) {
      // A disk that is full can still be read.
      await this.inTurn(() => this.touch(box)).catch((error) => this.report(error));
    }
    const revision = record?.revision ?? NO_REVISION;
    const isKnown = revision === known;
    const entries = record && !isKnown ? decode(entryList, record.list) : [];
    return { type: 'listed', id, isKnown, revision, entries };
  }

  private async touch(box: string): Promise<void> {
    const stored = await this.store.record(box);
    if (!stored) return;
    const record = { ...stored, usedAtMs: Date.now() };
    await this.store.commit(box, { after: stored.revision, record, add: [], remove: [] });
  }

  private async get({ id, box, name }: Request<'get'>): Promise<MailAnswer | Refusal> {
    const body = await this.store.body(box, name);
    if (body) return { type: 'parcel', id, body };
    // Taking a lost parcel off the list tells whoever holds its content to leave it again.
    return this.inTurn(async () => {
      const { revision, entries } = await this.open(box);
      if (!entries.some((entry) => entry.name === name) || (await this.store.body(box, name)))
        return 'absent';
      this.counts.damagedParcels++;
      await this.change(box, { after: revision, add: [], remove: [name] });
      return 'damaged';
    });
  }

  private async write(request: Request<'write'>, writer: Writer): Promise<MailAnswer | Refusal> {
    const isFresh = request.id > writer.lastWriteId;
    if (isFresh) writer.lastWriteId = request.id;
    if (!isFresh || !(await isSigned(request, writer.challenge))) {
      this.counts.forgedWrites++;
      return 'forged';
    }
    const refusal = await this.inTurn(() => this.change(request.box, decode(order, request.order)));
    return refusal ?? { type: 'written', id: request.id };
  }

  private async change(box: string, { after, add, remove }: Order): Promise<Refusal | undefined> {
    const before = await this.open(box);
    if (before.revision !== after) return 'stale';
    const added = new Map(add.map(({ name, label, body }) => [name, { name, label, size: body.length }]));
    const removed = new Set(remove);
    const gone = before.entries.filter(({ name }) => removed.has(name) && !added.has(name));
    const kept = before.entries.filter(({ name }) => !removed.has(name) && !added.has(name));
    const entries = [...kept, ...added.values()];
    const [list, chargedBytes] = [encode(entryList, entries), chargeFor(entries)];

    const growth = chargedBytes - chargeFor(before.entries);
    if (list.length > this.limits.listBytes) return 'room-full';
    if (growth > 0 && chargedBytes > this.limits.roomBytes) return 'room-full';
    if (growth > 0 && (await this.store.chargedBytes()) + growth > this.limits.totalBytes)
      return 'server-full';
    if (added.size === 0 && gone.length === 0) return undefined;

    const revision = revisionAfter(after);
    const record = { revision, usedAtMs: Date.now(), chargedBytes, list };
    const names = gone.map(({ name }) => name);
    if (!(await this.store.commit(box, { after, record, add, remove: names }))) return 'stale';
    this.onChange({ type: 'changed', box, after, revision, add: [...added.values()], remove: names });
    return undefined;
  }

  private async open(box: string): Promise<{ revision: number; entries: readonly Entry[] }> {
    const record = await this.store.record(box);
    if (!record) return { revision: NO_REVISION, entries: [] };
    return { revision: record.revision, entries: decode(entryList, record.list) };
  }

  /** Changes are made one at a time, so that two cannot both take the last of a quota. */
  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.changes.then(work);
    this.changes = result.catch(() => {});
    return result;
  }

  private report(error: unknown): void {
    const failure = (error as { code?: string }).code ?? messageOf(error);
    if (failure !== this.lastFailure) this.log(`The mailbox failed: ${messageOf(error)}`);
    this.lastFailure = failure;
  }
}
