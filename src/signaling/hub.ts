import type { WebSocket } from 'ws';
import type { ServerRelay } from './bus.js';
import { iceServersFor, type IceSettings } from './ice.js';
import {
  decodeClientMessage,
  decodeRelay,
  inboxOf,
  PROTOCOL_VERSION,
  ProtocolError,
  RELAY_KIND,
  type ClientMessage,
  type SignalingLimits,
  type ServerMessage,
} from './protocol.js';

interface Member {
  readonly socket: WebSocket;
  readonly topics: Set<string>;
  readonly messages: Allowance;
  readonly bytes: Allowance;
  resumeTimer?: NodeJS.Timeout;
  wasHeard: boolean;
}

export interface HubStats {
  sockets: number;
  topics: number;
  relayedBytes: number;
  /** Counts since the start. */
  malformedMessages: number;
  throttles: number;
  slowReaders: number;
}

/** Passes messages between the sockets that share a topic. It stores nothing, and cannot read what it passes on. */
export class Hub {
  private readonly members = new Set<Member>();
  private readonly topics = new Map<string, Set<Member>>();
  private readonly counts = { relayedBytes: 0, malformedMessages: 0, throttles: 0, slowReaders: 0 };

  constructor(
    private readonly limits: SignalingLimits,
    private readonly ice: IceSettings,
    private readonly bus?: ServerRelay,
  ) {}

  stats(): HubStats {
    return { sockets: this.members.size, topics: this.topics.size, ...this.counts };
  }

  admit(socket: WebSocket): void {
    const now = performance.now();
    const member: Member = {
      socket,
      topics: new Set(),
      messages: new Allowance(this.limits.messagesPerSecond, now),
      bytes: new Allowance(this.limits.bytesPerSecond, now),
      wasHeard: true,
    };
    this.members.add(member);
    socket.on('message', (message, isBinary) => this.receive(member, message as Buffer, isBinary));
    socket.on('ping', (data) => {
      this.charge(member, data.length);
      if (this.keepsUp(member)) socket.pong(data);
    });
    socket.on('pong', (data) => this.charge(member, data.length));
    // An oversized message or a broken WebSocket frame; `ws` closes the socket.
    socket.on('error', () => this.counts.malformedMessages++);
    socket.on('close', () => this.dismiss(member));
  }

  /** Disconnects the sockets that have been silent since the last call, and pings the rest. */
  sweep(): void {
    for (const member of this.members) {
      if (member.wasHeard) member.socket.ping();
      else member.socket.terminate();
      member.wasHeard = false;
    }
  }

  private dismiss(member: Member): void {
    clearTimeout(member.resumeTimer);
    for (const topic of member.topics) this.unsubscribe(member, topic);
    this.members.delete(member);
  }

  private receive(member: Member, message: Buffer, isBinary: boolean): void {
    this.charge(member, message.length);
    try {
      if (isBinary) this.relay(message);
      else this.obey(member, decodeClientMessage(message.toString()));
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.counts.malformedMessages++;
      this.answer(member, { type: 'error', code: 'malformed', message: error.message });
    }
  }

  /** Stops reading a socket for as long as it is over its rates, so that TCP slows the sender down. */
  private charge(member: Member, bytes: number): void {
    member.wasHeard = true;
    const now = performance.now();
    const waitMs = Math.max(member.messages.spend(1, now), member.bytes.spend(bytes, now));
    if (waitMs === 0) return;
    if (!member.socket.isPaused) this.counts.throttles++;
    member.socket.pause();
    clearTimeout(member.resumeTimer);
    member.resumeTimer = setTimeout(() => member.socket.resume(), waitMs);
  }

  private obey(member: Member, message: ClientMessage): void {
    switch (message.type) {
      case 'subscribe':
        return message.topics.forEach((topic) => this.subscribe(member, topic));
      case 'unsubscribe':
        return message.topics.forEach((topic) => this.unsubscribe(member, topic));
      case 'publish':
        return this.publish(member, message.topic, message.data);
      case 'ping':
        return this.answer(member, { type: 'pong' });
      case 'hello': {
        const iceServers = iceServersFor(this.ice, Date.now());
        return this.answer(member, { type: 'welcome', version: PROTOCOL_VERSION, iceServers });
      }
    }
  }

  private subscribe(member: Member, topic: string): void {
    if (member.topics.has(topic)) return;
    if (member.topics.size >= this.limits.topicsPerSocket) {
      const message = `One connection may follow at most ${this.limits.topicsPerSocket} topics.`;
      return this.answer(member, { type: 'error', code: 'too-many-topics', message, topic });
    }
    if (this.isFullFor(member, topic)) {
      const message = `This room is full: the server allows ${this.limits.roomSize} peers.`;
      return this.answer(member, { type: 'error', code: 'room-full', message, topic });
    }
    if (!this.topics.has(topic)) {
      this.topics.set(topic, new Set());
      this.bus?.subscribe(topic, (message) => this.deliver(topic, message));
    }
    this.topics.get(topic)?.add(member);
    member.topics.add(topic);
  }

  private isFullFor(member: Member, topic: string): boolean {
    return !member.topics.has(topic) && (this.topics.get(topic)?.size ?? 0) >= this.limits.roomSize;
  }

  private unsubscribe(member: Member, topic: string): void {
    member.topics.delete(topic);
    const subscribers = this.topics.get(topic);
    if (!subscribers?.delete(member) || subscribers.size > 0) return;
    this.topics.delete(topic);
    this.bus?.unsubscribe(topic);
  }

  private publish(member: Member, topic: string, data: unknown): void {
    if (this.isFullFor(member, topic)) return;
    const clients = this.topics.get(topic)?.size ?? 0;
    const message: ServerMessage = { type: 'publish', topic, data, clients };
    this.spread(topic, Buffer.from(JSON.stringify(message)));
  }

  private relay(frame: Buffer): void {
    const { topic, to } = decodeRelay(frame);
    this.counts.relayedBytes += frame.length;
    this.spread(inboxOf(topic, to), frame);
  }

  private spread(topic: string, message: Buffer): void {
    this.deliver(topic, message);
    this.bus?.publish(topic, message);
  }

  private deliver(topic: string, message: Buffer): void {
    const binary = message[0] === RELAY_KIND;
    for (const member of this.topics.get(topic) ?? []) {
      if (this.keepsUp(member)) member.socket.send(message, { binary });
    }
  }

  private answer(member: Member, message: ServerMessage): void {
    if (this.keepsUp(member)) member.socket.send(JSON.stringify(message));
  }

  /** Disconnects a socket that leaves too much unread, so that it cannot fill the server's memory. */
  private keepsUp({ socket }: Member): boolean {
    if (socket.readyState !== socket.OPEN) return false;
    if (socket.bufferedAmount <= this.limits.backlogBytes) return true;
    this.counts.slowReaders++;
    socket.terminate();
    return false;
  }
}

/** A token bucket that holds one second's worth and may go into debt. */
export class Allowance {
  private balance: number;

  constructor(
    private readonly perSecond: number,
    private updatedMs: number,
  ) {
    this.balance = perSecond;
  }

  /** Returns how many milliseconds it takes until the balance is no longer negative. */
  spend(amount: number, nowMs: number): number {
    const earned = ((nowMs - this.updatedMs) / 1000) * this.perSecond;
    this.balance = Math.min(this.perSecond, this.balance + earned) - amount;
    this.updatedMs = nowMs;
    return Math.max(0, (-this.balance / this.perSecond) * 1000);
  }
}
