import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type * as Y from 'yjs';
import { Signal } from '../../base/signal.js';
import type { RoomLink } from '../link.js';
import type { Bus } from './bus.js';
import { encode } from '../../base/codec.js';
import { Dialer } from './dialer.js';
import type { Direct, WebrtcClasses } from './direct.js';
import { DEAD_TICKS, PeerLink, type RouteName } from './peer-link.js';
import { RoomKey } from './seal.js';
import { ServerBus } from './server-bus.js';
import { TabBus } from './tab-bus.js';
import { EVERYONE, message, openPacket, sealPacket, WIRE_VERSION, type Body, type Packet } from './wire.js';

const ANNOUNCE_TICKS = 5;
/** A server that counts messages gets an announcement only this often, while no peer is in doubt. */
const METERED_ANNOUNCE_TICKS = 60;
/** How long WebRTC has to itself before frames go through the server. */
const GRACE_TICKS = 3;
/** A peer that has been introduced, but never heard on a route, is waited for this long after its last word. */
const PATIENCE_TICKS = 3 * ANNOUNCE_TICKS;
/** Twice what a server admits. */
const MAX_PEERS = 128;

export interface MeshOptions {
  /** The signaling server. Without one, only this browser's other tabs are found. */
  signaling?: string | undefined;
  /** Node has neither of these two. `webrtc: false` relays everything. */
  WebSocket?: typeof WebSocket;
  webrtc?: WebrtcClasses | false;
  /** Whether to look for other tabs; by default only a page does. */
  tabs?: boolean;
}

/** Where the holders of one room link find each other. */
interface Venue {
  readonly key: RoomKey;
  tabs?: TabBus;
  server?: ServerBus;
}

interface Contact {
  readonly link: PeerLink;
  /** Where we first met the peer, and so where we send to it. The peer may have met us at another. */
  readonly venue: Venue;
  dialer?: Dialer;
  hasWebrtc: boolean;
  wasHeard: boolean;
  ageTicks: number;
  unannouncedTicks: number;
}

/** Finds the room's peers and keeps a link to each. It knows nothing of what they say. */
export class Mesh {
  readonly id = bytesToHex(randomBytes(8));
  readonly added = new Signal<PeerLink>();
  readonly removed = new Signal<PeerLink>();
  readonly changed = new Signal();
  readonly traffic = { packetsSent: 0, bytesSent: 0, bytesReceived: 0, dropped: 0 };
  /** Whether someone in the room speaks another version of the protocol. */
  hasOtherVersion = false;
  private readonly main: Venue;
  /** By the secret of their link. */
  private readonly venues = new Map<string, Venue>();
  private readonly contacts = new Map<string, Contact>();
  private direct: Direct | undefined;
  private isStarted = false;
  private isClosed = false;
  private ticks = 0;
  private otherVersionTick = -Infinity;
  /** When a peer last did not answer. */
  private doubtTick = 0;

  constructor(
    ydoc: Y.Doc,
    link: RoomLink,
    private readonly options: MeshOptions,
  ) {
    this.main = this.enter(link, options.signaling);
    void this.startWebrtc(ydoc);
  }

  /** The server of the link that the mesh was made with. */
  get server(): ServerBus | undefined {
    return this.main.server;
  }

  /** Direct links outlive the change. */
  setSignaling(url: string | undefined): void {
    this.connect(this.main, url);
  }

  /** Also meets the holders of another link to the world. Someone who holds both is still one peer. */
  addLink(link: RoomLink, signaling: string | undefined): void {
    if (!this.isClosed && !this.venues.has(link.secret)) this.enter(link, signaling);
  }

  removeLink({ secret }: RoomLink): void {
    const venue = this.venues.get(secret);
    if (!venue) return;
    this.leave(venue);
    this.venues.delete(secret);
  }

  /** Sends an update that was made here to every peer, once: through y-webrtc, or beside it. */
  broadcastUpdate(update: Uint8Array): void {
    this.direct?.broadcast(update);
    const encoded = encode(message, { type: 'update', update });
    for (const { link } of this.contacts.values()) if (link.route !== 'direct') push(link, encoded);
  }

