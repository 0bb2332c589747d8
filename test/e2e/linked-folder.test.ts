import assert from 'node:assert/strict';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { readWorld, saveWorld } from '../../src/cli/files.js';
import { encodeWorldFile } from '../../src/doc/world-file.js';
import { startApp } from '../support/app.js';
import { linkFolder, offerFolder, writingProfile } from '../support/linked-folder.js';
import { commit, flatWorld } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

const viewport = { width: 720, height: 560 };

describe('a linked project folder', () => {
  const folder = join(scratchFolder(), 'level');
  const worldFile = join(folder, 'isle.terrajam');
  const exportedAt = (x, z) => readFileSync(join(folder, 'blocks/0_0.bin')).readFloatLE(4 * (129 * z + x));
  const shows = ({ page }, state) =>
    until(`the folder is "${state}"`, () => page.$(`[aria-label$="”: ${state}"]`));
  const shot = (name) =>
    process.env.TERRAJAM_SHOTS && peer.shot(join(process.env.TERRAJAM_SHOTS, `folder-${name}.png`));
  let app, context, peer;
  before(async () => {
    mkdirSync(folder);
    app = await startApp({}, writingProfile());
    context = app.browser.defaultBrowserContext();
    peer = await app.open('/?new=1x1&preset=flat', { viewport, context });
    await peer.apply({ tool: 'settings', name: 'Isle' });
  });
  after(() => app.close());

  it('is chosen in the dialog, and follows a stroke', async () => {
    await offerFolder(peer, folder);
    await peer.command('Export for an engine…');
    await peer.sees('Terrain Size');
    await peer.click('Link a project folder instead…');
    await peer.control('Choose a folder…');
    assert.equal(
      await (await peer.control('For')).evaluate((field) => field.selectedOptions[0].text),
      'Unity terrain',
    );
    await (await peer.control('For')).type('Static');
    await shot('unlinked');
    await peer.click('Choose a folder…');
    await peer.sees('“level”: Up to date.');
    await shot('linked');
    await peer.click('Done');
    assert.equal((await readWorld(worldFile)).settings.name, 'Isle');

    await peer.drag([
      [62, 64],
      [66, 64],
    ]);
    const height = await peer.heightAt(64, 64);
    assert.notEqual(height, 0);
    await until('the stroke is exported', () => Math.abs(exportedAt(64, 64) - height) < 1e-4);
    await shows(peer, 'Up to date');
  });

  it('merges what a command writes to the world file, and puts back what a checkout takes away', async () => {
    const [older, doc] = [readFileSync(worldFile), await readWorld(worldFile)];
    commit(doc, dab('raise', [10, 10], 3, 7));
    await saveWorld(worldFile, doc);
    const { mtimeMs } = statSync(worldFile);
    await until('the edit is exported', () => exportedAt(10, 10) === 7);
    await shows(peer, 'Up to date');
    assert.deepEqual([await peer.heightAt(10, 10), statSync(worldFile).mtimeMs], [7, mtimeMs]);

    writeFileSync(worldFile, older);
    await until(
      'the file is whole again',
      async () => (await readWorld(worldFile)).log.edits.length === doc.log.edits.length,
    );
  });

  it("never overwrites a damaged file or another world's, and goes on exporting", async () => {
    const good = readFileSync(worldFile);
    const cases = [
      [good.subarray(0, 40), /isle.terrajam: The world file is cut off/],
      [Buffer.from(encodeWorldFile(flatWorld(1))), /isle.terrajam: It holds a different world/],
    ];
    for (const [index, [bytes, message]] of cases.entries()) {
      writeFileSync(worldFile, bytes);
      await peer.sees(message);
      await peer.apply(dab('raise', [20, 10], 3, 1));
      await until('the edit is exported', () => exportedAt(20, 10) === index + 1);
      assert.deepEqual(readFileSync(worldFile), bytes);
    }
    await shot('refused');
    writeFileSync(worldFile, good);
    await shows(peer, 'Up to date');
    assert.equal(
      (await readWorld(worldFile)).log.edits.length,
      await peer.page.evaluate(() => terrajam.page.doc.log.edits.length),
    );
  });

  it('is remembered, and has one writer among the tabs', async () => {
    const isWriter = ({ page }) => page.workers().some((worker) => worker.url().includes('folder.worker'));
    const first = peer;
    peer = await app.open(first.link(), { viewport, context });
    await shows(peer, 'Up to date');
    assert.deepEqual([first, peer].map(isWriter), [true, false]);
    await peer.apply(dab('raise', [30, 10], 3, 1));
    await until('the first tab exports the edit', () => exportedAt(30, 10) === 1);
    assert.deepEqual(first.errors, []);
    await shows(first, 'Up to date');
    await first.page.close();
    await peer.apply(dab('raise', [30, 10], 3, 1));
    await until('the second tab takes over', () => exportedAt(30, 10) === 2);
    await shows(peer, 'Up to date');
  });

  it('says when the folder is gone, and removes its own files for another preset', async () => {
    const moved = `${folder}-moved`;
    renameSync(folder, moved);
    await peer.sees('The folder “level” is gone');
    assert.equal(existsSync(folder), false);
    writeFileSync(join(moved, 'terrain.glb'), 'mine');
    await assert.rejects(linkFolder(peer, moved, 'gltf'), /needs the name terrain.glb/);
    await assert.rejects(linkFolder(peer, moved, 'png'), /There is no preset "png"/);
    await linkFolder(peer, moved, 'hterrain');
    assert.ok(readdirSync(moved).includes('heightmap.raw'));
    await linkFolder(peer, moved, 'blocks');
    const names = readdirSync(moved);
    assert.deepEqual(names.filter((name) => /\.(raw|glb|terrajam)$/.test(name)).sort(), [
      'isle.terrajam',
      'terrain.glb',
    ]);
    assert.deepEqual(peer.errors, []);
  });

  it('asks for permission that it lacks, and gives the command where the browser cannot link', async () => {
    await peer.page.close();
    peer = await app.open('/?new=1x1', { viewport });
    await assert.rejects(linkFolder(peer, scratchFolder(), 'unity'), /needs your permission/);
    await peer.control('Allow');
    await peer.page.evaluate(() => delete window.showDirectoryPicker);
    await (await shows(peer, 'Needs permission')).click();
    await shot('permission');
    await peer.click('Unlink');
    await peer.sees('This browser does not let a page write to a folder');
    await peer.sees(/terrajam keep "http\S+#world=\w+&key=\S+" --export level --for \S+ --save level\//);
    await shot('command');
  });
});
