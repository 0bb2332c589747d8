/** The area tool through real input. Set TERRAJAM_SHOTS to a folder to get a picture of each step. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { inSync, startApp } from '../support/app.js';
import { drawnObjects, lookAt } from '../support/objects.js';
import { until } from '../support/until.js';
import { village } from '../support/village.js';
import { dab } from '../support/worlds.js';

const shots = process.env.TERRAJAM_SHOTS;
const viewport = shots ? { width: 1280, height: 720 } : { width: 960, height: 600 };
const shot = (peer, name) => shots && peer.shot(join(shots, `area-${name}.png`));
const previewed = (peer) => peer.page.evaluate(() => terrajam.page.area.mover.settled());
const drawnHeight = async (peer, x, z) => {
  await peer.settled();
  return peer.page.evaluate((x, z) => terrajam.page.view.heightAt(x, z), x, z);
};

let app;
before(async () => (app = await startApp()));
after(() => app.close());

it('moves a village with all that is on it in four actions, while a teammate watches', async () => {
  const ada = await app.open('/?new=2x1', { viewport });
  await ada.page.evaluate(
    async (edits) => void (await terrajam.page.world.commit(edits, { together: true })),
    [
      dab('raise', [10, 0], 60, 7, { inner: 0 }),
      dab('raise', [230, 130], 80, 6, { inner: 0 }),
      ...village([70, 64], 80, 4),
    ],
  );
  const bo = await app.open(ada.link(), { viewport: { width: 480, height: 300 } });
  const before = await inSync(ada, bo);
  await lookAt(ada, { x: 75, y: 0, z: 68, yaw: 0, pitch: 52, distance: 215 });
  const standing = await drawnObjects(ada);

  await ada.click('Select area');
  await ada.drag([
    [28, 22],
    [112, 106],
  ]);
  const rimAtBo = () => bo.page.evaluate(() => terrajam.page.room.peers[0].presence.area?.rim[0][0].x);
  await until('the teammate sees the area', async () => Math.abs((await rimAtBo()) - 28) < 1);
  await shot(ada, 'selected');
  await shot(bo, 'teammate');
  const [from, to] = await ada.page.evaluate(() =>
    [70, 170].map((x) => terrajam.page.view.project({ x, y: 4, z: 70 })),
  );
  await ada.page.mouse.move(from.x, from.y);
  await ada.page.mouse.down();
  await ada.page.mouse.move(to.x, to.y, { steps: 3 });
  await previewed(ada);
  await shot(ada, 'dragging');
  await ada.page.mouse.up();
  await previewed(ada);
  await shot(ada, 'floating');
  assert.ok(Math.abs((await drawnHeight(ada, 170, 75)) - 4) < 0.01);
  assert.equal((await ada.info()).fingerprint, before.fingerprint);
  await ada.press('Enter');

  await until('it is placed', async () => (await bo.heightAt(170, 75)) === 4);
  await inSync(ada, bo);
  const placesOf = (objects, east) =>
    objects
      .map(({ model, x, y, z }) =>
        [model, ...[x + east, y, z].map((metres) => (metres + 1e-4).toFixed(1))].join(),
      )
      .sort();
  assert.ok(standing.length > 2050);
  assert.deepEqual(placesOf(await drawnObjects(ada), 0), placesOf(standing, 100));
  assert.ok((await bo.heightAt(70, 75)) < 3);
  // A seam would be a step or a crease along a line through the old place and the new.
  const line = await bo.page.evaluate(() =>
    terrajam.page.world.terrain.heightsAt(Array.from({ length: 257 }, (_, x) => [x, 75])),
  );
  const bends = line.slice(2).map((height, x) => Math.abs(height - 2 * line[x + 1] + line[x]));
  assert.ok(Math.max(...bends) < 0.5, `the land bends by ${Math.max(...bends)} m`);
  if (shots) await ada.press('Escape');
  await shot(ada, 'placed');

  await ada.press('Control', 'z');
  assert.equal((await inSync(ada, bo)).fingerprint, before.fingerprint);
  assert.deepEqual([...ada.errors, ...bo.errors], []);
  await Promise.all([ada.close(), bo.close()]);
});

it('copies an area to another world, adds blocks for it, and leaves other text alone', async () => {
  const source = await app.open('/?new=1x1', { viewport });
  await source.apply([dab('raise', [64, 64], 20, 9), { tool: 'object', model: 'oak', at: [64, 64] }]);
  const overhead = { x: 50, y: 0, z: 64, yaw: 0, pitch: 89, distance: 220 };
  await lookAt(source, overhead);
  await source.press('Shift', 'M');
  await source.drag([
    [40, 40],
    [88, 88],
  ]);
  await source.press('Control', 'c');
  await source.sees('Copied the area');

  const target = await app.open('/?new=1x1', { viewport, context: source.context });
  await lookAt(target, overhead);
  await target.settled();
  const { x, y } = await target.screenOf(120, 64);
  await target.page.mouse.move(x, y);
  await target.press('Control', 'v');
  await target.sees('Pasting an area');
  await previewed(target);
  await shot(target, 'pasting');
  await target.press('Enter');
  await target.click('Add 1 block');
  await until('it is pasted', async () => (await target.heightAt(120, 64)) > 8.5);
  assert.equal((await target.info()).blocks, 2);
  assert.equal((await drawnObjects(target)).length, 1);
  await target.press('Control', 'z');
  assert.equal((await target.info()).blocks, 1);

  const isLeftAlone = await target.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '{"tool":"raise"}');
    return document.body.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  assert.ok(isLeftAlone);
  assert.deepEqual([...source.errors, ...target.errors], []);
  await source.close();
});

it('fits every tool into 1280×720 for a finger, and reshapes and brushes inside an area by touch', async () => {
  const peer = await app.open('/?new=1x1', {
    viewport: { width: 1280, height: 720, hasTouch: true, isMobile: true },
  });
  const { page } = peer;
  const overflowOf = (selector) => page.$eval(selector, (box) => box.scrollHeight - box.clientHeight);
  assert.equal(await overflowOf('.toolbar'), 0);
  await peer.apply(dab('raise', [64, 64], 40, 10, { inner: 4 }));
  await lookAt(peer, { x: 64, y: 0, z: 64, yaw: 0, pitch: 89, distance: 260 });
  const tap = async (label) => (await peer.control(label)).tap();
  async function swipe(...places) {
    await peer.settled();
    const [first, ...rest] = await Promise.all(places.map(([x, z]) => peer.screenOf(x, z)));
    await page.touchscreen.touchStart(first.x, first.y);
    for (const { x, y } of rest) await page.touchscreen.touchMove(x, y);
    await page.touchscreen.touchEnd();
  }
  await tap('Select area');
  await tap('Lasso');
  await swipe([20, 20], [100, 100], [100, 20], [20, 100]);
  await peer.sees('The outline crosses itself');
  await swipe([20, 20], [90, 20], [90, 100], [20, 100], [22, 14]);
  await tap('Reshape');
  await tap('Scale height');
  await until('the preview shows', async () => (await drawnHeight(peer, 64, 64)) > 14);
  await shot(peer, 'reshape');
  assert.equal(await overflowOf('.tool-panel'), 0);
  assert.equal(await peer.heightAt(64, 64), 10);
  await tap('Apply');
  await until('it is applied', async () => (await peer.heightAt(64, 64)) > 14);

  await tap('Raise');
  await tap('Brush only inside');
  await swipe([80, 64], [100, 64], [120, 64]);
  await shot(peer, 'inside');
  assert.equal(await peer.heightAt(120, 64), 0);
  await tap('Deselect');
  await swipe([120, 64]);
  await until('the brush is free again', async () => (await peer.heightAt(120, 64)) > 0);
  assert.deepEqual(peer.errors, []);
});

it('takes a tap on a button straight after a flick over the land', async () => {
  const peer = await app.open('/?new=1x1', {
    viewport: { width: 1280, height: 720, hasTouch: true, isMobile: true },
  });
  await lookAt(peer, { x: 64, y: 0, z: 64, yaw: 0, pitch: 89, distance: 260 });
  await (await peer.control('Select area')).tap();
  await peer.control('Lasso');
  await peer.settled();
  const button = await (await peer.control('Raise')).clickablePoint();
  const devtools = await peer.page.createCDPSession();
  // Each touch carries its own time, so the flick is as fast on any machine.
  let timestamp = Date.now() / 1000;
  const touch = (type, ...touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (timestamp += 0.01) });
  await touch('touchStart', { x: 500, y: 250 });
  for (const step of [1, 2, 3, 4]) await touch('touchMove', { x: 500 + 60 * step, y: 250 + 50 * step });
  await touch('touchEnd');
  await Promise.all([touch('touchStart', button), touch('touchEnd')]);
  await until('the tool is taken', () => peer.page.evaluate(() => terrajam.page.editor.toolId === 'raise'));
  assert.deepEqual(peer.errors, []);
});
