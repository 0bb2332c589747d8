import type { WebSocket } from 'ws';
import type { Hub } from './hub.js';
import type { SignalingLimits } from './protocol.js';

interface Client {
  readonly socket: WebSocket;
  readonly messages: Allowance;
  readonly bytes: Allowance;
  resumeTimer?: NodeJS.Timeout;
  wasHeard: boolean;
}

/** Joins Node's WebSockets to the hub, and keeps a fast, slow or silent one from harming the others. */
export class Sockets {
  /** Since the start. */
  readonly counts = { throttles: 0, slowReaders: 0 };
  private readonly clients = new Set<Client>();

  constructor(
    private readonly hub: Hub,
    private readonly limits: SignalingLimits,
  ) {}

  admit(socket: WebSocket): void {
    const { hub } = this;
    const now = performance.now();
    const client: Client = {
      socket,
      messages: new Allowance(this.limits.messagesPerSecond, now),
      bytes: new Allowance(this.limits.bytesPerSecond, now),
      wasHeard: true,
    };
    this.clients.add(client);
    const member = hub.admit({
      send: (message, binary) => void (this.keepsUp(socket) && socket.send(message, { binary })),
    });
    socket.on('message', (message: Buffer, isBinary) => {
      this.charge(client, message.length);
      void hub.receive(member, isBinary ? message : message.toString());
    });
    socket.on('ping', (data) => {
      this.charge(client, data.length);
      if (this.keepsUp(socket)) socket.pong(data);
    });
    socket.on('pong', (data) => this.charge(client, data.length));
    // An oversized message or a broken WebSocket frame; `ws` closes the socket.
    socket.on('error', () => hub.countMalformed());
    socket.on('close', () => {
      clearTimeout(client.resumeTimer);
      this.clients.delete(client);
      hub.dismiss(member);
    });
  }

  /** Disconnects the sockets that have been silent since the last call, and pings the rest. */
  sweep(): void {
    for (const client of this.clients) {
      if (client.wasHeard) client.socket.ping();
      else client.socket.terminate();
      client.wasHeard = false;
    }
  }

  /** Stops reading a socket for as long as it is over its rates, so that TCP slows the sender down. */
  private charge(client: Client, bytes: number): void {
    client.wasHeard = true;
    const now = performance.now();
    const waitMs = Math.max(client.messages.spend(1, now), client.bytes.spend(bytes, now));
    if (waitMs === 0) return;
    if (!client.socket.isPaused) this.counts.throttles++;
    client.socket.pause();
    clearTimeout(client.resumeTimer);
    client.resumeTimer = setTimeout(() => client.socket.resume(), waitMs);
  }

  /** Disconnects a socket that leaves too much unread, so that it cannot fill the server's memory. */
  private keepsUp(socket: WebSocket): boolean {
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
