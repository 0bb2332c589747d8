import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as Y from 'yjs';
import { decode, encode } from '../../src/base/codec.js';
import { Pipe } from '../../src/room/net/pipe.js';
import { RoomKey } from '../../src/room/net/seal.js';
import { FRAME_BYTES, MAX_MESSAGE_BYTES, message, openPacket, sealPacket } from '../../src/room/net/wire.js';
import { SLICE_BYTES } from '../../src/room/sync/downloads.js';
import { checkUpdate, encodeBetween, vectorOf } from '../../src/room/sync/updates.js';
import { anyMessage, damaged } from './arbitraries.js';

const link = { worldId: '01'.repeat(16), secret: '02'.repeat(16) };
const key = new RoomKey(link);
const header = { version: 1, from: 'a'.repeat(16), to: 'b'.repeat(16) };
const check = (property, numRuns = 500) => fc.assert(property, { seed: 3, numRuns });
const hex = (bytes) => Buffer.from(bytes).toString('hex');

describe('the seal', () => {
  it('derives the topic and key as documented', async () => {
    const { hkdfSync } = await import('node:crypto');
    const { xchacha20poly1305 } = await import('@noble/ciphers/chacha.js');
    const [secret, salt] = [link.secret, link.worldId].map((digits) => Buffer.from(digits, 'hex'));
    const derive = (purpose, length) => new Uint8Array(hkdfSync('sha256', secret, salt, purpose, length));
    assert.equal(key.topic, hex(derive('terrajam topic', 16)));
    const sealed = key.seal(Uint8Array.of(1, 2, 3));
    const cipher = xchacha20poly1305(derive('terrajam key', 32), sealed.subarray(0, 24));
    assert.equal(hex(cipher.decrypt(sealed.subarray(24))), '010203');
  });

  it('keeps apart two worlds with one secret, and two secrets for one world', () => {
    for (const other of [{ worldId: '03'.repeat(16) }, { secret: '03'.repeat(16) }]) {
      const otherKey = new RoomKey({ ...link, ...other });
      assert.notEqual(otherKey.topic, key.topic);
      assert.throws(() => otherKey.open(key.seal(Uint8Array.of(1))));
    }
  });

  it('never repeats a nonce', () => {
    const nonces = Array.from({ length: 1000 }, () => hex(key.seal(new Uint8Array()).subarray(0, 24)));
    assert.equal(new Set(nonces).size, 1000);
  });

  it('refuses a packet with any change', () => {
    const sealed = sealPacket(key, { ...header, body: { type: 'announce', webrtc: true } });
    assert.deepEqual(openPacket(key, sealed), { ...header, body: { type: 'announce', webrtc: true } });
    check(fc.property(damaged(sealed), (bytes) => assert.throws(() => openPacket(key, bytes))));
  });
});

describe('a message', () => {
  it('keeps its released layout', () => {
    const holdings = { vector: new Map([[300, 2]]), assets: 3, missing: 4 };
    const released = {
      '00020109': { type: 'update', update: Uint8Array.of(9) },
      '0a0101ac02020304': { type: 'hello', ask: true, ...holdings },
      '0b000701ac02020304': { type: 'beat', ask: false, time: 7, ...holdings },
      '0c01027b7d': { type: 'presence', revision: 1, fields: {} },
      '0d032261220131': { type: 'transient', name: 'a', value: 1 },
      '140102010001ac0202': {
        type: 'open',
        id: 1,
        offset: 2,
        item: { type: 'edits', from: new Map(), to: holdings.vector },
      },
      '150102': { type: 'get', id: 1, offset: 2 },
      '16010203040109': { type: 'slice', id: 1, offset: 2, total: 3, tag: 4, bytes: Uint8Array.of(9) },
      '1701': { type: 'absent', id: 1 },
    };
    for (const [bytes, value] of Object.entries(released)) assert.equal(hex(encode(message, value)), bytes);
  });

  it('reads back as it was written, and is refused when cut off', () => {
    check(
      fc.property(anyMessage, fc.nat(), (value, cut) => {
        const bytes = encode(message, value);
        assert.deepEqual(decode(message, bytes), structuredClone(value));
        assert.throws(() => decode(message, bytes.subarray(0, cut % bytes.length)));
      }),
    );
  });

  it('of a later release is passed over', () => {
    assert.equal(decode(message, Uint8Array.of(99, 1, 2)), undefined);
    assert.deepEqual(decode(message, Uint8Array.of(23, 1, 7, 7)), { type: 'absent', id: 1 });
  });

  it('that is damaged is refused, or reads as no more than it holds', () => {
    const input = anyMessage.chain((value) => damaged(encode(message, value)));
    let read = 0;
    const property = fc.property(fc.oneof(input, fc.uint8Array()), (bytes) => {
      let value;
      try {
        value = decode(message, bytes);
      } catch (error) {
        return error instanceof Error;
      }
      read++;
      return !value || (value.bytes ?? value.update ?? []).length + (value.vector?.size ?? 0) < bytes.length;
    });
    check(property, 3000);
    assert.ok(read > 100 && read < 2900);
  });
});

