/** The tests that every host of the server must pass. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { newLink } from '../../src/room/link.js';
import { encodeBatch, encodeRelay, inboxOf, SIGNALING_LIMITS } from '../../src/signaling/protocol.js';
import { enter, mailClient, noisePicture, parcelOf, randomKeys, visit } from '../support/mailbox.js';
import { commit, flatWorld, stroke } from '../support/room.js';
import { until } from '../support/until.js';
import { connect } from './client.js';

export interface Host {
  /** Two ways in. They lead to different instances where there are several. */
  entrances: { url: string; signalingUrl: string }[];
  /** Ends the server with SIGKILL, and starts it again on the same storage. */
  killAndRestart(): Promise<void>;
}

/** Starts a host with a mailbox. It ends with the test. */
export type StartHost = (test, limits?: { room?: number; total?: number; days?: number }) => Promise<Host>;

const KIB = 1024;
const healthOf = async ({ url }) => (await fetch(`${url}health`)).json();

async function fingerprintOf(doc: WorldDoc) {
  const world = new LiveWorld(doc);
  const { fingerprint } = await world.info();
  world.close();
  return fingerprint;
}

/** A subscription reaches the other instances a moment after it is made. */
async function hears(listener, sender, topic: string) {
  await listener.subscribe(topic, `${topic}?`);
  await until(`${topic} is heard`, () => {
    sender.send({ type: 'publish', topic: `${topic}?`, data: 0 });
    return listener.messages.length > 0;
  });
  listener.send({ type: 'unsubscribe', topics: [`${topic}?`] });
  await listener.roundTrip();
  listener.messages.length = 0;
}

