import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { inSync, startApp } from '../support/app.js';
import { WITH_REQUESTS } from '../support/browser.js';
import { until } from '../support/until.js';

const channelsOf = (color: string) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
const distance = (a: number[], b: number[]) => Math.hypot(...a.map((value, index) => value - b[index]));

describe('two people in separate browser contexts', () => {
  let app, host, guest;
  before(async () => {
    app = await startApp({}, WITH_REQUESTS);
    host = await app.open('/?new=2x2');
    guest = await app.open(host.link());
  });
  after(() => app.close());

  it('meet over a data channel, each with a name and a colour of their own', async () => {
    await until('the link is direct', async () => (await guest.info()).peers[0]?.link === 'direct');
    const { authors } = await until('both have a profile', async () => {
      const info = await host.info();
      return info.authors.length === 2 && info;
    });
    assert.notEqual(authors[0].color, authors[1].color);
    await guest.click('People');
    await guest.fill('Your name', '<b>Guest</b>');
    await guest.click('Close');
    await until('the new name arrives', async () => (await host.info()).peers[0].name === '<b>Guest</b>');
  });

  it('let the joiner only look at first', async () => {
    await guest.drag([
      [128, 128],
      [132, 128],
    ]);
    assert.equal((await guest.info()).edits, 0);
  });

  it('see each other’s stroke while it is drawn, named and in its author’s colour', async () => {
    await guest.press('1');
    await guest.fill('Power, exact', '0.02');
    const color = channelsOf((await host.info()).peers[0].color);
    const plain = await host.pixelAt(160, 150);
    await guest.drag(
      [
        [190, 150],
        [160, 150],
      ],
      async () => {
        await host.sees('<b>Guest</b>');
        await until('the host draws the stroke', () =>
          host.page.evaluate(() => terrajam.page.view.heightAt(175, 150) > 0),
        );
        await until('the ground takes the guest’s colour', async () => {
          return distance(await host.pixelAt(160, 150), color) < 0.8 * distance(plain, color);
        });
      },
    );
    assert.equal((await inSync(host, guest)).edits, 1);
  });

  it('sculpt at once and get the same land', async () => {
    const paths = [
      [host, await host.screenOf(170, 100), await host.screenOf(170, 190)],
      [guest, await guest.screenOf(140, 120), await guest.screenOf(200, 120)],
    ];
    for (const [{ page }, from] of paths) await page.mouse.move(from.x, from.y);
    for (const [{ page }] of paths) await page.mouse.down();
    for (const [{ page }, , to] of paths) await page.mouse.move(to.x, to.y);
    for (const [{ page }] of paths) await page.mouse.up();
    const { edits, maxHeight } = await inSync(host, guest);
    assert.equal(edits, 3);
    assert.ok(maxHeight > 1);
  });

  it('undo only their own strokes', async () => {
    await host.press('Control', 'z');
    await until('the undo arrives', async () => (await guest.info()).edits === 2);
    assert.equal(await guest.heightAt(170, 190), 0);
    assert.ok((await host.heightAt(170, 120)) > 0);
    await host.click('Redo');
    assert.equal((await inSync(host, guest)).edits, 3);
  });

  it('keep the land, the camera and their undo after a reload with the other gone', async () => {
    const { fingerprint } = await guest.info();
    await host.close();
    await guest.page.evaluate(() => terrajam.page.storage.saved());
    const place = await guest.screenOf(0, 0);
    await guest.reload();
    assert.deepEqual(await guest.screenOf(0, 0), place);
    assert.equal((await guest.info()).fingerprint, fingerprint);
    await guest.page.evaluate(() => terrajam.undo());
    assert.deepEqual(
      (await guest.info()).authors.map(({ edits }) => edits),
      [1, 1],
    );
  });

  it('reopen the last world from the bare address', async () => {
    const link = guest.link();
    await guest.page.goto(app.server.url);
    await guest.ready();
    assert.equal(guest.link(), link);
  });

  it('ask no other origin for anything, and log no error', () => {
    const isForeign = (url) => !/^(blob|data):/.test(url) && !url.startsWith(app.server.url);
    assert.deepEqual([...host.requests, ...guest.requests].filter(isForeign), []);
    assert.deepEqual([...host.errors, ...guest.errors], []);
  });
});
