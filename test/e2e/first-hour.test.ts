/** A jam team's first hour, through real input. Set TERRAJAM_SHOTS to a folder to get a picture of every step. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { inSync, startApp } from '../support/app.js';
import { lookAt } from '../support/objects.js';
import { downloadedBy, navigatedBy } from '../support/outcomes.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

const shots = process.env.TERRAJAM_SHOTS;
const viewport = shots ? { width: 1280, height: 720 } : { width: 800, height: 500 };
/** From above, so that no hill hides a place and the tools cover none. */
const OVERVIEW = { x: 100, y: 0, z: 128, yaw: 0, pitch: 80, distance: 300 };
const SPAWN = [128, 172] as const;
const DISPUTED = [160, 100] as const;

test('a team starts, shares, builds a level, works apart, merges, reviews and exports', async (t) => {
  const app = await startApp({}, { defaultViewport: viewport });
  let { server } = app;
  t.after(() => Promise.all([app.close(), server.close()]));
  let step = 0;
  const done = async (name, peer) => {
    t.diagnostic(name);
    if (shots) await peer.page.screenshot({ path: join(shots, `${++step}-${name}.png`) });
  };
  const introduce = async (peer, name) => {
    await peer.click('People');
    await peer.fill('Your name', name);
    await peer.click('Close');
    await lookAt(peer, OVERVIEW);
  };

  const host = await app.open('/');
  assert.ok((await host.info()).maxHeight > 20, 'the first world is an island');
  await host.command('New world…');
  await host.click('256 m');
  await host.fill('Seed', '7');
  await navigatedBy(host, () => host.click('Create world'));
  await host.fill('World name', 'Jam island');
  await done('start', host);

  await host.click('Share');
  const link = await (await host.control('Room link')).evaluate(({ value }) => value);
  await done('share', host);
  await host.press('Escape');
  const guest = await app.open(link, { installs: true });
  await introduce(host, 'Host');
  await introduce(guest, 'Guest');
  assert.equal(await guest.page.title(), 'Jam island · Terrajam');

  const hillBefore = await guest.heightAt(100, 110);
  await host.drag([
    [90, 110],
    [110, 110],
  ]);
  await guest.click('Set height');
  await guest.fill('Height, exact', '8');
  await guest.fill('Power, exact', '1');
  await guest.fill('Inner radius, exact', '22');
  await guest.drag([
    [105, 172],
    [155, 172],
  ]);
  assert.equal((await inSync(host, guest)).edits, 2);
  assert.ok((await guest.heightAt(100, 110)) > hillBefore + 1);
  assert.equal(await host.heightAt(...SPAWN), 8);
  await done('sculpt', host);

  await guest.click('Paint');
  await guest.click('Paving');
  await guest.drag([
    [120, 172],
    [136, 172],
  ]);
  await host.click('Road');
  for (const place of [
    [100, 150],
    [130, 135],
    [165, 145],
  ])
    await host.drag([place]);
  await host.press('Enter');
  await inSync(host, guest);
  const paintAt = (x, z) =>
    host.page.evaluate(
      async (request) => [...(await terrajam.page.world.terrain.sample([request]))[0].paint],
      { x, z, columns: 1, rows: 1, surface: true },
    );
  const [DIRT, PAVING] = [4, 7];
  assert.ok((await paintAt(...SPAWN))[PAVING] > 128, 'the square is paved');
  assert.ok((await paintAt(130, 135))[DIRT] > 128, 'the road is laid');
  await done('paint-and-road', host);

  await host.click('Scatter');
  await host.drag([
    [170, 175],
    [172, 165],
  ]);
  await guest.click('Marker');
  await guest.drag([SPAWN]);
  const { objects, markers } = await inSync(host, guest);
  assert.ok(objects > 10, `${objects} trees`);
  assert.equal(markers, 1);
  await host.sees('spawn');
  await done('trees-and-spawn', host);

  const walker = () => host.page.evaluate(() => terrajam.page.room.peers[0].presence.walker?.position);
  await guest.click('Walk');
  await guest.drag([[116, 176]]);
  await until('the walker stands on the square', async () => (await walker())?.[1] === 8);
  await guest.page.keyboard.down('w');
  await until('the walker has gone north', async () => (await walker())[2] < 174);
  await guest.page.keyboard.up('w');
  await done('walk', guest);
  await guest.press('Escape');

  // With the server gone, a reload leaves the guest no way to find the host.
  await until('the app is kept offline', () =>
    guest.page.evaluate(() => navigator.serviceWorker.controller !== null),
  );
  await guest.page.evaluate(() => terrajam.page.storage.saved());
  await server.close();
  await guest.reload();
  await lookAt(guest, OVERVIEW);
  await guest.press('2');
  await guest.drag([DISPUTED, [170, 100]]);
  await host.press('1');
  await host.drag([DISPUTED, [160, 110]]);
  const [lowered, raised] = [await guest.heightAt(...DISPUTED), await host.heightAt(...DISPUTED)];
  assert.ok(lowered < raised - 1);
  await guest.sees('1 edit only here');
  await done('offline', guest);

  server = await startServer({ port: server.port });
  await inSync(host, guest);
  const merged = await host.heightAt(...DISPUTED);
  assert.ok(merged > lowered && merged < raised, 'both strokes count');
  await done('merge', host);

  await host.click('Review');
  await host.click('1 overlap');
  await (await host.page.waitForSelector('[aria-label=Overlaps] .review-row')).click();
  await host.control('Keep Host’s');
  await done('review', host);
  await host.click('Keep Host’s');
  await until('the guest has the outcome', async () => (await guest.heightAt(...DISPUTED)) === raised);

  await guest.command('Export for an engine…');
  await guest.sees('Terrain Size');
  await done('export', guest);
  const zip = unzipSync(readFileSync(await downloadedBy(guest, () => guest.click('Export'))));
  const { heightmap, width, height, minHeight, maxHeight } = JSON.parse(
    new TextDecoder().decode(zip['terrain.json']),
  );
  // Unity's first row is the southern one.
  const code = Buffer.from(zip[heightmap]).readUInt16LE(2 * ((height - 1 - SPAWN[1]) * width + SPAWN[0]));
  assert.ok(Math.abs(minHeight + (code / 65_535) * (maxHeight - minHeight) - 8) < 0.01);
  assert.deepEqual([...host.errors, ...guest.errors], []);
});
