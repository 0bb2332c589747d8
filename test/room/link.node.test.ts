import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import {
  formatLink,
  isRoomLink,
  newLink,
  parseLink,
  parseSignalingAddress,
  signalingUrl,
} from '../../src/room/link.js';

const PAGE = 'http://192.168.1.5:8080/jam/';
const link = { worldId: '0123456789abcdef'.repeat(2), secret: 'fedcba9876543210'.repeat(2) };
const text = formatLink(PAGE, link);

describe('a link', () => {
  it('keeps its released form', () => {
    assert.equal(text, `${PAGE}#world=${link.worldId}&key=${link.secret}a1e1`);
  });

  it('has a new secret each time, and only in the fragment', () => {
    const [one, other] = [newLink(link.worldId), newLink(link.worldId)];
    assert.match(one.secret, /^[\da-f]{32}$/);
    assert.notEqual(one.secret, other.secret);
    assert.equal(formatLink(`${PAGE}?new=4x4#old`, one).split('#')[0], PAGE);
  });

  it('carries a signaling address and any other parameters', () => {
    const extras = fc.dictionary(fc.constantFrom('view', 'mode', 'a b'), fc.string({ unit: 'grapheme' }), {
      minKeys: 1,
      noNullPrototype: true,
    });
    const property = fc.property(extras, (extras) => {
      const full = { ...link, signaling: 'wss://example.org/a?b=c&d', extras };
      assert.deepEqual(parseLink(formatLink(PAGE, full)), full);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('survives what mail and chat programs do to it', () => {
    const variants = [
      `<${text}>`,
      `"${text}".`,
      `(see ${text})`,
      ` ${text.slice(0, 60)}\r\n${text.slice(60)}\n`,
      text.replace('&', '&amp;'),
      text.toUpperCase(),
      text.replace('&', '%26').replaceAll('=', '%3D'),
      text.split('#')[1],
    ];
    for (const variant of variants) assert.deepEqual(parseLink(variant), link, variant);
  });

  it('names what is wrong when it is mangled', () => {
    const refuses = (mangled, message) =>
      assert.throws(() => parseLink(mangled), { name: 'InputError', message });
    refuses(PAGE, /no "world="/);
    refuses(text.split('&')[0], /no "key="/);
    refuses(text.slice(0, -5), /"key" is cut off: it has 31 characters, not 36/);
    refuses(`${text}00`, /"key" is too long/);
    refuses(text.replace('world=012', 'world=0l2'), /"world" has "l" as character 2/);
    refuses(`${text}&signal=ftp://example.org`, /signaling address "ftp:/);
  });

  it('is refused when any one digit is mistyped', () => {
    for (const { index } of text.matchAll(/(?<==[\da-f]*)[\da-f]/g)) {
      const mistyped = text.slice(0, index) + (text[index] === '0' ? '1' : '0') + text.slice(index + 1);
      assert.throws(() => parseLink(mistyped), /mistyped/);
    }
  });

  it('is told from other addresses even when it is cut off', () => {
    assert.deepEqual([text.slice(0, 45), PAGE, `${PAGE}#help`].map(isRoomLink), [true, false, false]);
  });
});

describe('a signaling address', () => {
  it('is read as people type it', () => {
    const expected = {
      '192.168.1.5:8080': 'ws://192.168.1.5:8080/',
      'laptop:8080': 'ws://laptop:8080/',
      ' example.org ': 'wss://example.org/',
      'example.org:443': 'wss://example.org/',
      'HTTPS://example.org/jam/#world=1': 'wss://example.org/jam/',
      'http://[::1]:80/x': 'ws://[::1]/x',
    };
    for (const [typed, url] of Object.entries(expected)) assert.equal(parseSignalingAddress(typed), url);
    for (const typed of ['', 'two words', 'ws://', 'file:///x']) {
      assert.throws(() => parseSignalingAddress(typed), /should look like/);
    }
  });

  it("is the page's own server unless the link names one", () => {
    assert.equal(signalingUrl(link, text), 'ws://192.168.1.5:8080/jam/signal');
    assert.equal(signalingUrl({ ...link, signaling: 'wss://example.org/' }, text), 'wss://example.org/');
  });
});
