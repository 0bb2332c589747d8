/** Real rooms in this process, on the real server, with a network that a test can break. */
import { setMaxListeners } from 'node:events';
import { WebSocket } from 'ws';
import { nodeNetwork } from '../../src/cli/keep/node-network.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { newLink } from '../../src/room/link.js';
import { RoomKey } from '../../src/room/net/seal.js';
import { openPacket } from '../../src/room/net/wire.js';
import { Room } from '../../src/room/room.js';
import { decodeRelay } from '../../src/signaling/protocol.js';
import { startServer } from './server.js';
import { until } from './until.js';

// y-webrtc adds an exit listener for every provider.
setMaxListeners(0, process);

const { webrtc } = await nodeNetwork();
export const needsWebrtc = { skip: !webrtc && 'needs node-datachannel' };

/** A heartbeat that never comes: whatever arrives was not repaired or fetched by a timer. */
export const NO_TICKS = 2 ** 31 - 1;
const QUICK_TICK_MS = 150;

/** A small stroke that differs for each number. */
export const stroke = (number = 0) => ({
  tool: 'raise',
  inner: 2,
  outer: 6,
  power: 1,
  points: [[10 + (number % 100), 10 + (Math.floor(number / 100) % 100)]],
});

export const commit = (doc: WorldDoc, ...edits: object[]) => doc.commit(edits.map((edit) => doc.parse(edit)));

const editIds = ({ doc }) => doc.log.edits.map(({ id }) => id).join();

/** Waits until the peers hold the same edits, and each knows that of all the others. */
export const converged = (...peers) =>
  until(
    'the peers are up to date with each other',
    () =>
      peers.every((peer) => peers.every((other) => other === peer || peer.sees(other)?.upToDate)) &&
      peers.every((peer) => editIds(peer) === editIds(peers[0])),
  );

/** Waits until every link between the peers is of this kind. */
export const linked = (kind: 'direct' | 'relayed', ...peers) =>
  until(`all links are ${kind}`, () =>
    peers.every((peer) => peers.every((other) => other === peer || peer.sees(other)?.link === kind)),
  );

/** One peer's side of the network. */
class Faults {
  /** Nothing goes to or comes from the server, and no socket closes. */
  isServerCut = false;
  /** New WebRTC connections find no path. */
  isUdpBlocked = false;
  /** Whether a packet from the server, given the sender's id, arrives. */
  hears: (from: string) => boolean = () => true;
  readonly channels = [];
  readonly configurations = [];
  /** Everything that this peer gave the server. */
  readonly toServer: Buffer[] = [];
  largestFrame = 0;

  constructor(private readonly key: RoomKey) {}

  /** The open data channels swallow everything from now on, and still look open. */
  killChannels() {
    for (const channel of this.channels) channel.isDead = true;
  }

  arrives(data): boolean {
    if (this.isServerCut) return false;
    try {
      const sealed =
        typeof data === 'string'
          ? Buffer.from(JSON.parse(data).data, 'base64')
          : decodeRelay(new Uint8Array(data)).payload;
      return this.hears(openPacket(this.key, sealed).from);
    } catch {
      return true;
    }
  }
}

const socketWith = (faults: Faults) =>
  class extends WebSocket {
    /** A socket that lost its first messages is of no use later. */
    isDead: boolean | undefined;

    send(data) {
      faults.toServer.push(Buffer.from(data));
      this.isDead ??= faults.isServerCut;
      if (!this.isDead && !faults.isServerCut) super.send(data);
    }
    set onmessage(listener) {
      super.onmessage = listener && ((event) => faults.arrives(event.data) && listener(event));
    }
  };

const webrtcWith = (faults: Faults) => ({
  ...webrtc,
  RTCPeerConnection: class extends webrtc.RTCPeerConnection {
    constructor(configuration) {
      super(configuration);
      faults.configurations.push(configuration);
    }
    setRemoteDescription(description) {
      return faults.isUdpBlocked ? new Promise(() => {}) : super.setRemoteDescription(description);
    }
    createDataChannel(label, options) {
      const channel = super.createDataChannel(label, options);
      const [send, dispatch] = [channel.send.bind(channel), channel.dispatchEvent.bind(channel)];
      channel.send = (frame) => {
        if (!channel.isDead) send(frame);
        faults.largestFrame = Math.max(faults.largestFrame, frame.length);
      };
      channel.dispatchEvent = (event) => channel.isDead || dispatch(event);
      faults.channels.push(channel);
      return channel;
    }
  },
});

export const flatWorld = (side: number) => WorldDoc.create({ blocks: [side, side], preset: 'flat' });

/** A server and a world, by default a new one. Everything is closed when the test ends. */
export async function startRoom(test, options = {}) {
  const { tickMs = QUICK_TICK_MS, direct = false, world = flatWorld(2), ...serverOptions } = options;
  const link = newLink(world.id);
  const key = new RoomKey(link);
  const server = await startServer(serverOptions);
  const rooms = [];
  test.after(async () => {
    for (const room of rooms) room.close();
    await server.close();
  });

  /** A peer with `doc`, by default an empty one. */
  function join(doc = new WorldDoc(world.id), { link: ownLink = link, ...options } = {}) {
    const faults = new Faults(key);
    const room = new Room(doc, ownLink, {
      signaling: server.signalingUrl,
      WebSocket: socketWith(faults),
      webrtc: direct && webrtcWith(faults),
      tickMs,
      ...options,
    });
    rooms.push(room);
    return { doc, room, faults, sees: (other) => room.peers.find(({ id }) => id === other.room.id) };
  }
  /** The world's creator and `count - 1` joiners. */
  const joinAll = (count: number) =>
    Array.from({ length: count }, (_, index) => join(index === 0 ? world : undefined));
  return { world, link, key, server, join, joinAll };
}
