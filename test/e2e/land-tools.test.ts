import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { assetHash } from '../../src/doc/assets.js';
import { bumps, plain } from '../formats/textures/pictures.js';
import { startApp } from '../support/app.js';
import { navigatedBy } from '../support/outcomes.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';

describe('the land tools in a real browser', () => {
  let app, peer;
  before(async () => {
    app = await startApp();
    peer = await app.open('/?new=2x2', { viewport: { width: 900, height: 640 } });
  });
  afterEach(() => assert.deepEqual(peer.errors, []));
  after(() => app.close());

  const lastEdit = () =>
    peer.page.evaluate(() => terrajam.page.doc.toJson(terrajam.page.doc.log.edits.at(-1)));
  const drag = async (...places) => {
    await peer.drag(places);
    await peer.settled();
  };

  it('makes a valid edit with every brush as it comes', async () => {
    const labels = {
      terrace: 'Terrace',
      noise: 'Noise',
      'hydraulic-erosion': 'Rain erosion',
      'thermal-erosion': 'Thermal erosion',
      erase: 'Erase',
      stamp: 'Stamp',
    };
    for (const [tool, label] of Object.entries(labels)) {
      await peer.click(label);
      await drag([200, 40]);
      assert.equal((await lastEdit()).tool, tool);
    }
  });

  it('fills a hole from inside it', async () => {
    const before = (await peer.info()).fingerprint;
    await peer.apply({ tool: 'hole', inner: 3, outer: 3, points: [[200, 120]] });
    await peer.settled();
    await peer.click('Hole');
    await peer.click('Fill holes');
    await drag([200, 120]);
    assert.equal((await peer.info()).fingerprint, before);
  });

  it('picks a height from the ground, and sets it at both sides of a mirror', async () => {
    await peer.apply({ tool: 'raise', inner: 16, outer: 18, power: 7, points: [[128, 170]] });
    await peer.settled();
    await peer.click('Set height');
    await peer.click('Pick a height');
    await drag([128, 170]);
    await peer.page.evaluate(() => {
      terrajam.page.editor.setSetting('set-height', 'mirror', 'east-west');
      terrajam.page.editor.setSetting('set-height', 'power', 1);
    });
    await drag([200, 200]);
    assert.deepEqual([await peer.heightAt(200, 200), await peer.heightAt(56, 200)], [7, 7]);
    await peer.click('Turn off');
    assert.equal(await peer.page.evaluate(() => terrajam.page.editor.settings('set-height').mirror), 'none');
  });

  it("shows paint in its layer's shared colour", async () => {
    await peer.click('Paint');
    await peer.click('Gravel');
    await peer.fill('Layer name', 'Lava');
    await peer.fill('Power, exact', '1');
    await peer.apply({ tool: 'layer', layer: 'gravel', color: '#ff1000' });
    await drag([200, 200]);
    await peer.click('Look');
    await until('the ground is red', async () => {
      const [red, green] = await peer.pixelAt(200, 200);
      return red > 2 * green;
    });
  });

  it("takes a folder that is dropped on a layer's swatch, and refuses a broken picture", async () => {
    const folder = join(scratchFolder(), 'moss');
    mkdirSync(folder);
    // Large enough to be stored as a JPEG.
    const color = plain('moss_diff.png', [20, 220, 30], { width: 512 });
    for (const { name, bytes } of [color, bumps('moss_nor_gl.png'), plain('moss_ao.png', [9])])
      writeFileSync(join(folder, name), bytes);
    writeFileSync(`${folder}.png`, color.bytes.subarray(0, 99));
    const session = await peer.page.createCDPSession();
    const drop = async (path) => {
      const { x, y } = await (await peer.control('Lava')).clickablePoint();
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x, y, data });
    };
    await peer.click('Paint');
    await drop(`${folder}.png`);
    await peer.sees('moss.png: The PNG is cut off');
    assert.equal((await lastEdit()).tool, 'paint');

    await drop(folder);
    await peer.sees('Left aside: moss_ao.png (ambient occlusion)');
    await peer.page.waitForSelector('.layer-tiles canvas');
    await (await peer.control('moss_nor_gl.png')).select('Normal (DirectX)');
    assert.deepEqual(
      (await lastEdit()).pictures.map(({ role }) => role),
      ['color', 'normal-directx'],
    );
    await peer.click('Look');
    await until('the ground is green', async () => {
      const [red, green] = await peer.pixelAt(200, 200);
      return green > 1.5 * red;
    });
  });

  it("draws a layer's colour until its picture arrives", async () => {
    const { bytes } = plain('', [20, 30, 220]);
    const pictures = [{ asset: assetHash(bytes), role: 'color', average: '#ff1000' }];
    await peer.page.evaluate((pictures) => {
      const { doc } = terrajam.page;
      doc.commit([doc.log.registry.parse({ tool: 'texture', layer: 'gravel', pictures }, 1)]);
    }, pictures);
    const isMostly = (channel) => async () => {
      const pixel = await peer.pixelAt(200, 200);
      return pixel.every((value, other) => other === channel || pixel[channel] > 1.5 * value);
    };
    await until('the ground is red', isMostly(0));
    await peer.page.evaluate((bytes) => terrajam.page.doc.assets.add(new Uint8Array(bytes)), [...bytes]);
    await until('the ground is blue', isMostly(2));
  });

  it('draws a river with water in it, and widens it from the panel', async () => {
    // The bed is gravel, and shows through the water. Left blue, it would pass for water where there is none.
    await peer.apply([
      { tool: 'texture', layer: 'gravel', delete: true },
      { tool: 'layer', layer: 'gravel', color: '#a39c90' },
    ]);
    await peer.click('River');
    for (const place of [
      [110, 225],
      [165, 235],
    ])
      await drag(place);
    await peer.fill('Width, exact', '20');
    await until('the river is amended', async () => (await lastEdit()).width === 20);
    await peer.click('Look');
    await until('there is water', async () => {
      const [red, , blue] = await peer.pixelAt(138, 230);
      return blue > 1.3 * red;
    });
  });

  it('makes a hex map from the home screen, which opens with the hex tool', async () => {
    await peer.command('Your worlds…');
    for (const label of ['Flat', '256 m', 'Hex map']) await peer.click(label);
    await navigatedBy(peer, () => peer.click('Create world'));
    await drag([158, 147]);
    assert.deepEqual(await lastEdit(), { tool: 'hex', level: 1, cells: [[3, 7]] });
    assert.equal(await peer.heightAt(158, 147), 5);
  });

  it('opens the example level from the home screen', async () => {
    await peer.command('Your worlds…');
    await navigatedBy(peer, () => peer.click('Harbour example'));
    assert.equal((await peer.info()).markers, 3);
    assert.equal(await peer.heightAt(232, 384), 4);
  });

  it('opens the other example level with its pictures', async () => {
    await peer.command('Your worlds…');
    await navigatedBy(peer, () => peer.click('Volcano example'));
    const { missingAssets, invalidEdits } = await peer.info();
    assert.deepEqual([missingAssets, invalidEdits], [0, 0]);
    assert.ok(await peer.page.evaluate(() => terrajam.page.doc.assets.all().length >= 2));
  });
});
