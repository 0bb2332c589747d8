import { Signal } from '../../base/signal.js';
import { decode, encode } from '../../base/codec.js';
import { Pipe } from './pipe.js';
import { MAX_MESSAGE_BYTES, message, type WireFrame, type Holdings, type WireMessage } from './wire.js';

/** Best first. */
const ROUTES = ['tab', 'direct', 'relay'] as const;
export type RouteName = (typeof ROUTES)[number];

/**
 * Silence is counted in our own ticks, about one a second, and not by the clock: a laptop that slept, or a tab whose
 * timers are throttled, has not asked in the meantime and must not conclude that everyone has gone.
 */
const DOUBT_TICKS = 2;
const STALE_TICKS = 3;
export const DEAD_TICKS = 8;

/** Past this backlog, whatever can be caught up on later is not sent. */
const CONGESTED_BYTES = 1024 * 1024;

/** What a route runs on. */
export interface Carrier {
  readonly backlog: number;
  send(frame: WireFrame): void;
  /** Applies an update message that has been checked, where the carrier does that itself. */
  deliver?: (message: Uint8Array) => void;
}

interface Route {
  readonly name: RouteName;
  readonly carrier: Carrier;
  readonly pipe: Pipe;
  /** Infinite until the peer has been heard on this route. */
  silentTicks: number;
  roundTripMs?: number;
}

export interface Received {
  message: WireMessage;
  /** Set where the carrier applies updates itself. */
  deliver?: () => void;
}

export interface LinkListener {
  /** What to tell the peer with a beat. Only a beat on the route in use may be taken as told. */
  holdings(inUse: boolean): Holdings;
  /** Throws if the message is bad. */
  receive(received: Received): void;
}

/** All routes to one peer. Messages take the best route that answers, and a heartbeat finds out which that is. */
export class PeerLink {
  /** Messages in either direction may have been lost, or the peer was just heard for the first time. */
  readonly restarted = new Signal();
  readonly changed = new Signal();
  listener: LinkListener | undefined;
  /** Ticks since the peer was heard on any route. */
  silentTicks = 0;
  private readonly routes = new Map<RouteName, Route>();
  private current: Route | undefined;

  constructor(readonly id: string) {}

  get route(): RouteName | undefined {
    return this.current?.name;
  }

  get roundTripMs(): number | undefined {
    return this.current?.roundTripMs;
  }

  get isAnswering(): boolean {
    return this.current !== undefined && this.current.silentTicks < STALE_TICKS;
  }

  get backlog(): number {
    return this.current?.carrier.backlog ?? 0;
  }

  get isCongested(): boolean {
    return this.backlog > CONGESTED_BYTES;
  }

  has(name: RouteName): boolean {
    return this.routes.has(name);
  }

  silenceOn(name: RouteName): number {
    return this.routes.get(name)?.silentTicks ?? Infinity;
  }

  addRoute(name: RouteName, carrier: Carrier): void {
    this.routes.set(name, { name, carrier, pipe: new Pipe(), silentTicks: Infinity });
  }

  removeRoute(name: RouteName): void {
    const wasInUse = this.route === name;
    this.routes.delete(name);
    if (!wasInUse) return;
    // Most often the peer has gone. It gets a short while to answer on another route.
    this.silentTicks = Math.max(this.silentTicks, DEAD_TICKS - STALE_TICKS);
    this.choose();
    this.probe('relay');
  }

  send(value: WireMessage): void {
    this.sendEncoded(encode(message, value));
  }

  sendEncoded(bytes: Uint8Array): void {
    if (this.current) this.write(this.current, bytes);
  }

  /** Asks for a sign of life on a route; on the one in use, that also brings the peer our news. */
  probe(name: RouteName | undefined = this.route): void {
    const route = name && this.routes.get(name);
    if (route) this.beat(route, true, Math.round(performance.now()));
  }

  /** `mayRelay` is false while WebRTC still has its first chance. */
  tick(mayRelay: boolean): void {
    const wasAnswering = this.isAnswering;
    this.silentTicks++;
    for (const route of this.routes.values()) route.silentTicks++;
    this.choose();
    if (wasAnswering !== this.isAnswering) this.changed.emit();
    for (const name of ROUTES) {
      if (name !== 'relay' || mayRelay) this.probe(name);
      if (this.silenceOn(name) < DOUBT_TICKS) break;
    }
  }

  /** Throws for a frame, or a message, that is bad. */
  receive(name: RouteName, frame: WireFrame): void {
    const route = this.routes.get(name);
    if (!route) return;
    const { message: bytes, afterGap } = route.pipe.join(frame);
    const wasAnswering = this.isAnswering;
    this.silentTicks = route.silentTicks = 0;
    if (!this.choose() && afterGap) this.restarted.emit();
    if (!wasAnswering) this.changed.emit();

    const value = bytes && decode(message, bytes);
    if (!value) return;
    const { deliver } = route.carrier;
    this.listener?.receive({ message: value, deliver: deliver && (() => deliver(bytes)) });
    if (value.type !== 'beat') return;
    if (value.ask) this.beat(route, false, value.time);
    else route.roundTripMs = Math.max(0, Math.round(performance.now()) - value.time);
    this.changed.emit();
  }

  private beat(route: Route, ask: boolean, time: number): void {
    if (!this.listener) return;
    const holdings = this.listener.holdings(route === this.current);
    this.write(route, encode(message, { type: 'beat', ask, time, ...holdings }));
  }

  private write({ pipe, carrier }: Route, bytes: Uint8Array): void {
    if (bytes.length <= MAX_MESSAGE_BYTES) for (const frame of pipe.cut(bytes)) carrier.send(frame);
  }

  /** Returns whether another route is now in use. */
  private choose(): boolean {
    const best = ROUTES.find((name) => this.silenceOn(name) < STALE_TICKS) ?? this.route;
    const route = best && this.routes.get(best);
    if (route === this.current) return false;
    this.current = route;
    this.restarted.emit();
    this.changed.emit();
    return true;
  }
}
