import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, it } from 'node:test';
import { type Peer, startApp } from '../support/app.js';
import { plainPng, squareModel } from '../support/models.js';
import { drawnObjects, lookAt } from '../support/objects.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';

const SHOTS = process.env.TERRAJAM_SHOTS;
let app, ada: Peer;
const shot = (name) => SHOTS && ada.shot(join(SHOTS, `${name}.png`));
const drawnIds = async () => (await drawnObjects(ada)).map(({ id }) => id).sort();
const viewpoint = () =>
  until('the camera rests', () =>
    ada.page.evaluate(({ camera } = terrajam.page.view) => !camera.isFlying && camera.viewpoint),
  );
const clickRow = (label) => ada.page.click(`[role=treeitem][aria-label="${label}"] .truncate`);

before(async () => {
  app = await startApp();
  const viewport = SHOTS ? { width: 1280, height: 720 } : { width: 900, height: 600 };
  ada = await app.open('/?new=1x1&quality=low', { viewport });
  await ada.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
});
afterEach(() => assert.deepEqual(ada.errors, []));
after(() => app.close());

it('groups, renames, frames, shifts and hides, and keeps what is hidden over a reload', async () => {
  await ada.apply([
    { tool: 'object', id: 'hall', name: 'Hall', model: 'box', at: [30, 40], scale: [10, 5, 6] },
    { tool: 'object', id: 'well', name: 'Well', model: 'cylinder', at: [42, 46], scale: 2 },
    { tool: 'marker', id: 'spawn', name: 'spawn', at: [90, 90], properties: { team: 'red' } },
    { tool: 'scatter', models: ['pine'], inner: 9, outer: 9, points: [[90, 30]] },
    {
      tool: 'road',
      width: 4,
      shoulder: 2,
      points: [
        [10, 70],
        [110, 75],
      ],
    },
  ]);
  await ada.press('Shift', 'N');
  await ada.sees('Forests');
  await clickRow('Hall');
  await ada.press('Shift', 'ArrowDown');
  await ada.press('Control', 'g');
  await ada.page.waitForSelector('[aria-label="New name"]:focus');
  await ada.page.keyboard.sendCharacter('Village');
  await ada.press('Enter');
  await ada.page.waitForSelector('[role=treeitem][aria-label=Village][aria-selected=true]');
  await ada.press('ArrowRight');
  await ada.fill('Move south by', '10');
  await ada.press('f');
  const { x, z, distance } = await viewpoint();
  assert.deepEqual([Math.round(x), Math.round(z), distance < 80], [34, 52, true]);
  await shot('outliner');

  const [all, { fingerprint }] = [await drawnIds(), await ada.info()];
  for (const label of ['Hide Village', 'Hide pine']) await ada.click(label);
  await ada.sees('2 selected');
  await ada.press('Shift', 'T');
  assert.equal((await viewpoint()).pitch, 90);
  await shot('outliner-hidden');
  await ada.remembered();
  await ada.reload();
  await until('only the marker is drawn', async () => String(await drawnIds()) === 'spawn');
  assert.equal((await ada.info()).fingerprint, fingerprint);
  await ada.command('Show all hidden things');
  assert.deepEqual(await drawnIds(), all);
});

it("fills the palette from a dropped folder, remembers each model's scale, and puts a copy beside its original", async () => {
  const folder = scratchFolder();
  for (const [name, color] of [
    ['floor', [255, 0, 0]],
    ['roof', [0, 0, 255]],
  ]) {
    const [gltf, data] = squareModel();
    mkdirSync(join(folder, name, 'maps'), { recursive: true });
    writeFileSync(join(folder, name, `${name}.gltf`), gltf.bytes);
    writeFileSync(join(folder, name, data.name), data.bytes);
    writeFileSync(join(folder, name, 'maps/Red paint.png'), plainPng(color));
  }
  const { objects } = await ada.info();
  const session = await ada.page.createCDPSession();
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
  await ada.sees('Added 2 models to the palette');
  assert.equal((await ada.info()).objects, objects);
  const picture = await ada.page.waitForSelector('[aria-label=roof] canvas');
  const [red, , blue] = await picture.evaluate((canvas) => [
    ...canvas.getContext('2d').getImageData(48, 48, 1, 1).data,
  ]);
  assert.ok(blue > 150 && red === 0, 'the picture has the texture that lies beside its model');

  const scale = async () =>
    (await ada.control('Scale')) && ada.page.evaluate(() => terrajam.page.editor.settings('place').scale);
  await ada.page.evaluate(() => terrajam.page.editor.setSetting('place', 'scale', 3));
  await ada.click('roof');
  assert.equal(await scale(), 1);
  await ada.click('floor');
  assert.equal(await scale(), 3);
  await lookAt(ada, { x: 50, y: 0, z: 100, yaw: 0, pitch: 60, distance: 120 });
  await ada.drag([[60, 110]]);
  await shot('kit');
  await ada.press('g');
  await ada.drag([[60, 110]]);
  await ada.press('Control', 'd');
  const [first, copy] = (await drawnObjects(ada))
    .filter(({ model }) => model.length === 64)
    .sort((a, b) => a.x - b.x);
  assert.equal(Math.round(1000 * (copy.x - first.x)), 24_000);
});
