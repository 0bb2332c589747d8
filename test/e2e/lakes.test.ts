import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { startApp } from '../support/app.js';
import { lookAt } from '../support/objects.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

let app;
before(async () => (app = await startApp()));
after(() => app.close());

it('makes a lake by touch, floods the next basin through a cut, and swims there', async () => {
  const peer = await app.open('/?new=1x1', { viewport: { width: 800, height: 500, hasTouch: true } });
  const { page } = peer;
  await peer.apply([dab('lower', [80, 40], 16, 6), dab('lower', [80, 90], 16, 6)]);
  await lookAt(peer, { x: 50, y: 0, z: 64, yaw: 0, pitch: 89, distance: 170 });
  await peer.press('Shift', 'L');
  await peer.settled();
  const isWater = async (x, z) => {
    await peer.settled();
    const [, green, blue] = await peer.pixelAt(x, z);
    return blue > green;
  };
  const { x, y } = await peer.screenOf(80, 40);
  await page.touchscreen.tap(x, y);
  await peer.sees('Lake 1 · -0.9 m');
  await page.touchscreen.touchStart(x, y);
  await page.touchscreen.touchMove(x, y - 40);
  await peer.sees('Spills here: 0 m');
  await page.touchscreen.touchMove(x, y + 16);
  await page.touchscreen.touchEnd();
  await peer.sees('Lake 1 · -1.5 m');
  assert.deepEqual([await isWater(86, 47), await isWater(86, 95)], [true, false]);

  await peer.click('Lava');
  assert.equal(await isWater(86, 47), false);
  await peer.click('Use the world’s water');
  assert.ok(await isWater(86, 47));

  await peer.apply({ tool: 'ramp', from: [80, 40], to: [80, 90], width: 4, shoulder: 0 });
  assert.ok(await isWater(86, 95));

  assert.doesNotMatch(await peer.text(), /run out of its basin/);
  await peer.apply(dab('lower', [64, 64], 90, 3, { inner: 90 }));
  await peer.sees('The lake “Lake 1” has run out of its basin');
  await page.evaluate(() => terrajam.undo());
  await until('the message has gone', async () => !(await peer.text()).includes('run out of its basin'));

  await page.evaluate(() => {
    const { room } = terrajam.page;
    const share = room.setPresence.bind(room);
    room.setPresence = (change) => {
      window.walker = change.walker ?? window.walker;
      share(change);
    };
  });
  await peer.command('Walk');
  await peer.drag([[80, 90]]);
  const feet = () => page.evaluate(() => window.walker?.position[1]);
  await until('the walker floats', async () => Math.abs((await feet()) + 1.5 + 1.35) < 0.01);
  assert.deepEqual(peer.errors, []);
});
