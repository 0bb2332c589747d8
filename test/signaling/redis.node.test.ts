import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { encodeRelay, inboxOf } from '../../src/signaling/protocol.js';
import { freePort, needs, spawnServe, startRedis } from '../support/server.js';
import { until } from '../support/until.js';
import { connect } from './client.js';

/** A subscription reaches Redis a moment after the server has it, so the sender repeats itself. */
function untilHeard(sender, listener, topic: string) {
  return until(`a message on ${topic} crosses`, () => {
    sender.send({ type: 'publish', topic, data: 'anyone?' });
    return listener.messages.some((message) => message.topic === topic);
  });
}

describe('serve --redis', () => {
  it('joins the rooms of two instances, also after Redis restarts', needs('redis-server'), async (test) => {
    const port = await freePort();
    const redis = await startRedis(test, port);
    const servers = await Promise.all([1, 2].map(() => spawnServe(['--redis', `redis://127.0.0.1:${port}`])));
    test.after(() => Promise.all(servers.map((server) => server.close())));
    const [a, b] = await Promise.all(servers.map((server) => connect(server.signalingUrl)));
    const health = () => Promise.all(servers.map(async ({ url }) => (await fetch(`${url}health`)).status));

    await a.subscribe('room');
    await b.subscribe('room', inboxOf('room', 'b'), 'first');
    await untilHeard(a, b, 'first');
    a.send({ type: 'publish', topic: 'room', data: 'once' });
    const order = Array.from({ length: 200 }, (_, i) => i);
    for (const i of order)
      a.socket.send(encodeRelay({ topic: 'room', to: 'b', from: 'a', payload: Buffer.of(i, 255) }));
    await until('every frame crosses', () => b.frames.length === order.length);
    assert.deepEqual(
      b.frames.map(({ payload }) => [...payload]),
      order.map((i) => [i, 255]),
    );
    await a.roundTrip();
    for (const { messages } of [a, b]) assert.equal(messages.filter(({ data }) => data === 'once').length, 1);

    if (process.platform !== 'win32') {
      process.kill(redis.pid, 'SIGSTOP');
      try {
        await until('both notice the freeze', async () => (await health()).every((code) => code === 503));
        a.send({ type: 'publish', topic: 'room', data: 'while frozen' });
        await a.roundTrip();
      } finally {
        process.kill(redis.pid, 'SIGCONT');
      }
      await until('it arrives after all', () => b.messages.some(({ data }) => data === 'while frozen'));
      await until('both are healthy', async () => (await health()).every((code) => code === 200));
    }

    await redis.close();
    await until('both say that they are unhealthy', async () =>
      (await health()).every((code) => code === 503),
    );
    await b.subscribe('meanwhile');
    await untilHeard(await connect(servers[1].signalingUrl), b, 'meanwhile');

    await startRedis(test, port);
    await until('both are healthy', async () => (await health()).every((code) => code === 200));
    b.messages.length = 0;
    await untilHeard(a, b, 'room');
    await untilHeard(a, b, 'meanwhile');
    assert.deepEqual(await Promise.all(servers.map((server) => server.close())), [0, 0]);
  });

  it('fails at once, without the password, when Redis is not there', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    await assert.rejects(spawnServe(['--redis', `redis://:hush@${address}`]), ({ message }) => {
      assert.match(message, new RegExp(`Cannot connect to Redis at ${address}`));
      return !message.includes('hush');
    });
  });
});
