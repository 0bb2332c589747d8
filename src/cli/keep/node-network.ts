import { networkInterfaces } from 'node:os';
import { WebSocket } from 'ws';
import type { WebrtcClasses } from '../../room/net/direct.js';
import type { RoomOptions } from '../../room/room.js';

/** lib0 opens a BroadcastChannel for each y-webrtc provider and never closes it, so Node would never exit. */
async function loadYWebrtc(): Promise<void> {
  const Original = globalThis.BroadcastChannel;
  globalThis.BroadcastChannel = class extends Original {
    override postMessage(message: unknown) {
      (this as unknown as { unref(): void }).unref();
      super.postMessage(message);
    }
  };
  try {
    await import('y-webrtc');
  } finally {
    globalThis.BroadcastChannel = Original;
  }
}

type Description = RTCSessionDescriptionInit;

type ConnectionClass = new (config: object) => Connection;

interface Connection extends EventTarget {
  get localDescription(): Description;
  createOffer(): Promise<Description>;
  createAnswer(): Promise<Description>;
  setRemoteDescription(description: Description): Promise<void>;
  createDataChannel(label: string, options: RTCDataChannelInit): unknown;
}

const hasOnlyLoopback = () =>
  Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));

/** A copy that simple-peer can write to. Every candidate is also sent by itself. */
const withoutCandidates = ({ type, sdp }: Description): Description => ({
  type,
  sdp: sdp?.replace(/^a=(candidate:.*|end-of-candidates)\r?\n/gm, ''),
});

/**
 * Bends node-datachannel's connection to what simple-peer expects of a browser's. Candidates are held back until
 * the other side's description is in: a handshake that starts while it is being read fails on the fingerprint.
 */
function likeABrowsers(Base: ConnectionClass): ConnectionClass {
  return class extends Base {
    private heldCandidates: Event[] | undefined = [];

    constructor(config: object) {
      // It offers the loopback address only when bound to it.
      super({ ...config, ...(hasOnlyLoopback() && { bindAddress: '127.0.0.1' }) });
    }
    override get localDescription() {
      return withoutCandidates(super.localDescription);
    }
    override createOffer() {
      return super.createOffer().then(withoutCandidates);
    }
    override createAnswer() {
      return super.createAnswer().then(withoutCandidates);
    }
    override async setRemoteDescription(description: Description) {
      await super.setRemoteDescription(withoutCandidates(description));
      const held = this.heldCandidates ?? [];
      this.heldCandidates = undefined;
      for (const event of held) this.dispatchEvent(event);
    }
    override dispatchEvent(event: Event) {
      if (event.type !== 'icecandidate' || !this.heldCandidates) return super.dispatchEvent(event);
      this.heldCandidates.push(event);
      return true;
    }
    override createDataChannel(label: string | null, options: RTCDataChannelInit) {
      return super.createDataChannel(label ?? '', options);
    }
  };
}

async function loadWebrtc(): Promise<WebrtcClasses> {
  // A name in a variable keeps the compiler from needing this optional package.
  const name = 'node-datachannel/polyfill';
  const classes = (await import(name)) as WebrtcClasses;
  await loadYWebrtc();
  return { ...classes, RTCPeerConnection: likeABrowsers(classes.RTCPeerConnection as ConnectionClass) };
}

let webrtc: Promise<WebrtcClasses | false> | undefined;

/** What a `Room` needs in Node. `webrtc` is false where node-datachannel is not installed. */
export async function nodeNetwork({ relayOnly = false } = {}): Promise<RoomOptions> {
  return {
    WebSocket: WebSocket as unknown as typeof globalThis.WebSocket,
    webrtc: !relayOnly && (await (webrtc ??= loadWebrtc().catch(() => false))),
  };
}
