import { fromBase64, toBase64 } from 'lib0/buffer';
import { messageOf } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import { MAIL_KIND } from '../../signaling/mailbox/protocol.js';
import {
  decodeRelay,
  decodeServerMessage,
  encodeBatch,
  encodeRelay,
  inboxOf,
  type ClientMessage,
  type IceServer,
  type MailboxTerms,
} from '../../signaling/protocol.js';
import type { Bus } from './bus.js';
import { EVERYONE } from './wire.js';

const PING_AFTER_TICKS = 2;
const DEAD_AFTER_TICKS = 8;
const REFRESH_ICE_TICKS = 3600;
const MAX_RETRY_TICKS = 3;
/** A server that counts messages is not pinged for this long, unless we send it something. */
const METERED_REST_TICKS = 30;
/** It gets at most one message of relay frames in this time, unless they are a download's. */
const METERED_GATHER_MS = 100;
const BULK_BYTES = 8 * 1024;

export type ServerState = 'connecting' | 'online' | 'offline';

/** The socket to the signaling server. It replaces itself whenever it closes or falls silent. */
export class ServerBus implements Bus {
  readonly opened = new Signal();
  readonly received = new Signal<Uint8Array>();
  readonly mailReceived = new Signal<Uint8Array>();
  readonly changed = new Signal();
  /** The server sent something that cannot be a packet. */
  readonly garbled = new Signal();
  state: ServerState = 'connecting';
  /** Why the room cannot use this server, where that is known. */
  problem: string | undefined;
  iceServers: IceServer[] = [];
  /** What the server said about itself on the latest connection. */
  mailbox: MailboxTerms | undefined;
  isMetered = false;
  private gathered: Uint8Array[] = [];
  private gatherTimer: ReturnType<typeof setTimeout> | undefined;
  private restTicks = 0;
  private socket: WebSocket | undefined;
  private silentTicks = 0;
  private openTicks = 0;
  private failures = 0;

  constructor(
    readonly url: string,
    private readonly topic: string,
    private readonly self: string,
    private readonly Socket: typeof WebSocket,
  ) {
    this.connect();
  }

  get isOpen(): boolean {
    return this.state === 'online';
  }

  get backlog(): number {
    return this.socket?.bufferedAmount ?? 0;
  }

  publish(to: string, packet: Uint8Array): void {
    const topic = to === EVERYONE ? this.topic : inboxOf(this.topic, to);
    this.send({ type: 'publish', topic, data: toBase64(packet) });
  }

  relay(to: string, payload: Uint8Array): void {
    if (!this.isOpen) return;
    const frame = encodeRelay({ topic: this.topic, to, from: this.self, payload });
    if (!this.isMetered) return this.write(frame);
    this.gathered.push(frame);
    if (this.gathered.reduce((sum, { length }) => sum + length, 0) >= BULK_BYTES) this.sendGathered();
    else this.gatherTimer ??= setTimeout(() => this.sendGathered(), METERED_GATHER_MS);
  }

  sendMail(message: Uint8Array<ArrayBuffer>): void {
    this.write(message);
  }

  tick(): void {
    if (--this.restTicks < 0) this.silentTicks++;
    if (!this.socket) {
      if (this.silentTicks >= Math.min(this.failures, MAX_RETRY_TICKS)) this.connect();
    } else if (this.silentTicks >= DEAD_AFTER_TICKS) {
      this.fail();
      this.connect();
    } else if (this.socket.readyState === this.Socket.OPEN) {
      this.openTicks++;
      if (this.restTicks < 0 && this.silentTicks % PING_AFTER_TICKS === 0) this.send({ type: 'ping' });
      if (this.openTicks % REFRESH_ICE_TICKS === 0) this.send({ type: 'hello' });
    }
  }

  close(): void {
    this.sendGathered();
    const { socket } = this;
    this.socket = undefined;
    this.restTicks = 0;
    this.state = 'offline';
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private connect(): void {
    this.silentTicks = this.openTicks = 0;
    [this.mailbox, this.isMetered] = [undefined, false];
    try {
      this.socket = new this.Socket(this.url);
    } catch (error) {
      // Browsers refuse a ws: address on an https page in this way.
      this.fail(messageOf(error));
      return;
    }
    this.socket.binaryType = 'arraybuffer';
    this.socket.onopen = () => {
      this.silentTicks = 0;
      // The inbox comes first, since the server knows a feeder by it.
      this.send({ type: 'subscribe', topics: [inboxOf(this.topic, this.self), this.topic] });
      this.send({ type: 'hello' });
      this.send({ type: 'ping' });
    };
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.silentTicks = 0;
      this.restTicks = this.isMetered ? METERED_REST_TICKS : 0;
      try {
        if (typeof data === 'string') this.readText(data);
        else this.readBinary(new Uint8Array(data));
      } catch {
        this.garbled.emit();
      }
    };
    // A close event follows every error.
    this.socket.onerror = () => {};
    this.socket.onclose = () => this.fail();
  }

  private readBinary(message: Uint8Array): void {
    if (message[0] === MAIL_KIND) return this.mailReceived.emit(message);
    this.received.emit(decodeRelay(message).payload);
    // The request for a download's next slice must not wait.
    if (message.length >= BULK_BYTES) this.sendGathered();
  }

  private readText(text: string): void {
    const message = decodeServerMessage(text);
    if (message?.type === 'publish') {
      if (typeof message.data === 'string') this.received.emit(fromBase64(message.data));
      else this.garbled.emit();
    } else if (message?.type === 'welcome') {
      this.iceServers = message.iceServers;
      [this.mailbox, this.isMetered] = [message.mailbox, message.metered ?? false];
    } else if (message?.type === 'pong') {
      // The first comes behind the ICE settings, if the server has any: y-webrtc's own never sends them.
      this.goOnline();
    } else if (message?.type === 'error' && message.code === 'room-full') {
      this.fail(message.message);
    }
  }

  private goOnline(): void {
    if (this.isOpen) return;
    this.state = 'online';
    this.problem = undefined;
    this.failures = 0;
    this.opened.emit();
    this.changed.emit();
  }

  private fail(problem?: string): void {
    this.close();
    this.problem = problem;
    this.silentTicks = 0;
    this.failures++;
    this.changed.emit();
  }

  private sendGathered(): void {
    const frames = this.gathered;
    clearTimeout(this.gatherTimer);
    [this.gathered, this.gatherTimer] = [[], undefined];
    if (frames.length > 0) this.write(encodeBatch(frames));
  }

  private send(message: ClientMessage): void {
    // A peer's goodbye must not overtake its last frames.
    this.sendGathered();
    this.write(JSON.stringify(message));
  }

  private write(data: string | Uint8Array<ArrayBuffer>): void {
    this.restTicks = 0;
    if (this.socket?.readyState === this.Socket.OPEN) this.socket.send(data);
  }
}
