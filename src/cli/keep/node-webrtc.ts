/** node-datachannel, bent to what simple-peer expects of a browser's WebRTC. */
import { networkInterfaces } from 'node:os';
import type { WebrtcClasses } from '../../room/net/direct.js';
import type { IceServer } from '../../signaling/protocol.js';

type Description = RTCSessionDescriptionInit;

interface NativeConnection {
  setLocalDescription(type: 'offer' | 'answer'): void;
}

type NativeClass = new (name: string, config: object) => NativeConnection;

/** The package's imitation of a browser's connection, around a native one. */
interface Connection extends EventTarget {
  get localDescription(): Description;
  createOffer(): Promise<Description>;
  createAnswer(): Promise<Description>;
  setLocalDescription(): Promise<void>;
  setRemoteDescription(description: Description): Promise<void>;
  createDataChannel(label: string, options: RTCDataChannelInit): unknown;
}

type ConnectionClass = new (config: { peerConnection: NativeConnection }) => Connection;

const hasOnlyLoopback = () =>
  Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));

/** The native connection takes a login as part of the URL, and has no STUN over TLS. */
function nativeUrlsOf({ urls, username, credential = '' }: IceServer): string[] {
  const login = username ? `${encodeURIComponent(username)}:${encodeURIComponent(credential)}@` : '';
  return urls.filter((url) => !/^stuns:/i.test(url)).map((url) => url.replace(':', `:${login}`));
}

/** A copy that simple-peer can write to. Every candidate is also sent by itself. */
const withoutCandidates = ({ type, sdp }: Description): Description => ({
  type,
  sdp: sdp?.replace(/^a=(candidate:.*|end-of-candidates)\r?\n/gm, ''),
});

/**
 * Candidates are held back until the other side's description is in: a handshake that starts while it is being read
 * fails on the fingerprint.
 */
const likeABrowsers = (Base: ConnectionClass, Native: NativeClass) =>
  class extends Base {
    private readonly native: NativeConnection;
    private heldCandidates: Event[] | undefined = [];

    constructor({ iceServers }: { iceServers: IceServer[] }) {
      const native = new Native('terrajam', {
        iceServers: iceServers.flatMap(nativeUrlsOf),
        // Otherwise the answerer makes an offer too, and both claim to lead ICE. If the answerer then connects first,
        // its greeting can reach the caller's DTLS before that has started, which ends the connection.
        disableAutoNegotiation: true,
        // It offers the loopback address only when bound to it.
        ...(hasOnlyLoopback() && { bindAddress: '127.0.0.1' }),
      });
      super({ peerConnection: native });
      this.native = native;
    }
    override get localDescription() {
      return withoutCandidates(super.localDescription);
    }
    override async createOffer() {
      this.native.setLocalDescription('offer');
      return withoutCandidates(await super.createOffer());
    }
    override async createAnswer() {
      this.native.setLocalDescription('answer');
      return withoutCandidates(await super.createAnswer());
    }
    /** Making the description has set it. */
    override async setLocalDescription() {}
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

/** Rejects where the package is not installed. */
export async function loadNodeWebrtc(): Promise<WebrtcClasses> {
  // A name in a variable keeps the compiler from needing this optional package.
  const name = 'node-datachannel';
  const { PeerConnection } = (await import(name)) as { PeerConnection: NativeClass };
  const classes = (await import(name.concat('/polyfill'))) as WebrtcClasses;
  const RTCPeerConnection = likeABrowsers(classes.RTCPeerConnection as ConnectionClass, PeerConnection);
  return { ...classes, RTCPeerConnection };
}
