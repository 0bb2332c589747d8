import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { WebSocket } from 'ws';
import * as Y from 'yjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { newLink } from '../../src/room/link.js';
import { encode } from '../../src/base/codec.js';
import { Pipe } from '../../src/room/net/pipe.js';
import { RoomKey } from '../../src/room/net/seal.js';
import { message, sealPacket } from '../../src/room/net/wire.js';
import { encodeRelay } from '../../src/signaling/protocol.js';
import { commit, converged, NO_TICKS, startRoom, stroke } from '../support/room.js';
import { until } from '../support/until.js';
import { anyMessage, damaged } from './arbitraries.js';

/** A room with one peer, and a second one that says whatever the test likes. */
async function withFaultyPeer(test, options = { tickMs: NO_TICKS }) {
  const setting = await startRoom(test, options);
  const { world, key, server, join } = setting;
  const me = join(world);
  await until('the room is online', () => me.room.status.server === 'online');
  const socket = new WebSocket(server.signalingUrl);
  await once(socket, 'open');
  const header = { version: 1, from: 'f'.repeat(16), to: me.room.id };
  const pipe = new Pipe();
  const sendRaw = (payload) => socket.send(encodeRelay({ topic: key.topic, ...header, payload }));
  const packetsOf = (bytes, sealingKey = key) =>
    pipe.cut(bytes).map((body) => sealPacket(sealingKey, { ...header, body }));
  const sendBytes = (bytes) => packetsOf(bytes).forEach(sendRaw);
  const send = (value) => sendBytes(encode(message, value));
  sendRaw(sealPacket(key, { ...header, body: { type: 'announce', webrtc: false } }));
  send({ type: 'hello', ask: false, vector: new Map(), assets: 0, missing: 0 });
  await until('the faulty peer is in', () => me.room.peers.length === 1);

  /** Waits until all that was sent has been dealt with, and gives the count of dropped frames. */
  async function dropped() {
    const heard = new Promise((resolve) => me.room.received.on(({ value }) => value.x === 1234 && resolve()));
    send({ type: 'transient', name: 'ping', value: { x: 1234, z: 0 } });
    await heard;
    return me.room.status.droppedFrames;
  }
  return { ...setting, me, header, sendRaw, packetsOf, sendBytes, send, dropped };
}

function updateWithTwoEdits(world: WorldDoc): Uint8Array {
  const author = new WorldDoc(world.id);
  Y.applyUpdate(author.ydoc, Y.encodeStateAsUpdate(world.ydoc));
  commit(author, stroke(1), stroke(2));
  return Y.encodeStateAsUpdate(author.ydoc, Y.encodeStateVector(world.ydoc));
}

describe('bad input from a peer', () => {
  it('is dropped and counted when it is wrongly sealed, oversized or played again', async (test) => {
    const { world, key, header, sendRaw, packetsOf, dropped } = await withFaultyPeer(test);
    const update = encode(message, { type: 'update', update: updateWithTwoEdits(world) });
    const editsBefore = world.log.edits.length;
    packetsOf(update, new RoomKey(newLink(world.id))).forEach(sendRaw);
    sendRaw(new Uint8Array());
    const [frame] = new Pipe().cut(update);
    sendRaw(sealPacket(key, { ...header, body: { ...frame, bytes: new Uint8Array(100_000) } }));
    assert.equal(await dropped(), 3);
    assert.equal(world.log.edits.length, editsBefore);

    const [packet] = packetsOf(update);
    for (const copy of [packet, packet]) sendRaw(copy);
    assert.equal(await dropped(), 4);
    assert.equal(world.log.edits.length, editsBefore + 2);
  });

  it('changes nothing when an update is cut off', async (test) => {
    const { world, send, dropped } = await withFaultyPeer(test);
    const update = updateWithTwoEdits(world);
    const before = Y.encodeStateAsUpdate(world.ydoc);
    for (let length = 0; length < update.length; length++)
      send({ type: 'update', update: update.slice(0, length) });
    assert.equal(await dropped(), update.length);
    assert.deepEqual(Y.encodeStateAsUpdate(world.ydoc), before);
  });

  it('loses only the field of its presence that is malformed', async (test) => {
    const { me, send, dropped } = await withFaultyPeer(test);
    const fields = {
      profile: { author: 'a'.repeat(16), name: 'x', color: 'red; background: url(x)' },
      cursor: { x: 1, z: 2, tool: 'raise', later: true },
      camera: { position: [0, null, 0], target: [0, 0, 0] },
      ofALaterRelease: 1,
    };
    send({ type: 'presence', revision: 2, fields });
    send({ type: 'presence', revision: 1, fields: { cursor: null } });
    send({ type: 'transient', name: 'ping', value: { x: 'far' } });
    assert.equal(await dropped(), 2);
    assert.deepEqual(me.room.peers[0].presence, { cursor: { x: 1, z: 2, tool: 'raise' } });
  });

  it('of another version is told to the user', async (test) => {
    const { me, key, header, sendRaw } = await withFaultyPeer(test, {});
    assert.equal(me.room.status.hasOtherVersion, false);
    sendRaw(sealPacket(key, { ...header, version: 2, body: { type: 'bye' } }));
    await until('it shows', () => me.room.status.hasOtherVersion);
  });

  it('leaves the room working after thousands of random messages', async (test) => {
    const { world, me, join, sendBytes, dropped } = await withFaultyPeer(test);
    const errors = test.mock.method(console, 'error');
    const encoded = anyMessage.map((value) => encode(message, value));
    const inputs = fc.sample(fc.oneof(encoded, encoded.chain(damaged), fc.uint8Array()), {
      seed: 7,
      numRuns: 3000,
    });
    inputs.forEach(sendBytes);
    assert.ok((await dropped()) > 500);
    const joiner = join();
    await joiner.room.loaded;
    commit(world, stroke());
    await until('the edit arrives', () => joiner.doc.log.edits.length === world.log.edits.length);
    assert.deepEqual(errors.mock.calls, []);
    assert.ok(me.sees(joiner));
  });

  it('cannot hold up a joiner by claiming edits that it never sends', async (test) => {
    const { world, me, join, send } = await withFaultyPeer(test, {});
    const claim = () => send({ type: 'hello', ask: false, vector: new Map([[1, 1]]), assets: 0, missing: 0 });
    const timer = setInterval(claim, 50);
    test.after(() => clearInterval(timer));
    await until('it is asked', () => me.room.status.transfers.length === 1);
    const apart = new WorldDoc(world.id);
    Y.applyUpdate(apart.ydoc, Y.encodeStateAsUpdate(world.ydoc));
    commit(apart, stroke());
    await converged(me, join(apart));
  });
});
