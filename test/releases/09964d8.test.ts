import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { formatLink, newLink } from '../../src/room/link.js';
import { lavaSet } from '../formats/textures/pictures.js';
import { startApp } from '../support/app.js';
import { startKeeper } from '../support/keeper.js';
import { enter, mailboxIs, visit } from '../support/mailbox.js';
import { release, today } from '../support/release.js';
import { flatWorld, needsWebrtc } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServe } from '../support/server.js';
import { until } from '../support/until.js';
import { box } from '../support/worlds.js';
import { startWatchRoom } from '../support/watch.js';

const old = release('09964d8');

const hill = (x: number, z: number) => ({ tool: 'raise', inner: 4, outer: 8, power: 2, points: [[x, z]] });

async function apply(build, world: string, edits: unknown[]) {
  const script = join(scratchFolder(), 'edits.json');
  writeFileSync(script, JSON.stringify(edits));
  await build.terrajam('apply', world, script, '--as', 'Ada');
}

/** What two builds must agree on. */
const essence = ({ edits, fingerprint }) => ({ edits, fingerprint });

describe("release 09964d8 beside today's build", { skip: old.skip }, () => {
  for (const [title, maker, other] of [
    ["opens and edits today's world", today, old],
    ['makes a world that today opens and edits', old, today],
  ]) {
    it(title, async () => {
      const world = join(scratchFolder(), 'level.terrajam');
      const agreed = async () => {
        const [mine, theirs] = await Promise.all([maker.info(world), other.info(world)]);
        assert.deepEqual(essence(theirs), essence(mine));
        return mine.fingerprint;
      };
      await maker.terrajam('new', world, '--blocks', '2x2', '--preset', 'hills', '--seed', '7');
      const examples = JSON.parse(await old.terrajam('tools', '--json')).map(({ example }) => example);
      await apply(maker, world, [...examples, { tool: 'chat', text: 'Voilà' }]);
      await apply(maker, world, [{ tool: 'settings', name: 'Île' }, hill(20, 20)]);
      const before = await agreed();
      // A release refuses to verify a world with an edit that it does not know.
      await other.terrajam('verify', world);

      await apply(other, world, [hill(40, 20)]);
      assert.notEqual(await agreed(), before);
      await maker.terrajam('verify', world);
    });
  }

  it('flags a masked edit and leaves it out, keeps it, and never draws it unmasked', async () => {
    const world = join(scratchFolder(), 'level.terrajam');
    await today.terrajam('new', world, '--blocks', '1x1');
    await apply(today, world, [{ ...hill(20, 20), mask: { inside: { outline: box(20, 0, 60, 60) } } }]);
    const [theirs, mine] = await Promise.all([old.info(world), today.info(world)]);
    assert.deepEqual([theirs.unknownEdits, theirs.maxHeight, mine.maxHeight], [1, 0, 2]);
    await apply(old, world, [{ tool: 'chat', text: 'Voilà' }]);
    assert.equal((await today.info(world)).fingerprint, mine.fingerprint);
  });

  it("shows and exports the team's land before and after a draft is decided on", async () => {
    const folder = scratchFolder();
    const [world, script] = [join(folder, 'level.terrajam'), join(folder, 'draft.json')];
    const exported = async (build, ...args: string[]) => {
      await build.terrajam('export', world, join(folder, 'land.r32'), ...args);
      return readFileSync(join(folder, 'land.r32'));
    };
    const isShown = async (land: Buffer, edits: number) => {
      const [theirs, mine] = await Promise.all([old.info(world), today.info(world)]);
      assert.deepEqual([theirs.fingerprint, theirs.edits, theirs.unknownEdits], [mine.fingerprint, edits, 0]);
      assert.ok(land.equals(await exported(old)));
    };
    await today.terrajam('new', world, '--blocks', '1x1');
    await apply(old, world, [hill(20, 20)]);
    const before = await exported(old);
    writeFileSync(script, JSON.stringify([hill(24, 20), hill(60, 60)]));
    await today.terrajam('apply', world, script, '--as', 'Ben', '--draft', 'Hills');
    const preview = await exported(today, '--draft', 'Hills');
    assert.ok(!preview.equals(before));
    await isShown(before, 1);
    await today.terrajam('accept', world, 'Hills');
    await isShown(preview, 3);
    assert.match(await old.terrajam('log', world), /Ben.*raise/);
    await today.terrajam('reopen', world, 'Hills');
    await today.terrajam('reject', world, 'Hills');
    await isShown(before, 1);
    await old.terrajam('verify', world);
  });

  it("keeps and passes on a texture's pictures, which only an edit that it does not know names", async (test) => {
    const folder = scratchFolder();
    const [world, merged] = ['level', 'merged'].map((name) => join(folder, `${name}.terrajam`));
    const [{ name, bytes }] = lavaSet();
    writeFileSync(join(folder, name), bytes);
    await today.terrajam('new', world, '--blocks', '1x1');
    await today.terrajam('texture', world, join(folder, name), '--layer', 'rock', '--as', 'Ben');
    await apply(old, world, [hill(20, 20)]);
    await old.terrajam('merge', world, '-o', merged);
    await today.terrajam('export', merged, folder, '--for', 'gltf');
    const picture = [...readFileSync(join(folder, 'textures/rock_color.png'))];

    const app = await startApp();
    test.after(() => app.close());
    const author = await app.open('/?new=1x1');
    const asset = await author.page.evaluate(
      (bytes) => terrajam.page.doc.assets.add(new Uint8Array(bytes)),
      picture,
    );
    await author.apply({ tool: 'texture', layer: 'rock', pictures: [{ asset, role: 'color' }] });
    const link = author.link();
    const keeper = startKeeper(test, link, { bin: old.bin, args: ['--relay'] });
    await until("the keeper's file holds the picture", async () => {
      const kept = existsSync(keeper.path) && (await old.info(keeper.path));
      return kept.unknownEdits === 1 && kept.missingAssets === 0;
    });
    await author.close();
    const { page } = await app.open(link);
    await page.waitForFunction((asset) => terrajam.page.doc.assets.has(asset), {}, asset);
  });

  it("uses a server with a mailbox, where today's peers leave its edits, and its server serves today's", async (test) => {
    const world = flatWorld(1);
    const link = newLink(world.id);
    const servers = await Promise.all([
      spawnServe(['--mailbox', scratchFolder()]),
      spawnServe([], { bin: old.bin }),
    ]);
    test.after(() => Promise.all(servers.map((server) => server.close())));
    const room = enter(test, world, link, servers[0].signalingUrl, { tickMs: 1000 });
    const keeper = startKeeper(test, formatLink(servers[0].url, link), { bin: old.bin, args: ['--relay'] });
    await until('the keeper has the world', () => existsSync(keeper.path));
    await apply(old, keeper.path, [hill(20, 20)]);
    const hasHill = (doc) => doc.log.edits.some(({ tool }) => tool === 'raise');
    await until('the hill arrives', () => hasHill(world));
    await keeper.close();
    await mailboxIs(room, 'current');
    assert.doesNotMatch(keeper.output(), /bad frame/);

    room.setSignaling(servers[1].signalingUrl);
    const [mailed, relayed] = [new WorldDoc(world.id), new WorldDoc(world.id)];
    await visit(test, mailed, link, servers[0].signalingUrl);
    assert.ok(hasHill(mailed));
    enter(test, relayed, link, servers[1].signalingUrl, { tickMs: 1000 });
    await until('it arrives through the old server', () => hasHill(relayed));
    const { malformedMessages } = await (await fetch(`${servers[1].url}health`)).json();
    assert.deepEqual([room.status.mailbox, malformedMessages], [undefined, 0]);
  });

  it('has its edits and its name passed on to a watcher, and refuses the watch link', async (test) => {
    const { world, link, watchLink, server, edit, watch } = await startWatchRoom(test);
    edit(world);
    const { doc, room } = watch();
    const keeper = startKeeper(test, formatLink(server.url, link), { bin: old.bin, args: ['--relay'] });
    await keeper.prints(/Saved/);
    await apply(old, keeper.path, [hill(60, 60)]);
    await until('the watcher has the hill', () => doc.log.edits.some(({ tool }) => tool === 'raise'));
    assert.ok(room.peers.some(({ presence }) => presence.profile?.name === 'Keeper'));
    await startKeeper(test, formatLink(server.url, watchLink), { bin: old.bin }).prints(/has no "key="/);
  });

  for (const [link, args, options] of [
    ['direct', [], needsWebrtc],
    ['relayed', ['--relay'], {}],
  ]) {
    it(
      `keeps a room of today's page over a ${link} link, with edits going both ways`,
      options,
      async (test) => {
        const app = await startApp();
        test.after(() => app.close());
        const page = await app.open('/?new=1x1');
        await page.apply([hill(20, 20)]);
        const keeper = startKeeper(test, page.link(), { bin: old.bin, args });
        const isKept = () =>
          until("the keeper's file holds the page's world", async () => {
            if (!existsSync(keeper.path)) return false;
            const [kept, shown] = await Promise.all([old.info(keeper.path), page.info()]);
            return kept.edits === shown.edits && kept.fingerprint === shown.fingerprint;
          });
        await until(`the link is ${link}`, () =>
          page.page.evaluate((link) => terrajam.page.room.peers[0]?.link === link, link),
        );
        await isKept();

        // The keeper passes on what another command writes to its file.
        await apply(old, keeper.path, [hill(60, 60)]);
        await until("the page has the release's hill", async () => (await page.heightAt(60, 60)) === 2);
        await page.apply([hill(60, 60)]);
        assert.equal(await page.heightAt(60, 60), 4);
        await isKept();
        assert.deepEqual(page.errors, []);
      },
    );
  }
});
