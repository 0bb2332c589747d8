import type { IceServer } from '../../signaling/protocol.js';
import type { Channel, Direct } from './direct.js';
import { DEAD_TICKS, type PeerLink } from './peer-link.js';
import type { Body } from './wire.js';

/** How long an attempt gets. ICE keeps knocking all that time, so a path that opens is found quickly. */
const ATTEMPT_TICKS = 12;
/** Later attempts have a growing pause between them: Chromium allows a page only 500 uncollected connections. */
const EAGER_ATTEMPTS = 4;
const MAX_PAUSE_TICKS = 18;

/** Rises with every call, so that an offer is never taken for an older one, even after a peer was forgotten. */
let attempts = 0;

export interface DialerPort {
  readonly direct: Direct;
  iceServers(): IceServer[];
  seal(body: Body): Uint8Array;
  /** Sends to the peer through the signaling server. */
  publish(body: Body): void;
  receive(sealed: Uint8Array): void;
  /** y-webrtc has an update for this peer. */
  push(message: Uint8Array): void;
}

/**
 * Keeps a WebRTC channel to one peer: it replaces one that does not open or falls silent. Of any two peers only
 * one calls, so offers never cross.
 */
export class Dialer {
  private channel: Channel | undefined;
  private attempt = 0;
  /** Since the attempt began, or since it ended. */
  private ticks = 0;
  private failures = 0;

  constructor(
    private readonly link: PeerLink,
    private readonly isCaller: boolean,
    private readonly port: DialerPort,
  ) {}

  /** Starts an attempt, if it is ours to make and none is under way. */
  call(): void {
    const pauseTicks = Math.min(this.failures - EAGER_ATTEMPTS, MAX_PAUSE_TICKS);
    if (this.isCaller && !this.channel && this.ticks >= pauseTicks) this.open(++attempts);
  }

  signal(attempt: number, signal: unknown): void {
    if (!this.isCaller && attempt > this.attempt) this.open(attempt);
    if (attempt === this.attempt) this.channel?.signal(signal);
  }

  tick(): void {
    this.ticks++;
    if (!this.channel) return;
    const silence = this.link.silenceOn('direct');
    if (silence === Infinity ? this.ticks >= ATTEMPT_TICKS : silence >= DEAD_TICKS) this.hangUp();
  }

  hangUp(): void {
    if (this.channel) this.failures = this.link.has('direct') ? 0 : this.failures + 1;
    this.ticks = 0;
    this.channel?.close();
    this.channel = undefined;
    this.link.removeRoute('direct');
  }

  private open(attempt: number): void {
    const { link, port } = this;
    this.hangUp();
    this.attempt = attempt;
    const addRoute = () => {
      if (link.has('direct')) return;
      link.addRoute('direct', {
        get backlog() {
          return channel.backlog;
        },
        send: (frame) => channel.send(port.seal(frame)),
        deliver: channel.deliver,
      });
    };
    const channel = port.direct.connect(this.isCaller, port.iceServers(), {
      signal: (signal) => port.publish({ type: 'signal', attempt, signal }),
      open() {
        addRoute();
        link.probe('direct');
      },
      packet(sealed) {
        addRoute();
        port.receive(sealed);
      },
      update(message) {
        if (link.route === 'direct') port.push(message);
      },
      close: () => this.hangUp(),
    });
    this.channel = channel;
  }
}
