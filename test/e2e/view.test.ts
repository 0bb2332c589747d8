import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { decode } from 'fast-png';
import { startApp } from '../support/app.js';
import { WITH_REQUESTS } from '../support/browser.js';
import { kilobytesOf } from '../support/download.js';
import { downloadedBy } from '../support/outcomes.js';
import { until } from '../support/until.js';

describe('the view in the page', () => {
  let app, peer;
  const viewpoint = () => peer.page.evaluate(() => terrajam.page.view.camera.viewpoint);

  before(async () => {
    app = await startApp({}, WITH_REQUESTS);
    peer = await app.open('/?new=2x2');
  });
  after(() => app.close());

  it('is drawn after a download of at most 700 kB', () => {
    assert.ok(peer.requests.some((url) => url.includes('/engine.worker')));
    const kilobytes = kilobytesOf(peer.requests);
    assert.ok(kilobytes <= 700, `${kilobytes} kB`);
  });

  it('flies, orbits and zooms by real input, and edits nothing', async () => {
    const { keyboard, mouse } = peer.page;
    const start = await viewpoint();
    await keyboard.down('KeyQ');
    await until('the camera rises', async () => (await viewpoint()).y > start.y + 1);
    await keyboard.up('KeyQ');
    await mouse.move(450, 250);
    await mouse.down({ button: 'right' });
    await mouse.move(500, 250);
    await mouse.up({ button: 'right' });
    assert.equal(Math.round((await viewpoint()).yaw - start.yaw), 15);
    const height = () => peer.page.evaluate(() => terrajam.page.view.camera.position.y);
    const before = await height();
    await mouse.wheel({ deltaY: -200 });
    await until('the camera comes closer', async () => (await height()) < 0.9 * before);
    assert.equal((await peer.info()).edits, 0);
  });

  it('takes a look with one click, as one step, and presents it with nothing in the way', async () => {
    await peer.apply({ tool: 'marker', name: 'Old gate', at: [128, 128] });
    await peer.sees('Old gate');
    const stars = () => peer.page.evaluate(() => terrajam.page.view.environment.mood.stars);
    await peer.click('Mood, sun and sea');
    for (let click = 0; click < 2; click++) await peer.click('Night');
    assert.equal(await stars(), 1);
    await peer.click('Undo');
    assert.equal(await stars(), 0);

    await peer.click('Present and save a picture');
    const shown = async () => (await peer.text()).split('\n').filter((line) => line && line !== 'Terrajam');
    assert.deepEqual(await shown(), ['Save a picture', 'Stop presenting']);
    const press = async (label) => (await peer.page.mouse.move(300, 300), peer.click(label));
    const file = await peer.whileDrawing(() => downloadedBy(peer, () => press('Save a picture')));
    assert.equal(basename(file), 'Untitled-world.png');
    const { width, data } = decode(readFileSync(file));
    assert.equal(width, await peer.page.evaluate(() => Math.round(innerWidth * devicePixelRatio)));
    assert.ok(new Set(data).size > 50, 'it is not blank');
    await press('Stop presenting');
    await peer.sees('Old gate');
    await peer.press('Shift', 'P');
    await peer.press('Escape');
    await peer.sees('Old gate');
  });

  it('shows its statistics on F3', async () => {
    await peer.settled();
    await peer.press('F3');
    await peer.sees(
      /Frame time\s+[\d.,]+ ms[^]*Triangles\s+[1-9][^]*Draw calls\s+[1-9][^]*Replay time[^]*View memory\s+[1-9]/,
    );
    assert.deepEqual(peer.errors, []);
  });
});
