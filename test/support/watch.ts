/** Real feeders and watchers in this process, on the real server. */
import { WebSocket } from 'ws';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { EVERYONE } from '../../src/room/net/wire.js';
import { ServerBus } from '../../src/room/net/server-bus.js';
import { Feeder } from '../../src/room/watch/feeder.js';
import { WatchKeys, watchLinkOf } from '../../src/room/watch/keys.js';
import { WatchRoom } from '../../src/room/watch/watch-room.js';
import { FEEDERS } from '../../src/signaling/protocol.js';
import { startRoom } from './room.js';
import { until } from './until.js';

const TICK_MS = 150;

/** Like `startRoom`, with ways to feed and to watch. */
export async function startWatchRoom(test, options = {}) {
  const started = await startRoom(test, options);
  const { link, server } = started;
  const watchLink = watchLinkOf(link);
  const network = { WebSocket, tickMs: TICK_MS };

  /** An editor who takes turns at feeding. */
  function edit(doc?: WorldDoc) {
    const peer = started.join(doc);
    return { ...peer, feeder: new Feeder(peer.room, peer.doc, network) };
  }

  function watch(doc = new WorldDoc(watchLink.worldId), more = {}) {
    const room = new WatchRoom(doc, watchLink, { ...network, signaling: server.signalingUrl, ...more });
    test.after(() => room.close());
    return { doc, room };
  }

  /** Holds the watch link and follows no rule. It hears all that goes to every watcher, and to its own inbox. */
  async function intrude(inbox = 'ab'.repeat(8)) {
    const keys = new WatchKeys(watchLink);
    const bus = new ServerBus(server.signalingUrl, keys.room.topic, inbox, WebSocket);
    test.after(() => bus.close());
    const heard: Uint8Array[] = [];
    bus.received.on((sealed) => heard.push(sealed));
    await until('it is connected', () => bus.isOpen);
    const shout = (sealed) => bus.publish(EVERYONE, sealed);
    return { keys, bus, inbox, heard, shout, ask: (sealed) => bus.publish(FEEDERS, sealed) };
  }

  return { ...started, watchLink, edit, watch, intrude };
}
