import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { gzipSync, zipSync } from 'fflate';
import jpeg from 'jpeg-js';
import { exrLibrary } from '../../src/formats/exr-library.js';
import { readHeightmap } from '../../src/formats/read/index.js';
import { Random } from '../support/random.js';
import { needs } from '../support/server.js';
import { allNear, fileOf, gridOf, hills, near, run, scratch } from './fixtures.js';
import { CHANNELS, makePng } from './make-png.js';

const read = (name, content, options) => readHeightmap([fileOf(name, content)], options);
const refuses = (name, content, message, options) =>
  assert.rejects(read(name, content, options), { name: 'InputError', message });
const codes = (width, height, scale = 65_535) =>
  gridOf(Uint16Array, width, height, (x, z) => Math.min(1, hills(x, z)) * scale);
const swapped = (array) =>
  Buffer.from(array.slice().buffer)[array.BYTES_PER_ELEMENT === 2 ? 'swap16' : 'swap32']();
const rgbPng = (pixelAt) => makePng({ width: 64, height: 48, colourType: 2, pixelAt });
const rgbJpeg = (pixelAt) =>
  jpeg.encode(
    { width: 64, height: 48, data: gridOf(Array, 64, 48, (x, z) => [...pixelAt(x, z), 255]).flat() },
    98,
  ).data;
const greyAt = (x, z) => Array(3).fill(Math.round(255 * hills(x, z)));
const photoAt = (x, z) =>
  [hills(x, z), hills(z + 40, x), hills(2 * x, z + 90)].map((share) => Math.round(255 * share));

describe('PNG', () => {
  const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  it('reads every depth and colour type, interlaced or not', async () => {
    for (const [colourType, depths] of Object.entries(DEPTHS).map(([type, depths]) => [
      Number(type),
      depths,
    ])) {
      for (const [depth, interlaced] of depths.flatMap((depth) => [
        [depth, false],
        [depth, true],
      ])) {
        const full = 2 ** depth - 1;
        const valueAt = (x, z) => (x * 7919 + z * 104_729 + x * z) % (full + 1);
        const channels = CHANNELS[colourType];
        const pixelAt = (x, z) =>
          Array.from({ length: channels }, (_, c) =>
            channels % 2 === 0 && c === channels - 1 ? full : valueAt(x, z),
          );
        const PLTE = Array.from({ length: 3 * (full + 1) }, (_, i) => 255 - Math.floor(i / 3));
        const chunks = { gAMA: [0, 0, 177, 143], iCCP: [1, 2, 3], ...(colourType === 3 && { PLTE }) };
        const map = await read(
          'misnamed.raw',
          makePng({ width: 13, height: 11, depth, colourType, interlaced, pixelAt, chunks }),
        );
        const expected = gridOf(Float32Array, 13, 11, (x, z) =>
          colourType === 3 ? 255 - valueAt(x, z) : valueAt(x, z),
        );
        assert.deepEqual(
          [map.values, map.fullScale],
          [expected, colourType === 3 ? 255 : full],
          `type ${colourType}, ${depth} bits`,
        );
      }
    }
  });

  it(
    'reads rows that are filtered against the row above, across strips',
    needs('gdal_translate'),
    async () => {
      const [width, height, folder] = [700, 500, scratch()];
      const values = codes(width, height);
      writeFileSync(
        join(folder, 'plain.png'),
        makePng({ width, height, depth: 16, pixelAt: (x, z) => [values[z * width + x]] }),
      );
      run('gdal_translate', '-q', '-of', 'PNG', join(folder, 'plain.png'), join(folder, 'filtered.png'));
      allNear((await read('a.png', readFileSync(join(folder, 'filtered.png')))).values, values, 0);
    },
  );

  it('takes a transparent colour for voids, unless told not to', async () => {
    const png = makePng({ width: 2, height: 2, pixelAt: (x, z) => [x + 2 * z], chunks: { tRNS: [0, 2] } });
    assert.deepEqual([...(await read('a.png', png)).values], [0, 1, NaN, 3]);
    assert.deepEqual([...(await read('a.png', png, { ignoreAlpha: true })).values], [0, 1, 2, 3]);
  });

  it('tells Terrain-RGB from Terrarium, from the deep sea to high peaks', async () => {
    const packers = {
      'Terrain-RGB': (metres) => (metres + 10_000) * 10,
      Terrarium: (metres) => (metres + 32_768) * 256,
    };
    for (const [name, pack] of Object.entries(packers)) {
      for (const [base, relief] of [
        [-6000, 900],
        [-5, 30],
        [0, 3],
        [2100, 90],
        [4000, 4000],
      ]) {
        const metresAt = (x, z) => base + relief * hills(x, z);
        const map = await read(
          'tile.png',
          rgbPng((x, z) => [16, 8, 0].map((shift) => (Math.round(pack(metresAt(x, z))) >> shift) & 255)),
        );
        assert.equal(map.format, `${name} PNG`, `from ${base} m`);
        allNear(map.values, gridOf(Array, 64, 48, metresAt), 0.051);
      }
    }
  });

  it('refuses colour pictures, even dull ones, and says how to use them anyway', async () => {
    await refuses('photo.png', rgbPng(photoAt), /colour picture.*--encoding plain/);
    await refuses(
      'dull.png',
      rgbPng((x, z) => photoAt(x, z).map((value) => 100 + (value >> 3))),
      /colour picture/,
    );
    await refuses('photo.jpg', rgbJpeg(photoAt), /colour picture/);
    assert.equal((await read('photo.png', rgbPng(photoAt), { encoding: 'plain' })).fullScale, 255);
  });

  it('refuses a header past the limit, and pixels that do not match the header', async () => {
    const scanlines = Buffer.alloc(8_000_000);
    await refuses(
      'big.png',
      makePng({ width: 100_000, height: 100_000, scanlines }),
      /100000×100000 samples are past the limit/,
    );
    await refuses('bomb.png', makePng({ width: 9, height: 9, scanlines }), /more pixels than its 9×9/);
    await refuses('short.png', makePng({ width: 4000, height: 4000, scanlines }), /cut off/);
  });
});