describe('a pipe', () => {
  const bytesOf = (length) => Uint8Array.from({ length }, (_, at) => at % 251);

  it('keeps every sealed frame within 16 KiB, and a slice within one frame', () => {
    const most = Number.MAX_SAFE_INTEGER;
    const [frame] = new Pipe().cut(bytesOf(100_000));
    assert.ok(sealPacket(key, { ...header, body: { ...frame, stream: most, index: most } }).length <= 16384);
    const slice = {
      type: 'slice',
      id: most,
      offset: most,
      total: most,
      tag: most,
      bytes: bytesOf(SLICE_BYTES),
    };
    assert.equal(new Pipe().cut(encode(message, slice)).length, 1);
  });

  it('gives exactly the messages whose frames all arrived, and reports each gap', () => {
    const sizes = fc.array(fc.constantFrom(0, 1, FRAME_BYTES, FRAME_BYTES + 1, 3 * FRAME_BYTES), {
      minLength: 1,
    });
    const property = fc.property(sizes, fc.uniqueArray(fc.nat(20)), (sizes, lost) => {
      const [sender, receiver] = [new Pipe(), new Pipe()];
      for (const sent of sizes.map(bytesOf)) {
        const frames = sender.cut(sent);
        const arrived = frames.filter(({ index }) => !lost.includes(index));
        const results = arrived.map((frame) => receiver.join(frame));
        assert.deepEqual(
          results.flatMap(({ message }) => (message ? [message] : [])),
          arrived.length === frames.length ? [sent] : [],
        );
        assert.deepEqual(
          results.map(({ afterGap }) => afterGap),
          arrived.map(({ index }) => lost.includes(index - 1)),
        );
      }
    });
    check(property, 100);
  });

  it('refuses a frame that is played again, from this pipe or an earlier one', () => {
    const [earlier, later, receiver] = [new Pipe(), new Pipe(), new Pipe()];
    const [[first], [unseen], [newer]] = [earlier, earlier, later].map((pipe) => pipe.cut(bytesOf(1)));
    receiver.join(first);
    assert.throws(() => receiver.join(first), /twice/);
    assert.equal(receiver.join(newer).afterGap, true);
    assert.throws(() => receiver.join(unseen), /twice/);
  });

  it('refuses an oversized message, and takes the next', () => {
    const [sender, receiver] = [new Pipe(), new Pipe()];
    const joinAll = (length) =>
      sender
        .cut(bytesOf(length))
        .map((frame) => receiver.join(frame))
        .at(-1).message;
    assert.equal(joinAll(MAX_MESSAGE_BYTES).length, MAX_MESSAGE_BYTES);
    assert.throws(() => joinAll(MAX_MESSAGE_BYTES + 1), /over/);
    assert.deepEqual(joinAll(5), bytesOf(5));
  });
});

describe('an update', () => {
  const push = (ydoc, value) => ydoc.getArray(`list ${value % 2}`).push([Uint8Array.of(value)]);
  const pull = (ydoc, other) => Y.applyUpdate(ydoc, Y.encodeStateAsUpdate(other));

  it('between two states is the same from every holder, however far ahead it is', () => {
    const steps = fc.array(fc.tuple(fc.nat(2), fc.option(fc.nat(2), { freq: 2 })), { maxLength: 20 });
    const property = fc.property(steps, steps, steps, (...phases) => {
      const docs = [1, 2, 3].map((clientID) => Object.assign(new Y.Doc(), { clientID }));
      const [from, to] = phases.map((phase) => {
        phase.forEach(([who, whom], value) =>
          whom === null ? push(docs[who], value) : pull(docs[who], docs[whom]),
        );
        const copy = new Y.Doc();
        pull(copy, docs[0]);
        return copy;
      });
      pull(docs[1], docs[0]);
      const [one, other] = docs
        .slice(0, 2)
        .map((holder) => encodeBetween(holder, vectorOf(from), vectorOf(to)));
      assert.deepEqual(one, other);
      assert.deepEqual(one, Y.encodeStateAsUpdate(to, Y.encodeStateVector(from)));
    });
    check(property, 200);
  });

  it('is refused if it deletes', () => {
    const ydoc = new Y.Doc();
    push(ydoc, 0);
    const before = Y.encodeStateVector(ydoc);
    ydoc.getArray('list 0').delete(0);
    assert.throws(() => checkUpdate(Y.encodeStateAsUpdate(ydoc, before)), /deletes/);
  });

  it('that is damaged is refused, or else applies without an error', () => {
    const [one, other] = [1, 2].map((clientID) => Object.assign(new Y.Doc(), { clientID }));
    for (let value = 0; value < 8; value++) {
      push(one, value);
      pull(other, one);
      push(other, value);
    }
    const property = fc.property(damaged(Y.encodeStateAsUpdate(other)), (update) => {
      try {
        checkUpdate(update);
      } catch {
        return;
      }
      Y.applyUpdate(new Y.Doc(), update);
    });
    check(property, 5000);
  });
});
