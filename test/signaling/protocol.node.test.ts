import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { addressesOf } from '../../src/signaling/addresses.js';
import { Allowance } from '../../src/signaling/sockets.js';
import {
  decodeClientMessage,
  decodeRelay,
  decodeServerMessage,
  encodeRelay,
  SIGNALING_LIMITS,
  ProtocolError,
  reachOf,
} from '../../src/signaling/protocol.js';

const RUNS = { seed: 1, numRuns: 1500 };
const name = (maxLength: number) => fc.string({ minLength: 1, maxLength });
const frames = fc.record(
  { topic: name(200), to: name(64), from: name(64), payload: fc.uint8Array() },
  { noNullPrototype: true },
);
const types = ['subscribe', 'unsubscribe', 'publish', 'ping', 'hello', 'pong', 'welcome', 'error'];
const nearMessages = fc
  .record(
    {
      type: fc.oneof({ arbitrary: fc.constantFrom(...types), weight: 8 }, fc.jsonValue()),
      topic: fc.oneof(fc.string({ unit: 'binary' }), name(300), fc.jsonValue()),
      topics: fc.oneof(fc.array(name(300), { maxLength: 40 }), fc.jsonValue()),
      data: fc.jsonValue(),
      version: fc.oneof(fc.nat(), fc.jsonValue()),
      iceServers: fc.array(fc.oneof(fc.jsonValue(), fc.record({ urls: fc.jsonValue() }))),
    },
    { requiredKeys: ['type'] },
  )
  .map((message) => JSON.stringify(message));
const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), nearMessages, nearMessages);

function decodedOrRefused<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    assert.ok(error instanceof ProtocolError, String(error));
    return undefined;
  }
}

describe('the signaling decoders', () => {
  it('turn any text into a message within the limits, or refuse it', () => {
    const accepted = new Set();
    const property = fc.property(texts, (text) => {
      const message = decodedOrRefused(() => decodeClientMessage(text));
      if (!message) return;
      accepted.add(message.type);
      const topics = message.topics ?? ('topic' in message ? [message.topic] : []);
      assert.ok(topics.length <= SIGNALING_LIMITS.topicsPerSocket);
      for (const topic of topics) assert.match(topic, /^[ -~]{1,200}$/);
    });
    fc.assert(property, RUNS);
    assert.equal(accepted.size, 5);
  });

  it('never let a server crash a page, or hand it a malformed ICE server', () => {
    const property = fc.property(texts, (text) => {
      const message = decodeServerMessage(text);
      if (message?.type === 'welcome') assert.deepEqual(message.iceServers, []);
    });
    fc.assert(property, RUNS);
    const good = [
      { urls: ['stun:[::1]:3478'] },
      { urls: ['turn:a?transport=tcp'], username: '', credential: '' },
    ];
    const iceServers = [{ urls: ['turn:without.login'] }, { urls: ['http://a'] }, ...good];
    const welcome = decodeServerMessage(JSON.stringify({ type: 'welcome', version: 1, iceServers }));
    assert.deepEqual(welcome.iceServers, good);
  });

  it('refuse data that is too deep to be written again', () => {
    const data = '['.repeat(100_000) + ']'.repeat(100_000);
    assert.throws(() => decodeClientMessage(`{"type":"publish","topic":"a","data":${data}}`), /nest at most/);
  });

  it('read back any relay frame', () => {
    const property = fc.property(frames, (frame) => assert.deepEqual(decodeRelay(encodeRelay(frame)), frame));
    fc.assert(property, RUNS);
  });

  it('refuse a damaged relay frame, or read exactly what it now says', () => {
    const property = fc.property(frames, fc.nat(), fc.nat(255), fc.nat(), (frame, at, value, length) => {
      const whole = encodeRelay(frame);
      whole[at % whole.length] = value;
      const bytes = whole.slice(0, length % (2 * whole.length));
      const decoded = decodedOrRefused(() => decodeRelay(bytes));
      if (decoded) assert.deepEqual(encodeRelay(decoded), bytes);
    });
    fc.assert(property, RUNS);
  });
});

describe('an allowance', () => {
  it('lets one second of traffic through at once, and saves up no more than that', () => {
    const allowance = new Allowance(100, 0);
    assert.equal(allowance.spend(100, 60_000), 0);
    assert.equal(allowance.spend(50, 60_000), 500);
    assert.equal(allowance.spend(0, 60_500), 0);
  });
});

describe('addresses', () => {
  it('are told apart by who can reach them', () => {
    const hosts = {
      device: ['localhost', 'a.localhost', '127.0.0.1', '[::1]'],
      network: ['192.168.1.4', '10.0.0.2', '172.31.0.9', '100.64.0.1', 'laptop', 'laptop.local', '[fd00::1]'],
      internet: ['example.org', '172.32.0.9', '192.0.2.7', '10.example.org', '[2001:db8::1]'],
    };
    for (const [reach, names] of Object.entries(hosts)) {
      for (const host of names) assert.equal(reachOf(`http://${host}:8080/`), reach, host);
    }
  });

  it('put the Wi-Fi before virtual adapters, and localhost last', () => {
    const ipv4 = (address: string, internal = false) => [{ family: 'IPv4', address, internal }];
    const interfaces = {
      lo: ipv4('127.0.0.1', true),
      en1: ipv4('169.254.3.3'),
      docker0: ipv4('172.17.0.1'),
      'vEthernet (WSL)': ipv4('172.20.0.1'),
      'Wi-Fi': [{ family: 'IPv6', address: 'fe80::1', internal: false }, ...ipv4('192.168.1.4')],
    };
    const addresses = addressesOf({ scheme: 'http', host: '0.0.0.0', port: 8080 }, interfaces);
    assert.deepEqual(
      addresses.map(({ url }) => new URL(url).hostname),
      ['192.168.1.4', '172.17.0.1', '172.20.0.1', '169.254.3.3', 'localhost'],
    );
  });
});
