import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { unzipSync } from 'fflate';
import { makePng } from '../formats/make-png.js';
import { startApp } from '../support/app.js';
import { chooseFiles, lookAt } from '../support/objects.js';
import { downloadedBy } from '../support/outcomes.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

const OVERHEAD = { x: 64, y: 0, z: 64, yaw: 0, pitch: 89, distance: 200 };
const [HILL, BOX] = [
  [20, 50],
  [20, 80],
] as const;

describe('one person on a small touch screen', () => {
  let app, peer, page;
  before(async () => {
    app = await startApp();
    peer = await app.open('/?new=1x1', { viewport: { width: 800, height: 500, hasTouch: true } });
    ({ page } = peer);
    await peer.apply([
      dab('raise', HILL, 14, 4),
      { tool: 'version', name: 'Playtest' },
      dab('raise', HILL, 14, 3),
      { tool: 'object', model: 'box', at: BOX, scale: [14, 1, 14], color: '#ff0000' },
    ]);
    await lookAt(peer, OVERHEAD);
  });
  afterEach(() => assert.deepEqual(peer.errors, []));
  after(() => app.close());

  const drawsHill = (metres) =>
    until(
      `the hill is drawn ${metres} m high`,
      async () => (await page.evaluate((at) => terrajam.page.view.heightAt(...at), HILL)) === metres,
    );
  const shows = (what, place, test) => until(what, async () => test(await peer.pixelAt(...place)));
  const isGrass = ([red, green]) => green > red;
  const isChanged = ([red, green]) => red > green;

  it('wipes between the ground and objects of before and after', async () => {
    await peer.click('Review');
    await shows('the hill has its author’s colour', HILL, isChanged);
    await shows('the box is there', BOX, isChanged);
    await peer.click('Wipe');
    const handle = await page.waitForSelector('.review-wipe');
    await shows('no hill was there before', HILL, isGrass);
    await shows('no box was there before', BOX, isGrass);

    const { x, width } = await handle.boundingBox();
    await page.mouse.move(x + width / 2, 250);
    await page.mouse.down();
    await page.mouse.move(60, 250);
    await page.mouse.up();
    await shows('the hill is back', HILL, isChanged);
    await shows('the box is back', BOX, isChanged);
    await peer.click('After');
  });

  it('previews a revert, and changes nothing until it is confirmed', async () => {
    const [{ name }] = (await peer.info()).authors;
    await peer.click(`Revert ${name}`);
    await drawsHill(0);
    await peer.control('Revert 3 edits');
    assert.equal(await peer.heightAt(...HILL), 7);
    await peer.click('Cancel');
    await drawsHill(7);
  });

  it('plays the history from its start, and steps back through it', async () => {
    await peer.click('History');
    await (
      await page.waitForSelector('.timeline-count')
    ).evaluate((count) => {
      window.counts = new Set();
      const note = () => window.counts.add(count.textContent.trim());
      new MutationObserver(note).observe(count, { characterData: true, subtree: true });
    });
    await peer.click('Play');
    const counts = () => page.evaluate(() => [...window.counts]);
    await until('it has played to the end', async () => (await counts()).includes('3 of 3'));
    assert.deepEqual(await counts(), ['0 of 3', '1 of 3', '2 of 3', '3 of 3']);
    await peer.click('Step back');
    await peer.click('Step back');
    await drawsHill(4);
  });

  it('exports a version as it was', async () => {
    await peer.click('Playtest');
    await peer.click('Export it');
    await peer.sees('Terrain Size');
    const zip = unzipSync(readFileSync(await downloadedBy(peer, () => peer.click('Export'))));
    const { heightmap, width, height, minHeight, maxHeight } = JSON.parse(
      new TextDecoder().decode(zip['terrain.json']),
    );
    // Unity's first row is the southern one.
    const code = Buffer.from(zip[heightmap]).readUInt16LE(2 * ((height - 1 - HILL[1]) * width + HILL[0]));
    assert.ok(Math.abs(minHeight + (code / 65_535) * (maxHeight - minHeight) - 4) < 0.01);
    await peer.press('Escape');
  });

  it('leaves the history at the key of the tool that was already in hand', async () => {
    await peer.press('1');
    await drawsHill(7);
    assert.equal(await page.$('.timeline'), null);
  });

  it('has an imported stamp in hand', async () => {
    const path = join(scratchFolder(), 'Butte.png');
    writeFileSync(path, makePng({ width: 16, height: 16, pixelAt: (x) => [16 * x] }));
    await chooseFiles(peer, () => peer.press('Control', 'i'), [path]);
    await peer.sees('16 × 16 samples');
    await peer.click('Stamp');
    await peer.click('Import');
    assert.equal(await (await peer.control('Butte')).evaluate(({ ariaPressed }) => ariaPressed), 'true');
  });

  it('walks with the left thumb while the right one jumps and looks', async () => {
    const devtools = await page.createCDPSession();
    const touch = (type, ...points) =>
      devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    const eye = () => page.evaluate(() => terrajam.page.view.camera.viewpoint);
    await peer.press('Shift', 'G');
    await page.evaluate(() => terrajam.page.editor.setSetting('walk', 'speed', 1));
    const start = await peer.screenOf(90, 100);
    await page.touchscreen.tap(start.x, start.y);
    const jump = await (await peer.control('Jump now')).boundingBox();
    await until('the walker has landed', async () => Math.abs((await eye()).y - 1.68) < 0.01);

    const thumb = [100, 230];
    await touch('touchStart', [100, 300]);
    await touch('touchMove', thumb);
    await until('the walker has gone north', async () => (await eye()).z < 99);
    await page.evaluate(() => {
      const { camera } = terrajam.page.view;
      camera.moved.on(() => (window.hasJumped ||= camera.viewpoint.y > 2));
    });
    await touch('touchStart', thumb, [jump.x + jump.width / 2, jump.y + jump.height / 2]);
    await until('the walker has jumped', () => page.evaluate(() => window.hasJumped));
    await touch('touchEnd');

    await touch('touchStart', [500, 200]);
    await touch('touchMove', [580, 200]);
    await touch('touchEnd');
    await until('the walker has turned', async () => Math.round((await eye()).yaw) === 20);
    await peer.click('Stop walking');
    await peer.control('Raise');
  });
});
