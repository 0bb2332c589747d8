import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { openWorldFile } from '../../src/doc/world-file.js';
import { parseLink } from '../../src/room/link.js';
import { startApp, type Peer } from '../support/app.js';
import { chooseFiles } from '../support/objects.js';
import { downloadedBy, navigatedBy, raiseAt } from '../support/outcomes.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';

const listed = (peer: Peer) =>
  peer.page.$$eval('.home-caption strong', (names) => names.map((name) => name.textContent));

async function openFile(peer: Peer, bytes: Uint8Array) {
  const path = join(scratchFolder(), 'stick.terrajam');
  writeFileSync(path, bytes);
  await chooseFiles(peer, () => peer.press('Control', 'o'), [path]);
}

describe("a device's worlds", () => {
  let app;
  before(async () => (app = await startApp()));
  after(() => app.close());

  it('are renamed, duplicated, opened and deleted on the home screen', async () => {
    const peer = await app.open('/?new=1x1');
    const original = parseLink(peer.link());
    await peer.apply(raiseAt(64));
    await peer.command('Your worlds…');
    await until('a thumbnail shows', () =>
      peer.page.evaluate(() => document.querySelector('img.home-picture')?.naturalWidth),
    );
    await (await peer.control('Duplicate Untitled world')).click({ count: 2 });
    await peer.click('Rename Untitled world copy');
    await peer.fill('World name', '<b>Cove</b>');
    await peer.control('<b>Cove</b>');
    assert.deepEqual(await listed(peer), ['Untitled world', '<b>Cove</b>']);

    await peer.page.evaluate(() => {
      const identity = JSON.parse(localStorage.getItem('terrajam-1-identity'));
      localStorage.setItem('terrajam-1-identity', JSON.stringify({ ...identity, name: 'Ada' }));
    });
    await navigatedBy(peer, () => peer.click('<b>Cove</b>'));
    const copy = parseLink(peer.link());
    assert.ok(copy.worldId !== original.worldId && copy.secret !== original.secret);
    assert.deepEqual([await peer.heightAt(64, 64), await peer.page.title()], [2, '<b>Cove</b> · Terrajam']);
    await until(
      'the name chosen elsewhere is here',
      async () => (await peer.info()).authors[0].name === 'Ada',
    );
    // The first undo takes back the renaming above. The second finds the stroke, and not the copy's first name.
    await peer.page.evaluate(() => terrajam.undo().then(terrajam.undo));
    assert.deepEqual([await peer.heightAt(64, 64), (await peer.info()).authors.length], [0, 1]);
    await peer.page.evaluate(() => terrajam.redo().then(terrajam.redo));
    const copyLink = peer.link();

    await peer.command('Your worlds…');
    await peer.click('Delete Untitled world');
    await peer.sees('No other device is known to have this world');
    const file = readFileSync(await downloadedBy(peer, () => peer.click('Save world file')));
    assert.equal(openWorldFile(file).id, original.worldId);
    await peer.click('Cancel');
    await peer.click('Delete <b>Cove</b>');
    await navigatedBy(peer, () => peer.click('Delete'));
    await peer.sees('Open now');
    assert.deepEqual([await listed(peer), parseLink(peer.link())], [['Untitled world'], original]);
    await peer.page.evaluate((link) => (location.href = link), copyLink);
    await until('it asks', () =>
      peer.text().then(
        (text) => text.includes('You deleted this world'),
        () => false,
      ),
    );
    await peer.click('Cancel');
    await peer.ready();
    assert.deepEqual(parseLink(peer.link()), original);
    const databases = await peer.page.evaluate(async () =>
      (await indexedDB.databases()).map(({ name }) => name),
    );
    assert.deepEqual(databases.sort(), [`terrajam-1-${original.worldId}`, 'terrajam-1-catalogue'].sort());
    assert.deepEqual(peer.errors, []);
    await peer.close();
  });

  it('travel as a file, which holds no secret and merges back', async () => {
    const author = await app.open('/?new=1x1');
    await author.apply(raiseAt(20));
    const file = readFileSync(await downloadedBy(author, () => author.press('Control', 's')));
    const link = parseLink(author.link());
    assert.ok(!file.includes(link.secret) && !file.includes(Buffer.from(link.secret, 'hex')));

    const other = await app.open('/?new=1x1');
    await navigatedBy(other, () => openFile(other, file));
    await other.sees('in a new room');
    assert.equal(parseLink(other.link()).worldId, link.worldId);
    assert.notEqual(parseLink(other.link()).secret, link.secret);
    await other.apply(raiseAt(60));
    const returned = readFileSync(await downloadedBy(other, () => other.press('Control', 's')));
    await other.close();

    await author.apply(raiseAt(100));
    await openFile(author, returned.subarray(0, -9));
    await author.sees(/stick\.terrajam: The world file is cut off/);
    assert.equal(await author.heightAt(60, 64), 0);
    await openFile(author, returned);
    await author.sees('Merged 1 edit from stick.terrajam');
    assert.deepEqual(await Promise.all([20, 60, 100].map((x) => author.heightAt(x, 64))), [2, 2, 2]);
    assert.deepEqual(author.errors, []);
    await author.close();
  });

  it('say when storage is full, offer the file, and are saved once there is room', async () => {
    let setQuota;
    // Chromium reads the quota only now and then, so it is set before the page stores anything.
    const prepare = async (page) => {
      const devTools = await page.createCDPSession();
      setQuota = (quotaSize) =>
        devTools.send('Storage.overrideQuotaForOrigin', { origin: app.server.url, quotaSize });
      await setQuota(1);
    };
    const peer = await app.open('/?new=1x1', { prepare });
    await assert.rejects(peer.apply(raiseAt(64)), /Not saved.*storage is full/);
    await peer.sees('storage is full');
    const file = readFileSync(await downloadedBy(peer, () => peer.click('Save world file')));
    assert.equal(openWorldFile(file).log.edits.filter(({ tool }) => tool === 'raise').length, 1);

    await setQuota(undefined);
    await peer.apply(raiseAt(64));
    await peer.sees('Everything is saved');
    await peer.reload();
    assert.equal(await peer.heightAt(64, 64), 4);
    await peer.close();
  });
});
