// One `terrajam serve` holds 2,000 connections in rooms of 16, introduces them all, and relays.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { encodeRelay, inboxOf } from '../src/signaling/protocol.js';
import { connect } from '../test/signaling/client.js';
import { spawnServe } from '../test/support/server.js';
import { until } from '../test/support/until.js';

const ROOMS = 125;
const ROOM_SIZE = 16;
const ANNOUNCEMENT = randomBytes(150).toString('base64');
const FRAME_BYTES = 200;
const FRAMES_EACH = 50;

const server = await spawnServe();
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
const memory = () =>
  process.platform === 'win32'
    ? 'unknown'
    : megabytes(1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', `${server.pid}`])));
const peers = [];
const received = () => peers.reduce((sum, { socket }) => sum + socket._socket.bytesRead, 0);

async function measure(what: string, work: () => Promise<unknown>) {
  const [startMs, startBytes] = [performance.now(), received()];
  await work();
  const seconds = ((performance.now() - startMs) / 1000).toFixed(2);
  console.log(
    `${what}: ${seconds} s, ${megabytes(received() - startBytes)} sent by the server, memory ${memory()}`,
  );
}

try {
  console.log(`Idle: memory ${memory()}`);
  await measure(`${ROOMS * ROOM_SIZE} peers connect and subscribe`, async () => {
    for (let room = 0; room < ROOMS; room++) {
      const join = async (seat: number) => {
        const peer = { ...(await connect(server.signalingUrl)), topic: `room-${room}`, seat };
        peer.send({ type: 'subscribe', topics: [peer.topic, inboxOf(peer.topic, `${seat}`)] });
        peers.push(peer);
      };
      await Promise.all(Array.from({ length: ROOM_SIZE }, (_, seat) => join(seat)));
    }
    await Promise.all(peers.map((peer) => peer.roundTrip()));
  });

  await measure(`Each announces itself to its room (${peers.length * ROOM_SIZE} deliveries)`, () => {
    for (const { send, topic } of peers) send({ type: 'publish', topic, data: ANNOUNCEMENT });
    return until('all have met', () => peers.every(({ messages }) => messages.length === ROOM_SIZE));
  });

  await measure(`Each relays ${FRAMES_EACH} frames of ${FRAME_BYTES} bytes`, () => {
    for (const { socket, topic, seat } of peers) {
      const frame = {
        topic,
        to: `${(seat + 1) % ROOM_SIZE}`,
        from: `${seat}`,
        payload: randomBytes(FRAME_BYTES),
      };
      for (let i = 0; i < FRAMES_EACH; i++) socket.send(encodeRelay(frame));
    }
    return until('all frames arrive', () => peers.every(({ frames }) => frames.length === FRAMES_EACH));
  });

  const { sockets, slowReaders, malformedMessages } = await (await fetch(`${server.url}health`)).json();
  assert.deepEqual([sockets, slowReaders, malformedMessages], [ROOMS * ROOM_SIZE, 0, 0]);
} finally {
  await server.close();
}
