import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { jamLog } from '../../bench/jam-log.mjs';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { formatLink, newLink } from '../../src/room/link.js';
import { fromColumns, toColumns } from '../../src/room/mailbox/columns.js';
import { addRun, decodeRanges, encodeRanges, without } from '../../src/room/mailbox/ranges.js';
import { EditorKeys } from '../../src/room/watch/keys.js';
import { startKeeper } from '../support/keeper.js';
import { enter, mailboxIs, mailClient, noisePicture, visit } from '../support/mailbox.js';
import { commit, flatWorld, NO_TICKS, stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

async function startMailbox(test, limits = {}, world = flatWorld(1)) {
  const folder = scratchFolder();
  const server = await startServer({ mailbox: { folder, limits } });
  test.after(() => server.close());
  const link = newLink(world.id);
  return {
    world,
    link,
    server,
    folder,
    files: () =>
      readdirSync(folder, { recursive: true })
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile()),
    stays: (doc = new WorldDoc(world.id), options = {}) =>
      enter(test, doc, link, server.signalingUrl, options),
    comes: (doc: WorldDoc, work?: () => void) => visit(test, doc, link, server.signalingUrl, work),
  };
}

function addTexture(doc: WorldDoc, picture: Uint8Array): string {
  const asset = doc.assets.add(picture);
  commit(doc, { tool: 'texture', layer: 'rock', pictures: [{ asset, role: 'color' }] });
  return asset;
}

