import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as Y from 'yjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { newLink } from '../../src/room/link.js';
import { commit, converged, linked, needsWebrtc, NO_TICKS, startRoom, stroke } from '../support/room.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

const profile = { author: 'a'.repeat(16), name: 'Quiet Heron', color: '#e69f00' };
const holds = ({ doc }, [edit]) => doc.log.edits.some(({ id }) => id === edit.id);

function copyOf(doc: WorldDoc, author?: string): WorldDoc {
  const copy = new WorldDoc(doc.id, author);
  Y.applyUpdate(copy.ydoc, Y.encodeStateAsUpdate(doc.ydoc));
  return copy;
}

describe('a room', () => {
  it('gives a joiner the world, and merges work done apart', async (test) => {
    const { world, join } = await startRoom(test, { tickMs: NO_TICKS });
    const apart = copyOf(world);
    const edits = [commit(world, stroke(1)), commit(apart, stroke(2))];
    const peers = [join(world), join(apart), join()];
    await peers[2].room.loaded;
    await converged(...peers);
    assert.ok(peers.every((peer) => edits.every((edit) => holds(peer, edit))));
  });

  it('passes edits between the holders of two links, until it gives one up', async (test) => {
    const { world, server, join } = await startRoom(test);
    const second = newLink(world.id);
    const [team, both, guest] = [join(world), join(), join(copyOf(world), { link: second })];
    both.room.addLink(second, server.signalingUrl);
    const edits = [commit(team.doc, stroke(1)), commit(guest.doc, stroke(2))];
    await until('each has the edit of the other', () => holds(guest, edits[0]) && holds(team, edits[1]));
    assert.deepEqual(
      [team, both, guest].map(({ room }) => room.peers.length),
      [1, 2, 1],
    );

    both.room.removeLink(second);
    await until('the guest is alone', () => guest.room.peers.length === 0);
    const later = commit(team.doc, stroke(3));
    await converged(team, both);
    assert.deepEqual([holds(guest, later), both.room.peers.length], [false, 1]);
  });

  it(
    'counts someone who holds the same two links once, and reaches them directly',
    needsWebrtc,
    async (test) => {
      const { world, link, server, join } = await startRoom(test, { direct: true });
      const second = newLink(world.id);
      const [ada, bob] = [join(world), join(undefined, { link: second })];
      ada.room.addLink(second, server.signalingUrl);
      bob.room.addLink(link, server.signalingUrl);
      await linked('direct', ada, bob);
      commit(world, stroke(1));
      await converged(ada, bob);
      assert.deepEqual(
        [ada, bob].map(({ room }) => [room.peers.length, room.status.droppedFrames]),
        [
          [1, 0],
          [1, 0],
        ],
      );
    },
  );

  it('refuses a link to another world', async (test) => {
    const { world, join } = await startRoom(test);
    assert.throws(() => join(world, { link: newLink('0'.repeat(32)) }), /The link is to world 0+, but/);
  });

  it('gets edits to a peer that their author cannot reach', async (test) => {
    const { joinAll } = await startRoom(test);
    const [author, between, far] = joinAll(3);
    author.faults.hears = (from) => from !== far.room.id;
    far.faults.hears = (from) => from !== author.room.id;
    await converged(author, between);
    await converged(between, far);
    const edit = commit(author.doc, stroke());
    await until('the edit is passed on', () => holds(far, edit));
    assert.equal(far.sees(author), undefined);
  });

  it('sends a large commit, and edits merged from a file', async (test) => {
    const { world, joinAll } = await startRoom(test);
    const peers = joinAll(2);
    await converged(...peers);
    const fromFile = copyOf(world);
    commit(world, ...Array.from({ length: 3000 }, (_, index) => stroke(index)));
    await converged(...peers);
    const edit = commit(fromFile, stroke());
    Y.applyUpdate(world.ydoc, Y.encodeStateAsUpdate(fromFile.ydoc));
    await until('the merged edit arrives', () => holds(peers[1], edit));
  });

  it('heals after the network was silent, and after the server restarts', async (test) => {
    const { server, joinAll } = await startRoom(test);
    const [one, other] = joinAll(2);
    await converged(one, other);
    one.faults.isServerCut = true;
    commit(one.doc, stroke(1));
    commit(other.doc, stroke(2));
    await until('each misses the other', () => one.room.peers.length + other.room.peers.length === 0);
    await until('the silent server counts as offline', () => one.room.status.server === 'offline');
    one.faults.isServerCut = false;
    await converged(one, other);

    await server.close();
    commit(one.doc, stroke(3));
    const restarted = await startServer({ port: server.port });
    test.after(() => restarted.close());
    await converged(one, other);
  });

  it('moves to another server while it is open', async (test) => {
    const { world, server, join } = await startRoom(test);
    const elsewhere = await startServer();
    test.after(() => elsewhere.close());
    const [holder, joiner] = [
      join(world, { signaling: undefined }),
      join(undefined, { signaling: elsewhere.signalingUrl }),
    ];
    assert.equal(holder.room.status.server, 'none');
    holder.room.setSignaling(server.signalingUrl);
    await until('it is on the first server', () => holder.room.status.server === 'online');
    holder.room.setSignaling(elsewhere.signalingUrl);
    await converged(holder, joiner);
    await until('it has left the first server', () => server.stats().sockets === 0);
  });

  it('says that the room is full, and joins when there is a place', async (test) => {
    const { joinAll, join } = await startRoom(test, { limits: { roomSize: 2 } });
    const [holder, leaver] = joinAll(2);
    await converged(holder, leaver);
    const late = join();
    assert.match(await until('it is refused', () => late.room.status.serverProblem), /full/);
    leaver.room.close();
    await converged(holder, late);
  });

  it('joins two tabs without a server, and does not count a tab as somebody else', async (test) => {
    const { world, join } = await startRoom(test, { tickMs: NO_TICKS });
    const [one, other] = [world, undefined].map((doc) => join(doc, { tabs: true, signaling: undefined }));
    commit(world, stroke());
    await converged(one, other);
    assert.equal(one.sees(other).sameDevice, true);
    assert.equal(one.room.status.unsharedEdits, 1);
  });

  it('shows the server nothing of the link, the world or the people', async (test) => {
    const { world, link, joinAll } = await startRoom(test, { tickMs: NO_TICKS });
    const [edit] = commit(world, stroke());
    const peers = joinAll(2);
    peers[0].room.setPresence({ profile });
    await converged(...peers);
    const seen = peers.flatMap(({ faults }) => faults.toServer);
    const published = seen
      .filter((bytes) => bytes.includes('"publish"'))
      .map((text) => JSON.parse(text).data);
    const everything = Buffer.concat([...seen, ...published.map((data) => Buffer.from(data, 'base64'))]);
    assert.ok(published.length > 0 && everything.length > Y.encodeStateAsUpdate(world.ydoc).length);
    const ids = [link.secret, link.worldId].flatMap((digits) => [digits, Buffer.from(digits, 'hex')]);
    for (const secret of [...ids, profile.name, Buffer.from(edit.bytes)])
      assert.ok(!everything.includes(secret));
  });
});

