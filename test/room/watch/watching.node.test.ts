import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { describe, it } from 'node:test';
import { WebSocket } from 'ws';
import { decode, encode } from '../../../src/base/codec.js';
import { acceptDraft, workInDraft } from '../../../src/doc/review/drafting.js';
import { draftsOf } from '../../../src/doc/review/drafts.js';
import { sceneryOf } from '../../../src/doc/state/objects.js';
import { encodeWorldFile, mergeWorldFile, openWorldFile } from '../../../src/doc/world-file.js';
import { newLink } from '../../../src/room/link.js';
import { Room } from '../../../src/room/room.js';
import { EditorKeys } from '../../../src/room/watch/keys.js';
import { FEED_PURPOSE, parcel, request } from '../../../src/room/watch/wire.js';
import { mailboxIs, noisePicture } from '../../support/mailbox.js';
import { commit, converged, stroke } from '../../support/room.js';
import { scratchFolder } from '../../support/scratch.js';
import { until } from '../../support/until.js';
import { startWatchRoom } from '../../support/watch.js';

const strokesOf = ({ doc }) => doc.log.edits.filter(({ tool }) => tool === 'raise').length;
const hasStrokes = (count, ...peers) =>
  until(`they have ${count} strokes`, () => peers.every((peer) => strokesOf(peer) === count));
const strokes = (count, from = 0) => Array.from({ length: count }, (_, index) => stroke(from + index));
const profile = (name) => ({ author: 'ab'.repeat(8), name, color: '#112233' });
const paperMap = (doc, bytes) => ({ tool: 'paper-map', image: doc.assets.add(bytes), at: [9, 9], width: 50 });

