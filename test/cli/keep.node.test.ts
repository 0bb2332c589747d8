import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { readWorld, saveWorld } from '../../src/cli/files.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { formatLink, newLink } from '../../src/room/link.js';
import { startKeeper } from '../support/keeper.js';
import { commit, needsWebrtc, startRoom, stroke } from '../support/room.js';
import { until } from '../support/until.js';

const has = (doc: WorldDoc, [edit]) => doc.log.edits.some(({ id }) => id === edit.id);
const isSaved = (path: string, edit) => async () => existsSync(path) && has(await readWorld(path), edit);
const isKept = ({ room }) => until('the keeper has everything', () => room.peers[0]?.upToDate);
const profile = (name: string) => ({ author: 'a'.repeat(16), name, color: '#e69f00' });
/** Windows cannot send a child Ctrl-C. */
const needsSignals = { skip: process.platform === 'win32' && 'needs signals' };

/** A module hook under which the optional package is not found. */
const HOOK = `export const resolve = (name, context, next) => next(name.replace('node-datachannel', './absent'), context);`;
const asModule = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;
const WITHOUT_DATACHANNEL = [
  '--import',
  asModule(`(await import('node:module')).register("${asModule(HOOK)}")`),
];

describe('terrajam keep', needsSignals, () => {
  it('merges people who are never online together, across its own restart', needsWebrtc, async (test) => {
    const { world, link, server, join } = await startRoom(test, { direct: true, tickMs: 1000 });
    const address = formatLink(server.url, link);
    const keeper = startKeeper(test, address);
    const early = join(world);
    early.room.setPresence({ profile: profile('Early\u001b[2J Bird') });
    await until('the link is direct', () => early.room.peers[0]?.link === 'direct');
    assert.equal(early.room.peers[0].presence.profile.name, 'Keeper');
    await until('it saves by itself', isSaved(keeper.path, commit(world, stroke(1))));
    world.setProfile({ name: 'Early Bird' });
    commit(world, { tool: 'chat', text: 'The river is done' });
    await keeper.prints(/<Early Bird> The river is done/);
    const last = commit(world, stroke(2));
    await isKept(early);
    early.room.close();
    await keeper.prints(/Early.\[2J Bird joined[^]*Received \d edit|Received \d edit[^]*Bird joined/);
    await keeper.prints(/Bird left/);
    assert.equal(await keeper.close('SIGINT'), 0);
    assert.ok(!keeper.output().includes('\u001b') && !keeper.output().includes(link.secret));

    startKeeper(test, address, { path: keeper.path });
    const late = join();
    await late.room.loaded;
    assert.ok(has(late.doc, last));
  });

  it('is relayed without node-datachannel, and keeps and passes on what another command writes', async (test) => {
    const { world, link, server, join } = await startRoom(test, { direct: !needsWebrtc.skip, tickMs: 1000 });
    const keeper = startKeeper(test, formatLink(server.url, link), { nodeArgs: WITHOUT_DATACHANNEL });
    const peer = join(world);
    await until('it saves', isSaved(keeper.path, world.log.edits));
    assert.match(keeper.output(), /node-datachannel is not installed/);
    assert.equal(peer.room.peers[0].link, 'relayed');

    const other = await readWorld(keeper.path);
    const written = commit(other, stroke(1));
    await saveWorld(keeper.path, other);
    await until('the room gets it', () => has(world, written));

    // Nothing is left to time: the keeper is interrupted as soon as the edit is known to be there.
    const sent = commit(world, ...Array.from({ length: 2000 }, (_, index) => stroke(index)));
    await isKept(peer);
    assert.equal(await keeper.close('SIGINT'), 0);
    const saved = await readWorld(keeper.path);
    assert.ok(has(saved, written) && has(saved, sent.slice(-1)));
  });

  it("says when nobody is there, and refuses another world's file and a mangled link", async (test) => {
    const { world, link, server } = await startRoom(test);
    const address = formatLink(server.url, link);
    const alone = startKeeper(test, address, { args: ['--relay'] });
    const path = `${alone.path}.other`;
    await saveWorld(path, world);
    const before = readFileSync(path);
    const refusals = [
      [formatLink(server.url, newLink('0'.repeat(32))), /different world.*--force/],
      [address.slice(0, -3), /"key" is cut off/],
      [address.split('&')[0], /Put it in quotes/],
    ];
    for (const [mangled, message] of refusals) {
      const keeper = startKeeper(test, mangled, { path });
      assert.equal(await keeper.ended, 1);
      assert.match(keeper.output(), message);
    }
    assert.deepEqual(readFileSync(path), before);
    await alone.prints(/Nobody who holds this world is online/);
    assert.equal(await alone.close('SIGINT'), 0);
    assert.equal(existsSync(alone.path), false);
  });
});