  /** Counts something bad that a peer or the server sent. */
  drop(): void {
    this.traffic.dropped++;
    this.changed.emit();
  }

  tick(): void {
    this.ticks++;
    for (const venue of this.venues.values()) {
      venue.server?.tick();
      if (this.ticks % ANNOUNCE_TICKS !== 0) continue;
      const isSettled =
        this.ticks - this.doubtTick > PATIENCE_TICKS && this.ticks % METERED_ANNOUNCE_TICKS !== 0;
      const resting = isSettled && venue.server?.isMetered ? venue.server : undefined;
      for (const bus of openBusesOf(venue)) if (bus !== resting) this.announce(venue, bus, EVERYONE);
    }
    this.hasOtherVersion = this.ticks - this.otherVersionTick < PATIENCE_TICKS;
    for (const contact of [...this.contacts.values()]) {
      const { link } = contact;
      contact.ageTicks++;
      contact.unannouncedTicks++;
      link.tick(contact.wasHeard || contact.ageTicks >= GRACE_TICKS);
      contact.dialer?.tick();
      if (!link.isAnswering || this.hasOtherVersion) this.doubtTick = this.ticks;
      const isGone = contact.wasHeard
        ? link.silentTicks >= DEAD_TICKS
        : contact.unannouncedTicks >= PATIENCE_TICKS;
      if (isGone) this.forget(contact);
      else this.dial(contact);
    }
  }

  close(): void {
    this.isClosed = true;
    for (const venue of this.venues.values()) this.leave(venue);
    this.direct?.close();
  }

  private enter(link: RoomLink, signaling: string | undefined): Venue {
    const venue: Venue = { key: new RoomKey(link) };
    this.venues.set(link.secret, venue);
    if (this.options.tabs ?? typeof document !== 'undefined') {
      venue.tabs = this.listenTo(venue, new TabBus(venue.key.topic, this.id), 'tab');
      this.announce(venue, venue.tabs, EVERYONE);
    }
    this.connect(venue, signaling);
    return venue;
  }

  private connect(venue: Venue, url: string | undefined): void {
    if (url === venue.server?.url || this.isClosed) return;
    venue.server?.close();
    venue.server = undefined;
    if (url !== undefined) {
      const Socket = this.options.WebSocket ?? WebSocket;
      venue.server = this.listenTo(venue, new ServerBus(url, venue.key.topic, this.id, Socket), 'relay');
      venue.server.changed.on(() => this.changed.emit());
      venue.server.garbled.on(() => this.drop());
    }
    this.changed.emit();
  }

  private leave(venue: Venue): void {
    for (const bus of openBusesOf(venue)) {
      bus.publish(EVERYONE, this.seal(venue, EVERYONE, { type: 'bye' }));
      bus.close();
    }
    venue.server?.close();
    for (const contact of [...this.contacts.values()]) if (contact.venue === venue) this.forget(contact);
  }

  private async startWebrtc(ydoc: Y.Doc): Promise<void> {
    const { webrtc } = this.options;
    if (webrtc ?? typeof RTCPeerConnection !== 'undefined') {
      // If this part of the app cannot be fetched or started, the relay still works.
      this.direct = await import('./direct.js')
        .then(({ Direct }) => Direct.start(ydoc, webrtc || undefined))
        .catch(() => undefined);
      if (this.isClosed) this.direct?.close();
    }
    this.isStarted = true;
    for (const venue of this.venues.values()) if (venue.server) this.announce(venue, venue.server, EVERYONE);
  }

  private listenTo<B extends Bus>(venue: Venue, bus: B, route: RouteName): B {
    bus.opened.on(() => this.announce(venue, bus, EVERYONE));
    bus.received.on((sealed) => this.receive(route, sealed, [venue]));
    return bus;
  }

  private announce(venue: Venue, bus: Bus, to: string): void {
    if (!bus.isOpen || (bus === venue.server && !this.isStarted)) return;
    bus.publish(to, this.seal(venue, to, { type: 'announce', webrtc: this.direct !== undefined }));
  }

  private seal({ key }: Venue, to: string, body: Body): Uint8Array {
    const sealed = sealPacket(key, { version: WIRE_VERSION, from: this.id, to, body });
    this.traffic.packetsSent++;
    this.traffic.bytesSent += sealed.length;
    return sealed;
  }

