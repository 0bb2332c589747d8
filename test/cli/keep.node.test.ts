import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, it } from 'node:test';
import { readWorld, saveWorld } from '../../src/cli/files.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { importModels } from '../../src/formats/models/index.js';
import { formatLink, newLink } from '../../src/room/link.js';
import { startKeeper } from '../support/keeper.js';
import { squareModel } from '../support/models.js';
import { commit, needsWebrtc, startRoom, stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { freePort } from '../support/server.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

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

  it('exports the changed files after edits stop, and finishes when stopped', async (test) => {
    const { world, link, server, join } = await startRoom(test, { tickMs: 1000 });
    commit(world, { tool: 'pin-export', region: [0, 0, 128, 128], heightRange: [0, 65.535] });
    const [{ glb }] = await importModels(squareModel());
    const model = world.assets.add(glb);
    commit(world, { tool: 'object', model, at: [10, 10] });
    const folder = scratchFolder();
    const file = (name: string) => joinPath(folder, name);
    const args = ['--relay', '--export', folder, '--for', 'hterrain'];
    const keeper = startKeeper(test, formatLink(server.url, link), { args });
    const peer = join(world);
    const codeAt = (x, z) => readFileSync(file('heightmap.raw')).readUInt16LE(2 * (129 * z + x));
    await keeper.prints(/Exported \d+ changed files/);
    assert.deepEqual(readFileSync(file('models/square.glb')), Buffer.from(glb));
    const untouched = statSync(file('color.png')).mtimeMs;

    commit(world, dab('raise', [30, 40], 3, 2));
    await until('the edit is exported', () => codeAt(30, 40) === 2000);

    // A stroke that is being drawn waits for its end, or for the keeper's.
    const drawing = world.beginStroke();
    const edit = dab('raise', [30, 40], 3, 1);
    peer.room.setPresence({ preview: { stroke: drawing.id, piece: 0, edit } });
    await isKept(peer);
    drawing.commit(world.parse(edit));
    await isKept(peer);
    assert.equal(codeAt(30, 40), 2000);
    assert.equal(await keeper.close('SIGINT'), 0);
    assert.deepEqual([codeAt(30, 40), statSync(file('color.png')).mtimeMs], [3000, untouched]);
  });

  it('shows a name as long as an author may have, and outlives a bad request for its example', async (test) => {
    const { world, link, server, join } = await startRoom(test, { tickMs: 1000 });
    const [name, port] = ['K'.repeat(60), await freePort()];
    const args = ['--relay', '--name', name, '--publish', String(port)];
    startKeeper(test, formatLink(server.url, link), { args });
    const { room } = join(world);
    await until('the keeper is there', () => room.peers[0]?.presence.profile);
    assert.equal(room.peers[0].presence.profile.name, name);
    const response = await fetch(`http://127.0.0.1:${port}/example/`, { headers: { range: 'bytes=10-5' } });
    assert.match(await response.text(), /<html/);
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
      [address, /1 to 60 characters/, ['--name', 'K'.repeat(61)]],
      [address, /--save.*Expected a path/, ['--save', '']],
    ];
    for (const [mangled, message, args] of refusals) {
      const keeper = startKeeper(test, mangled, { path, args });
      assert.equal(await keeper.ended, 1);
      assert.match(keeper.output(), message);
    }
    assert.deepEqual(readFileSync(path), before);
    await alone.prints(/Nobody who holds this world is online/);
    assert.equal(await alone.close('SIGINT'), 0);
    assert.equal(existsSync(alone.path), false);
  });
});
