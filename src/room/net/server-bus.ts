import { fromBase64, toBase64 } from 'lib0/buffer';
import { messageOf } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import {
  decodeRelay,
  decodeServerMessage,
  encodeRelay,
  inboxOf,
  type ClientMessage,
  type IceServer,
} from '../../signaling/protocol.js';
import type { Bus } from './bus.js';
import { EVERYONE } from './wire.js';

const PING_AFTER_TICKS = 2;
const DEAD_AFTER_TICKS = 8;
const REFRESH_ICE_TICKS = 3600;
const MAX_RETRY_TICKS = 3;

export type ServerState = 'connecting' | 'online' | 'offline';

/** The socket to the signaling server. It replaces itself whenever it closes or falls silent. */
export class ServerBus implements Bus {
  readonly opened = new Signal();
  readonly received = new Signal<Uint8Array>();
  readonly changed = new Signal();
  /** The server sent something that cannot be a packet. */
  readonly garbled = new Signal();
  state: ServerState = 'connecting';
  /** Why the room cannot use this server, where that is known. */
  problem: string | undefined;
  iceServers: IceServer[] = [];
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
    if (this.isOpen) this.write(encodeRelay({ topic: this.topic, to, from: this.self, payload }));
  }

  tick(): void {
    this.silentTicks++;
    if (!this.socket) {
      if (this.silentTicks >= Math.min(this.failures, MAX_RETRY_TICKS)) this.connect();
    } else if (this.silentTicks >= DEAD_AFTER_TICKS) {
      this.fail();
      this.connect();
    } else if (this.socket.readyState === this.Socket.OPEN) {
      this.openTicks++;
      if (this.silentTicks % PING_AFTER_TICKS === 0) this.send({ type: 'ping' });
      if (this.openTicks % REFRESH_ICE_TICKS === 0) this.send({ type: 'hello' });
    }
  }

  close(): void {
    const { socket } = this;
    this.socket = undefined;
    this.state = 'offline';
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private connect(): void {
    this.silentTicks = this.openTicks = 0;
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
      this.send({ type: 'subscribe', topics: [this.topic, inboxOf(this.topic, this.self)] });
      this.send({ type: 'hello' });
      this.send({ type: 'ping' });
    };
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.silentTicks = 0;
      try {
        if (typeof data === 'string') this.readText(data);
        else this.received.emit(decodeRelay(new Uint8Array(data)).payload);
      } catch {
        this.garbled.emit();
      }
    };
    // A close event follows every error.
    this.socket.onerror = () => {};
    this.socket.onclose = () => this.fail();
  }

  private readText(text: string): void {
    const message = decodeServerMessage(text);
    if (message?.type === 'publish') {
      if (typeof message.data === 'string') this.received.emit(fromBase64(message.data));
      else this.garbled.emit();
    } else if (message?.type === 'welcome') {
      this.iceServers = message.iceServers;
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

  private send(message: ClientMessage): void {
    this.write(JSON.stringify(message));
  }

  private write(data: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket?.readyState === this.Socket.OPEN) this.socket.send(data);
  }
}