export function testHost(start: StartHost): void {
  it('introduces peers, relays their frames, and refuses what is malformed', async (test) => {
    const [first, second] = (await start(test)).entrances;
    const [a, b, other] = await Promise.all([first, second, second].map((way) => connect(way.signalingUrl)));
    assert.equal((await (await fetch(`${first.url}host.json`)).json()).signaling, 'signal');
    await Promise.all([a.subscribe('room'), other.subscribe('other', inboxOf('room', 'c'))]);
    await b.subscribe(inboxOf('room', 'b'));
    await hears(b, a, 'room');

    a.send({ type: 'publish', topic: 'room', data: { type: 'announce' } });
    for (const client of [a, b]) assert.deepEqual((await client.next()).data, { type: 'announce' });
    const frame = (to, byte) => encodeRelay({ topic: 'room', to, from: 'a', payload: Uint8Array.of(byte) });
    a.socket.send(frame('b', 1));
    a.socket.send(encodeBatch([frame('b', 2), frame('nobody', 9), frame('b', 3)]));
    await until('the frames arrive', () => b.frames.length === 3);
    assert.deepEqual(
      b.frames.map(({ payload }) => payload[0]),
      [1, 2, 3],
    );

    const bad = [
      'not JSON',
      'null',
      '{"type":"publish"}',
      Buffer.of(1, 9),
      Buffer.of(2, 3, 1),
      Buffer.of(3, 99),
    ];
    for (const message of bad) a.socket.send(message);
    await until('each is answered', () => a.messages.length === bad.length);
    assert.ok(a.messages.every(({ code }) => code === 'malformed'));
    assert.equal((await healthOf(first)).malformedMessages, bad.length);

    // As many topics as a connection may have, each as long as it may be.
    const topics = Array.from({ length: 32 }, (_, index) => String(index).padEnd(200, '-'));
    const greedy = await (await connect(first.signalingUrl)).subscribe(...topics);
    await greedy.subscribe('one more');
    assert.equal((await greedy.next()).code, 'too-many-topics');

    a.send({ type: 'publish', topic: 'other', data: 'x'.repeat(SIGNALING_LIMITS.messageBytes) });
    assert.equal(await a.closed, 1009);
    await other.roundTrip();
    assert.deepEqual([other.messages, other.frames], [[], []]);
  });

  it("takes only writes that the box's key has signed, each once", async (test) => {
    const [first, second] = (await start(test)).entrances;
    const [keys, strangersKeys] = [randomKeys(), randomKeys()];
    const clientAt = ({ signalingUrl }) => mailClient(signalingUrl, keys.link.publicKey);
    const [editor, reader, stranger] = await Promise.all([first, second, first].map(clientAt));
    const [one, two] = [parcelOf(200 * KIB), parcelOf(10)];
    assert.deepEqual(await reader.names(), []);

    const recorded = editor.signed(keys, { add: [one] });
    assert.equal(await stranger.outcomeOf(recorded), 'forged');
    assert.equal(await editor.outcomeOf(recorded), 'written');
    assert.equal(await editor.outcomeOf(recorded), 'forged');
    assert.equal(await editor.outcomeOf({ ...recorded, id: 2 }), 'forged');
    assert.equal(await stranger.write(strangersKeys, { remove: [one.name] }), 'forged');
    assert.equal(await stranger.write(strangersKeys, { add: [two] }), 'forged');
    assert.equal((await healthOf(first)).forgedWrites, 5);
    assert.deepEqual(await reader.names(), [one.name]);
    assert.deepEqual([...(await reader.get(one.name)).body], [...one.body]);

    // Of two writes to one revision, through either entrance, exactly one is made.
    const { revision: after } = await editor.list();
    const change = { after, add: [two], remove: [one.name] };
    const outcomes = await Promise.all(
      [editor, reader].map((way) => way.outcomeOf(way.signed(keys, change))),
    );
    assert.deepEqual(outcomes.sort(), ['stale', 'written']);
    await until('the change is announced', () =>
      stranger.mail.some(({ remove }) => remove?.[0] === one.name),
    );
    assert.deepEqual([await reader.names(), (await reader.get(one.name)).reason], [[two.name], 'absent']);
  });

  it('keeps to its quotas, and keeps what it has when it is full', async (test) => {
    const { entrances } = await start(test, { room: 0.25, total: 0.375 });
    const keys = [randomKeys(), randomKeys()];
    const [a, b] = await Promise.all(
      keys.map(({ link }, at) => mailClient(entrances[at].signalingUrl, link.publicKey)),
    );
    const kept = parcelOf(200 * KIB);
    assert.equal(a.terms.roomBytes, 256 * KIB);
    assert.equal(await a.write(keys[0], { add: [kept] }), 'written');
    assert.equal(await a.write(keys[0], { add: [parcelOf(60 * KIB)] }), 'room-full');
    assert.equal(await b.write(keys[1], { add: [parcelOf(200 * KIB)] }), 'server-full');
    assert.deepEqual([await a.names(), await b.names()], [[kept.name], []]);
    assert.equal(await a.write(keys[0], { add: [parcelOf(60 * KIB)], remove: [kept.name] }), 'written');
    assert.equal(await b.write(keys[1], { add: [parcelOf(200 * KIB)] }), 'written');
  });

  it('deletes a box that nobody opens, and frees its share of the quota', async (test) => {
    const { entrances } = await start(test, { total: 0.25, days: 0.5 / 86_400 });
    const keys = [randomKeys(), randomKeys()];
    const [a, b] = await Promise.all(
      keys.map(({ link }, at) => mailClient(entrances[at].signalingUrl, link.publicKey)),
    );
    const parcel = parcelOf(200 * KIB);
    assert.equal(await a.write(keys[0], { add: [parcel] }), 'written');
    await until('there is room again', async () => (await b.write(keys[1], { add: [parcel] })) === 'written');
    assert.deepEqual([await a.names(), (await a.get(parcel.name)).reason], [[], 'absent']);
  });

  it('brings three people who are never online together to one fingerprint, though it is killed between them', async (test) => {
    const host = await start(test);
    const ada = flatWorld(1);
    const [ben, cleo] = [new WorldDoc(ada.id), new WorldDoc(ada.id)];
    const link = newLink(ada.id);
    let visits = 0;
    const comes = async (doc: WorldDoc, work?: () => void) => {
      const { status } = await visit(test, doc, link, host.entrances[visits++ % 2].signalingUrl, work);
      assert.deepEqual([status.peers, status.unsharedEdits, status.droppedFrames], [[], 0, 0]);
      if (work) await host.killAndRestart();
    };
    // It is larger than a row of a Durable Object may be.
    const picture = noisePicture(3_000_000);
    await comes(ada, () => commit(ada, stroke(1)));
    await comes(ben, () => commit(ben, stroke(2), { tool: 'chat', text: 'Good night' }));
    commit(ada, stroke(3));
    const asset = ben.assets.add(picture);
    commit(ben, { tool: 'texture', layer: 'rock', pictures: [{ asset, role: 'color' }] });
    await comes(cleo, () => commit(cleo, stroke(4)));
    for (const doc of [ada, ben, cleo, ada]) await comes(doc);

    const fingerprints = await Promise.all([ada, ben, cleo].map(fingerprintOf));
    assert.equal(new Set(fingerprints).size, 1);
    for (const doc of [ada, ben, cleo]) {
      assert.equal(doc.log.edits.filter(({ tool }) => tool === 'raise').length, 4);
      assert.ok(picture.equals(doc.assets.get(asset)));
    }
  });

  it('carries a live room through its relay', async (test) => {
    const { entrances } = await start(test);
    const ada = flatWorld(1);
    const [ben, link] = [new WorldDoc(ada.id), newLink(ada.id)];
    const rooms = [ada, ben].map((doc, at) =>
      enter(test, doc, link, entrances[at].signalingUrl, { tickMs: 300 }),
    );
    const inSync = () => until('both are up to date', () => rooms.every(({ peers }) => peers[0]?.upToDate));
    await inSync();
    commit(ben, stroke(1));
    rooms[1].setPresence({ cursor: { x: 1, z: 2, tool: 'raise' } });
    await inSync();
    await until('the cursor shows', () => rooms[0].peers[0]?.presence.cursor?.z === 2);
    assert.equal(ada.log.edits.length, 2);
  });
}