describe("a room's mailbox", () => {
  it('is off unless the server has one', async (test) => {
    const server = await startServer();
    test.after(() => server.close());
    const world = flatWorld(1);
    const room = enter(test, world, newLink(world.id), server.signalingUrl);
    room.mailbox.recall(new Map([[world.ydoc.clientID, 9]]));
    commit(world, stroke());
    await until('it is connected', () => room.status.server === 'online');
    assert.deepEqual([room.status.mailbox, room.status.unsharedEdits], [undefined, 1]);
    assert.equal(server.stats().malformedMessages, 0);
  });

  it('has nothing readable in its files', async (test) => {
    const { world, link, comes, files } = await startMailbox(test);
    const picture = noisePicture(50_000);
    world.setProfile({ name: 'Wilhelmina' });
    commit(world, stroke(), { tool: 'chat', text: 'The boss hides in the crater' });
    const hash = addTexture(world, picture);
    await comes(world);
    const stored = Buffer.concat(files().flatMap((path) => [Buffer.from(path), readFileSync(path)]));
    const ids = [world.id, link.secret, world.author, world.replica, hash];
    const secrets = [
      ...['Wilhelmina', 'crater', 'raise', 'block:', ...ids].map((text) => Buffer.from(text)),
      ...ids.map((id) => Buffer.from(id, 'hex')),
      // Deflate leaves noise as it is.
      picture.subarray(1000, 1016),
    ];
    assert.ok(stored.length > picture.length);
    assert.deepEqual(
      secrets.filter((secret) => stored.includes(secret)),
      [],
    );
  });

  it('counts work as safe only once it is there, and takes the last edits of a peer that goes', async (test) => {
    const { world, stays, comes } = await startMailbox(test);
    const room = stays(world, { tickMs: NO_TICKS });
    await mailboxIs(room, 'current');
    commit(world, stroke(1));
    assert.deepEqual([room.status.mailbox.state, room.status.unsharedEdits], ['waiting', 1]);
    await room.mailbox.flush();
    assert.deepEqual([room.status.mailbox.state, room.status.unsharedEdits], ['current', 0]);
    commit(world, stroke(2));
    room.close();
    const later = new WorldDoc(world.id);
    await comes(later);
    await until('it has both', async () => (await comes(later)) && later.log.edits.length === 3);
  });

  it('stays small when strokes come a few at a time, and gives a returning peer little that it has', async (test) => {
    const { world, stays, comes, files } = await startMailbox(test, {}, WorldDoc.create({ blocks: [8, 8] }));
    const log = jamLog(3000, 1024, 1);
    const docs = [world, new WorldDoc(world.id), new WorldDoc(world.id)];
    for (let turn = 0; turn < 6; turn++) {
      const doc = docs[turn % 3];
      const room = stays(doc, { tickMs: NO_TICKS });
      await mailboxIs(room, 'current');
      for (let write = 0; write < 20; write++) {
        commit(doc, ...log.splice(0, 25));
        await room.mailbox.flush();
      }
      room.close();
    }
    const fileBytes = encodeWorldFile(docs[2]).length;
    const stored = files().reduce((sum, path) => sum + statSync(path).size, 0);
    assert.ok(stored < 2 * fileBytes && files().length < 30, `${stored} against ${fileBytes}`);

    const returning = openWorldFile(encodeWorldFile(docs[2]));
    assert.ok((await comes(returning)).bytesReceived < 4000);
    await comes(docs[2], () => commit(docs[2], stroke()));
    assert.ok((await comes(returning)).bytesReceived < fileBytes / 4);
    assert.equal(returning.log.edits.length, 3002);
  });

  it('says that it is full, loses nothing, and still takes edits when an asset does not fit', async (test) => {
    const { world, stays, comes } = await startMailbox(test, { roomBytes: 100_000 });
    const room = stays(world);
    const hash = addTexture(world, noisePicture(200_000));
    await mailboxIs(room, 'room-full');
    commit(world, stroke());
    await room.mailbox.flush();
    assert.deepEqual([room.status.mailbox.state, room.status.unsharedEdits], ['room-full', 2]);
    room.close();

    const other = new WorldDoc(world.id);
    assert.equal((await comes(other)).status.missingAssets, 1);
    assert.equal(other.log.edits.length, 3);
    for (const doc of [world, other]) stays(doc);
    await until('the asset comes from its author', () => other.assets.has(hash));
  });

  it("says when the server's quota is used up, or its disk fails, and goes on afterwards", async (test) => {
    const full = await startMailbox(test, { totalBytes: 1000 });
    await mailboxIs(full.stays(full.world), 'server-full');

    const { world, stays, folder } = await startMailbox(test);
    const room = stays(world);
    await mailboxIs(room, 'current');
    rmSync(folder, { recursive: true });
    writeFileSync(folder, 'in the way');
    commit(world, stroke());
    await mailboxIs(room, 'failing');
    assert.equal(room.status.unsharedEdits, 1);
    rmSync(folder);
    mkdirSync(folder);
    await mailboxIs(room, 'current');
    assert.deepEqual([room.status.unsharedEdits, room.status.mailbox.wasLost], [0, true]);
  });

  it('is filled again by anyone who has the world, who is told that it was lost', async (test) => {
    const { world, stays, comes, files } = await startMailbox(test);
    await comes(world, () => addTexture(world, noisePicture(1000)));
    const teammate = new WorldDoc(world.id);
    const before = stays(teammate);
    await mailboxIs(before, 'current');
    const { vector } = before.mailbox;
    before.close();
    writeFileSync(
      files().find((path) => path.endsWith('list')),
      'damaged',
    );

    const after = stays(teammate);
    after.mailbox.recall(vector);
    await mailboxIs(after, 'current');
    assert.equal(after.status.mailbox.wasLost, true);
    after.close();
    const newcomer = new WorldDoc(world.id);
    const { status } = await comes(newcomer);
    assert.deepEqual(
      [newcomer.log.edits.length, status.missingAssets, status.mailbox.wasLost],
      [2, 0, false],
    );
  });

  it('is filled and read by the keeper', async (test) => {
    const { world, link, server, comes } = await startMailbox(test);
    await comes(world, () => commit(world, stroke(1)));
    const apart = openWorldFile(encodeWorldFile(world));
    commit(apart, stroke(2));
    await comes(world, () => commit(world, stroke(3)));
    const path = join(scratchFolder(), 'kept.terrajam');
    writeFileSync(path, encodeWorldFile(apart));
    const keeper = startKeeper(test, formatLink(server.url, link), { path, args: ['--relay'] });
    await keeper.prints(/Up to date with the mailbox/);
    await keeper.close();
    await comes(world);
    assert.deepEqual([world.log.edits.length, openWorldFile(readFileSync(path)).log.edits.length], [4, 4]);
  });

  const harms = {
    'damaged on the disk': ({ files }, { name }) => {
      const path = files().find((path) => path.endsWith(name));
      writeFileSync(path, readFileSync(path).subarray(1));
    },
    'changed by the server': async (_mailbox, entry, rewrite, { body }) =>
      rewrite({ ...entry, body: body.map((byte, at) => (at === 30 ? byte ^ 1 : byte)) }),
    'an earlier one, replayed': async (_mailbox, entry, rewrite, _own, { body }) =>
      rewrite({ ...entry, body }),
    'listed with a forged label': (_mailbox, entry, rewrite, { body }) =>
      rewrite({ ...entry, body, label: entry.label.map((byte, at) => (at > 0 ? 0 : byte)) }),
  };
  for (const [harm, doHarm] of Object.entries(harms)) {
    it(`drops and counts a parcel that is ${harm}, and gets it from its author later`, async (test) => {
      const mailbox = await startMailbox(test);
      const { world, link, server, comes } = mailbox;
      for (const number of [1, 2]) await comes(world, () => commit(world, stroke(number)));
      // Only the key's holder can write, so the test uses it to play a faulty server.
      const keys = new EditorKeys(link);
      const client = await mailClient(server.signalingUrl, keys.link.publicKey);
      const [, earlier, last] = (await client.list()).entries.filter(({ label }) => label[0] === 1);
      const rewrite = (parcel) => client.write(keys, { add: [parcel] });
      await doHarm(mailbox, last, rewrite, await client.get(last.name), await client.get(earlier.name));

      const other = new WorldDoc(world.id);
      assert.deepEqual([(await comes(other)).status.droppedFrames, other.log.edits.length], [1, 2]);
      await comes(world);
      assert.deepEqual([(await comes(other)).status.droppedFrames, other.log.edits.length], [0, 3]);
    });
  }

  it('holds each edit once when several peers fill it at the same time', async (test) => {
    const { world, stays, comes, files } = await startMailbox(test);
    const hash = addTexture(world, noisePicture(1_000_000));
    const docs = [1, 2, 3].map(() => openWorldFile(encodeWorldFile(world)));
    docs.forEach((doc, index) => commit(doc, stroke(index)));
    const rooms = docs.map((doc) => stays(doc));
    await until('all have left everything', () =>
      rooms.every(({ status }, at) => status.mailbox?.state === 'current' && docs[at].log.edits.length === 5),
    );
    for (const room of rooms) room.close();
    assert.ok(files().reduce((sum, path) => sum + statSync(path).size, 0) < 1_010_000);
    const newcomer = new WorldDoc(world.id);
    await comes(newcomer);
    assert.deepEqual([newcomer.log.edits.length, newcomer.assets.has(hash)], [5, true]);
  });
});

