import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { createTar } from 'nanotar';
import { parseScript } from '../../src/doc/script.js';
import { exrLibrary } from '../../src/formats/exr-library.js';
import { planImport, readSource } from '../../src/formats/import/index.js';
import { readHeightmap, readPicture } from '../../src/formats/read/index.js';
import { readTextureSet } from '../../src/formats/textures/read.js';
import { allNear, fileOf } from './fixtures.js';
import { bmpOf, LOSSY_WEBP, netpbmOf, tarGzOf, terragenOf, tgaOf, WEBP_WITH_ALPHA } from './make-pictures.js';

const SEEDED = { seed: 19, numRuns: 80 };
const read = (name, content) => readHeightmap([fileOf(name, content)]);
const refuses = (name, content, message) =>
  assert.rejects(read(name, content), { name: 'InputError', message });

/** Half the pixels repeat one colour, which makes runs. */
const pictures = (channelCounts, most = 255) =>
  fc
    .tuple(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 2, max: 9 }), fc.constantFrom(...channelCounts))
    .chain(([width, height, channels]) => {
      const pixel = fc.oneof(
        fc.array(fc.nat(most), { minLength: channels, maxLength: channels }),
        fc.constant(Array(channels).fill(1)),
      );
      return fc.record({
        width: fc.constant(width),
        pixels: fc.array(pixel, { minLength: width * height, maxLength: width * height }),
      });
    });

async function assertPixels(name, bytes, width, pixels) {
  const picture = await readPicture({ name, bytes });
  assert.deepEqual([picture.width, [...picture.data]], [width, pixels.flat()]);
}

const GREYS = [0, 10, 20, 30, 40, 255].map((grey) => [grey]);
const SMALL_FILES = {
  'a.tga': tgaOf(3, GREYS),
  'coded.tga': tgaOf(3, GREYS, { isCoded: true }),
  'a.bmp': bmpOf(3, GREYS, { isCoded: true }),
  'a.pgm': netpbmOf(3, GREYS, 255),
  'text.pgm': netpbmOf(3, GREYS, 255, { isText: true }),
  'a.ter': terragenOf(3, GREYS.flat(), { scale: [2, 2, 64], heightScale: 1024, base: 0 }),
};

