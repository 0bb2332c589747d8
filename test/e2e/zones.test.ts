import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { startApp } from '../support/app.js';
import { drawnObjects, lookAt } from '../support/objects.js';
import { dab } from '../support/worlds.js';

let app;
before(async () => (app = await startApp()));
after(() => app.close());

it('draws a zone and a fenced path by touch, and lines a road with lamps', async () => {
  const peer = await app.open('/?new=1x1', { viewport: { width: 1000, height: 600, hasTouch: true } });
  const { page } = peer;
  await lookAt(peer, { x: 40, y: 0, z: 64, yaw: 0, pitch: 60, distance: 170 });
  await peer.settled();
  const shown = () => page.evaluate(() => terrajam.page.zones.editor.shown());
  async function drawn(model) {
    await page.evaluate(() => terrajam.page.zones.settled());
    return (await drawnObjects(peer)).filter((object) => object.model === model);
  }
  async function touch(from, to = from) {
    const [start, end] = [await peer.screenOf(...from), await peer.screenOf(...to)];
    await page.touchscreen.touchStart(start.x, start.y);
    if (to !== from) await page.touchscreen.touchMove(end.x, end.y);
    await page.touchscreen.touchEnd();
  }
  const chooseModel = async (label) => (await peer.control('Model')).select(label);

  await peer.press('Shift', 'X');
  await touch([40, 10], [80, 40]);
  await touch([60, 40], [60, 25]);
  await peer.fill('Name', '<b>gate</b>');
  await peer.sees('<b>gate</b>');
  assert.deepEqual(
    (await shown()).map(({ name, outline }) => [name, outline.length]),
    [['<b>gate</b>', 5]],
  );

  await peer.click('Finish');
  await peer.press('Shift', 'O');
  for (const place of [
    [40, 70],
    [100, 70],
    [100, 40],
  ])
    await touch(place);
  await chooseModel('Fence');
  assert.equal((await drawn('fence')).length, 30);
  await peer.apply(dab('raise', [70, 70], 10, 4));
  const highest = async () => Math.max(...(await drawn('fence')).map(({ y }) => y));
  assert.equal(await highest(), 4);
  await page.evaluate(() => terrajam.undo());
  assert.equal(await highest(), 0);

  await peer.apply({
    tool: 'road',
    points: [
      [40, 100],
      [100, 100],
    ],
    width: 6,
    shoulder: 2,
  });
  await page.evaluate(() => terrajam.page.tools.select('road'));
  await touch([70, 100]);
  await chooseModel('Lamp');
  assert.deepEqual([...new Set((await drawn('lamp')).map(({ z }) => z))].sort(), [104, 96]);

  const [, { id }] = await shown();
  await page.evaluate((id) => terrajam.page.hidden.set(new Set([`path:${id}`])), id);
  assert.deepEqual(await drawn('fence'), []);
  assert.deepEqual(peer.errors, []);
});
