import { Signal } from '../../base/signal.js';
import { withheld } from '../../doc/kinds/withheld.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { FEEDERS } from '../../signaling/protocol.js';
import type { WatchLink } from '../link.js';
import { decode, encode } from '../../base/codec.js';
import { watchedShelf } from '../mailbox/shelves.js';
import { MailboxSlot } from '../mailbox/slot.js';
import { ServerBus } from '../net/server-bus.js';
import type { Room, RoomOptions } from '../room.js';
import type { Peer, RoomStatus } from '../status.js';
import { WatchKeys } from './keys.js';
import { putAwayPrivateThings } from './put-away.js';
import { Reception } from './reception.js';
import { changesWatchRule } from './watchable.js';
import { WatchedPeers } from './watched-peers.js';
import { FEED_PURPOSE, parcel, request, type WatchRequest } from './wire.js';

/** How long a watcher looks for a feeder before it says that there is none. */
const SEARCH_TICKS = 5;
const STATUS_GATHER_MS = 200;

/** Either side's connection to a world. A page and the keeper work with both. */
export type AnyRoom = Room | WatchRoom;

/** A watcher's connection to a world. It has the members of a `Room`, and those that would send something do nothing. */
export class WatchRoom {
  private readonly people = new WatchedPeers(() => !this.reception.isCatchingUp);
  readonly joined = this.people.joined;
  readonly left = this.people.left;
  readonly presenceChanged = this.people.changed;
  readonly statusChanged = new Signal<RoomStatus>();
  /** Settles once the world's creation is in the document. */
  readonly loaded: Promise<void>;
  readonly mailbox: MailboxSlot;
  sharedState: [number, number][] = [];
  focus: readonly [x: number, z: number] = [0, 0];
  readonly setPresence: Room['setPresence'] = () => {};
  private readonly keys: WatchKeys;
  private readonly reception: Reception;
  private bus: ServerBus | undefined;
  /** False until the mailbox, if there is one, has given what it holds, which spares the editors that download. */
  private isListening = false;
  private dropped = 0;
  private searchTicks = 0;
  private statusTimer: ReturnType<typeof setTimeout> | undefined;
  private lastSummary = '';
  private isClosed = false;
  private readonly stops: (() => void)[];

  /** `world` is a watched copy, which has an id of its own. It takes no edits of its own from now on. */
  constructor(
    private readonly world: WorldDoc,
    readonly link: WatchLink,
    private readonly options: RoomOptions = {},
  ) {
    const { tickMs = 1000 } = options;
    world.isWatched = true;
    this.keys = new WatchKeys(link);
    const reception = (this.reception = new Reception(world, (asked) => this.ask(asked), tickMs));
    reception.heardOfPeople.on(({ feeder, people, isWhole }) => this.people.hear(feeder, people, isWhole));
    reception.lost.on((feeder) => this.people.hear(feeder, {}, true));
    const shelf = watchedShelf(this.keys, {
      edits: () => world.log.edits,
      take: (edits) => world.recover(edits),
    });
    this.mailbox = new MailboxSlot(world, () => ({ keys: this.keys, shelf }), {
      server: () => this.bus,
      hasCompany: () => reception.hasFeeder,
      isFedByPeers: () => reception.fetcher.underWay.length > 0,
      drop: () => this.dropped++,
    });
    this.mailbox.changed.on(() => this.listenIfDue());

    let onLoaded = () => {};
    this.loaded = new Promise((resolve) => (world.creation ? resolve() : (onLoaded = resolve)));
    const timer = setInterval(() => this.tick(), tickMs);
    this.stops = [
      () => clearInterval(timer),
      world.assets.added.on(() => reception.reconsider()),
      world.changed.on(({ added }) => {
        reception.reconsider();
        if (world.creation) onLoaded();
        // The other listeners first hear of these edits, and only then of those that follow from them.
        if (changesWatchRule(world.log, added) || added.some((edit) => edit.isOf(withheld)))
          queueMicrotask(() => putAwayPrivateThings(world));
      }),
    ];
    putAwayPrivateThings(world);
    this.setSignaling(options.signaling);
  }