describe('presence', () => {
  it('is there when a peer joins, changes field by field, and goes with the peer', async (test) => {
    const { world, join } = await startRoom(test, { tickMs: NO_TICKS });
    const [one, other] = [join(world), join()];
    const events = [];
    other.room.joined.on((peer) => events.push(['joined', peer.presence]));
    other.room.presenceChanged.on(({ peer, fields }) => events.push([fields, peer.presence]));
    other.room.left.on((peer) => events.push(['left', peer.id]));
    one.room.setPresence({ profile });
    await converged(one, other);
    assert.deepEqual(events[0], ['joined', { profile }]);

    events.length = 0;
    const cursor = { x: 99, z: 2, tool: 'raise', inner: 1, outer: 4 };
    for (let x = 0; x <= cursor.x; x++) one.room.setPresence({ cursor: { ...cursor, x } });
    await until('the cursor arrives', () => events.length === 1);
    one.room.setPresence({ cursor: undefined });
    await until('the cursor goes', () => events.length === 2);
    one.room.close();
    await until('the peer leaves', () => events.length === 3);
    assert.deepEqual(events, [
      [['cursor'], { profile, cursor }],
      [['cursor'], { profile, cursor: undefined }],
      ['left', one.room.id],
    ]);
  });

  it('is put right after a change was lost', async (test) => {
    const { joinAll } = await startRoom(test);
    const [one, other] = joinAll(2);
    one.room.setPresence({ preview: { stroke: 's', piece: 0, edit: {} } });
    await until('the preview arrives', () => other.sees(one)?.presence.preview);
    one.faults.isServerCut = true;
    one.room.setPresence({ preview: undefined, profile });
    await until('the loss shows', () => !other.sees(one)?.answering);
    one.faults.isServerCut = false;
    await until('the change arrives', () => other.sees(one)?.presence.profile);
    assert.equal(other.sees(one).presence.preview, undefined);
  });
});

