import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readHeightmap } from '../../src/formats/read/index.js';
import { Random } from '../support/random.js';
import { allNear, fileOf, gridOf, near } from './fixtures.js';

const read = (content, options) => readHeightmap([fileOf('grid.txt', content)], options);
const refuses = (content, message) => assert.rejects(read(content), { name: 'InputError', message });

const ROWS = [
  [1200, 1210.5, 1190.25, -3.5, 7],
  [1201.75, 980, 0.5, 12, 8.125],
  [40, 41.5, 1042, 43, 44],
  [50.5, 51, 52, 1353.5, 54],
];
const POINTS = ROWS.flatMap((row, z) =>
  row.map((height, x) => [600_000.5 + 2.5 * x, 200_010 - 2.5 * z, height]),
);
const table = (rows, delimiter) => `${rows.map((row) => row.join(delimiter)).join('\n')}\n`;
const HEADER = [
  ['ncols', 5],
  ['nrows', 4],
  ['xllcorner', 600_000],
  ['yllcorner', 200_000],
  ['cellsize', 2.5],
];

const FORMATS = {
  'an Esri grid': (delimiter) => table([...HEADER, ...ROWS], delimiter),
  'a matrix': (delimiter) => table(ROWS, delimiter),
  'a matrix with a header': (delimiter) => table([['V1', 'V2', 'V3', 'V4', 'V5'], ...ROWS], delimiter),
  'bare points': (delimiter) => table(POINTS.toReversed(), delimiter),
  'points in named columns': (delimiter) =>
    table(
      [['id', 'Elevation', 'Northing', 'Easting'], ...POINTS.map(([x, y, z], i) => [`p${i}`, z, y, x])],
      delimiter,
    ),
};

const commas = (text) => text.replace(/(\d)\.(\d)/g, '$1,$2');
const quoted = (text) => text.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ',');
const grouped = (text, mark) => text.replace(/(?<![\d.,])(\d+)(\d{3})(?!\d)/g, `$1${mark}$2`);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

const WAYS = {
  'with spaces': (write) => write('   ').replace(/^/gm, '  '),
  'with commas': (write) => write(', '),
  'with tabs, as UTF-16': (write) => utf16(write('\t')),
  'as big-endian UTF-16': (write) => utf16(write(';')).swap16(),
  'as UTF-16 without a byte-order mark': (write) => utf16(write(',')).subarray(2),
  'as big-endian UTF-16 without one': (write) => utf16(write(' ')).subarray(2).swap16(),
  'as UTF-16 under a Japanese title': (write) => utf16(`数値標高モデル\n${write(',')}`),
  'with a byte-order mark and CRLF': (write) => `\uFEFF${write(',').replaceAll('\n', '\r\n')}`,
  'with CR and no last line break': (write) => write(' ').trim().replaceAll('\n', '\r'),
  'with semicolons and decimal commas': (write) => commas(write(';')),
  'with spaces and decimal commas': (write) => commas(write(' ')),
  'with quoted decimal commas': (write) => quoted(commas(write(';'))),
  'with a title, comments and blank lines': (write) =>
    `Höhen 2024, Blatt 7\n\n# 5 by 4\n${write(';').replaceAll('\n', '\n\n;;\n')}`,
  'with a Latin-1 title and a remark below': (write) =>
    Buffer.from(`Höhenmodell\n${write(',')}Source: our own survey\n`, 'latin1'),
  'in upper case, with a delimiter at each end of line': (write) =>
    write(';').toUpperCase().replaceAll('\n', ';\n'),
  'with a typographic minus': (write) => write(' ').replace('-3.5', '−3.5'),
};

