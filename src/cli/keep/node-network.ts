import { WebSocket } from 'ws';
import type { WebrtcClasses } from '../../room/net/direct.js';
import type { RoomOptions } from '../../room/room.js';
import { loadNodeWebrtc } from './node-webrtc.js';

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
  const classes = await loadNodeWebrtc();
  await loadYWebrtc();
  return classes;
}

let webrtc: Promise<WebrtcClasses | false> | undefined;

/** What a `Room` needs in Node. `webrtc` is false where node-datachannel is not installed. */
export async function nodeNetwork({ relayOnly = false } = {}): Promise<RoomOptions> {
  return {
    WebSocket: WebSocket as unknown as typeof globalThis.WebSocket,
    webrtc: !relayOnly && (await (webrtc ??= loadWebrtc().catch(() => false))),
  };
}
