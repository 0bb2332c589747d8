import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { decode, encode } from '../../base/codec.js';
import type { ServerBus } from '../net/server-bus.js';
import { EVERYONE } from '../net/wire.js';
import type { Presence } from '../presence.js';
import type { EditorKeys } from './keys.js';
import { Offer } from './offer.js';
import { SliceServer } from './slice-server.js';
import { FEED_PURPOSE, HERE_TICKS, MAX_REQUEST_BYTES, type Parcel, parcel, request } from './wire.js';

/** The first news goes out at once, and later news at most this often. */
const GATHER_MS = 66;
/** The same on a server that counts messages. */
const METERED_GATHER_MS = 250;
/** Long enough for a watcher in a hidden tab, whose timers run once a minute. */
const WATCHED_TICKS = 8 * HERE_TICKS;
/** More edits than this are not sent as news. Watchers see a gap, and fetch them at their own pace. */
const MAX_NEWS_BYTES = 64 * 1024;
/** Past this many characters of JSON, strokes in progress are left out. */
const MAX_PEOPLE_LENGTH = 32 * 1024;
const MAX_CHALLENGES = 256;
const CONGESTED_BYTES = 1024 * 1024;
/** What the watch room may send within a second. Past the first, parcels are dropped unread; past the others, it floods. */
const INTAKE = { signatures: 20, messages: 2000, bytes: 2 * 1024 * 1024 };

export type People = Record<string, Partial<Presence> | null>;

/**
 * Sends the world to a watch room. News is signed once and the server hands it to every watcher, so it costs the same
 * for fifty as for one, and nothing while nobody watches. Nothing that arrives here is ever written to the world.
 */
export class Broadcast {
  readonly dropped = new Signal();
  /** The watch room sends more than any number of honest watchers would. */
  readonly flooded = new Signal();
  private readonly id = bytesToHex(randomBytes(8));
  private readonly slices: SliceServer;
  private offer: Offer | undefined;
  private serial = 0;
  private unaskedTicks = 0;
  private edits: Edit[] = [];
  private readonly changedPeople = new Set<string>();
  private readonly challenges = new Set<string>();
  /** The server returns our own broadcasts. Their nonces tell them from what has to be checked. */
  private readonly echoes = new Set<string>();
  private intake = { since: 0, signatures: 0, messages: 0, bytes: 0 };
  private sentAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDue = false;
  private readonly stop: () => void;

  constructor(
    doc: WorldDoc,
    private readonly keys: EditorKeys,
    readonly bus: ServerBus,
    /** Everyone in the editors' room, as watchers may see them. */
    private readonly people: () => People,
  ) {
    this.slices = new SliceServer(bus, (value) => this.seal(value));
    this.stop = doc.changed.on(({ added }) => {
      // News that nobody is sent still takes a number, in case a watcher has only been slow to speak.
      if (!this.offer) return void this.serial++;
      const fresh = this.offer.add(added);
      this.edits = this.edits.concat(fresh);
      if (fresh.length > 0) this.sendSoon();
    });
    bus.opened.on(() => this.sendSoon());
    bus.garbled.on(() => this.dropped.emit());
    bus.received.on((sealed) => {
      try {
        this.receive(doc, sealed);
      } catch {
        this.dropped.emit();
      }
    });
  }

  /** Call this when a peer has come, gone or changed its presence. */
  personChanged(id: string): void {
    if (!this.offer) return;
    this.changedPeople.add(id);
    this.sendSoon();
  }

  tick(): void {
    this.bus.tick();
    if (++this.unaskedTicks < WATCHED_TICKS || !this.offer) return;
    this.offer = undefined;
    this.slices.clear();
    this.serial++;
  }

  close(): void {
    this.stop();
    if (this.isDue) this.send();
    clearTimeout(this.timer);
    if (this.offer) this.publish({ type: 'bye', feeder: this.id, serial: ++this.serial });
    this.slices.clear();
    this.bus.close();
  }

  private receive(doc: WorldDoc, sealed: Uint8Array): void {
    if (this.echoes.delete(nonceOf(sealed))) return;
    const now = performance.now();
    if (now - this.intake.since > 1000) this.intake = { since: now, signatures: 0, messages: 0, bytes: 0 };
    const { intake } = this;
    if (++intake.messages > INTAKE.messages || (intake.bytes += sealed.length) > INTAKE.bytes)
      return this.flooded.emit();
    if (sealed.length > MAX_REQUEST_BYTES) {
      // It is another feeder's or a forgery. Neither is of use here, but a forgery is counted.
      if (++intake.signatures > INTAKE.signatures) return this.dropped.emit();
      return void this.keys.openParcel(FEED_PURPOSE, sealed);
    }
    const asked = decode(request, this.keys.room.open(sealed));
    if (!asked) return this.dropped.emit();
    this.unaskedTicks = 0;
    this.offer ??= new Offer(doc);
    if (asked.type === 'get') return void (asked.feeder === this.id && this.slices.add(asked, this.offer));
    if (asked.type === 'hello' && this.challenges.size < MAX_CHALLENGES) this.challenges.add(asked.challenge);
    this.sendSoon();
  }

  private sendSoon(): void {
    const waitMs = this.sentAt + (this.bus.isMetered ? METERED_GATHER_MS : GATHER_MS) - performance.now();
    // A hidden tab's timers are slow, so whatever wakes the page after the wait sends as well.
    if (waitMs <= 0) queueMicrotask(() => this.isDue && this.send());
    else if (!this.isDue) this.timer = setTimeout(() => this.send(), waitMs);
    this.isDue = true;
  }

  private send(): void {
    clearTimeout(this.timer);
    this.isDue = false;
    this.sentAt = performance.now();
    const { offer, id: feeder, challenges } = this;
    const everyone = this.people();
    const people = fitted(
      Object.fromEntries([...this.changedPeople].map((id) => [id, everyone[id] ?? null])),
    );
    let edits = this.edits.map(({ bytes }) => bytes);
    if (edits.reduce((sum, { length }) => sum + length, 0) > MAX_NEWS_BYTES) {
      edits = [];
      this.serial++;
    }
    this.edits = [];
    this.changedPeople.clear();
    this.publish({ type: 'news', feeder, serial: ++this.serial, edits, people });
    if (!offer || challenges.size === 0) return;
    // An index reads the whole log, so it takes its turn with the downloads.
    this.slices.first(() => {
      const index = { challenges: [...challenges], pages: offer.index(), people: fitted(this.people()) };
      challenges.clear();
      this.publish({ type: 'index', feeder, serial: ++this.serial, ...index });
    });
  }

  private publish(value: Parcel): void {
    if (!this.bus.isOpen || this.bus.backlog > CONGESTED_BYTES) return;
    const sealed = this.seal(value);
    // Those that were lost with a socket never come back.
    if (this.echoes.size > INTAKE.messages) this.echoes.clear();
    this.echoes.add(nonceOf(sealed));
    this.bus.publish(EVERYONE, sealed);
  }

  private seal(value: Parcel): Uint8Array {
    return this.keys.makeParcel(FEED_PURPOSE, encode(parcel, value));
  }
}

const nonceOf = (sealed: Uint8Array) => bytesToHex(sealed.subarray(0, 12));

function fitted(people: People): People {
  if (JSON.stringify(people).length <= MAX_PEOPLE_LENGTH) return people;
  const bare = (presence: People[string]) =>
    presence && { ...presence, preview: undefined, objects: undefined };
  return Object.fromEntries(Object.entries(people).map(([id, presence]) => [id, bare(presence)]));
}
