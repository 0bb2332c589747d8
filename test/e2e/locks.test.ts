import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { inSync, startApp } from '../support/app.js';
import { lookAt } from '../support/objects.js';
import { box } from '../support/worlds.js';

let app;
before(async () => (app = await startApp()));
after(() => app.close());

it("shows a teammate's lock, says why a stroke stops at it, and releases nothing when it is lifted", async () => {
  const viewport = { width: 1000, height: 600 };
  const ada = await app.open('/?new=1x1', { viewport });
  const bo = await app.open(ada.link(), { viewport });
  const shot = (name) =>
    process.env.TERRAJAM_SHOTS && bo.shot(`${process.env.TERRAJAM_SHOTS}/locks-${name}.png`);
  await ada.apply({ tool: 'lock', name: 'Arena', outline: box(50, 40, 90, 90) });
  await lookAt(bo, { x: 64, y: 0, z: 64, yaw: 0, pitch: 50, distance: 170 });
  await bo.sees(/Locked by \w+ \w+\s+Arena/);

  await bo.press('1');
  await bo.drag(
    [
      [70, 70],
      [55, 70],
      [40, 70],
    ],
    () => bo.sees('locked “Arena”, so nothing changes inside it'),
  );
  const { fingerprint } = await inSync(ada, bo);
  assert.equal(await ada.heightAt(55, 70), 0);
  assert.ok((await ada.heightAt(45, 70)) > 0);

  await bo.click('Locks');
  await bo.fill('Name', 'Pit');
  await bo.sees(/Locked by \w+ \w+\s+Pit/);
  await shot('list');
  await bo.click('Lift');
  await bo.sees('Nothing is locked');
  assert.doesNotMatch(await bo.text(), /Locked by/);
  assert.equal((await inSync(ada, bo)).fingerprint, fingerprint);
  await bo.click('Review');
  await bo.sees('changed the lock “Pit”, lifted the lock “Pit”');
  await shot('review');
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});
