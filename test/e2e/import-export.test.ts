import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { decode } from 'fast-png';
import { strFromU8, unzipSync } from 'fflate';
import { exrLibrary } from '../../src/formats/exr-library.js';
import { gridOf, hills, near, scratch } from '../formats/fixtures.js';
import { bmpOf, LOSSY_WEBP } from '../formats/make-pictures.js';
import { makePng } from '../formats/make-png.js';
import { inSync, startApp } from '../support/app.js';
import { chooseFiles } from '../support/objects.js';
import { downloadedBy, navigatedBy } from '../support/outcomes.js';
import { until } from '../support/until.js';

const viewport = { width: 720, height: 560 };

/** Drops a file in the middle of the view. */
const drop = (peer, name, bytes) =>
  peer.page.evaluate(
    (name, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
      );
      const where = { clientX: innerWidth / 2, clientY: innerHeight / 2 };
      terrajam.page.canvas.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true, ...where }),
      );
    },
    name,
    Buffer.from(bytes).toString('base64'),
  );

describe('import and export in the page', () => {
  let app, peer;
  before(async () => {
    app = await startApp();
    peer = await app.open('/?new=2x1', { viewport });
  });
  after(() => app.close());

  it('asks for what a bad file lacks, and changes nothing', async () => {
    await drop(peer, 'strip.raw', gridOf(Uint16Array, 90, 50, (x, z) => 60_000 * hills(x, z)).buffer);
    await peer.sees('the data suggests “Size” 90x50');
    await peer.fill('Size', '90x50');
    await peer.sees('90 × 50 samples (RAW)');
    await peer.click('Cancel');
    assert.equal((await peer.info()).edits, 0);
    await until(
      'the Worker has ended',
      () => !peer.page.workers().some((worker) => worker.url().includes('formats')),
    );
  });

  it('lands a dropped file at a chosen place, for a peer too, as one undo step', async () => {
    const other = await app.open(peer.link(), { viewport: { width: 320, height: 240 } });
    const { encodeRgbExr } = await exrLibrary();
    await drop(
      peer,
      'mesa.exr',
      encodeRgbExr({ width: 65, height: 65, interleavedRgbPixels: new Float32Array(3 * 65 * 65).fill(0.5) }),
    );
    await peer.fill('Highest', '60');
    await peer.click('This world');
    await peer.fill('West edge', '100');
    await peer.fill('North edge', '20');
    await peer.sees('from 30 to 30 m high');
    await peer.click('Import');
    await until('the peer has the mesa', async () => (await other.heightAt(132, 52)) === 30);
    assert.deepEqual([await other.heightAt(100, 52), await other.heightAt(108, 52)], [0, 15]);
    assert.equal((await inSync(peer, other)).edits, 1);
    await other.close();
    await peer.page.evaluate(() => terrajam.undo());
    assert.equal(await peer.heightAt(132, 52), 0);
    await peer.page.evaluate(() => terrajam.redo());
  });

  it('downloads the heightmap', async () => {
    const { width, height, depth, data } = decode(
      readFileSync(await downloadedBy(peer, () => peer.command('Download heightmap'))),
    );
    assert.deepEqual([width, height, depth, data[52 * 257 + 132], data[0]], [257, 129, 16, 65_535, 0]);
  });

  it('pins the first export with headroom, and warns once the land outgrows it', async () => {
    const exportForUnity = async () => {
      const zip = unzipSync(readFileSync(await downloadedBy(peer, () => peer.click('Export'))));
      await peer.sees('Downloaded');
      await peer.click('Close');
      const { minHeight, maxHeight } = JSON.parse(new TextDecoder().decode(zip['terrain.json']));
      return {
        minHeight,
        maxHeight,
        code: Buffer.from(zip['heightmap.raw']).readUInt16LE(2 * ((256 - 52) * 257 + 132)),
      };
    };
    await peer.command('Export for an engine…');
    await peer.sees('Terrain Size: X 256, Y 110, Z 256');
    const first = await exportForUnity();
    assert.deepEqual(first, { minHeight: -40, maxHeight: 70, code: Math.round((65_535 * 70) / 110) });

    await peer.apply({ tool: 'raise', inner: 3, outer: 6, power: 95, points: [[20, 20]] });
    await peer.command('Export for an engine…');
    await peer.sees('outside the height range -40:70');
    assert.deepEqual(await exportForUnity(), first);
  });

  it('exports the version in view, with a value that was typed without Enter', async () => {
    await peer.command('History');
    await peer.fill('Name the world as it is now', 'Beta 1');
    await peer.apply({ tool: 'add-block', block: [2, 0] });
    await peer.click('Beta 1');
    await until('the version shows', () => peer.page.evaluate(() => !!terrajam.page.shownFilter.value));
    await peer.press('Control', 'e');
    await (await peer.control('Highest')).evaluate((field) => (field.focus(), field.select()));
    await peer.page.keyboard.type('160');
    const path = await downloadedBy(peer, () => peer.click('Export'));
    assert.match(path, /-Beta-1-unity\.zip$/);
    const { namedVersion, maxHeight } = JSON.parse(strFromU8(unzipSync(readFileSync(path))['terrain.json']));
    assert.deepEqual([namedVersion, maxHeight], ['Beta 1', 160]);
    await peer.sees('Terrain Size: X 256, Y 200, Z 256');
    await peer.click('Close');
    await peer.click('Close');
    await peer.page.evaluate(() => terrajam.undo());
  });

  it('makes a stamp of a heightmap, and paint of a splat map', async () => {
    await drop(
      peer,
      'Butte.png',
      makePng({ width: 40, height: 40, pixelAt: (x, z) => [Math.round(255 * hills(x, z))] }),
    );
    await peer.sees('40 × 40 samples');
    await peer.click('Stamp');
    await peer.click('Import');
    await peer.control('Butte');

    await drop(
      peer,
      'splat.png',
      makePng({ width: 33, height: 17, colourType: 2, pixelAt: (x) => [0, 0, x > 30 ? 255 : 0] }),
    );
    await peer.sees('It covers 256 × 128 m');
    await peer.click('Import');
    const rockAt = (x, z) =>
      peer.page.evaluate(
        async (x, z) =>
          (await terrajam.page.world.terrain.sample([{ x, z, columns: 1, rows: 1, surface: true }]))[0]
            .paint?.[2],
        x,
        z,
      );
    await until('the east edge is rock', async () => (await rockAt(256, 128)) === 255);
  });

  it('decodes BMP and WebP, and joins the tiles that are chosen together', async () => {
    await drop(peer, 'flat.webp', LOSSY_WEBP);
    await peer.sees('16 × 16 samples (8-bit WebP)');
    await peer.click('Cancel');
    const folder = scratch();
    const paths = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([x, y]) => {
      const path = join(folder, `Land_x${x}_y${y}.bmp`);
      const greys = gridOf(Array, 65, 65, (i, j) => [Math.round(255 * hills(64 * x + i, 64 * y + j))]);
      writeFileSync(path, bmpOf(65, greys));
      return path;
    });
    await chooseFiles(peer, () => peer.command('Import heightmap…'), paths);
    await peer.sees('129 × 129 samples (8-bit BMP, 3 tiles)');
    await peer.sees('Land_x1_y1.bmp');
    await peer.click('Cancel');
  });

  it('makes a new world of a dropped picture', async () => {
    assert.deepEqual(peer.errors, []);
    await peer.close();
    peer = await app.open('/?new=1x1', { viewport });
    const before = peer.link();
    await drop(
      peer,
      'hills.png',
      makePng({ width: 129, height: 129, depth: 16, pixelAt: (x, z) => [Math.round(65_535 * hills(x, z))] }),
    );
    await peer.sees('129 × 129 samples (16-bit PNG)');
    await navigatedBy(peer, () => peer.click('Import'));
    assert.notEqual(peer.link(), before);
    near(await peer.heightAt(30, 90), 100 * hills(30, 90), 0.002);
    assert.deepEqual(peer.errors, []);
  });
});
