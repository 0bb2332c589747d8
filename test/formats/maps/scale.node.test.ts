import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readHeightmap } from '../../../src/formats/read/index.js';
import { parseReference } from '../../../src/formats/read/map/prj.js';
import { spacingOnGround } from '../../../src/formats/read/map/system.js';
import { needs } from '../../support/server.js';
import { allNear, fileOf, near, prepared, run } from '../fixtures.js';
import { makePng } from '../make-png.js';
import { asciiGrid, ground, groundAt, HEIGHT, translated, WIDTH } from './gdal.js';

const CODE_ONLY = '-co GEOTIFF_VERSION=1.1';
const FOOT = 0.3048;

/** Corners that give cells of `cell` units round (x, y). */
const around = (x, y, cell) =>
  `-a_ullr ${x - (cell * WIDTH) / 2} ${y + (cell * HEIGHT) / 2} ${x + (cell * WIDTH) / 2} ${y - (cell * HEIGHT) / 2}`;

describe('the scale of a map', needs('gdal_translate'), () => {
  for (const [flags, cell, heightUnit] of [
    ['-a_srs EPSG:2227', 10 * FOOT, FOOT],
    [`-a_srs EPSG:2227 ${CODE_ONLY} -ot UInt16`, 10 * FOOT, FOOT],
    [`-a_srs EPSG:6420 ${CODE_ONLY}`, 10 * FOOT, FOOT],
    [`-a_srs EPSG:6419 ${CODE_ONLY}`, 10, 1],
    [`-a_srs EPSG:27291 ${CODE_ONLY}`, 9.144, 1],
    ['-a_srs ESRI:102643', 10 * FOOT, FOOT],
    ['-a_srs EPSG:2227+5703', 10 * FOOT, 1],
    ['-a_srs EPSG:26910+8228', 10, FOOT],
    ['-a_srs EPSG:26910+5703 -a_scale 0.25', 10, 0.25],
  ]) {
    it(`is true for ${flags}`, async () => {
      const map = await readHeightmap(translated(flags));
      allNear([...map.cell, map.values[0]], [cell, cell, ground[0] * heightUnit], 0.001);
      assert.equal(/--height-unit/.test(map.notes.join()), heightUnit === FOOT);
    });
  }

  it('follows the height unit that the user gives', async () => {
    const first = async (flags, heightUnit) =>
      (await readHeightmap(translated(flags), { heightUnit })).values[0];
    assert.equal(await first('-a_srs EPSG:2227+6360', 'metres'), ground[0]);
    near(await first('-a_srs EPSG:32632', 'feet'), ground[0] * FOOT, 1e-4);
  });

  // Most lie at latitude 60°, where a sphere's parallel is half as long as its equator, and WGS 84's 0.50126 as long.
  // The cells of the last six are distances between points that gdaltransform gives in EPSG:4978.
  for (const [system, y, size, cell] of [
    ['EPSG:3395', 8_362_698.5, 10, [5.0126, 5.0126]],
    ['EPSG:3994', -3_767_131.99, 10, [10, 10]],
    ['ESRI:54004', 8_362_698.5, 10, [5.0126, 5.0126]],
    ['ESRI:102100', 8_399_737.9, 10, [5, 5]],
    ['EPSG:900913', 8_399_737.9, 10, [5, 5]],
    ['IAU_2015:49900', 60, 0.001, [29.6373, 59.2747]],
    ['IAU_2015:49910', 3_556_481.85, 10, [5, 10]],
    ['EPSG:4807', 0, 0.001, [100.1893, 99.5077]],
    ['EPSG:6933', 6_351_420, 10, [5.7832, 17.2914]],
    ['ESRI:54034', -5_500_000, 10, [5.0264, 19.895]],
    ['EPSG:3031', 0, 10, [10.2799, 10.2799]],
    ['EPSG:3413', -3_300_000, 10, [9.6296, 9.6296]],
    ['EPSG:5041', 2_000_000, 10, [9.8177, 9.8177]],
    ['EPSG:3293', 700_000, 10, [10.0424, 10.0424]],
  ]) {
    it(`is true in ${system}, from keys and from each dialect of WKT`, async () => {
      const flags = `-a_srs ${system} ${around(0, y, size)}`;
      const map = await readHeightmap(translated(flags));
      allNear(map.cell, cell, 0.001);
      // A code alone is taken to be on WGS 84, from which other shapes of the Earth differ by 0.01%.
      allNear((await readHeightmap(translated(`${flags} ${CODE_ONLY}`))).cell, cell, 2e-4 * cell[1]);
      const dialects = run('gdalsrsinfo', '-o', 'wkt_all', system)
        .split(/^(?:OGC|ESRI) WKT.*$/m)
        .slice(1);
      assert.ok(dialects.length >= 3);
      for (const text of dialects)
        allNear(spacingOnGround(map.place, parseReference(text).system).cell, cell, 0.001);
    });
  }

  it('comes from the world file and the .prj that GDAL writes', async () => {
    const prj = translated('-of AAIGrid -a_srs EPSG:2227', 'a.asc');
    allNear((await readHeightmap(prj)).cell, [3.048, 3.048], 0.001);
    for (const [flags, name] of [
      ['-ot Float32 -co PROFILE=BASELINE -co TFW=YES', 'a.tif'],
      ['-ot UInt16 -of PNG -co WORLDFILE=YES', 'a.png'],
    ]) {
      const files = translated(flags, name);
      const { values, cell, unitless } = await readHeightmap(files);
      assert.deepEqual([values, cell, unitless], [ground, [10, 10], false]);
      const inFeet = await readHeightmap([...files, prj.find((file) => file.name === 'a.prj')]);
      allNear([inFeet.cell[0], inFeet.values[0]], [3.048, ground[0] * FOOT], 0.001);
    }
  });
});

describe('a height unit', () => {
  const pixelAt = (x, z) => [x + z === 0 ? 65_535 : groundAt(x, z)];
  const png = fileOf('a.png', makePng({ width: WIDTH, height: HEIGHT, depth: 16, pixelAt }));

  it("makes a picture's greys metres or feet", async () => {
    const highest = Math.max(...ground);
    assert.equal((await prepared([png], { heightUnit: 'metres' })).summary.heights[1], highest);
    near((await prepared([png], { heightUnit: 'feet' })).summary.heights[1], highest * FOOT, 1e-4);
    await assert.rejects(prepared([png], { heightUnit: 'yards' }), /heightUnit.*metres, feet/);
  });

  it("leaves the user's void value in the file's own unit", async () => {
    const options = { heightUnit: 'feet', nodata: ground[0] };
    assert.equal((await readHeightmap([fileOf('a.asc', asciiGrid(ground))], options)).values[0], NaN);
  });
});
