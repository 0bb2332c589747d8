import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { encodeRelay, inboxOf, SIGNALING_LIMITS } from '../../src/signaling/protocol.js';
import { scratchFolder } from '../support/scratch.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { connect } from './client.js';

async function serverFor(test, options = {}) {
  const server = await startServer(options);
  test.after(() => server.close());
  return Object.assign(server, {
    client: async (...topics: string[]) => (await connect(server.signalingUrl)).subscribe(...topics),
  });
}

const frameTo = (to: string, payload: Uint8Array) => encodeRelay({ topic: 'room', to, from: 'a', payload });

describe('the signaling server', () => {
  it("publishes to a topic's subscribers as y-webrtc expects, and forgets an empty topic", async (test) => {
    const server = await serverFor(test);
    const [a, b, other] = await Promise.all(['room', 'room', 'other'].map((topic) => server.client(topic)));
    a.send({ type: 'publish', topic: 'room', data: { type: 'announce' } });
    const expected = { type: 'publish', topic: 'room', data: { type: 'announce' }, clients: 2 };
    assert.deepEqual([await a.next(), await b.next()], [expected, expected]);

    b.send({ type: 'unsubscribe', topics: ['room'] });
    await b.roundTrip();
    a.send({ type: 'publish', topic: 'room', data: 1 });
    assert.equal((await a.next()).clients, 1);
    await Promise.all([b.roundTrip(), other.roundTrip()]);
    assert.deepEqual([b.messages, other.messages], [[], []]);

    a.socket.close();
    await until('only one topic is left', () => server.stats().topics === 1);
  });

  it('relays a frame to the one peer that it names', async (test) => {
    const server = await serverFor(test);
    const [a, b, c] = await Promise.all([...'abc'].map((id) => server.client('room', inboxOf('room', id))));
    for (const to of ['nobody', 'b']) a.socket.send(frameTo(to, Uint8Array.of(7, 8)));
    await a.roundTrip();
    await Promise.all([b.roundTrip(), c.roundTrip()]);
    assert.deepEqual(b.frames, [{ topic: 'room', to: 'b', from: 'a', payload: Buffer.of(7, 8) }]);
    assert.deepEqual([a.frames, c.frames], [[], []]);
  });

  it('answers and counts malformed messages, and goes on', async (test) => {
    const server = await serverFor(test);
    const client = await server.client();
    const bad = [
      'not JSON',
      'null',
      '{"type":"subscribe","topics":[{}]}',
      '{"type":"publish"}',
      Buffer.of(1, 9),
    ];
    for (const message of bad) client.socket.send(message);
    await client.roundTrip();
    assert.deepEqual(
      client.messages.map(({ code }) => code),
      bad.map(() => 'malformed'),
    );
    assert.equal(server.stats().malformedMessages, bad.length);
  });

  it('closes a socket that sends an oversized message, and no other', async (test) => {
    const server = await serverFor(test);
    const [sender, bystander] = await Promise.all([server.client(), server.client('room')]);
    sender.send({ type: 'publish', topic: 'room', data: 'x'.repeat(SIGNALING_LIMITS.messageBytes) });
    assert.equal(await sender.closed, 1009);
    await bystander.roundTrip();
    assert.deepEqual(bystander.messages, []);
  });

  it('names the limit when a room is full or a socket follows too many topics', async (test) => {
    const server = await serverFor(test, { limits: { roomSize: 1, topicsPerSocket: 2 } });
    const first = await server.client('room');
    const late = await server.client('room', 'b', 'b', 'c', 'd');
    assert.deepEqual(
      late.messages.map(({ code, topic, message }) => [code, topic, /\d+/.exec(message)[0]]),
      [
        ['room-full', 'room', '1'],
        ['too-many-topics', 'd', '2'],
      ],
    );
    late.send({ type: 'publish', topic: 'room', data: 1 });
    await late.roundTrip();
    await first.roundTrip();
    assert.deepEqual(first.messages, []);
  });

  for (const limits of [{ messagesPerSecond: 100 }, { bytesPerSecond: 1_000_000 }]) {
    it(`slows a sender past ${Object.keys(limits)[0]}, and loses nothing`, async (test) => {
      const server = await serverFor(test, { limits });
      const [sender, receiver] = await Promise.all([server.client(), server.client(inboxOf('room', 'b'))]);
      const order = [];
      // Keeps sending until the limit is met, however slow the machine.
      while (server.stats().throttles === 0) {
        for (let i = 0; i < 120; i++) {
          sender.socket.send(frameTo('b', new Uint8Array(10_000).fill(order.length % 256)));
          order.push(order.length % 256);
        }
        await until('all frames arrive', () => receiver.frames.length === order.length);
        assert.ok(order.length < 5000, 'the server never throttled');
      }
      assert.deepEqual(
        receiver.frames.map(({ payload }) => payload[0]),
        order,
      );
      await sender.roundTrip();
    });
  }

  it('drops a reader that falls behind, and keeps the one that reads', async (test) => {
    const server = await serverFor(test, { limits: { backlogBytes: 1_000_000, bytesPerSecond: 1e9 } });
    const inbox = inboxOf('room', 'b');
    const [sender, slow, quick] = await Promise.all([
      server.client(),
      server.client(inbox),
      server.client(inbox),
    ]);
    slow.socket.pause();
    for (let sent = 0; server.stats().slowReaders === 0; sent++) {
      assert.ok(sent < 1000, 'the server buffered 200 MB');
      sender.socket.send(frameTo('b', new Uint8Array(200_000)));
      await once(quick.socket, 'message');
    }
    await until('the slow reader is gone', () => server.stats().sockets === 2);
    await quick.roundTrip();
    slow.socket.terminate();
  });

  it('disconnects a socket that answers no ping', async (test) => {
    const server = await serverFor(test, { heartbeatMs: 100 });
    const asleep = await connect(server.signalingUrl, { autoPong: false });
    assert.equal(await asleep.closed, 1006);
  });

  it('hands out TURN credentials that expire in a day, and never the secret', async (test) => {
    const stun = { urls: ['stun:127.0.0.1'] };
    const server = await serverFor(test, {
      iceServers: [stun],
      turn: { urls: ['turn:127.0.0.1'], secret: 'hush' },
    });
    const client = await server.client();
    client.send({ type: 'hello' });
    const welcome = await client.next();
    const { username, credential } = welcome.iceServers[1];
    assert.deepEqual(welcome.iceServers[0], stun);
    assert.equal(Math.round((parseInt(username) - Date.now() / 1000) / 3600), 24);
    assert.equal(credential, createHmac('sha1', 'hush').update(username).digest('base64'));
    assert.doesNotMatch(JSON.stringify(welcome), /hush/);
  });

  it('tells its sockets that it is going away, and does not wait for a deaf one', async (test) => {
    const server = await serverFor(test);
    const [polite, deaf] = await Promise.all([server.client(), server.client()]);
    deaf.socket.pause();
    await server.close();
    assert.equal(await polite.closed, 1001);
    await assert.rejects(connect(server.signalingUrl), /ECONNREFUSED/);
    deaf.socket.terminate();
  });
});