describe('text grids as people save them', () => {
  for (const [format, write] of Object.entries(FORMATS)) {
    it(`reads ${format}`, async () => {
      for (const [way, save] of Object.entries(WAYS)) {
        const { width, values, cell } = await read(save(write)).catch((error) =>
          assert.fail(`${way}: ${error.message}`),
        );
        assert.deepEqual(
          [width, [...values], cell],
          [5, ROWS.flat(), /matrix/.test(format) ? undefined : [2.5, 2.5]],
          way,
        );
      }
    });
  }

  it('reads marks between thousands, and asks where they may be decimals', async () => {
    const text = table(ROWS, ';');
    for (const saved of [
      grouped(commas(text), '.'),
      grouped(commas(text), '\u00a0'),
      quoted(grouped(text, ',')),
      grouped(text, "'"),
    ]) {
      assert.deepEqual([...(await read(saved)).values], ROWS.flat(), saved);
    }
    await refuses('1.200;980\n1.300;990\n', /Line 1: in "1.200".*--decimal/);
    assert.equal((await read('1.200;980\n1.300;990\n', { decimal: 'comma' })).values[0], 1200);
  });

  it("leaves out a spreadsheet's row and column numbers, but not a ramp's heights", async () => {
    const labelled = table([['', 0, 1, 2, 3, 4], ...ROWS.map((row, z) => [z, ...row])], ',');
    for (const text of [labelled, table([[0, 1, 2, 3, 4], ...ROWS], ',')])
      assert.deepEqual([...(await read(text)).values], ROWS.flat());
    const ramp = Array.from({ length: 5 }, (_, z) => Array.from({ length: 6 }, (_, x) => x + z));
    assert.deepEqual([...(await read(table(ramp, ','))).values], ramp.flat());
  });

  it('leaves out a row of units, and columns of labels and remarks', async () => {
    const rows = [
      ['row', 'a', 'b', 'c', 'd', 'e', 'state'],
      Array(7).fill('-'),
      ...ROWS.map((row, z) => [`r${z}`, ...row, 'checked']),
    ];
    assert.deepEqual([...(await read(table(rows, ','))).values], ROWS.flat());
  });

  it('takes empty cells, words for no value and missing points for voids', async () => {
    assert.deepEqual(
      [...(await read('10,,30,4\nNaN,#N/A,-9999,8\n')).values],
      [10, NaN, 30, 4, NaN, NaN, NaN, 8],
    );
    assert.deepEqual([...(await read(table(POINTS.toSpliced(6, 1), ' '))).values], ROWS.flat().with(6, NaN));
  });

  it('reads an Esri grid wrapped anywhere, with cells in degrees or not square', async () => {
    const values = ROWS.flat()
      .join(' ')
      .replace(/( \S+ \S+) /g, '$1\n');
    const degrees = await read(
      `NCOLS 5\nNROWS 4\nXLLCENTER 7\nYLLCENTER 60\nCELLSIZE 0.001\nNODATA_VALUE 7\n${values}`,
    );
    assert.deepEqual([...degrees.values], ROWS.flat().with(4, NaN));
    allNear(degrees.cell, [55.8, 111.41], 0.01);
    assert.deepEqual((await read(`ncols 5\nnrows 4\ndx 2\ndy 3\n${values}`)).cell, [2, 3]);
  });

  it('puts scattered points on a grid, north up', async () => {
    const random = new Random(2);
    const points = gridOf(Array, 900, 1, () => [random.between(0, 300), random.between(0, 300)]).map(
      ([x, y]) => [x, y, y],
    );
    const { width, values, notes } = await read(table(points, ','));
    near(width, 31, 1);
    near(
      values.find((value) => value >= 0),
      298,
      4,
      'the north row',
    );
    assert.match(notes.join(), /lie on no grid/);
  });

  it('names the line of what is wrong', async () => {
    const text = table(ROWS, ',');
    await refuses(text.replace('980', '98O'), /Line 2: "98O" is not a number/);
    await refuses(text.replace('1200', 'l200'), /Line 1: "l200" is not a number/);
    await refuses(text.replace('1201.75', '#DIV/0!'), /Line 2: "#DIV\/0!" is not a number/);
    await refuses('x,y\n0,0\n1,0\n0,1\n', /names no height/);
    await refuses(text.slice(0, -12), /Line 4 has \d values, and line 1 has 5. The file may be cut off/);
    await refuses(
      text.replace('\n40', '\nsecond half follows\n40'),
      /Line 3: "second half follows" is not a row/,
    );
    await refuses(table([...HEADER, ...ROWS.slice(1)], ' '), /cut off: it holds 15 of the 5×4/);
    await refuses(table([...HEADER, ...ROWS, ROWS[0]], ' '), /Line 10: the grid holds more than the 5×4/);
    await refuses('ncols 90000\nnrows 90000\ncellsize 1\n1 2 3', /past the limit/);
    await refuses('ncols 8000\nnrows 8000\ncellsize 1\n1 2 3', /cut off/);
  });
});
