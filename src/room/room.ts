import { InputError } from '../base/input-error.js';
import { Signal } from '../base/signal.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { RoomLink } from './link.js';
import { MailboxSlot } from './mailbox/slot.js';
import { Mesh, type MeshOptions } from './net/mesh.js';
import type { PeerLink, Received } from './net/peer-link.js';
import type { Item } from './net/wire.js';
import type { Messages } from './presence.js';
import type { Peer, RoomStatus } from './status.js';
import { AssetSync } from './sync/asset-sync.js';
import { EditSync } from './sync/edit-sync.js';
import { HeightsSync, type HeightsSource } from './sync/heights-sync.js';
import { PresenceSync, type PresenceChange } from './sync/presence-sync.js';
import { Session, type SessionHost } from './sync/session.js';
import { SharedEdits } from './sync/shared-edits.js';
import { EditorKeys } from './watch/keys.js';

export type { Messages, Presence } from './presence.js';
export type { MailboxStatus, Peer, RoomStatus, Transfer } from './status.js';

/** How long a joiner looks for a holder before it says that there is none. */
const SEARCH_TICKS = 5;
/** A page redraws its controls for each announcement, and a full room has news at every beat. */
const STATUS_GATHER_MS = 200;

export interface RoomOptions extends MeshOptions {
  /** The heartbeat. Every time limit in a room is a number of these. */
  tickMs?: number;
}

/** A world's connection to its peers. It keeps their documents and assets in step, whatever the network does. */
export class Room {
  /** Fires once the peer's presence is in. */
  readonly joined = new Signal<Peer>();
  readonly left = new Signal<Peer>();
  readonly statusChanged = new Signal<RoomStatus>();
  readonly ownPresenceChanged = new Signal();
  readonly closed = new Signal();
  /** Settles once the world's creation is in the document. */
  readonly loaded: Promise<void>;
  readonly mailbox: MailboxSlot;
  private readonly mesh: Mesh;
  private readonly edits: EditSync;
  private readonly assets: AssetSync;
  private readonly heights = new HeightsSync();
  private readonly presence = new PresenceSync();
  readonly presenceChanged = this.presence.changed;
  readonly received = this.presence.received;
  private readonly sharedEdits: SharedEdits;
  private readonly sessions = new Map<PeerLink, Session>();
  private shown: readonly Session[] = [];
  private searchTicks = 0;
  private statusTimer: ReturnType<typeof setTimeout> | undefined;
  private lastSummary = '';
  private isClosed = false;
  private readonly stops: (() => void)[];

  constructor(
    private readonly world: WorldDoc,
    readonly link: RoomLink,
    options: RoomOptions = {},
  ) {
    if (world.id !== link.worldId) {
      throw new InputError(`The link is to world ${link.worldId}, but this is world ${world.id}.`);
    }
    this.mesh = new Mesh(world.ydoc, link, options);
    this.edits = new EditSync(world.ydoc, this.mesh);
    this.assets = new AssetSync(world);
    this.sharedEdits = new SharedEdits(world);
    this.mailbox = new MailboxSlot(world, () => ({ keys: new EditorKeys(link), secret: link.secret }), {
      server: () => this.mesh.server,
      hasCompany: () => this.shown.some(({ answering, sameDevice }) => answering && !sameDevice),
      isFedByPeers: () => this.shown.some(({ downloader }) => downloader.downloads.length > 0),
      drop: () => this.mesh.drop(),
    });
    this.mesh.changed.on(() => this.mailbox.follow());
    this.mesh.added.on((wire) => this.add(wire));
    this.mesh.removed.on((wire) => this.remove(wire));
    this.assets.refused.on(() => this.mesh.drop());
    for (const { changed } of [this.mesh, this.edits, this.assets, this.mailbox])
      changed.on(() => this.announceStatus());

    let onLoaded = () => {};
    this.loaded = new Promise((resolve) => (world.creation ? resolve() : (onLoaded = resolve)));
    const timer = setInterval(() => this.tick(), options.tickMs ?? 1000);
    this.stops = [
      () => clearInterval(timer),
      world.changed.on(({ added }) => {
        this.sharedEdits.add(added);
        this.assets.reconsider();
        if (world.creation) onLoaded();
      }),
    ];
  }

  /** This peer's id, new at each opening. */
  get id(): string {
    return this.mesh.id;
  }

  get peers(): readonly Peer[] {
    return this.shown;
  }

  get ownPresence(): Readonly<PresenceChange> {
    return this.presence.own;
  }

  get signaling(): string | undefined {
    return this.mesh.server?.url;
  }

  /** Sealed packets, on all routes together. */
  get traffic(): Readonly<Mesh['traffic']> {
    return this.mesh.traffic;
  }

  /** What other devices are known to hold. Keep it for the next opening, and `unsharedEdits` stays true. */
  get sharedState(): [number, number][] {
    return [...this.sharedEdits.shared];
  }

  set sharedState(state: [number, number][]) {
    this.sharedEdits.heldElsewhere(new Map(state));
    this.announceStatus();
  }

  /** How many edits are known to be on their way. */
  get editsToCome(): number {
    return this.edits.lacking;
  }

  /** In vertices. The missing assets nearest to it are fetched first. */
  set focus(focus: readonly [x: number, z: number]) {
    this.assets.focus = focus;
  }