describe('JPEG', () => {
  it('reads grey, and refuses what a camera took', async () => {
    const bytes = rgbJpeg(greyAt);
    allNear(
      (await read('a.jpg', bytes)).values,
      gridOf(Array, 64, 48, (x, z) => greyAt(x, z)[0]),
      3,
    );
    const exif = Buffer.from('ffe1000c457869660000829a0005', 'hex');
    await refuses('a.jpg', Buffer.concat([bytes.subarray(0, 2), exif, bytes.subarray(2)]), /photograph/);
  });
});

describe('RAW', () => {
  it('finds the size, the sample type and the byte order, whatever the name', async () => {
    for (const [width, height] of [
      [64, 64],
      [129, 129],
      [128, 128],
      [385, 129],
      [129, 257],
    ]) {
      const floats = (scale) =>
        gridOf(Float32Array, width, height, (x, z) => scale * hills(x, z) - scale / 50);
      const signed = gridOf(Int16Array, width, height, (x, z) => 900 * hills(x, z) - 400);
      const bytes = Uint8Array.from(codes(width, height, 255));
      for (const values of [
        codes(width, height),
        codes(width, height, 4095),
        signed,
        floats(1),
        floats(800),
        bytes,
      ]) {
        for (const content of values === bytes ? [values] : [values, swapped(values)]) {
          const map = await read('terrain.raw', content);
          assert.deepEqual([map.width, map.values], [width, Float32Array.from(values)], map.notes[0]);
        }
      }
    }
  });

  it('reads flat and hard-edged land', async () => {
    const mask = gridOf(Uint16Array, 257, 257, (x, z) => (x > 40 && x < 60 && z > 30 ? 65_535 : 0));
    for (const values of [
      mask,
      new Uint16Array(257 * 257).fill(1234),
      gridOf(Uint16Array, 64, 64, (_, z) => 1000 * z),
    ]) {
      assert.deepEqual((await read('a.raw', values)).values, Float32Array.from(values));
    }
  });

  it('asks for the size of a rectangle, even one with as many samples as a square', async () => {
    for (const [width, height] of [
      [300, 200],
      [256, 128],
      [256, 64],
      [64, 256],
    ]) {
      await refuses('a.raw', codes(width, height), new RegExp(`ambiguous.*--size ${width}x${height}`));
      assert.equal((await read('a.raw', codes(width, height), { size: [width, height] })).width, width);
    }
    await refuses('a.raw', codes(64, 64), /8192 bytes are not 65×65/, { size: [65, 65] });
  });

  it('refuses noise, and follows overrides', async () => {
    const random = new Random(1);
    await refuses(
      'a.bin',
      gridOf(Uint16Array, 64, 64, () => random.integer(0, 65_535)),
      /only noise/,
    );
    assert.equal(
      (await read('a.raw', codes(64, 64), { byteOrder: 'big' })).values[0],
      swapped(codes(64, 64)).readUInt16LE(0),
    );
  });
});