describe('a watcher', () => {
  it('gets the history, its assets, later strokes and everyone in the room', async (test) => {
    const { world, edit, watch, join } = await startWatchRoom(test);
    commit(world, ...strokes(3000), paperMap(world, noisePicture(400_000)));
    const watcher = watch();
    const ann = edit(world);
    // This peer does not feed, like one of an older release.
    const bob = join();
    bob.room.setPresence({ profile: profile('Bob') });
    await watcher.room.loaded;
    assert.equal(strokesOf(watcher), 3000);
    await until('it has the asset', () => watcher.doc.missingAssets().length === 0);

    await converged(ann, bob);
    const preview = { stroke: 'a.1', piece: 0, edit: stroke() };
    bob.room.setPresence({ preview });
    const seenBob = () => watcher.room.peers.find(({ id }) => id === bob.room.id);
    await until("it sees Bob's stroke in progress", () => seenBob()?.presence.preview);
    assert.deepEqual(seenBob().presence, { profile: profile('Bob'), preview });
    commit(bob.doc, stroke());
    await hasStrokes(3001, watcher);
    commit(world, ...strokes(2000));
    await hasStrokes(5001, watcher);
    bob.room.close();
    await until('Bob has left', () => !seenBob());
    assert.equal(watcher.room.status.droppedFrames + ann.room.status.droppedFrames, 0);
  });

  it('goes on with the next editor, and downloads only what it lacks when it returns', async (test) => {
    const { world, edit, watch } = await startWatchRoom(test);
    commit(world, ...strokes(20_000));
    const [ann, bob] = [edit(world), edit()];
    const first = watch();
    await hasStrokes(20_000, first, bob);
    await until('only Ann feeds', () => ann.feeder.isFeeding && !bob.feeder.isFeeding);
    ann.room.close();
    commit(bob.doc, stroke());
    await hasStrokes(20_001, first);
    first.room.close();

    commit(bob.doc, stroke());
    let bytes = 0;
    class Counting extends WebSocket {
      constructor(url) {
        super(url);
        this.on('message', ({ length }) => (bytes += length));
      }
    }
    await hasStrokes(20_002, watch(openWorldFile(encodeWorldFile(first.doc)), { WebSocket: Counting }));
    const whole = world.log.edits.reduce((sum, edit) => sum + edit.bytes.length, 0);
    assert.ok(bytes < 0.75 * whole, `${bytes} of ${whole} bytes`);
  });

  it('is sent no talk and no private marker, and puts away one that becomes private', async (test) => {
    const { world, edit, watch, intrude } = await startWatchRoom(test);
    const spy = await intrude();
    commit(world, { tool: 'marker', id: 'gate', name: 'gate', at: [9, 9] });
    const ann = edit(world);
    const early = watch();
    const names = ({ doc }) => [...sceneryOf(doc.log).markers.values()].map(({ name }) => name).join();
    await until('it shows the marker', () => names(early) === 'gate');

    ann.room.setPresence({ objects: { drafts: [{ tool: 'marker', name: 'SECRET' }], selected: ['SECRET'] } });
    commit(
      world,
      { tool: 'chat', text: 'SECRET' },
      { tool: 'comment', at: [9, 9], text: 'SECRET' },
      { tool: 'marker', id: 'SECRET', name: 'SECRET', at: [5, 5], private: true },
      { tool: 'marker', id: 'gate', name: 'SECRET', private: true },
      stroke(),
    );
    const late = watch();
    await hasStrokes(1, early, late);
    assert.deepEqual([names(early), names(late)], ['', '']);
    const holds = ({ doc }, text) => doc.log.edits.some(({ bytes }) => Buffer.from(bytes).includes(text));
    assert.ok(!holds(early, 'SECRET') && !holds(late, 'SECRET') && !holds(late, 'gate'));
    assert.ok(spy.heard.length > 0);
    assert.ok(spy.heard.every((sealed) => !Buffer.from(spy.keys.room.open(sealed)).includes('SECRET')));

    commit(world, { tool: 'marker', id: 'gate', name: 'open', private: false });
    await until('both show it again', () => names(early) === 'open' && names(late) === 'open');
  });

  it('cannot edit its copy, whose file does not merge into the world', async (test) => {
    const { world, edit, watch } = await startWatchRoom(test);
    edit(world);
    const { doc, room } = watch();
    await room.loaded;
    assert.throws(() => commit(doc, stroke()), /can only watch/);
    assert.throws(() => mergeWorldFile(world, encodeWorldFile(doc)), /different world/);
  });

  it('opens from the mailbox when nobody is there, and goes on live when an editor comes', async (test) => {
    const { world, edit, watch } = await startWatchRoom(test, { mailbox: { folder: scratchFolder() } });
    const gate = { tool: 'marker', id: 'gate', name: 'gate', at: [9, 9] };
    commit(world, stroke(), gate, paperMap(world, noisePicture(1000)), { tool: 'chat', text: 'SECRET' });
    workInDraft(world, 'Idea');
    commit(world, stroke(1));
    world.setDraft(undefined);
    async function visit() {
      const { room } = edit(world);
      await mailboxIs(room, 'current');
      room.close();
    }
    const toolsOf = ({ doc }) => new Set(doc.log.edits.map(({ tool }) => tool));
    await visit();
    const early = watch();
    await early.room.loaded;
    await until('it has the asset', () => early.doc.missingAssets().length === 0);
    assert.deepEqual(toolsOf(early), new Set(['create', 'raise', 'marker', 'paper-map', 'retract']));
    assert.equal(strokesOf(early), 1);

    commit(world, { ...gate, private: true });
    acceptDraft(world, draftsOf(world.log)[0]);
    await visit();
    const late = watch();
    await hasStrokes(2, early, late);
    assert.equal(sceneryOf(early.doc.log).markers.size, 0);
    assert.ok(!toolsOf(late).has('marker'));

    const ann = edit(world);
    await until('it sees Ann', () => late.room.peers.some(({ id }) => id === ann.room.id));
    commit(world, stroke(2));
    await hasStrokes(3, early, late);
  });

  it("takes no place in the editors' room", async (test) => {
    const { world, edit, watch, join } = await startWatchRoom(test, { limits: { roomSize: 3 } });
    const ann = edit(world);
    await until('Ann feeds', () => ann.feeder.isFeeding);
    await watch().room.loaded;
    await watch().room.loaded;
    await converged(ann, join(), join());
  });

  it('is fed although watchers have taken every place before an editor comes', async (test) => {
    const { world, edit, watch } = await startWatchRoom(test, { limits: { roomSize: 2 } });
    const watchers = [watch(), watch()];
    await until('both are in the room', () => watchers.every(({ room }) => room.status.server === 'online'));
    commit(world, stroke());
    edit(world);
    await hasStrokes(1, ...watchers);
    const { room } = watch();
    await until('a third is told why it is not', () => /room is full/.test(room.status.serverProblem));
  });
});

