import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { readWorld } from '../../src/cli/files.js';
import { formatLink, newLink, parseLink } from '../../src/room/link.js';
import { inSync, startApp } from '../support/app.js';
import { WITH_REQUESTS } from '../support/browser.js';
import { SMALL_WINDOW } from '../support/network.js';
import { downloadedBy, navigatedBy } from '../support/outcomes.js';
import { stroke } from '../support/room.js';
import { freePort } from '../support/server.js';
import { until } from '../support/until.js';

/** A name for loopback that is not a secure context, as a LAN address is not. */
const LAN_NAME = 'lan.test';

describe('the connection', () => {
  let app;
  before(async () => {
    const args = [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`];
    app = await startApp({}, { defaultViewport: { width: 720, height: 400 }, args, ...WITH_REQUESTS });
  });
  after(() => app.close());

  it('is shown truthfully on plain http, and leaving with edits that nobody has offers the file', async (test) => {
    const me = await app.open(`http://${LAN_NAME}:${app.server.port}/?new=1x1`);
    test.after(me.close);
    assert.equal(await me.page.evaluate(() => crypto.subtle), undefined);
    await me.apply(stroke(1));
    await me.control('Connection: Saved · 1 edit only here');

    const other = await app.open(me.link(), { viewport: SMALL_WINDOW.defaultViewport });
    const name = '<img src=x>';
    await other.page.evaluate((name) => terrajam.page.doc.setProfile({ name }), name);
    await me.page.bringToFront();
    await me.click('Connection: Saved · In sync with 1 peer');
    // Without a default route Chromium finds no address for WebRTC on such a page; test/network gives it one.
    await me.sees(/<img src=x>\s+(Direct|Relayed), <?\d+ ms\s+Up to date/);
    await other.close();

    await me.control('Connection: Saved · Only you');
    await me.apply(stroke(2));
    const prompts = [];
    me.page.removeAllListeners('dialog');
    me.page.on('dialog', (dialog) => (prompts.push(dialog.type()), dialog.dismiss()));
    await me.page.evaluate(() => void setTimeout(() => location.reload()));
    await me.sees('1 edit of yours is only on this device. The others');
    assert.deepEqual(prompts, ['beforeunload']);
    const file = await downloadedBy(me, () => me.click('Save world file'));
    assert.equal((await readWorld(file)).log.edits.filter(({ tool }) => tool === 'raise').length, 2);

    me.page.removeAllListeners('dialog');
    me.page.on('dialog', (dialog) => dialog.accept());
    await me.reload();
    await me.control('Connection: Saved · 1 edit only here');

    const link = me.link();
    await me.page.evaluate((url) => (location.href = url), formatLink(link, newLink('a'.repeat(32))));
    await me.click('Stay');
    assert.equal(me.link(), link);
    await me.command('Your worlds…');
    await me.click('Create world');
    await me.click('Stay');
    await me.click('Delete Untitled world');
    await me.sees('1 edit is only on this device');
    await me.click('Cancel');
    await me.page.setOfflineMode(true);
    await me.click('Create world');
    await me.sees('The server does not answer');
    assert.deepEqual([me.link(), (await me.page.$$('.home-card')).length], [link, 1]);
    assert.deepEqual(me.errors, []);
  });

  it('asks before it uses a second link beside the first, and tells a Safari user what the browser may lose', async (test) => {
    const viewport = SMALL_WINDOW.defaultViewport;
    const prepare = (page) =>
      page.evaluateOnNewDocument(() =>
        Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }),
      );
    const me = await app.open('/?new=1x1', { prepare });
    test.after(me.close);
    await me.apply(stroke(1));
    await me.sees('deletes your worlds after seven days');
    await me.page.setViewport({ ...me.page.viewport(), width: 900 });
    await me.press('p');
    const [panel, toast] = await Promise.all(
      ['.tool-panel', '.toast.tone-warning'].map(async (part) => (await me.page.$(part)).boundingBox()),
    );
    assert.ok(toast.x >= panel.x + panel.width, 'the toast is clear of the tool panel');
    const teamLink = me.link();
    const second = formatLink(teamLink, newLink(parseLink(teamLink).worldId));
    for (const [answer, link] of [
      ['Keep to my link', teamLink],
      ['Use both links', second],
    ]) {
      await navigatedBy(me, async () => {
        await Promise.all([
          until('it asks', () =>
            me.text().then(
              (text) => text.includes('Use a second link'),
              () => false,
            ),
          ),
          me.page.evaluate((url) => (location.href = url), second),
        ]);
        await me.click(answer);
      });
      assert.equal(me.link(), link);
    }

    const teammate = await app.open(teamLink, { viewport });
    test.after(teammate.close);
    assert.equal((await inSync(me, teammate)).edits, 1);
    await me.page.bringToFront();
    await me.page.evaluate(() => Promise.all([1, 2].map(() => terrajam.page.commands.run('share'))));
    assert.equal((await me.page.$$('dialog')).length, 1);
    await me.click('Forget');
    await until('the teammate is alone', async () => (await teammate.info()).peers.length === 0);
    assert.deepEqual(me.errors, []);
  });

  it('joins two tabs without a server, and tells a joiner that nobody who holds the world is online', async (test) => {
    const viewport = SMALL_WINDOW.defaultViewport;
    const holder = await app.open('/?new=1x1', { viewport });
    test.after(holder.close);
    await holder.page.evaluate(() => terrajam.page.room.setSignaling(undefined));
    const unserved = `${holder.link()}&signal=ws://127.0.0.1:${await freePort()}/`;
    const tab = await app.open(unserved, { viewport, context: holder.context });
    await Promise.all([holder.apply(stroke(1)), tab.apply(stroke(2))]);
    assert.equal((await inSync(holder, tab)).edits, 2);
    await tab.page.close();

    const joiner = await app.open(holder.link(), { viewport, ready: false });
    test.after(joiner.close);
    await joiner.sees('Nobody who holds this world is online');
    await holder.page.evaluate((url) => terrajam.page.room.setSignaling(url), app.server.signalingUrl);
    assert.equal((await inSync(holder, joiner)).edits, 2);
    await until('the notice goes', async () => !(await joiner.text()).includes('Nobody who holds'));
  });
});