  private receive(route: RouteName, sealed: Uint8Array, venues: readonly Venue[]): void {
    this.traffic.bytesReceived += sealed.length;
    try {
      const { venue, version, from, to, body } = openAtAny(venues, sealed);
      if (from === this.id || (to !== this.id && to !== EVERYONE) || this.isClosed) return;
      if (version !== WIRE_VERSION) this.otherVersionTick = this.ticks;
      if (body?.type === 'announce') return this.meet(venue, route, from, to === EVERYONE, body.webrtc);
      const contact = this.contacts.get(from);
      if (!contact) return;
      if (body?.type === 'bye') this.forget(contact);
      else if (body?.type === 'signal') contact.dialer?.signal(body.attempt, body.signal);
      else if (body?.type === 'frame') {
        contact.wasHeard = true;
        contact.link.receive(route, body);
      }
    } catch {
      this.drop();
    }
  }

  private meet(venue: Venue, route: RouteName, id: string, wantsAnswer: boolean, hasWebrtc: boolean): void {
    if (route === 'direct' || (route === 'relay' && !this.isStarted)) return;
    const contact = this.contacts.get(id) ?? this.addContact(venue, id);
    if (contact?.venue !== venue) return;
    const { link } = contact;
    const bus = () => (route === 'tab' ? venue.tabs : venue.server);
    contact.unannouncedTicks = 0;
    // The answer goes first: a peer ignores signals and frames from someone it has not met.
    if ((wantsAnswer && !link.isAnswering) || !link.has(route)) this.announce(venue, bus()!, id);
    if (!link.has(route)) {
      link.addRoute(route, {
        get backlog() {
          return bus()?.backlog ?? 0;
        },
        send: (frame) => bus()?.relay(id, this.seal(venue, id, frame)),
      });
    }
    if (route === 'relay') contact.hasWebrtc = hasWebrtc;
    this.dial(contact);
    const waitsForWebrtc = route === 'relay' && contact.dialer && !contact.wasHeard;
    if (!waitsForWebrtc && !link.isAnswering) link.probe(route);
  }

  private addContact(venue: Venue, id: string): Contact | undefined {
    if (this.contacts.size >= MAX_PEERS) return undefined;
    const link = new PeerLink(id);
    const contact = { link, venue, hasWebrtc: false, wasHeard: false, ageTicks: 0, unannouncedTicks: 0 };
    this.contacts.set(id, contact);
    this.added.emit(link);
    return contact;
  }

  private dial(contact: Contact): void {
    const { link, venue } = contact;
    if (!this.direct || !contact.hasWebrtc || link.has('tab') || !venue.server?.isOpen) return;
    contact.dialer ??= new Dialer(link, this.id < link.id, {
      direct: this.direct,
      iceServers: () => venue.server?.iceServers ?? [],
      seal: (body) => this.seal(venue, link.id, body),
      publish: (body) => venue.server?.publish(link.id, this.seal(venue, link.id, body)),
      receive: (sealed) => this.receive('direct', sealed, [...this.venues.values()]),
      push: (encoded) => push(link, encoded),
    });
    contact.dialer.call();
  }

  private forget({ link, dialer }: Contact): void {
    this.contacts.delete(link.id);
    link.listener = undefined;
    this.removed.emit(link);
    dialer?.hangUp();
  }
}

const openBusesOf = ({ tabs, server }: Venue): Bus[] =>
  [tabs, server].flatMap((bus) => (bus?.isOpen ? [bus] : []));

/** Opens a packet with the key of the first venue that fits. Throws if none does. */
function openAtAny([venue, ...others]: readonly Venue[], sealed: Uint8Array): Packet & { venue: Venue } {
  try {
    return { ...openPacket(venue.key, sealed), venue };
  } catch (error) {
    if (others.length === 0) throw error;
    return openAtAny(others, sealed);
  }
}

/** An update that is left out here is downloaded later, at the receiver's pace. */
function push(link: PeerLink, update: Uint8Array): void {
  if (!link.isCongested) link.sendEncoded(update);
}
