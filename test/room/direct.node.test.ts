/** One test for each fault of y-webrtc that docs/protocol.md lists, over real data channels. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as Y from 'yjs';
import { nodeNetwork } from '../../src/cli/keep/node-network.js';
import { commit, converged, linked, needsWebrtc, NO_TICKS, startRoom, stroke } from '../support/room.js';
import { until } from '../support/until.js';

const strokes = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => stroke(from + index));
const preview = (bytes: number) => ({ stroke: 's', piece: 0, edit: { filler: 'x'.repeat(bytes) } });

/** Keeps what is sent in the channel's buffer, as a slow network does. The function returned says how much it was. */
function stall(channel): () => number {
  const { send } = channel;
  const held = [];
  const heldBytes = () => held.reduce((sum, { length }) => sum + length, 0);
  channel.send = (frame) => held.push(frame);
  Object.defineProperty(channel, 'bufferedAmount', { get: heldBytes, configurable: true });
  return () => {
    delete channel.bufferedAmount;
    channel.send = send;
    for (const frame of held) send(frame);
    channel.dispatchEvent(new Event('bufferedamountlow'));
    return heldBytes();
  };
}

describe('peers on direct links', needsWebrtc, () => {
  it('get a world, and a single message, of more than 256 KiB', async (test) => {
    const { world, joinAll } = await startRoom(test, { direct: true, tickMs: NO_TICKS });
    commit(world, ...strokes(8000));
    assert.ok(Y.encodeStateAsUpdate(world.ydoc).length > 300_000);
    const [holder, joiner] = joinAll(2);
    await converged(holder, joiner);
    holder.room.setPresence({ preview: preview(300_000) });
    await until('the preview arrives', () => joiner.sees(holder).presence.preview);
    assert.deepEqual(joiner.sees(holder).presence.preview, preview(300_000));
    assert.equal(joiner.sees(holder).link, 'direct');
    assert.ok(holder.faults.largestFrame <= 16 * 1024);
  });

  it('get all of a burst, without flooding the channel', async (test) => {
    const { joinAll } = await startRoom(test, { direct: true, tickMs: NO_TICKS });
    const [sender, receiver] = joinAll(2);
    await converged(sender, receiver);
    const received = [];
    receiver.room.received.on(({ value }) => received.push(value.x));
    const numbers = Array.from({ length: 150 }, (_, index) => index);
    const release = stall(sender.faults.channels[0]);
    for (const x of numbers) sender.room.send('ping', { x, z: 0, filler: 'x'.repeat(60_000) });
    const buffered = release();
    assert.ok(buffered > 0 && buffered <= 128 * 1024, `${buffered} bytes were buffered`);
    await until('the burst is in', () => received.length >= numbers.length);
    assert.deepEqual(received, numbers);
  });

  it('that arrive at the same moment connect at the first try, and an edit costs one message a peer', async (test) => {
    const { joinAll } = await startRoom(test, { direct: true, tickMs: NO_TICKS });
    const peers = joinAll(8);
    await converged(...peers);
    await linked('direct', ...peers);
    assert.deepEqual(new Set(peers.map(({ faults }) => faults.channels.length)), new Set([7]));

    const total = (name) => peers.reduce((sum, { room }) => sum + room.traffic[name], 0);
    // Each sends a ping behind whatever else it has to say, so nothing is on its way once all are in.
    const flush = async () => {
      let pings = 0;
      const stops = peers.map(({ room }) => room.received.on(() => pings++));
      for (const { room } of peers) room.send('ping', { x: 0, z: 0 });
      await until('all pings are in', () => pings === 8 * 7);
      for (const stop of stops) stop();
    };
    for (let round = 0; round < 3; round++) await flush();
    const before = total('packetsSent');
    commit(peers[3].doc, stroke());
    peers[5].room.setPresence({ cursor: { x: 1, z: 2, tool: 'raise' } });
    await until('all have the edit', () =>
      peers.every(({ doc }) => doc.log.edits.length === peers[3].doc.log.edits.length),
    );
    await flush();
    assert.equal(total('packetsSent') - before - 8 * 7, 7 + 7);
  });

  it('make no offer of their own while they wait for one, so that only the caller leads ICE', async (test) => {
    const { webrtc } = await nodeNetwork();
    const connection = new webrtc.RTCPeerConnection({ iceServers: [] });
    test.after(() => connection.close());
    connection.createDataChannel(null, { negotiated: true, id: 0 });
    assert.equal(connection.signalingState, 'stable');
    await connection.createOffer();
    assert.equal(connection.signalingState, 'have-local-offer');
  });

  it('replace a channel that looks open but carries nothing', async (test) => {
    const { joinAll } = await startRoom(test, { direct: true });
    const [one, other] = joinAll(2);
    await converged(one, other);
    await linked('direct', one, other);
    for (const { faults } of [one, other]) faults.killChannels();
    commit(one.doc, stroke(1));
    commit(other.doc, stroke(2));
    await linked('relayed', one, other);
    await converged(one, other);
    await linked('direct', one, other);
  });

  it('fall back on the relay while WebRTC finds no path, and go direct once it does', async (test) => {
    const { joinAll } = await startRoom(test, { direct: true });
    const peers = joinAll(2);
    for (const { faults } of peers) faults.isUdpBlocked = true;
    await converged(...peers);
    await linked('relayed', ...peers);
    for (const { faults } of peers) faults.isUdpBlocked = false;
    await linked('direct', ...peers);
    commit(peers[1].doc, stroke());
    await converged(...peers);
  });

  it('go on without the server', async (test) => {
    const { server, joinAll } = await startRoom(test, { direct: true, tickMs: NO_TICKS });
    const [one, other] = joinAll(2);
    await converged(one, other);
    await server.close();
    await until('the loss of the server shows', () => one.room.status.server === 'offline');
    const [edit] = commit(one.doc, stroke());
    await until('the edit arrives', () => other.doc.log.edits.some(({ id }) => id === edit.id));
  });

  it('take more connections than the 20 to 34 at which y-webrtc stops', async (test) => {
    const { world, join } = await startRoom(test, { direct: true, tickMs: NO_TICKS });
    const hub = join(world);
    // The others hear only the hub, which spares the test 600 connections.
    const others = Array.from({ length: 36 }, () => join());
    for (const { faults } of others) faults.hears = (from) => from === hub.room.id;
    await until('all are served', () => hub.room.peers.filter(({ upToDate }) => upToDate).length === 36);
    assert.ok(hub.room.peers.every(({ link }) => link === 'direct'));
  });

  it("use the server's ICE settings, and no others", async (test) => {
    const iceServers = [{ urls: ['stun:127.0.0.1:9'] }];
    for (const expected of [[], iceServers]) {
      const { joinAll } = await startRoom(test, { direct: true, tickMs: NO_TICKS, iceServers: expected });
      const [one, other] = joinAll(2);
      await converged(one, other);
      assert.deepEqual(
        one.faults.configurations.map((config) => config.iceServers),
        [expected],
      );
    }
  });
});
