import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, it } from 'node:test';
import { zipSync } from 'fflate';
import { inSync, type Peer, startApp } from '../support/app.js';
import { WITH_REQUESTS } from '../support/browser.js';
import { fbxFile, signFbx, signObj } from '../support/static-models.js';
import { plainPng, SAMPLE_MODELS, squareModel } from '../support/models.js';
import { chooseFiles, drawnObjects, lookAt } from '../support/objects.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';

const OVERVIEW = { x: 50, y: 0, z: 64, yaw: 0, pitch: 60, distance: 70 };
const viewport = { width: 800, height: 560 };
const folder = scratchFolder();
let app, ada: Peer, ben: Peer;

const saved = (files) =>
  files.map(({ name, bytes }) => (writeFileSync(join(folder, name), bytes), join(folder, name)));
const addModel = (paths) => chooseFiles(ada, () => ada.command('Add a model…'), paths);
const near = (actual, wanted, tolerance = 0.3) =>
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${actual} is not ${wanted}`);

/** An error stays until it is dismissed, and would cover the land. */
const dismiss = () =>
  ada.page.$$eval('[aria-label=Dismiss]', (buttons) => buttons.forEach((button) => button.click()));

async function drawn(peer, model) {
  await inSync(ada, ben);
  return (await drawnObjects(peer)).filter((object) => object.model === model);
}

before(async () => {
  app = await startApp({}, WITH_REQUESTS);
  ada = await app.open('/?new=1x1', { viewport });
  await lookAt(ada, OVERVIEW);
});
afterEach(() => assert.deepEqual([ada.errors, ben?.errors ?? []], [[], []]));
after(() => app.close());

it('refuses a model with a missing or damaged texture, and changes nothing', async () => {
  const [gltf, data, texture] = squareModel();
  const zip = zipSync({ [gltf.name]: gltf.bytes, [data.name]: data.bytes });
  await ada.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'kit.zip'));
      dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    [...zip],
  );
  await ada.sees('square.gltf: its texture maps/Red paint.png is missing');
  await dismiss();
  await addModel(saved([gltf, data, { ...texture, bytes: texture.bytes.subarray(0, 36) }]));
  await ada.sees('square.gltf: one of its textures is damaged');
  await dismiss();
  assert.deepEqual(await ada.page.evaluate(() => terrajam.page.doc.assets.all()), []);
  assert.equal((await ada.info()).edits, 0);
});

it('brings every model to a late joiner with its triangles and texture, from no other host', async (t) => {
  if (SAMPLE_MODELS.length === 0) t.diagnostic('no sample files, so only a generated model');
  await addModel([...saved(squareModel()), ...SAMPLE_MODELS.flatMap(({ paths }) => paths)]);
  await ada.sees('Added ');
  await ada.page.evaluate(() => terrajam.page.scenery.editor.change(({ x, z }) => ({ at: [x, z - 40] })));
  await ada.press('v');

  ben = await app.open(ada.link(), { viewport });
  await until('the models have arrived', async () => (await ben.info()).missingAssets === 0);
  await inSync(ada, ben);
  const objects = await drawnObjects(ben);
  const wanted = [2, ...SAMPLE_MODELS.map(({ triangles }) => triangles)];
  assert.deepEqual(objects.map(({ triangles }) => triangles).sort(), wanted.sort());

  const { x, z } = objects.find(({ triangles }) => triangles === 2);
  await lookAt(ben, { ...OVERVIEW, x: x - 8, z, pitch: 89, distance: 40 });
  await until('the square is red', async () => {
    const [red, green] = await ben.pixelAt(x - 2, z - 2);
    return red > 150 && green < 80;
  });
  const elsewhere = [...ada.requests, ...ben.requests].filter(
    (url) => !url.startsWith(app.server.url) && !/^(blob|data):/.test(url),
  );
  assert.deepEqual(elsewhere, []);
  await Promise.all([ada, ben].map((peer) => lookAt(peer, OVERVIEW)));
});

it('places, drags, sizes, duplicates and deletes a box, as a peer sees it', async () => {
  await ada.press('i');
  await ada.click('box');
  await ada.drag([[64, 64]]);
  await ada.press('g');
  await drawn(ada, 'box');
  await ada.drag(
    [
      [64, 64],
      [68, 64],
      [74, 64],
    ],
    () =>
      until('the peer sees the drag', () =>
        ben.page.evaluate(() =>
          [...terrajam.page.scenery.shown.objects.values()].some(({ model, x }) => model === 'box' && x > 72),
        ),
      ),
  );
  near((await drawn(ben, 'box'))[0].x, 74, 1);
  await ada.fill('Width', '6');
  await ada.click('Duplicate');
  const [first, copy] = (await drawn(ben, 'box')).sort((a, b) => a.x - b.x);
  near(copy.x - first.x, 6, 0.001);
  assert.deepEqual(copy.scale, [6, 3, 4]);
  await ada.fill('Width', '0');
  await ada.sees('Width must be a number from 0.001 to 10000');
  await dismiss();
  await ada.click('Delete');
  assert.equal((await drawn(ben, 'box')).length, 1);
});

it("rides a peer's sculpting and its undo, unless fixed in height", async () => {
  await ada.apply([
    { tool: 'object', model: 'ramp', at: [30, 100] },
    { tool: 'object', model: 'ramp', at: [32, 100], y: 2 },
  ]);
  const heights = async () => (await drawn(ada, 'ramp')).sort((a, b) => a.x - b.x).map(({ y }) => y);
  assert.deepEqual(await heights(), [0, 2]);
  await ben.apply({ tool: 'raise', inner: 6, outer: 9, power: 7, points: [[30, 100]] });
  assert.deepEqual(await heights(), [7, 2]);
  await ben.page.evaluate(() => terrajam.undo());
  assert.deepEqual(await heights(), [0, 2]);
});

it('scatters trees, and places a marker with a property', async () => {
  await ada.press('j');
  await ada.drag([
    [70, 40],
    [72, 40],
  ]);
  assert.ok((await drawn(ben, 'pine')).length > 5);
  await ada.page.evaluate(() => terrajam.undo());
  await ada.press('x');
  await ada.drag([[60, 74]]);
  await ada.fill('New property', 'lives = 3');
  const [marker] = await drawn(ben, 'figure:flag');
  assert.deepEqual(marker.properties, { lives: 3 });
  await ben.sees('spawn');
});

it('picks a marker by its label, and walks from it the way that it is aimed', async () => {
  await ada.apply({ tool: 'marker', id: 'gate', name: 'eastern gate', at: [76, 50], turn: 90 });
  await ada.sees('eastern gate');
  const clickLabel = async () => {
    const { x, y, width } = await (await ada.page.$('.marker-label[data-id=gate]')).boundingBox();
    await ada.page.mouse.click(x + width - 3, y + 3);
  };
  await ada.command('Select objects');
  await clickLabel();
  await ada.page.waitForSelector('.marker-label.selected[data-id=gate]');
  const viewpoint = await ada.page.evaluate(() => terrajam.page.view.camera.viewpoint);
  await ada.command('Walk');
  await clickLabel();
  await ada.page.waitForFunction(() => Math.round(terrajam.page.view.camera.viewpoint.yaw) === 90);
  await ada.press('Escape');
  await ada.page.evaluate((before) => (terrajam.page.view.camera.viewpoint = before), viewpoint);
  await ada.apply({ tool: 'marker', id: 'gate', delete: true });
});

it('measures, reads the ground under the pointer, and shares a paper map', async () => {
  await ada.command('Ruler');
  await ada.drag(
    [
      [60, 50],
      [76, 62],
    ],
    () => ada.sees(/x (75|76)\.\d\s+z (61|62)\.\d/),
  );
  await ada.sees(/Straight\s+(19\.\d|20\.\d) m/);
  await ada.sees(/Steepest ground\s+[\d.]+°\s+Walkable/);
  await ada.sees(/height 0\.0 m\s+slope 0°/);
  await ada.click('Overlays');
  await chooseFiles(
    ada,
    () => ada.click('Choose a picture…'),
    saved([{ name: 'plan.png', bytes: plainPng([0, 0, 255], 8) }]),
  );
  await until('the peer sees the map', async () => {
    const [, green, blue] = await ben.pixelAt(64, 50);
    return blue > green + 60;
  });
  await ada.click('Remove the map for everyone');
  await ada.click('Overlays');
});

it('walks on ground that a peer raises, in sight of that peer', async () => {
  const walker = () => ben.page.evaluate(() => terrajam.page.room.peers[0].presence.walker?.position);
  await ada.command('Walk');
  await ada.drag([[62, 56]]);
  await until('the walker has landed', async () => (await walker())?.[1] === 0);
  await ben.sees('walking');
  await ben.apply({ tool: 'raise', inner: 30, outer: 40, power: 6, points: [[62, 56]] });
  await until('the walker stands higher', async () => (await walker())[1] === 6);
  // The camera is 6 m to the south, until the peer puts a cliff in between.
  const eye = () => ada.page.evaluate(() => terrajam.page.view.lens.eye.z);
  assert.ok((await eye()) > 61);
  await ben.apply({ tool: 'raise', inner: 3.5, outer: 3.5, power: 9, points: [[62, 63]] });
  await until('the camera is in front of the cliff', async () => (await eye()) < 59.5);
  await ada.page.keyboard.down('w');
  await until('the walker has gone north', async () => (await walker())[2] < 54);
  await ada.page.keyboard.up('w');
  await ada.press('Escape');
  await until('the walker has left', async () => !(await walker()));
});

it('draws 20,000 trees with at most 20 more draw calls', async () => {
  await ben.close();
  await ada.page.setViewport({ width: 200, height: 150 });
  const drawCalls = async () =>
    (await drawnObjects(ada)) && ada.page.evaluate(() => terrajam.page.view.statistics().drawCalls);
  await lookAt(ada, { ...OVERVIEW, x: 64, distance: 700 });
  const bare = await drawCalls();
  await ada.apply({
    tool: 'scatter',
    models: ['pine', 'oak', 'birch', 'palm'],
    inner: 60,
    outer: 60,
    spacing: 0.75,
    points: [[64, 64]],
  });
  const added = (await drawCalls()) - bare;
  assert.ok((await ada.info()).objects > 20_000);
  assert.ok(added >= 4 && added <= 20, `${added} more draw calls`);
});

it('adds an OBJ and an FBX, says what they lack, and names a format that it cannot read', async () => {
  ada = await app.open('/?new=1x1', { viewport });
  await addModel(saved([{ name: 'barn.blend', bytes: new Uint8Array(9) }]));
  await ada.sees('barn.blend: it is a Blender file');
  await dismiss();
  const [obj, mtl] = signObj();
  await addModel(
    saved([obj, mtl, { ...fbxFile(signFbx({ content: plainPng([0, 0, 255]) }), 'ascii'), name: 'post.fbx' }]),
  );
  await ada.sees('Added 2 models: 4 triangles');
  await ada.sees('Red Paint.PNG is missing');
});

it('places a model that is dropped with its folder of textures, and offers a dropped kit', async () => {
  await dismiss();
  const [obj, mtl, red] = signObj();
  const fbx = { ...fbxFile(signFbx()), name: 'gate.fbx' };
  for (const each of ['Textures', 'kit']) mkdirSync(join(folder, each));
  saved([
    { ...red, name: `Textures/${red.name}` },
    ...[red, fbx].map(({ name, bytes }) => ({ name: `kit/${name}`, bytes })),
  ]);
  const session = await ada.page.createCDPSession();
  const drop = async (files) => {
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 400,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  };
  await drop([...saved([obj, mtl]), join(folder, 'Textures')]);
  await ada.sees('Added sign: 2 triangles');
  await drop([join(folder, 'kit')]);
  await ada.sees('Added 1 model to the palette');
  assert.equal((await drawnObjects(ada)).length, 3);
  assert.doesNotMatch(await ada.text(), /missing/);
});
