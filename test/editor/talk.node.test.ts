import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { Conversation } from '../../src/editor/talk/conversation.js';
import { Unread } from '../../src/editor/talk/unread.js';
import { formatViewpoint, parseViewpoint, viewpointBetween } from '../../src/editor/talk/viewpoints.js';
import { eyeOf } from '../../src/render/camera/lens.js';
import { copyOf, exchange, newWorld } from '../support/worlds.js';

const textsOf = ({ lines }) => lines.map((line) => line.text ?? `(${line.note})`);

describe('a conversation', () => {
  it('merges by the clock after offline work, and is kept in the file without who came and went', async () => {
    let nowMs = 1e12;
    const now = () => (nowMs += 1000);
    const ada = newWorld({}, { now });
    const bob = copyOf(ada, { now });
    const [hers, his] = [ada, bob].map(({ doc }) => new Conversation(doc));
    const heard = [];
    hers.heard.on(({ text }) => heard.push(text));
    hers.say('one');
    hers.note('Bob left');
    his.say('two');
    hers.say('three');
    exchange(ada, bob);
    assert.deepEqual([textsOf(hers), heard], [['one', '(Bob left)', 'two', 'three'], ['two']]);
    assert.deepEqual(textsOf(new Conversation(openWorldFile(encodeWorldFile(bob.doc)))), [
      'one',
      'two',
      'three',
    ]);
    assert.deepEqual([(await ada.info()).edits, ada.doc.canUndo], [0, false]);
  });

  it('keeps replies with their pin, and the last word on whether it is resolved', () => {
    const ada = newWorld({ cell: 2 });
    const hers = new Conversation(ada.doc);
    const id = hers.pin({ x: 31, z: 100.5 }, 'Too steep?');
    const bob = copyOf(ada);
    const his = new Conversation(bob.doc);
    his.reply(id, 'Eased.');
    his.resolve(id, true);
    exchange(ada, bob);
    const [{ x, z, messages, resolvedBy }] = hers.pins;
    assert.deepEqual(
      [x, z, messages.map(({ text }) => text), resolvedBy],
      [31, 100.5, ['Too steep?', 'Eased.'], bob.doc.author],
    );
    hers.resolve(id, false);
    exchange(ada, bob);
    assert.equal(his.pins[0].resolvedBy, undefined);
  });

  it('refuses a message past the limit, and says what the limit is', () => {
    assert.throws(() => new Conversation(newWorld().doc).say('x'.repeat(1001)), /1 to 1000 characters/);
  });
});

describe('what is unread', () => {
  it('is what others said since the first visit, here or away, until it is read', () => {
    let nowMs = 1e12;
    const me = newWorld();
    const bob = copyOf(me, { now: () => nowMs });
    const his = new Conversation(bob.doc);
    his.say('Before my time');
    let unread = new Unread(me.doc, undefined, ++nowMs);
    his.say('Hello');
    new Conversation(me.doc).say('Mine');
    exchange(me, bob);
    assert.deepEqual([unread.total, unread.countIn()], [1, 1]);

    const { mark } = unread;
    const [bridge, cliff] = ['Bridge?', 'Cliff?'].map((text) => his.pin({ x: 9, z: 9 }, text));
    his.reply(bridge, 'Here.');
    exchange(me, bob);
    unread = new Unread(me.doc, mark);
    const counts = () => [undefined, bridge, cliff].map((pin) => unread.countIn(pin));
    assert.deepEqual(counts(), [1, 2, 1]);
    unread.read(bridge);
    unread = new Unread(me.doc, unread.mark);
    assert.deepEqual(counts(), [1, 0, 1]);
    unread.readAllThreads();
    assert.deepEqual(counts(), [1, 0, 0]);
  });
});

describe('a viewpoint', () => {
  const viewpoint = { x: -12.5, y: 3, z: 700.25, yaw: -135, pitch: 40, distance: 250 };

  it('survives a link, and the trip through a peer’s presence', () => {
    assert.deepEqual(parseViewpoint(formatViewpoint(viewpoint)), viewpoint);
    const [position, target] = [eyeOf(viewpoint), viewpoint].map(({ x, y, z }) => [x, y, z]);
    assert.equal(formatViewpoint(viewpointBetween(position, target)), formatViewpoint(viewpoint));
  });

  it('is nothing unless it is six sound numbers', () => {
    for (const text of [
      '',
      '1,2,3',
      '1,2,3,4,5,0',
      '1,,3,4,5,6',
      '1,2,x,4,5,6',
      '1e99,2,3,4,5,6',
      '1,2,3,4,5,6,7',
    ])
      assert.equal(parseViewpoint(text), undefined, text);
  });
});
