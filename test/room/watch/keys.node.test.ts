import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatLink, isRoomLink, newLink, parseAnyLink, parseLink } from '../../../src/room/link.js';
import { RoomKey } from '../../../src/room/net/seal.js';
import { EditorKeys, WatchKeys, watchLinkOf } from '../../../src/room/watch/keys.js';

const link = { worldId: '01'.repeat(16), secret: '23'.repeat(16) };
const content = new Uint8Array([1, 2, 3]);

test("a watch link reads back, and holds neither the secret nor the world's id", () => {
  const watch = { ...watchLinkOf(link), signaling: 'ws://127.0.0.1:9/', extras: { view: '1,2' } };
  const text = formatLink('http://127.0.0.1/', watch);
  assert.ok(isRoomLink(text));
  assert.deepEqual(parseAnyLink(text), watch);
  assert.ok(!text.includes(link.secret) && !text.includes(link.worldId));
  assert.notEqual(new WatchKeys(watch).room.topic, new RoomKey(link).topic);
  assert.throws(() => parseLink(text), /can only watch/);
});

test('a mistyped or cut watch link says so', () => {
  const text = formatLink('http://127.0.0.1/', watchLinkOf(link));
  assert.throws(() => parseAnyLink(text.slice(0, -1)), /"watch" is cut off/);
  assert.throws(() => parseAnyLink(text.slice(0, -1) + (text.endsWith('0') ? '1' : '0')), /mistyped/);
});

test('a parcel opens only if an editor made it for that purpose, and nothing has changed it', () => {
  const editor = new EditorKeys(link);
  const watcher = new WatchKeys(editor.link);
  const parcel = editor.makeParcel('test', content);
  assert.deepEqual(watcher.openParcel('test', parcel), content);
  assert.throws(() => watcher.openParcel('other', parcel), /not signed/);
  assert.throws(() => watcher.openParcel('test', parcel.subarray(1)));

  const altered = watcher.room
    .open(parcel)
    .map((byte, index, { length }) => byte + Number(index === length - 1));
  const signedByOther = [...new EditorKeys(newLink(link.worldId)).sign('test', content), ...content];
  for (const forged of [altered, Uint8Array.from(signedByOther), content])
    assert.throws(() => watcher.openParcel('test', watcher.room.seal(forged)), /not signed/);
});