describe('SRTM', () => {
  const tile = gridOf(Int16Array, 1201, 1201, (x, z) =>
    x === 5 && z === 7 ? -32_768 : 3000 * hills(x, z) - 500,
  );
  it('takes the latitude from the name, plain, zipped or gzipped', async () => {
    const bytes = swapped(tile);
    const zip = zipSync(
      { 'readme.txt': new Uint8Array(9), '__MACOSX/._S61W070.hgt': new Uint8Array(9), 'S61W070.hgt': bytes },
      { level: 0 },
    );
    for (const [name, content] of [
      ['s61w070.HGT', bytes],
      ['download.zip', zip],
      ['S61W070.hgt.gz', gzipSync(bytes, { level: 0 })],
      ['S61W070.bin', bytes],
    ]) {
      const { values, cell } = await read(name, content);
      assert.deepEqual([values[0], values[7 * 1201 + 5]], [tile[0], NaN]);
      allNear(cell, [45.8, 92.85], 0.01);
    }
  });
});

describe('EXR', () => {
  it('reads half and float in each compression, and never takes alpha for the height', async () => {
    const { encodeExr } = await exrLibrary();
    const interleavedPixels = Float32Array.from(gridOf(Array, 40, 30, (x, z) => [1, hills(x, z)]).flat());
    for (const [precision, compression] of [
      ['f16', 'piz'],
      ['f32', 'zip16'],
      ['f32', 'rle'],
      ['f32', 'pxr24'],
    ]) {
      const layers = [{ channelNames: ['A', 'Y'], interleavedPixels, precision, compression }];
      const map = await read('a.exr', encodeExr({ width: 40, height: 30, layers }));
      allNear(map.values, gridOf(Array, 40, 30, hills), 0.001);
      assert.equal(map.fullScale, 1);
    }
  });
});

