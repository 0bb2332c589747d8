import { WebSocket } from 'ws';
import type { WebrtcClasses } from '../room/net/direct.js';
import type { RoomOptions } from '../room/room.js';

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

async function loadWebrtc(): Promise<WebrtcClasses> {
  // A name in a variable keeps the compiler from needing this optional package.
  const name = 'node-datachannel/polyfill';
  const classes = (await import(name)) as WebrtcClasses & { RTCPeerConnection: typeof RTCPeerConnection };
  await loadYWebrtc();
  // simple-peer writes to these descriptions, which node-datachannel makes read-only.
  const plain = ({ type, sdp }: RTCSessionDescriptionInit) => ({ type, sdp });
  const Connection = classes.RTCPeerConnection as new (config: unknown) => {
    createOffer(): Promise<RTCSessionDescriptionInit>;
    createAnswer(): Promise<RTCSessionDescriptionInit>;
  };
  return {
    ...classes,
    RTCPeerConnection: class extends Connection {
      override createOffer() {
        return super.createOffer().then(plain);
      }
      override createAnswer() {
        return super.createAnswer().then(plain);
      }
    },
  };
}

let webrtc: Promise<WebrtcClasses | false> | undefined;

/** What a `Room` needs in Node. `webrtc` is false where node-datachannel is not installed. */
export async function nodeNetwork({ relayOnly = false } = {}): Promise<RoomOptions> {
  return {
    WebSocket: WebSocket as unknown as typeof globalThis.WebSocket,
    webrtc: !relayOnly && (await (webrtc ??= loadWebrtc().catch(() => false))),
  };
}