describe('a watcher that follows no rule', () => {
  it('changes nothing with the sync code of an editor, or with parcels of its own', async (test) => {
    const { world, watchLink, server, edit, watch, intrude } = await startWatchRoom(test);
    const ann = edit(world);
    const [honest, rogue] = [watch(), watch()];
    const intruder = await intrude();
    commit(world, stroke());
    await hasStrokes(1, honest, rogue);
    const dropped = () => [ann, honest].map(({ room }) => room.status.droppedFrames);
    const lastNews = () => decode(parcel, intruder.keys.openParcel(FEED_PURPOSE, intruder.heard.at(-1)));
    await until('it has heard a parcel', () => intruder.heard.length > 0);
    const { feeder, serial } = lastNews();

    rogue.doc.isWatched = false;
    const edits = commit(rogue.doc, stroke(7)).map(({ bytes }) => bytes);
    const people = { ['cd'.repeat(8)]: { profile: profile('Mallory') } };
    const news = encode(parcel, { type: 'news', feeder, serial: serial + 1, edits, people });
    const genuine = intruder.heard.at(-1);
    const { room: seal } = intruder.keys;
    const forgeries = [
      seal.seal(news),
      seal.seal(Uint8Array.from([...seal.open(genuine).subarray(0, 64), ...news])),
      seal.seal(Uint8Array.from([...new EditorKeys(newLink(world.id)).sign(FEED_PURPOSE, news), ...news])),
      genuine.map((byte, index) => byte ^ Number(index === 50)),
      genuine.subarray(0, 20),
    ];
    forgeries.forEach(intruder.shout);
    await until('both have counted each', () => dropped().every((count) => count === forgeries.length));
    intruder.shout(genuine);
    await until('the replay is counted', () => dropped()[1] === forgeries.length + 1);

    // An editor's room, with all that the watch link gives.
    const before = dropped();
    const asEditLink = { worldId: watchLink.worldId, secret: watchLink.watchSecret };
    const room = new Room(rogue.doc, asEditLink, { signaling: server.signalingUrl, WebSocket, tickMs: 50 });
    test.after(() => room.close());
    commit(rogue.doc, stroke(8));
    await until('its packets are counted', () => dropped().every((count, index) => count > before[index]));

    commit(world, stroke(1));
    await hasStrokes(2, honest, ann);
    assert.deepEqual(
      honest.doc.log.edits.map(({ id }) => id),
      world.log.edits.map(({ id }) => id),
    );
    assert.deepEqual(
      honest.room.peers.map(({ id }) => id),
      [ann.room.id],
    );
    assert.deepEqual([ann.room.peers, room.peers], [[], []]);
  });

  it('cannot pass a recording off as live', async (test) => {
    const { world, edit, watch, intrude } = await startWatchRoom(test);
    const intruder = await intrude();
    const ann = edit(world);
    const first = watch();
    await first.room.loaded;
    commit(world, stroke());
    await hasStrokes(1, first);
    const recording = [...intruder.heard];
    ann.room.close();
    await until('Ann has left', () => first.room.peers.length === 0);

    const late = watch();
    await until('it is connected', () => late.room.status.server === 'online');
    [...recording, new Uint8Array(9)].forEach(intruder.shout);
    await until(
      'all has arrived',
      () => late.room.status.droppedFrames > 0 && first.room.status.droppedFrames > 1,
    );
    assert.deepEqual([late.room.peers, first.room.peers, late.doc.log.edits], [[], [], []]);
  });

  it('is not given an asset that no edit on offer names', async (test) => {
    const { world, edit, intrude } = await startWatchRoom(test);
    const hash = world.assets.add(noisePicture(100));
    const { keys, heard, ask, inbox } = await intrude();
    edit(world);
    const parcels = () => heard.map((sealed) => decode(parcel, keys.openParcel(FEED_PURPOSE, sealed)));
    const { feeder } = await until('a feeder speaks', () => parcels()[0]);
    ask(keys.room.seal(encode(request, { type: 'get', watcher: inbox, feeder, hash, index: 0 })));
    assert.equal((await until('it answers', () => parcels().find((one) => one.hash))).type, 'absent');
  });

  it('makes a feeder leave for a while by flooding it, and the editors go on', async (test) => {
    const { world, edit, watch, join, intrude } = await startWatchRoom(test);
    const [ann, bob, watcher] = [edit(world), join(), watch()];
    const intruder = await intrude();
    await watcher.room.loaded;
    const junk = randomBytes(150_000);
    await until('Ann stops feeding', () => {
      for (let count = 0; count < 16 && intruder.bus.backlog === 0; count++) intruder.ask(junk);
      return !ann.feeder.isFeeding;
    });
    commit(world, stroke());
    await hasStrokes(1, bob, watcher);
  });
});
