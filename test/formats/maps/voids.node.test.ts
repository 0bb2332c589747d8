import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readHeightmap } from '../../../src/formats/read/index.js';
import { needs } from '../../support/server.js';
import { allNear, fileOf, gridOf, prepared } from '../fixtures.js';
import { asciiGrid, ground, groundAt, HEIGHT, translated, WIDTH, written } from './gdal.js';

const grid = (valueAt) => gridOf(Float32Array, WIDTH, HEIGHT, valueAt);
/** The voids cover one tile of 16×16 whole, the last two rows, and one sample. */
const holedWith = (value) =>
  grid((x, z) => ((x < 20 && z < 16) || z > 33 || (x === 30 && z === 20) ? value : groundAt(x, z)));
const holed = holedWith(NaN);
const TILED = '-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16';
const AS_NAN = 'gdalwarp -ot Float32 -dstnodata nan';
const MASKED = 'gdal_translate -a_nodata none -mask mask,1';
const INTERNAL = '--config GDAL_TIFF_INTERNAL_MASK YES';

describe('the voids of a GeoTIFF', needs('gdal_translate'), () => {
  for (const command of [
    `${AS_NAN} -co COMPRESS=LERC ${TILED}`,
    `${AS_NAN} -co COMPRESS=LERC_ZSTD`,
    `gdalwarp -ot Float64 -dstnodata nan -co COMPRESS=LERC_DEFLATE ${TILED}`,
    `${AS_NAN} -co SPARSE_OK=YES ${TILED}`,
    `${AS_NAN} -co SPARSE_OK=YES -co BLOCKYSIZE=1 -co COMPRESS=DEFLATE`,
    `gdal_translate -ot Int16 -co SPARSE_OK=YES -co ENDIANNESS=BIG ${TILED}`,
    'gdalwarp -ot Float32 -dstalpha',
    'gdalwarp -ot UInt16 -dstalpha -co INTERLEAVE=BAND -co COMPRESS=LZW',
    `gdalwarp -ot Byte -dstalpha -co COMPRESS=LERC ${TILED}`,
    `${MASKED} ${INTERNAL} -ot Int16`,
    `${MASKED} -ot Float32 -of COG -co BLOCKSIZE=16 -co COMPRESS=ZSTD`,
    `${MASKED} --config GDAL_TIFF_INTERNAL_MASK NO`,
    `${MASKED} ${INTERNAL} -ot Byte -b 1 -b 1 -b 1 -co PHOTOMETRIC=RGB`,
    'gdal_translate -ot Byte -b 1 -b 1 -b 1 -co PHOTOMETRIC=RGB',
    'gdalwarp -ot UInt32 -dstnodata 4294967295',
    'gdalwarp -ot Int32 -dstnodata -2147483647',
  ]) {
    it(`are found after ${command}`, async () => {
      const { values, unitless } = await readHeightmap(written(command, 'a.tif', holed));
      assert.deepEqual([[...values], !!unitless], [[...holed], false]);
    });
  }

  it('are ground where the user ignores alpha', async () => {
    const files = translated(`-a_nodata none -mask mask,1 ${INTERNAL}`, 'a.tif', holed);
    assert.match((await readHeightmap(files)).notes.join(), /--ignore-alpha/);
    assert.deepEqual((await readHeightmap(files, { ignoreAlpha: true })).values, holedWith(7));
  });

  it('include an undeclared extreme, which leaves the map in metres', async () => {
    for (const [type, extreme] of [
      ['UInt16', 32_767],
      ['UInt16', 65_535],
      ['Int32', 2_147_483_647],
      ['Float32', 65_535],
    ]) {
      const { summary } = await prepared(translated(`-ot ${type}`, 'a.tif', holedWith(extreme)));
      const land = holed.filter((value) => !Number.isNaN(value));
      assert.deepEqual(summary.heights, [Math.min(...land), Math.max(...land)], `${type} ${extreme}`);
      assert.equal(summary.voids, holed.length - land.length);
    }
    const scaled = await readHeightmap(translated('-ot UInt16 -a_scale 0.5', 'a.tif', holedWith(65_535)));
    assert.deepEqual(
      scaled.values,
      holed.map((value) => value / 2),
    );
  });

  it('do not include the peak of a picture that uses its full scale', async () => {
    const ramp = grid((x, z) => (z === 0 && x === 1 ? 32_767 : Math.round((65_535 * x) / (WIDTH - 1))));
    const { values, unitless } = await readHeightmap(translated('-ot UInt16', 'a.tif', ramp));
    assert.deepEqual([values, unitless], [ramp, true]);
  });
});

describe('a border of zeros', () => {
  const read = (values, options?) => readHeightmap([fileOf('a.asc', asciiGrid(values))], options);

  it('is pointed out, and is void when the user says so', async () => {
    assert.match((await read(holedWith(0))).notes.join(), /--nodata 0/);
    const told = await read(holedWith(0), { nodata: 0 });
    assert.deepEqual(told.values, holed);
    assert.doesNotMatch(told.notes.join(), /--nodata/);
  });

  it('is not mistaken for a shore', async () => {
    const island = ground.map((value) => 2 * Math.max(0, value - 150));
    const { values, notes } = await read(island);
    assert.ok(island.includes(0));
    allNear(values, island, 0);
    assert.doesNotMatch(notes.join(), /--nodata/);
  });
});
