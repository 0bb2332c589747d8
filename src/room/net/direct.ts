/** y-webrtc, with the parts of it that fail replaced. docs/protocol.md lists each fault beside its remedy. */
import { WebrtcConn, WebrtcProvider, type Room, type SignalingConn } from 'y-webrtc';
import type * as Y from 'yjs';
import type { IceServer } from '../../signaling/protocol.js';

/** WebRTC's classes, where they are not global. */
export interface WebrtcClasses {
  RTCPeerConnection: unknown;
  RTCSessionDescription: unknown;
  RTCIceCandidate: unknown;
}

/** What we use of simple-peer's duplex stream, which y-webrtc makes for each connection. */
interface SimplePeer {
  readonly destroyed: boolean;
  readonly writableLength: number;
  readonly bufferSize: number;
  destroy(): void;
  write(frame: Uint8Array): void;
  signal(signal: unknown): void;
  on(event: string, listener: (data: Uint8Array) => void): void;
  listeners(event: string): ((data: Uint8Array) => void)[];
  removeAllListeners(event: string): void;
}

export interface ChannelEvents {
  /** An offer, answer or candidate to seal and pass on. */
  signal: (signal: unknown) => void;
  open: () => void;
  packet: (sealed: Uint8Array) => void;
  /** An update that y-webrtc sends on this connection, to be cut into frames and sealed. */
  update: (message: Uint8Array) => void;
  close: () => void;
}

/** One of y-webrtc's connections, wrapped so that only sealed frames of bounded size cross its data channel. */
export class Channel {
  /** Hands a checked message to y-webrtc, which applies it to the document. */
  readonly deliver: (message: Uint8Array) => void;
  private readonly peer: SimplePeer;
  private isClosed = false;

  constructor(connection: WebrtcConn, events: ChannelEvents) {
    const peer = (this.peer = connection.peer as SimplePeer);
    connection.peer = { send: events.update, destroy: () => peer.destroy() };
    [this.deliver] = peer.listeners('data');
    peer.removeAllListeners('data');
    // On connecting, y-webrtc would ask every peer for the whole document.
    peer.removeAllListeners('connect');
    const listeners = { data: events.packet, connect: events.open, close: events.close };
    for (const [event, listener] of Object.entries(listeners)) {
      peer.on(event, (data) => this.isClosed || listener(data));
    }
  }

  get backlog(): number {
    return this.peer.writableLength + this.peer.bufferSize;
  }

  /** Unlike `send`, the stream's `write` waits while the channel's buffer is full. */
  send(sealed: Uint8Array): void {
    if (!this.isClosed && !this.peer.destroyed) this.peer.write(sealed);
  }

  signal(signal: unknown): void {
    try {
      this.peer.signal(signal);
    } catch {
      this.peer.destroy();
    }
  }

  close(): void {
    this.isClosed = true;
    this.peer.destroy();
  }
}

/** y-webrtc allows one provider for a name in a process; the name is never sent. */
let providers = 0;

/** A world's y-webrtc provider. */
export class Direct {
  private connections = 0;

  private constructor(
    private readonly provider: WebrtcProvider,
    private readonly room: Room,
    private readonly wrtc: WebrtcClasses | undefined,
  ) {}

  static async start(ydoc: Y.Doc, wrtc?: WebrtcClasses): Promise<Direct> {
    // No `signaling`: offers are sealed, and share the relay's socket. Left disconnected, the provider does not
    // pass every update on to every peer, or copy the whole document to other tabs.
    const provider = new WebrtcProvider(`terrajam ${++providers}`, ydoc, { signaling: [] });
    provider.disconnect();
    provider.awareness.destroy();
    await provider.key;
    const room = provider.room!;
    // y-webrtc hangs up before the page has asked "Leave?", and would leave someone who stays alone.
    globalThis.removeEventListener?.('beforeunload', room._beforeUnloadHandler);
    return new Direct(provider, room, wrtc);
  }

  connect(isInitiator: boolean, iceServers: IceServer[], events: ChannelEvents): Channel {
    // Without `iceServers` simple-peer calls public STUN servers.
    const config = { iceServers: structuredClone(iceServers) };
    this.provider.peerOpts = { wrtc: this.wrtc, config, channelConfig: { negotiated: true, id: 0 } };
    const signaling = { send: ({ data }: { data: { signal: unknown } }) => events.signal(data.signal) };
    const name = String(++this.connections);
    const connection = new WebrtcConn(signaling as SignalingConn, isInitiator, name, this.room);
    this.room.webrtcConns.set(name, connection);
    return new Channel(connection, events);
  }

  /** Sends an update that was made here on every connection. */
  broadcast(update: Uint8Array): void {
    this.room._docUpdateHandler(update, undefined);
  }

  close(): void {
    this.provider.destroy();
  }
}