  get id(): string {
    return this.reception.id;
  }

  /** The editors. Watchers know nothing of each other. */
  get peers(): readonly Peer[] {
    return this.people.all;
  }

  get signaling(): string | undefined {
    return this.bus?.url;
  }

  /** A watcher knows only whether any are on their way, and then says 1. */
  get editsToCome(): number {
    return Number(this.reception.isCatchingUp || this.mailbox.status?.state === 'collecting');
  }

  get status(): RoomStatus {
    const { bus, reception, peers } = this;
    const { missingAssets, fetcher, hasFeeder } = reception;
    const mailbox = this.mailbox.status;
    const waiting =
      hasFeeder || mailbox?.state === 'collecting'
        ? 'downloading'
        : this.searchTicks < SEARCH_TICKS
          ? 'searching'
          : 'nobody';
    const peer = peers.at(0);
    return {
      server: bus?.state ?? 'none',
      serverProblem: bus?.problem,
      world: this.world.creation ? 'held' : waiting,
      peers,
      mailbox,
      unsharedEdits: 0,
      unsharedMessages: 0,
      missingAssets: missingAssets.size,
      hasGap: false,
      hasOtherVersion: false,
      transfers: fetcher.underWay.flatMap(({ hash, bytes, total }) => {
        const what = missingAssets.has(hash)
          ? ({ kind: 'asset', name: hash } as const)
          : ({ kind: 'edits' } as const);
        return peer ? { ...what, direction: 'down', peer, bytes, total } : [];
      }),
      droppedFrames: this.dropped,
    };
  }

  setSignaling(url: string | undefined): void {
    if (url === this.bus?.url || this.isClosed) return;
    this.searchTicks = 0;
    this.bus?.close();
    const Socket = this.options.WebSocket ?? WebSocket;
    this.bus = url === undefined ? undefined : new ServerBus(url, this.keys.room.topic, this.id, Socket);
    const restart = () => {
      this.mailbox.follow();
      this.isListening = false;
      this.reception.restart();
      this.listenIfDue();
    };
    this.bus?.changed.on(restart);
    this.bus?.garbled.on(() => this.dropped++);
    this.bus?.received.on((sealed) => this.receive(sealed));
    restart();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.statusTimer);
    for (const stop of this.stops) stop();
    this.mailbox.close();
    this.bus?.close();
  }

  private listenIfDue(): void {
    this.announceStatus();
    const state = this.mailbox.status?.state;
    if (this.isListening || state === 'checking' || state === 'collecting') return;
    this.isListening = true;
    this.reception.restart();
  }

  private ask(asked: WatchRequest): void {
    if (this.isListening && this.bus?.isOpen)
      this.bus.publish(FEEDERS, this.keys.room.seal(encode(request, asked)));
  }

  private receive(sealed: Uint8Array): void {
    try {
      const value = decode(parcel, this.keys.openParcel(FEED_PURPOSE, sealed));
      if (value && this.isListening) this.reception.receive(value);
    } catch {
      this.dropped++;
    }
    this.announceStatus();
  }

  private tick(): void {
    this.searchTicks++;
    this.bus?.tick();
    this.mailbox.tick();
    this.reception.tick();
    this.announceStatus();
  }

  private announceStatus(): void {
    if (this.isClosed) return;
    this.statusTimer ??= setTimeout(() => {
      this.statusTimer = undefined;
      const { status } = this;
      const summary = JSON.stringify([status, this.editsToCome], (name, value: unknown) =>
        name === 'presence' ? (value as Peer['presence']).profile : value,
      );
      if (summary === this.lastSummary) return;
      this.lastSummary = summary;
      this.statusChanged.emit(status);
    }, STATUS_GATHER_MS);
  }
}