describe('TGA, BMP, PGM, WebP and Terragen', () => {
  it('give heights, alone and from a .tar.gz', async () => {
    for (const [name, bytes] of Object.entries(SMALL_FILES)) {
      const packed = tarGzOf([
        fileOf('./dem/readme.txt', 'Hello'),
        fileOf(`./dem/._${name}`, 'x'),
        fileOf(`./dem/${name}`, bytes),
      ]);
      for (const map of [await read(name, bytes), await read('a.tgz', packed)])
        assert.deepEqual([map.width, [...map.values]], [3, GREYS.flat()], name);
    }
    allNear((await read('a.webp', LOSSY_WEBP)).values, Array(256).fill(128), 2);
    await assertPixels(
      'a',
      WEBP_WITH_ALPHA,
      2,
      [10, 200, 30, 128, 250, 0, 90, 255, 0, 0, 0, 0, 10, 200, 30, 128],
    );
  });

  it('give the pixels of any TGA', () => {
    const forms = fc.record({
      isCoded: fc.boolean(),
      hasPalette: fc.boolean(),
      origin: fc.nat(3),
      id: fc.string(),
    });
    return fc.assert(
      fc.asyncProperty(pictures([1, 2, 3, 4]), forms, ({ width, pixels }, form) =>
        assertPixels(
          'a.TGA',
          tgaOf(width, pixels, { ...form, hasPalette: form.hasPalette && pixels[0].length > 2 }),
          width,
          pixels,
        ),
      ),
      SEEDED,
    );
  });

  it('give the pixels of any BMP, whose fourth byte is alpha only if it says so', async () => {
    const forms = fc.record({ headerSize: fc.constantFrom(40, 108, 124), isTopFirst: fc.boolean() });
    const asRgb = (pixel) => (pixel.length === 1 ? Array(3).fill(pixel[0]) : pixel.slice(0, 3));
    await fc.assert(
      fc.asyncProperty(pictures([1, 3, 4]), forms, ({ width, pixels }, form) =>
        assertPixels('a', bmpOf(width, pixels, form), width, pixels.map(asRgb)),
      ),
      SEEDED,
    );
    const pixels = [0, 100, 200, 255].map((alpha) => [1, 128, 255, alpha]);
    await assertPixels('a', bmpOf(2, pixels, { headerSize: 124, hasFields: true }), 2, pixels);
  });

  it('give the pixels of any PGM or PPM', () => {
    const forms = fc.record({
      isText: fc.boolean(),
      gap: fc.constantFrom(' ', '\r\n', '\t ', '\n# 12 made\n', '#7\r'),
    });
    const deep = fc
      .constantFrom(1, 255, 1023, 65_535)
      .chain((most) => fc.tuple(fc.constant(most), pictures([1, 3], most)));
    return fc.assert(
      fc.asyncProperty(deep, forms, ([most, { width, pixels }], form) =>
        assertPixels('a', netpbmOf(width, pixels, most, { ...form, gap: ` ${form.gap}` }), width, pixels),
      ),
      SEEDED,
    );
  });

  it("give the metres of any Terragen terrain, in the format's own unit if it names none", () => {
    const forms = fc.record({
      scale: fc.constantFrom(undefined, [2, 3, 0.5]),
      heightScale: fc.integer({ min: 1, max: 300 }),
      base: fc.integer({ min: -200, max: 200 }),
    });
    return fc.assert(
      fc.asyncProperty(pictures([1], 65_535), forms, async ({ width, pixels }, form) => {
        const codes = pixels.map(([value]) => value - 32_768);
        const [east, south, up] = form.scale ?? [30, 30, 30];
        const map = await read('a', terragenOf(width, codes, form));
        assert.deepEqual(map.cell, [east, south]);
        allNear(
          map.values,
          codes.map((code) => up * (form.base + (code * form.heightScale) / 65_536)),
          0.001,
        );
      }),
      SEEDED,
    );
  });

  it('are refused when cut off or too large, and never crash when damaged', async () => {
    const files = Object.entries({ ...SMALL_FILES, 'a.webp': WEBP_WITH_ALPHA });
    for (const [name, bytes] of files) await refuses(name, bytes.subarray(0, -5), /cut off/);
    await refuses('a.pgm', 'P5 30000 30000 255 x', /past the limit/);
    await refuses('a.tga', SMALL_FILES['coded.tga'].with(13, 31).with(15, 31), /cut off/);
    await refuses('a.pgm', 'P2 2 2 9\n1 2\n3 4.5', /^Line 3: "4.5" is not a whole number from 0 to 9/);
    await refuses('a.pgm', 'P2 2 2 9\n1 2 3 4\n5', /^Line 3: there are more/);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), fc.nat(60), fc.nat(255), ([name, bytes], at, value) =>
        read(name, bytes.with(at % bytes.length, value)).then(
          (map) => assert.equal(map.values.length, map.width * map.height),
          (error) => assert.equal(error.name, 'InputError', error.stack),
        ),
      ),
      { ...SEEDED, numRuns: 300 },
    );
  });

  it('paint as splat maps and serve as textures, as EXR does', async () => {
    const pixels = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [0, 255, 0],
    ];
    const { encodeRgbExr } = await exrLibrary();
    const interleavedRgbPixels = Float32Array.from(pixels.flat(), (value) => value / 255);
    const files = [
      fileOf('a.tga', tgaOf(2, pixels)),
      fileOf('a.bmp', bmpOf(2, pixels)),
      fileOf('a.ppm', netpbmOf(2, pixels, 255)),
      fileOf(
        'a.exr',
        encodeRgbExr({ width: 2, height: 2, interleavedRgbPixels, precision: 'f32', compression: 'zip16' }),
      ),
      fileOf('a.tar.gz', tarGzOf([fileOf('notes.txt', 'x'), fileOf('a.tga', tgaOf(2, pixels))])),
    ];
    for (const file of files) {
      const { splat, fit } = planImport(await readSource({ heights: [], splats: [file] }, {}), {}, 1);
      const weights = splat
        .weights(fit.lattice)
        .slice(0, 3)
        .map((plane) => [...plane]);
      assert.deepEqual(
        weights,
        [
          [255, 0, 0, 0],
          [0, 255, 0, 255],
          [0, 0, 255, 0],
        ],
        file.name,
      );
    }
    for (const { name, bytes } of [...files, fileOf('a.webp', LOSSY_WEBP)]) {
      const set = await readTextureSet([{ name, size: bytes.length, read: () => bytes }]);
      assert.deepEqual(
        set.pictures.map(({ role }) => role),
        ['color'],
        name,
      );
    }
  });
});