describe('the status', () => {
  it('tells a joiner that nobody holds the world, until somebody does', async (test) => {
    const { world, join } = await startRoom(test);
    const [joiner] = [join(), join()];
    const states = [joiner.room.status.world];
    joiner.room.statusChanged.on(({ world }) => states.push(world));
    await until('it gives up', () => states.includes('nobody') && joiner.room.peers.length === 1);
    join(world);
    await until('it has the world', () => states.at(-1) === 'held');
    assert.equal(states[0], 'searching');
  });

  it('counts my strokes that nobody else has, across openings', async (test) => {
    const { world, join, joinAll } = await startRoom(test);
    const [me, other] = joinAll(2);
    await converged(me, other);
    commit(world, stroke(1));
    assert.deepEqual([me.room.status.unsharedEdits, me.sees(other).upToDate], [1, false]);
    await converged(me, other);
    assert.equal(me.room.status.unsharedEdits, 0);
    assert.equal(
      typeof (await until('a round trip is timed', () => me.sees(other)?.roundTripMs + 1)),
      'number',
    );

    me.faults.isServerCut = true;
    const pieces = world.beginStroke();
    for (const number of [2, 3]) pieces.commit(world.parse(stroke(number)));
    commit(world, stroke(4));
    world.setProfile({ name: 'Quiet Heron' });
    await until('the peer is in doubt', () => !me.sees(other)?.answering);
    assert.equal(me.room.status.unsharedEdits, 2);

    me.room.close();
    const reopened = join(copyOf(world, world.author));
    reopened.room.sharedState = me.room.sharedState;
    assert.equal(reopened.room.status.unsharedEdits, 2);
    await converged(reopened, other);
    assert.equal(reopened.room.status.unsharedEdits, 0);
  });

  it('counts messages apart, and an undo only if others have what it undid', async (test) => {
    const { world, joinAll } = await startRoom(test);
    const [me, other] = joinAll(2);
    commit(world, stroke(1));
    await converged(me, other);
    me.faults.isServerCut = true;
    const after = (act) => (act(), [me.room.status.unsharedEdits, me.room.status.unsharedMessages]);
    const [undo, redo] = [() => world.undo(), () => world.redo()];
    const [sculpt, chat] = [stroke(2), { tool: 'chat', text: 'Back soon' }].map(
      (edit) => () => commit(world, edit),
    );
    assert.deepEqual(
      [sculpt, undo, redo, undo, undo, redo, chat].map(after).join(' '),
      '1,0 0,0 1,0 0,0 1,0 0,0 0,1',
    );
  });

  it('tells of edits that wait for one that nobody has', async (test) => {
    const { world, join } = await startRoom(test);
    const author = copyOf(world);
    commit(author, stroke(1));
    const afterFirst = Y.encodeStateVector(author.ydoc);
    commit(author, stroke(2));
    Y.applyUpdate(world.ydoc, Y.encodeStateAsUpdate(author.ydoc, afterFirst));
    const me = join(world);
    await until('the gap shows', () => me.room.status.hasGap);
    await converged(me, join(author));
    assert.equal(me.room.status.hasGap, false);
  });
});