describe('the file server', () => {
  it("serves the app's folder and nothing beside it, whatever the request", async (test) => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'app'));
    writeFileSync(join(folder, 'app/index.html'), 'the app');
    writeFileSync(join(folder, 'app-private.txt'), 'private');
    const server = await serverFor(test, { appFolder: join(folder, 'app') });
    const request = async (path: string, headers = {}) => {
      const [response] = await once(get({ host: '127.0.0.1', port: server.port, path, headers }), 'response');
      return [response.statusCode, Buffer.concat(await response.toArray()).toString()];
    };
    for (const up of [
      '/../',
      '/%2e%2e/',
      '/..%2f',
      '/..\\',
      '/..%5c',
      '//../',
      '/%00/../../',
      '/%/',
      `/${folder}/`,
    ]) {
      assert.deepEqual(await request(encodeURI(up).replaceAll('%25', '%') + 'app-private.txt'), [
        404,
        'Not found.\n',
      ]);
    }
    assert.equal((await request(`/${'a'.repeat(5000)}`))[0], 404);
    assert.deepEqual(await request('/?new=4x4'), [200, 'the app']);
    assert.deepEqual(await request('/', { range: 'bytes=5-2' }), [200, 'the app']);
    assert.equal((await fetch(server.url, { method: 'POST' })).status, 405);
  });

  it('lets browsers keep the scripts that are named by their hash, and no others', async (test) => {
    const { url } = await serverFor(test);
    const scripts = await (await fetch(`${url}scripts.json`)).json();
    const checkedEachTime = [];
    for (const path of ['index.html', 'service-worker.js', ...scripts]) {
      const { headers } = await fetch(url + path, { method: 'HEAD' });
      if (!headers.get('cache-control').includes('immutable')) checkedEachTime.push(path);
    }
    assert.deepEqual(checkedEachTime, ['index.html', 'service-worker.js', 'assets/main.js']);
    const { headers } = await fetch(`${url}assets/main.js`, {
      method: 'HEAD',
      headers: { 'accept-encoding': 'gzip' },
    });
    assert.equal(headers.get('content-encoding'), 'gzip');
  });

  it('reports its health', async (test) => {
    const server = await serverFor(test);
    await server.client('room');
    const { ok, sockets, topics } = await (await fetch(`${server.url}health`)).json();
    assert.deepEqual({ ok, sockets, topics }, { ok: true, sockets: 1, topics: 1 });
  });
});