  get status(): RoomStatus {
    const { mesh, world } = this;
    const transfers = this.shown.flatMap((session) => session.transfers);
    const mailbox = this.mailbox.status;
    const isDownloading =
      mailbox?.state === 'collecting' || transfers.some(({ direction }) => direction === 'down');
    this.sharedEdits.heldInMailbox(this.mailbox.vector);
    const unshared = this.sharedEdits.count(this.edits.vector, world.author);
    const waiting = isDownloading ? 'downloading' : this.searchTicks < SEARCH_TICKS ? 'searching' : 'nobody';
    return {
      server: mesh.server?.state ?? 'none',
      serverProblem: mesh.server?.problem,
      world: world.creation ? 'held' : waiting,
      peers: this.shown,
      mailbox,
      unsharedEdits: unshared.edits,
      unsharedMessages: unshared.messages,
      missingAssets: this.assets.missing,
      hasGap: this.edits.hasGap,
      hasOtherVersion: mesh.hasOtherVersion,
      transfers,
      droppedFrames: mesh.traffic.dropped,
    };
  }

  /** Moves to another server, or to none. Direct links stay. */
  setSignaling(url: string | undefined): void {
    this.searchTicks = 0;
    this.mesh.setSignaling(url);
  }

  /** Also meets the holders of another link to this world, and passes edits between the two groups. */
  addLink(link: RoomLink, signaling: string | undefined): void {
    this.mesh.addLink(link, signaling);
  }

  /** Takes leave of those who hold only this added link. */
  removeLink(link: RoomLink): void {
    this.mesh.removeLink(link);
  }

  /** Changes only the named fields; `undefined` clears one. It may be called at any rate. */
  setPresence(change: PresenceChange): void {
    this.presence.set(change);
    this.ownPresenceChanged.emit();
  }

  /** Counts something bad that came by another way than the room's own. */
  countDropped(): void {
    this.mesh.drop();
  }

  /** Sends a transient message to everyone else who is connected now. */
  send<Type extends keyof Messages>(type: Type, value: Messages[Type]): void {
    this.presence.broadcast(type, value);
  }

  /** Lets peers download our cached heights. */
  offerHeights(source: HeightsSource): void {
    this.heights.source = source;
  }

  /** One peer's cached heights, or undefined if no connected peer gives any within the size. */
  fetchHeights(maxBytes: number): Promise<Uint8Array | undefined> {
    const heights = this.heights.fetch(() => this.shown, maxBytes);
    // Encoding a long history would keep its holder from sending them.
    void this.edits.giveWayTo(heights);
    return heights;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.closed.emit();
    clearTimeout(this.statusTimer);
    for (const stop of this.stops) stop();
    // A last beat confirms the edits that came since the one before.
    for (const wire of this.sessions.keys()) wire.probe();
    for (const part of [this.mailbox, this.edits, this.assets, this.mesh]) part.close();
  }

  private readonly host: SessionHost = {
    holdings: () => ({ vector: this.edits.vector, assets: this.assets.held, missing: this.assets.missing }),
    introduce: (session) => this.presence.introduce(session),
    content: (item: Item) => {
      if (item.type === 'edits') return this.edits.content(item.from, item.to);
      return item.type === 'asset' ? this.assets.content(item.hash) : this.heights.content();
    },
    receive: (session, { message, deliver }: Received) => {
      if (message.type === 'presence') this.presence.receivePresence(session, message);
      else if (message.type === 'transient') this.presence.receiveTransient(session, message);
      else if (message.type === 'update') this.edits.receive(session, message.update, deliver);
    },
  };

  private add(wire: PeerLink): void {
    const session = new Session(wire, this.host);
    this.sessions.set(wire, session);
    this.searchTicks = 0;
    wire.changed.on(() => this.announceStatus());
    session.reported.on(() => {
      // An edit is of no use to anyone without its assets.
      const isSafeThere = !session.sameDevice && session.missing <= this.assets.missing;
      if (isSafeThere) this.sharedEdits.heldElsewhere(session.vector);
      this.announceStatus();
      if (this.shown.includes(session)) return;
      this.shown = [...this.shown, session];
      this.joined.emit(session);
    });
    for (const part of [this.edits, this.assets, this.presence]) part.add(session);
  }

  private remove(wire: PeerLink): void {
    const session = this.sessions.get(wire)!;
    this.sessions.delete(wire);
    for (const part of [this.edits, this.assets, this.presence]) part.remove(session);
    session.downloader.interrupt();
    if (!this.shown.includes(session)) return;
    this.shown = this.shown.filter((other) => other !== session);
    this.left.emit(session);
    this.announceStatus();
  }

  private tick(): void {
    this.searchTicks++;
    this.mesh.tick();
    for (const session of this.sessions.values()) session.tick();
    this.edits.tick();
    this.assets.tick();
    this.mailbox.tick();
    this.presence.flush();
    // Round trips differ at every beat, so they are news only once a tick.
    if (this.shown.length > 0) this.lastSummary = '';
    this.announceStatus();
  }

  private announceStatus(): void {
    if (this.isClosed) return;
    this.statusTimer ??= setTimeout(() => {
      this.statusTimer = undefined;
      const { status } = this;
      if (status.transfers.length > 0) this.announceStatus();
      const summary = summarise(status);
      if (summary === this.lastSummary) return;
      this.lastSummary = summary;
      this.statusChanged.emit(status);
    }, STATUS_GATHER_MS);
  }
}

/** Equal for statuses that read the same, round trips aside. */
const summarise = (status: RoomStatus): string =>
  JSON.stringify(status, (_name, value: unknown) =>
    value instanceof Session
      ? [value.id, value.link, value.answering, value.upToDate, value.presence.profile]
      : value,
  );
