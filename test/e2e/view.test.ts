import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startApp } from '../support/app.js';
import { kilobytesOf } from '../support/download.js';
import { until } from '../support/until.js';

describe('the view in the page', () => {
  let app, peer;
  const viewpoint = () => peer.page.evaluate(() => terrajam.page.view.camera.viewpoint);

  before(async () => {
    app = await startApp();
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

  it('shows its statistics on F3', async () => {
    await peer.settled();
    await peer.press('F3');
    await peer.sees(
      /Frame time\s+[\d.,]+ ms[^]*Triangles\s+[1-9][^]*Draw calls\s+[1-9][^]*Replay time[^]*View memory\s+[1-9]/,
    );
    assert.deepEqual(peer.errors, []);
  });
});
