import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { readWorld } from '../../src/cli/files.js';
import { formatLink, parseAnyLink, parseLink } from '../../src/room/link.js';
import { inSync, startApp } from '../support/app.js';
import { startKeeper } from '../support/keeper.js';
import { downloadedBy, navigatedBy } from '../support/outcomes.js';
import { stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';

const { TERRAJAM_SHOTS: shots } = process.env;
const shot = (peer, name) => shots && peer.page.screenshot({ path: join(shots, `watching-${name}.png`) });

describe('a link that can only watch', () => {
  let app, editor, watchLink;
  before(async () => {
    const args = ['--host-resolver-rules=MAP lan.test 127.0.0.1'];
    app = await startApp({}, { defaultViewport: { width: 900, height: 620 }, args });
    // Plain http, which has no crypto.subtle.
    editor = await app.open(`http://lan.test:${app.server.port}/?new=1x1`);
    watchLink = await editor.page.evaluate(() => terrajam.watchLink());
  });
  after(() => app.close());

  it('shows strokes as they are drawn, follows, and has no way to edit or talk', async (test) => {
    await editor.apply([stroke(4040), { tool: 'chat', text: 'Secret' }]);
    await editor.click('Share');
    await editor.click('Can only watch');
    const shown = await (await editor.control('Watch link')).evaluate(({ value }) => value);
    assert.equal(parseAnyLink(shown).publicKey, parseAnyLink(watchLink).publicKey);
    await shot(editor, 'share');
    await editor.press('Escape');

    const watcher = await app.open(watchLink);
    test.after(watcher.close);
    await watcher.control('Connection: Saved · Live');
    await editor.page.bringToFront();
    await editor.page.evaluate(() => terrajam.page.tools.select('raise'));
    const isDrawing = () => terrajam.page.room.peers.some(({ presence }) => presence.preview);
    await editor.drag(
      [
        [60, 70],
        [70, 70],
        [80, 72],
      ],
      () => until('the watcher sees the stroke', () => watcher.page.evaluate(isDrawing)),
    );
    assert.equal((await inSync(editor, watcher)).edits, 2);
    assert.deepEqual((await editor.info()).peers, []);

    await watcher.page.bringToFront();
    const [{ name }] = (await watcher.info()).peers;
    await watcher.click('People');
    await watcher.click(`Follow ${name}`);
    await watcher.sees(`Following ${name}`);
    await shot(watcher, 'watcher');
    await assert.rejects(watcher.apply(stroke()), /can only watch/);
    const offered = await watcher.page.evaluate(() =>
      [...document.querySelectorAll('button')].map((one) => one.ariaLabel ?? one.innerText),
    );
    assert.deepEqual(
      offered.filter((label) => /raise|chat|comment|draft|start editing/i.test(label)),
      [],
    );
    const file = await readWorld(await downloadedBy(watcher, () => watcher.press('Control', 's')));
    assert.notEqual(file.id, (await editor.info()).id);
    assert.ok(file.log.edits.every(({ tool }) => tool !== 'chat'));

    await watcher.click('People');
    await watcher.command('Walk');
    await watcher.drag([[30, 64]]);
    await watcher.page.waitForFunction(() => terrajam.page.view.lens.eye.y < 15);
    await shot(watcher, 'walking');
    assert.deepEqual([...editor.errors, ...watcher.errors], []);
  });

  it("keeps its copy apart from the same browser's editable one", async () => {
    await editor.apply({ tool: 'marker', name: 'Boss', at: [30, 30], private: true });
    const watcher = await app.open(editor.link().replace(/#.*/, `#${watchLink.split('#')[1]}`), {
      context: editor.context,
    });
    assert.deepEqual([(await watcher.info()).markers, (await editor.info()).markers], [0, 1]);
    await watcher.command('Your worlds…');
    await watcher.sees('Watch only');
    await shot(watcher, 'home');
    await watcher.page.goto(editor.link().replace(/#.*/, ''));
    assert.equal((await (await watcher.ready()).info()).markers, 1);
    await watcher.page.close();
  });

  it('lets a keeper export and publish', async (test) => {
    const folder = join(scratchFolder(), 'level');
    const link = formatLink(app.server.url, { ...parseAnyLink(watchLink), signaling: undefined });
    const keeper = startKeeper(test, link, {
      args: ['--export', folder, '--for', 'godot-scene', '--publish', '0'],
    });
    await keeper.prints(/can only watch/);
    await editor.apply({ tool: 'marker', name: 'Spawn', at: [40, 30] });
    const described = join(folder, 'terrain.json');
    await until(
      'the marker is exported',
      () => existsSync(described) && readFileSync(described, 'utf8').includes('Spawn'),
    );
    assert.ok(!readFileSync(described, 'utf8').includes('Boss'));
    const [, feed] = await keeper.prints(/Publishing the feed at (\S+)/);
    const published = await until('the marker is published', async () => {
      const text = await (await fetch(`${feed}world.json`)).text();
      return text.includes('Spawn') && text;
    });
    assert.ok(!published.includes('Boss'));
  });

  it('is replaced along with the edit link, and a teammate who switches brings their work', async (test) => {
    await editor.page.bringToFront();
    const oldLink = editor.link();
    const teammate = await app.open(oldLink, { viewport: { width: 640, height: 480 } });
    test.after(teammate.close);
    const before = await inSync(editor, teammate);
    await editor.page.bringToFront();
    await editor.click('Share');
    await editor.click('Replace links…');
    await editor.sees('It takes nothing back.');
    await shot(editor, 'replace');
    await navigatedBy(editor, () => editor.click('Replace links'));
    await editor.sees('The links are replaced.');
    assert.notEqual(parseLink(editor.link()).secret, parseLink(oldLink).secret);
    assert.notEqual(await editor.page.evaluate(() => terrajam.watchLink()), watchLink);
    await teammate.apply(stroke(77));
    await teammate.control('Connection: Saved · 1 edit only here');
    assert.deepEqual(await editor.info(), { ...before, peers: [] });

    await teammate.page.close();
    const switched = await app.open(editor.link(), { context: teammate.context, ready: false });
    await switched.control('Use only the new link');
    await shot(switched, 'switch');
    await switched.click('Use only the new link');
    assert.equal((await inSync(editor, await switched.ready())).edits, before.edits + 1);
    await switched.click('Share');
    await switched.sees('Replace links…');
    assert.ok(!(await switched.text()).includes('Other links'));
  });
});