describe('TIFF, as GDAL writes it', needs('gdal_translate'), () => {
  const metres = gridOf(Array, 70, 300, (x, z) =>
    x === 3 && z === 2 ? 9 : Math.round(200 * hills(x, z)) + 10,
  );
  const folder = scratch();
  const source = join(folder, 'source.asc');
  writeFileSync(
    source,
    `ncols 70\nnrows 300\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value 9\n${metres.join(' ')}\n`,
  );
  const convert = (flags) => {
    run('gdal_translate', '-q', ...flags.split(' '), source, join(folder, 'out.tif'));
    return readFileSync(join(folder, 'out.tif'));
  };
  const expected = Float32Array.from(metres, (value) => (value === 9 ? NaN : value));

  for (const flags of [
    '-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR=2 -co BLOCKYSIZE=1',
    '-ot Int32 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16',
    '-ot Float32 -co BIGTIFF=YES -co ENDIANNESS=BIG -co COMPRESS=PACKBITS -co BLOCKYSIZE=1',
    '-ot Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3',
    '-ot Float32 -co NBITS=16',
    '-ot UInt16 -co NBITS=12',
    '-ot Float32 -of COG -co COMPRESS=ZSTD',
    '-ot Float32 -co COMPRESS=LERC -a_nodata none',
  ]) {
    it(`reads ${flags}`, async () => {
      const { values, cell, unitless } = await read(
        'a.dem',
        convert(flags),
        flags.includes('none') ? { nodata: 9 } : {},
      );
      assert.deepEqual([values, cell, !!unitless], [expected, [10, 10], false]);
    });
  }

  it('converts feet, degrees, Web Mercator and scaled values, and turns south-up files round', async () => {
    const feet = await read('a.tif', convert('-ot Float32 -a_srs EPSG:2227+6360'));
    allNear([...feet.cell, feet.values[0]], [3.048, 3.048, metres[0] * 0.3048], 0.001);
    allNear(
      (await read('a.tif', convert('-a_srs EPSG:4326 -a_ullr 10 60.15 10.07 59.85'))).cell,
      [55.8, 111.41],
      0.01,
    );
    allNear(
      (await read('a.tif', convert('-a_srs EPSG:3857 -a_ullr 0 8401238 700 8398238'))).cell,
      [5, 5],
      0.01,
    );
    near(
      (await read('a.tif', convert('-ot UInt16 -a_scale 0.5 -a_offset -100'))).values[0],
      metres[0] / 2 - 100,
      0,
    );
    assert.equal((await read('a.tif', convert('-a_ullr 0 0 700 3000'))).values[0], metres[299 * 70]);
  });

  it('reads plain grey and RGB pictures as unitless', async () => {
    for (const bands of ['-b 1', '-b 1 -b 1 -b 1 -co PHOTOMETRIC=RGB']) {
      const map = await read(
        'a.tif',
        convert(`-ot Byte ${bands} -co PROFILE=BASELINE --config GDAL_PAM_ENABLED NO`),
      );
      assert.deepEqual([map.values, map.fullScale, map.unitless], [Float32Array.from(metres), 255, true]);
    }
  });

  it('refuses a cut-off file, and a header past the limit', async () => {
    const bytes = convert('-ot Int16');
    for (const length of [6, 60, 300, 20_000, bytes.length - 1])
      await refuses('a.tif', bytes.subarray(0, length), /cut off/);
    for (const entry of [0, 1]) bytes.writeUInt16LE(60_000, 8 + 2 + 12 * entry + 8);
    await refuses('a.tif', bytes, /60000×60000 samples are past the limit/);
  });
});

describe('bad files', () => {
  it('refuses every format when it is cut off, and never misreads a damaged PNG', async () => {
    const png = rgbPng(greyAt);
    const { encodeRgbExr } = await exrLibrary();
    const files = {
      'a.png': png,
      'a.jpg': rgbJpeg(greyAt),
      'a.exr': encodeRgbExr({
        width: 64,
        height: 48,
        interleavedRgbPixels: Float32Array.from(gridOf(Array, 64, 48, greyAt).flat()),
      }),
      'a.zip': zipSync({ 'a.png': png }),
      'a.png.gz': gzipSync(png),
      'a.raw': Buffer.from(codes(128, 128).buffer),
      'N00E000.hgt': Buffer.alloc(2 * 1201 * 1201),
    };
    for (const [name, bytes] of Object.entries(files)) {
      for (const share of [0.01, 0.25, 0.5, 0.99])
        await refuses(name, bytes.subarray(0, Math.floor(share * bytes.length)), /cut off/);
    }
    png[png.length - 100] ^= 1;
    await refuses('a.png', png, /damaged|cut off/);
  });

  it('names what a file is instead', async () => {
    await refuses('a.png', '', /empty/);
    await refuses('a.tif', '<!DOCTYPE html><title>404</title>', /a web page/);
    await refuses('a.raw', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer/);
    await refuses('a.txt', 'Dear team,\nthe heightmap is attached.', /no rows of numbers/);
    await refuses(
      'a.zip',
      zipSync({ 'a.asc': new Uint8Array(1), 'b.asc': new Uint8Array(1) }),
      /2 heightmaps \(a.asc, b.asc\)/,
    );
  });
});
