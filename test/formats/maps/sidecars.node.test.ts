import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { InputError } from '../../../src/base/input-error.js';
import { readHeightmapFiles } from '../../../src/cli/import-files.js';
import { parseHdr } from '../../../src/formats/read/hdr.js';
import { readHeightmap } from '../../../src/formats/read/index.js';
import { parseAuxXml } from '../../../src/formats/read/map/aux-xml.js';
import { parseWorldFile } from '../../../src/formats/read/map/index.js';
import { parseReference } from '../../../src/formats/read/map/prj.js';
import { needs } from '../../support/server.js';
import { allNear, fileOf, gridOf, scratch } from '../fixtures.js';
import { tarGzOf } from '../make-pictures.js';
import { makePng } from '../make-png.js';
import { asciiGrid, ground, groundAt, HEIGHT, translated, WIDTH } from './gdal.js';

const SEEDED = { seed: 1, numRuns: 100 };
const lineEnd = fc.constantFrom('\n', '\r\n', '\r');
const SIZE = `NCOLS ${WIDTH}\nNROWS ${HEIGHT}\n`;
const raster = (name, samples, header) => readHeightmap([fileOf(name, samples), fileOf('A.HDR', header)]);

/** Cuts a piece out of the text and puts something else there. */
const damaged = (text) =>
  fc
    .tuple(
      fc.nat(text.length),
      fc.nat(12),
      fc.oneof(fc.string(), fc.constantFrom('-', '0', '1e999', '[', ']', '"', '{')),
    )
    .map(([at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length));

function refusedOr(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

describe('a raster with a .hdr', () => {
  const holed = ground.map((value, i) => (i === 5 ? NaN : value));
  for (const [flags, name] of [
    ['-of EHdr -ot Int16', 'a.bil'],
    ['-of EHdr -ot UInt16 -b 1 -b mask,1', 'a.bil'],
    ['-of EHdr -ot Float32', 'a.flt'],
    ['-of ENVI -ot Float64 -b 1 -b 1 -co INTERLEAVE=BIP', 'a.dat'],
    ['-of ENVI -ot Int32 -b 1 -b mask,1 -co INTERLEAVE=BSQ -co SUFFIX=ADD', 'a.img'],
  ]) {
    it(`is read as GDAL writes it with ${flags}`, needs('gdal_translate'), async () => {
      const { values, cell, place, unitless } = await readHeightmap(
        translated(`${flags} -a_srs EPSG:32632`, name, holed),
      );
      assert.deepEqual([values, cell, unitless], [holed, [10, 10], false]);
      assert.deepEqual(place, { x: 1200, y: 2180, east: 10, south: 10 });
    });
  }

  it('is read in any layout, byte order and spelling', async () => {
    const TYPES = [
      ['Int16', 16, 'SIGNEDINT'],
      ['Uint16', 16, 'UNSIGNEDINT'],
      ['Int32', 32, 'SIGNEDINT'],
      ['Float32', 32, 'FLOAT'],
      ['Uint8', 8, 'UNSIGNEDINT'],
    ];
    const cases = fc.record({
      type: fc.constantFrom(...TYPES),
      layout: fc.constantFrom('BIL', 'BIP', 'BSQ'),
      bands: fc.integer({ min: 1, max: 3 }),
      skip: fc.nat(9),
      isLittle: fc.boolean(),
      isTerse: fc.boolean(),
      isLower: fc.boolean(),
      gap: fc.constantFrom(' ', '\t', '     ', ' = '),
      end: lineEnd,
    });
    const check = async ({
      type: [type, bits, word],
      layout,
      bands,
      skip,
      isLittle,
      isTerse,
      isLower,
      gap,
      end,
    }) => {
      const view = new DataView(new ArrayBuffer(skip + (ground.length * bands * bits) / 8));
      ground.forEach((value, i) => {
        const index = { BSQ: i, BIP: i * bands, BIL: i + Math.floor(i / WIDTH) * WIDTH * (bands - 1) }[
          layout
        ];
        view[`set${type}`](skip + (index * bits) / 8, value, isLittle);
      });
      const fields = {
        ...{ NCOLS: WIDTH, NROWS: HEIGHT, NBANDS: bands, LAYOUT: layout, SKIPBYTES: skip, CELLSIZE: '2,5' },
        BYTEORDER: isLittle ? 'LSBFIRST' : 'M',
        ...(!isTerse && { NBITS: bits, PIXELTYPE: word }),
      };
      const header = Object.entries(fields)
        .map((field) => field.join(gap) + end)
        .join('');
      const { values, cell } = await raster('a.bil', view, isLower ? header.toLowerCase() : header);
      assert.deepEqual([values, cell], [ground, [2.5, 2.5]]);
    };
    await fc.assert(fc.asyncProperty(cases, check), SEEDED);
  });

  it('has the sign and the byte order that its samples show, where the header names none', async () => {
    const depths = Int16Array.from(ground, (value) => 20 * (value - 150));
    const { values } = await raster('a.dem', Buffer.from(depths.slice().buffer).swap16(), `${SIZE}NBITS 16`);
    allNear(values, depths, 0);
  });

  it('is refused where the header is damaged or not its own', async () => {
    const samples = Int16Array.from(ground);
    for (const [header, message] of [
      [`${SIZE}NBITS 32`, /cut off.*2880 bytes.*5760/],
      [`${SIZE}NBITS 8`, /does not fit/],
      [`${SIZE}BYTEORDER X`, /A.HDR: byteorder must be one of/],
      [`${SIZE}XDIM two`, /xdim must be a number, and is "two"/],
      ['NCOLS 40', /no number for nrows/],
      ['NCOLS 90000\nNROWS 90000', /past the limit/],
    ])
      await assert.rejects(raster('a.bil', samples, header), { name: 'InputError', message });
    const text = `${SIZE}NBITS 16\nULXMAP 5\nXDIM 2\nmap info = {UTM, 1, 1, 5, 6, 2, 2}\n`;
    const check = (header) =>
      refusedOr(() => assert.ok(Object.values(parseHdr(header).place ?? {}).every(Number.isFinite)));
    fc.assert(fc.property(damaged(text), check), { ...SEEDED, numRuns: 500 });
  });

  it('is found in a folder and in an archive, whatever ENVI calls its samples', async () => {
    const header = `ENVI\nsamples = ${WIDTH}\nlines = ${HEIGHT}\ndata type = 4\nmap info = {UTM, 1, 1, 5, 6, 2, 2}\n`;
    for (const name of ['a.img', 'a.dat', 'a.bin', 'a']) {
      const files = [fileOf(name, ground), fileOf('a.hdr', header), fileOf('LICENSE', 'Free for all')];
      const folder = scratch();
      for (const file of files) writeFileSync(join(folder, file.name), file.bytes);
      const zip = zipSync(Object.fromEntries(files.map((file) => [`dem/${file.name}`, file.bytes])));
      const archives = [fileOf('a.zip', zip), fileOf('a.tgz', tarGzOf(files))];
      for (const given of [await readHeightmapFiles([folder], {}), ...archives]) {
        const { values, cell } = await readHeightmap([given].flat());
        assert.deepEqual([values, cell], [ground, [2, 2]]);
      }
    }
  });

  it('says that its samples are missing', () =>
    assert.rejects(readHeightmap([fileOf('a.hdr', SIZE)]), /side file only describes a heightmap/));

  it('says that its header is missing', async () => {
    const { notes } = await readHeightmap([fileOf('a.bil', gridOf(Int16Array, 40, 40, groundAt))]);
    assert.match(notes[0], /\.hdr.*did not come/);
  });
});

describe('a map that is not read', () => {
  it('is refused by its own name, and not by that of its side file', async () => {
    for (const [file, message] of [
      [fileOf('z.bt', `binterr1.3${' '.repeat(99)}`), /Binary Terrain file/],
      [fileOf('z.sdat', ground), /\.sdat files are not read/],
    ]) {
      const [files, folder] = [[fileOf('z.prj', 'Projection UTM'), file], scratch()];
      for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
      await assert.rejects(readHeightmap(await readHeightmapFiles([folder], {})), message);
      await assert.rejects(readHeightmap([fileOf('z.tgz', tarGzOf(files))]), message);
    }
  });

  it('is refused by its coding, if it is a TIFF', needs('gdal_translate'), async () => {
    for (const [flags, message] of [
      ['-co COMPRESS=LZMA', /LZMA compression is not read.*COMPRESS=DEFLATE/],
      ['-ot Float64 -co COMPRESS=LZW -co PREDICTOR=2', /predictor 2 is not read.*-ot Float32/],
      ['-ot CFloat32', /64 bits is not read/],
    ])
      await assert.rejects(readHeightmap(translated(flags)), message);
  });
});

describe('a world file', () => {
  const png = fileOf('a.png', makePng({ width: WIDTH, height: HEIGHT, pixelAt: (x, z) => [groundAt(x, z)] }));

  it('gives the same transform however its numbers are spelt', () => {
    const number = fc.integer({ min: 1, max: 1e9 }).map((whole) => whole / 1024);
    const spelling = fc.constantFrom(
      String,
      (n) => ` ${n.toExponential()}`,
      (n) => `${n}`.replace('.', ','),
    );
    const check = (east, south, x, y, spell, end) => {
      const text = [east, 0, 0, -south, x, y].map((n) => spell(n) + end).join('');
      assert.deepEqual(parseWorldFile(fileOf('a.tfw', text)), [
        east,
        0,
        x - east / 2,
        0,
        -south,
        y + south / 2,
      ]);
    };
    fc.assert(fc.property(number, number, number, number, spelling, lineEnd, check), SEEDED);
  });

  it('turns a picture round whose first row is south', async () => {
    const { values, cell } = await readHeightmap([png, fileOf('a.pgw', '2\n0\n0\n3\n500\n500\n')]);
    assert.deepEqual([values[0], cell], [groundAt(0, HEIGHT - 1), [2, 3]]);
  });

  it('is refused by its name where it is damaged', async () => {
    for (const text of ['2\n0\n0\n-2\n', '2\n0\nzero\n-2\n5\n5', '0\n0\n0\n0\n0\n0'])
      await assert.rejects(readHeightmap([png, fileOf('a.pgw', text)]), /a.pgw is no world file/);
    const check = (text) =>
      refusedOr(() => assert.ok(parseWorldFile(fileOf('a.tfw', text)).every(Number.isFinite)));
    fc.assert(fc.property(damaged('2.5\n0\n0\n-2.5\n500001\n5199999\n'), check), SEEDED);
  });
});

describe('a .prj', () => {
  const GLOBE =
    'GEOGCS["Moon (2000), [a]",DATUM["D",SPHEROID["S",1737400.0,0.0]],UNIT["Degree",0.0174532925199433]]';
  const wkt = (unit, heightUnit) =>
    `PROJCS["Map",${GLOBE},PROJECTION["Transverse_Mercator"],UNIT["u",${unit}]],VERTCS["V",UNIT["v",${heightUnit}]]`;
  const read = (text) => readHeightmap([fileOf('a.asc', asciiGrid(ground)), fileOf('a.prj', text)]);

  it("gives the map's unit and the heights', however it is laid out", () => {
    const unit = fc.double({ min: 0.001, max: 1000, noNaN: true });
    const check = (metres, heightUnit, end, isLower) => {
      const text = wkt(metres, heightUnit).replaceAll('],', `],${end}  `);
      const reference = parseReference(isLower ? text.toLowerCase() : text);
      assert.deepEqual([reference.system.metres, reference.heightUnit], [metres, heightUnit]);
    };
    fc.assert(fc.property(unit, unit, lineEnd, fc.boolean(), check), SEEDED);
  });

  it('gives a usable unit or none where it is damaged', () => {
    const check = (text) => {
      const { system, heightUnit } = parseReference(text);
      for (const unit of [system?.metres, system?.degrees, system?.ellipsoid?.radius, heightUnit])
        assert.ok(unit === undefined || (unit > 0 && unit < Infinity));
    };
    fc.assert(fc.property(damaged(wkt(0.3048, 1)), check), { ...SEEDED, numRuns: 2000 });
    assert.deepEqual(parseReference('A['.repeat(100_000)), {});
  });

  it("may have ArcInfo's keywords", async () => {
    const { cell, values } = await read('Projection STATEPLANE\nZunits METERS\nUnits FEET\nParameters\n');
    allNear([...cell, values[0]], [3.048, 3.048, ground[0]], 1e-6);
  });

  it('is named where it cannot be read, or does not suit the coordinates', async () => {
    assert.match((await read(wkt(0.3048, 1).slice(0, 150))).notes.join(), /a.prj holds no coordinate system/);
    await assert.rejects(read(GLOBE), /said to be degrees/);
  });
});

describe('an .aux.xml', () => {
  const FEET = 'PROJCS["Map",PROJECTION["Transverse_Mercator"],UNIT["foot",0.3048]]';
  const auxXml = (band, whole = '') =>
    `<PAMDataset>\n${whole}\n<PAMRasterBand band="1">${band}</PAMRasterBand>\n</PAMDataset>`;
  const samples = gridOf(Int16Array, WIDTH, HEIGHT, (x, z) => (x + z === 0 ? 7 : groundAt(x, z)));
  const read = (xml, header = `${SIZE}NBITS 16\nXDIM 10`) =>
    readHeightmap([fileOf('a.bil', samples), fileOf('a.hdr', header), fileOf('a.bil.aux.xml', xml)]);

  it("gives the void value and the values' scale", async () => {
    const band = '<NoDataValue le_hex_equiv="0">7.0E+00</NoDataValue><Offset>5</Offset><Scale>0.5</Scale>';
    const { values } = await read(auxXml(band));
    assert.deepEqual([values[0], values[1]], [NaN, 5 + ground[1] / 2]);
  });

  it('does not scale what its header has scaled', async () => {
    const { values } = await read(auxXml('<Scale>2</Scale>'), `${SIZE}NBITS 16\ndata gain values = {2}`);
    assert.equal(values[1], 2 * ground[1]);
  });

  it('gives a picture its place and its coordinate system', async () => {
    const png = makePng({ width: WIDTH, height: HEIGHT, pixelAt: (x, z) => [groundAt(x, z)] });
    const whole = `<SRS order="1,2">${FEET.replaceAll('"', '&quot;')}</SRS><GeoTransform> 1e3, 10, 0, 2e3, 0, -10</GeoTransform>`;
    const { cell, values } = await readHeightmap([
      fileOf('a.png', png),
      fileOf('a.png.aux.xml', auxXml('', whole)),
    ]);
    allNear([...cell, values[1]], [3.048, 3.048, 0.3048 * ground[1]], 1e-4);
  });

  it('changes nothing where it holds only statistics', async () => {
    const { values, cell } = await read(auxXml('<Metadata><MDI key="STATISTICS_MEAN">3</MDI></Metadata>'));
    assert.deepEqual([values, cell], [Float32Array.from(samples), [10, 10]]);
  });

  it('gives finite numbers or is refused, where it is damaged', async () => {
    await assert.rejects(read(auxXml('<Scale>half</Scale>')), /a.bil.aux.xml has a damaged Scale/);
    const text = auxXml('<Scale>0.5</Scale>', '<GeoTransform>1, 10, 0, 2, 0, -10</GeoTransform>');
    const check = (xml) =>
      refusedOr(() => {
        const { scale, offset, transform = [] } = parseAuxXml(fileOf('a.aux.xml', xml));
        assert.ok([scale, offset, ...transform].every(Number.isFinite));
      });
    fc.assert(fc.property(damaged(text), check), { ...SEEDED, numRuns: 500 });
  });
});