it('an idle page sends a server that counts messages only a few a minute, and still notices when it is gone', async (test) => {
  const server = await startServer({ isMetered: true, mailbox: { folder: scratchFolder() } });
  test.after(() => server.close());
  const world = flatWorld(1);
  const room = enter(test, world, newLink(world.id), server.signalingUrl, { tickMs: NO_TICKS });
  await mailboxIs(room, 'current');
  const { serverTraffic } = room;
  for (let second = 0; second < 300; second++) {
    const { messagesSent, bytesReceived } = serverTraffic;
    room.tick();
    if (serverTraffic.messagesSent === messagesSent) continue;
    await until('the server answers', () => serverTraffic.bytesReceived > bytesReceived);
    await room.mailbox.flush();
  }
  assert.ok(serverTraffic.messagesSent < 30, `${serverTraffic.messagesSent} messages`);

  // No answer can arrive between these ticks.
  for (let second = 0; second < 40; second++) room.tick();
  assert.equal(room.status.server, 'offline');
});

it('ranges add, subtract and are read back as sets of numbers do', () => {
  const runs = fc.array(fc.tuple(fc.constantFrom('0a', '0b'), fc.nat(40), fc.integer({ min: 1, max: 6 })));
  const rangesOf = (list) => {
    const ranges = new Map();
    for (const [key, from, length] of list) addRun(ranges, key, [from, from + length]);
    return ranges;
  };
  const singly = (list) =>
    list.flatMap(([key, from, length]) => Array.from({ length }, (_, at) => [key, from + at, 1]));
  const property = fc.property(runs, runs, (a, b) => {
    const taken = new Set(singly(b).map(String));
    const rest = rangesOf(singly(a).filter((item) => !taken.has(String(item))));
    assert.deepEqual(decodeRanges(encodeRanges(without(rangesOf(a), rangesOf(b)))), rest);
    assert.deepEqual(encodeRanges(rangesOf(a)), encodeRanges(rangesOf(singly(a).reverse())));
  });
  fc.assert(property, { seed: 17 });
});

it('any bytes come back from columns as they were', () => {
  const property = fc.property(fc.array(fc.uint8Array({ maxLength: 400, size: 'max' })), (edits) =>
    assert.deepEqual(fromColumns(toColumns(edits)), edits),
  );
  fc.assert(property, { seed: 17 });
});
