import { bytesToHex } from '@noble/hashes/utils.js';
import { encode } from '../../base/codec.js';
import { Signal } from '../../base/signal.js';
import {
  chargeFor,
  decodeAnswer,
  encodeRequest,
  NO_REVISION,
  order,
  signedPartOf,
  WRITE_PURPOSE,
  type Entry,
  type MailAnswer,
  type MailRequest,
  type Order,
  type Refusal,
} from '../../signaling/mailbox/protocol.js';
import type { MailboxTerms } from '../../signaling/protocol.js';
import type { ServerBus } from '../net/server-bus.js';
import type { EditorKeys } from '../watch/keys.js';
import { bundlesIn, type Bundle } from './bundles.js';

/** A request is given up when the mailbox has answered none for this long. */
const PATIENCE_TICKS = 30;

export class RefusedError extends Error {
  constructor(readonly reason: Refusal) {
    super(`The mailbox refused: ${reason}.`);
  }
}

type Answer<Type> = Extract<MailAnswer, { type: Type }>;

/** One room's box, over one connection to the server. It keeps a copy of the box's list up to date. */
export class Box {
  /** Sent when the list has changed, or is known to be out of date. */
  readonly changed = new Signal();
  readonly garbled = new Signal();
  /** False until the list has been read, and after a change was missed. */
  isCurrent = false;
  private revision = NO_REVISION;
  private entries = new Map<string, Entry>();
  private cachedBundles: ReadonlyMap<string, Bundle> | undefined;
  private readonly waiting = new Map<number, (answer: MailAnswer) => void>();
  private lastId = 0;
  private silentTicks = 0;
  private isClosed = false;
  private readonly stopListening: () => void;

  constructor(
    private readonly name: string,
    private readonly server: ServerBus,
    readonly terms: MailboxTerms,
  ) {
    this.stopListening = server.mailReceived.on((message) => this.receive(message));
  }

  /** A new map after each change. */
  get bundles(): ReadonlyMap<string, Bundle> {
    return (this.cachedBundles ??= bundlesIn(this.entries.values()));
  }

  get chargedBytes(): number {
    return chargeFor(this.entries.values());
  }

  /** This and the other requests reject with a RefusedError. */
  async list(): Promise<void> {
    await this.ask('listed', { type: 'list', id: ++this.lastId, box: this.name, known: this.revision });
  }

  async get(name: string): Promise<Uint8Array> {
    return (await this.ask('parcel', { type: 'get', id: ++this.lastId, box: this.name, name })).body;
  }

  /** Sends at once. It is refused as stale unless the box is still as our list shows it. */
  async write(keys: EditorKeys, change: Omit<Order, 'after'>): Promise<void> {
    const [id, after] = [++this.lastId, this.revision];
    const encoded = encode(order, { ...change, after });
    const signature = bytesToHex(keys.sign(WRITE_PURPOSE, signedPartOf(this.terms.challenge, id, encoded)));
    try {
      await this.ask('written', { type: 'write', id, box: this.name, order: encoded, signature });
    } finally {
      // Both a write and its refusal as stale mean a change, which the server should have announced by now.
      if (this.revision === after) this.isCurrent = false;
    }
  }

  tick(): void {
    if (this.waiting.size > 0 && ++this.silentTicks >= PATIENCE_TICKS) this.giveUp();
  }

  close(): void {
    this.isClosed = true;
    this.stopListening();
    this.giveUp();
  }

  private giveUp(): void {
    for (const [id, settle] of this.waiting) settle({ type: 'refused', id, reason: 'failed' });
    this.waiting.clear();
  }

  private async ask<Type extends MailAnswer['type']>(
    type: Type,
    request: MailRequest,
  ): Promise<Answer<Type>> {
    if (this.isClosed) throw new RefusedError('failed');
    if (this.waiting.size === 0) this.silentTicks = 0;
    const answer = await new Promise<MailAnswer>((resolve) => {
      this.waiting.set(request.id, resolve);
      this.server.sendMail(encodeRequest(request));
    });
    if (answer.type === type) return answer as Answer<Type>;
    throw new RefusedError(answer.type === 'refused' ? answer.reason : 'failed');
  }

  private receive(message: Uint8Array): void {
    let answer: MailAnswer | undefined;
    try {
      answer = decodeAnswer(message);
    } catch {
      this.garbled.emit();
    }
    if (!answer) return;
    if (answer.type === 'changed') return this.follow(answer);
    if (answer.type === 'listed') this.adopt(answer);
    this.silentTicks = 0;
    this.waiting.get(answer.id)?.(answer);
    this.waiting.delete(answer.id);
  }

  private adopt({ isKnown, revision, entries }: Answer<'listed'>): void {
    this.isCurrent = !isKnown || revision === this.revision;
    if (!isKnown) this.update(revision, new Map(entries.map((entry) => [entry.name, entry])));
  }

  private follow({ box, after, revision, add, remove }: Answer<'changed'>): void {
    if (box !== this.name || revision === this.revision) return;
    if (after !== this.revision) {
      this.isCurrent = false;
      return this.changed.emit();
    }
    for (const name of remove) this.entries.delete(name);
    for (const entry of add) this.entries.set(entry.name, entry);
    this.update(revision, this.entries);
  }

  private update(revision: number, entries: Map<string, Entry>): void {
    [this.revision, this.entries, this.cachedBundles] = [revision, entries, undefined];
    this.changed.emit();
  }
}