describe('archives', () => {
  it('open one inside another, but no deeper', async () => {
    const inner = zipSync({ 'a.pgm.gz': gzipSync(SMALL_FILES['a.pgm']) });
    assert.equal((await read('a.zip', inner)).width, 3);
    await refuses('b.zip', zipSync({ 'a.zip': inner }), /archives within archives/);
  });

  it('count all their members towards one limit, before inflating', async () => {
    const claim = Buffer.concat([gzipSync('x'), Buffer.alloc(2 ** 19)]);
    claim.writeUInt32LE(2 ** 29 - 100, claim.length - 4);
    await refuses('a.zip', zipSync({ 'a.raw.gz': claim }), /past the limit of 512 MB/);
  });

  it('are refused if a tar is cut off or has a negative size', async () => {
    const tar = createTar([{ name: 'a.raw', data: new Uint8Array(4096) }]);
    await refuses('a.tar', tar.subarray(0, 2000), /cut off/);
    tar.set(Buffer.from('-0000001000\0'), 124);
    await refuses('a.tar', tar, /a.raw has no size/);
  });
});

it('refuses a format that is not read by its name, with what to convert it to', async () => {
  const noise = (start) =>
    Buffer.concat([
      Buffer.from(start, 'latin1'),
      gzipSync(String(Array.from({ length: 500 }, (_, i) => i * i))).subarray(10, 1013),
    ]);
  await refuses('a.dds', noise('DDS \x7c\0\0\0'), /DDS texture\. Save it as a PNG/);
  await refuses('a.img', noise('EHFA_HEADER_TAG'), /Erdas Imagine file\. Convert it to a GeoTIFF/);
  await refuses('a.hdr', noise('#?RADIANCE\n'), /Radiance HDR picture\. Save it as an EXR/);
  await refuses('a.dem', `${'QUAD'.padEnd(200)}0.000000000000000D+00 1 2 3`, /USGS DEM\. Convert/);
  await refuses('a.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 1\nv 1 1 1\n', /3D model\. Add it as a model/);
  await refuses('a.ecw', noise(''), /ECW .* GeoTIFF/);
  await refuses('a.sdat', noise(''), /^\.sdat files are not read\. Convert it to a 16-bit PNG or a GeoTIFF/);
  const download = zipSync({ 'readme.txt': Buffer.from('Hello'), 'dem.dt2': noise('UHL1') });
  await refuses('a.zip', download, /^dem\.dt2: This is a DTED tile\. Convert/);
});

it('reads a script with a comma after any last entry, and keeps the commas in its texts', () => {
  const values = fc.array(
    fc.dictionary(
      fc.constantFrom('tool', 'a,]'),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('\\",}', ', ]\\')),
    ),
    { minLength: 1 },
  );
  const spell = (value) => {
    if (Array.isArray(value)) return `[${value.map((each) => `${spell(each)}, `).join('')}]`;
    if (typeof value !== 'object' || !value) return JSON.stringify(value);
    return `{${Object.entries(value)
      .map(([key, each]) => `${JSON.stringify(key)}: ${spell(each)},`)
      .join('')}}`;
  };
  fc.assert(
    fc.property(values, (edits) => {
      for (const text of [
        edits.map(spell).join(',\n'),
        `[\n${edits.map(spell).join(',\n')},\n// The end.\n];\n`,
      ])
        assert.deepEqual(JSON.stringify(parseScript(text).edits), JSON.stringify(edits));
    }),
    SEEDED,
  );
  assert.throws(() => parseScript('{"tool":"raise"}\n{"at":[1,,]}'), /^InputError: line 2: not valid JSON/);
});
