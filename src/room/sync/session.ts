import { Signal } from '../../base/signal.js';
import type { LinkListener, PeerLink, Received } from '../net/peer-link.js';
import type { Holdings, Item } from '../net/wire.js';
import type { Presence } from '../presence.js';
import type { Peer, Transfer } from '../status.js';
import { Downloader } from './downloads.js';
import { beyond, covers, joinVectors, type StateVector } from './updates.js';
import { Uploader, type ContentSource } from './uploads.js';

/** What a session needs of the room. */
export interface SessionHost {
  holdings(): Holdings;
  content: ContentSource;
  /** Sends all of our presence. */
  introduce(session: Session): void;
  /** Takes an update, presence or a transient message; throws if it is bad. */
  receive(session: Session, received: Received): void;
}

/** One peer as we know it: what it holds, what it shows, and the transfers between us. */
export class Session implements Peer, LinkListener {
  /**
   * Sent when the peer reports what it holds. The value is true for a full report, after which nothing that the peer
   * sent earlier can still arrive.
   */
  readonly reported = new Signal<boolean>();
  readonly downloader: Downloader;
  readonly uploader: Uploader;
  presence: Partial<Presence> = {};
  /** Whether the peer has said hello. Until then it is not shown. */
  isGreeted = false;
  vector: StateVector = new Map();
  assets = 0;
  missing = 0;
  /** The part of our state vector that the peer has been told. */
  private told: StateVector = new Map();

  constructor(
    readonly wire: PeerLink,
    private readonly host: SessionHost,
  ) {
    this.downloader = new Downloader(wire);
    this.uploader = new Uploader(wire, host.content);
    wire.listener = this;
    wire.restarted.on(() => this.greet(true));
  }

  get id(): string {
    return this.wire.id;
  }

  get link(): Peer['link'] {
    return this.wire.route === 'relay' ? 'relayed' : 'direct';
  }

  get sameDevice(): boolean {
    return this.wire.has('tab');
  }

  get roundTripMs(): number | undefined {
    return this.wire.roundTripMs;
  }

  get answering(): boolean {
    return this.wire.isAnswering;
  }

  get upToDate(): boolean {
    const { vector, missing } = this.host.holdings();
    const isEqual = covers(vector, this.vector) && covers(this.vector, vector);
    return this.answering && isEqual && missing === 0 && this.missing === 0;
  }

  get transfers(): Transfer[] {
    const describe = (item: Item) => ({
      kind: item.type,
      peer: this,
      ...('hash' in item && { name: item.hash }),
    });
    return [
      ...this.downloader.downloads.map(({ item, received, bytes, isStarted }): Transfer => {
        return {
          ...describe(item),
          direction: 'down',
          bytes: received,
          total: isStarted ? bytes.length : undefined,
        };
      }),
      ...this.uploader.uploads.map(({ item, sent, bytes }): Transfer => {
        return { ...describe(item), direction: 'up', bytes: sent, total: bytes.length };
      }),
    ];
  }

  /**
   * What to report in a heartbeat. Only the route in use carries the state vector, and only the entries that changed.
   */
  holdings(inUse: boolean): Holdings {
    const holdings = this.host.holdings();
    const vector = inUse ? beyond(holdings.vector, this.told) : new Map<number, number>();
    if (inUse) this.told = holdings.vector;
    return { ...holdings, vector };
  }

  receive(received: Received): void {
    const { message } = received;
    switch (message.type) {
      case 'hello':
        if (message.ask) this.greet(false);
        this.isGreeted = true;
        return this.learn(message, true);
      case 'beat':
        return this.learn(message, false);
      case 'open':
        return void this.uploader.open(message);
      case 'get':
        return this.uploader.get(message);
      case 'slice':
      case 'absent':
        return this.downloader.receive(message);
      default:
        return this.host.receive(this, received);
    }
  }

  tick(): void {
    this.downloader.tick();
    this.uploader.tick();
  }

  /**
   * Sends a full report of what we hold, so that the peer downloads what it lacks at once. `ask` requests its report in
   * return.
   */
  report(ask = false): void {
    const holdings = this.host.holdings();
    this.told = holdings.vector;
    this.wire.send({ type: 'hello', ask, ...holdings });
  }

  /** Sends our presence and holdings again in full, since earlier messages may have been lost. */
  private greet(ask: boolean): void {
    this.downloader.interrupt();
    this.host.introduce(this);
    this.report(ask);
  }

  private learn({ vector, assets, missing }: Holdings, isComplete: boolean): void {
    this.vector = joinVectors(this.vector, vector);
    [this.assets, this.missing] = [assets, missing];
    if (this.isGreeted) this.reported.emit(isComplete);
  }
}

const ROUTE_COST = { tab: 0, direct: 1, relay: 2 };

/**
 * The peer that is cheapest to download from, by route and then by round trip. Peers that do not answer are left out.
 */
export function nearest(sessions: readonly Session[]): Session | undefined {
  const cost = ({ wire }: Session) => ROUTE_COST[wire.route ?? 'relay'] * 1e6 + (wire.roundTripMs ?? 1e3);
  return sessions.filter(({ answering }) => answering).sort((a, b) => cost(a) - cost(b))[0];
}
