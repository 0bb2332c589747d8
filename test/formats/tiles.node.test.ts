import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { readHeightmapFiles } from '../../src/cli/import-files.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { geoTiff } from '../../src/formats/export/rasters.js';
import { planImport, readSource } from '../../src/formats/import/index.js';
import { readHeightmap } from '../../src/formats/read/index.js';
import { World } from '../../src/library/world.js';
import {
  allNear,
  exported,
  fileOf,
  furnishedLetterWorld,
  gridOf,
  hills,
  importedWorld,
  scratch,
} from './fixtures.js';
import { netpbmOf, tarGzOf } from './make-pictures.js';

const codeAt = (x, z) => Math.round(60_000 * hills(3 * x, 3 * z));
const pgm = (width, values, most = 65_535) =>
  netpbmOf(
    width,
    Array.from(values, (value) => [value]),
    most,
  );
const zipOf = (files) => zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));

function tilesOf({
  counts = [2, 2],
  side = 17,
  overlap = 1,
  nameOf = (x, y) => `Land_x${x}_y${y}.pgm`,
  write = pgm,
  valueAt = codeAt,
} = {}) {
  const files = Array.from({ length: counts[0] * counts[1] }, (_, i) => {
    const [x, y] = [i % counts[0], Math.floor(i / counts[0])];
    const [west, north] = [x, y].map((index) => index * (side - overlap));
    const values = gridOf(Float32Array, side, side, (column, row) => valueAt(west + column, north + row));
    return fileOf(nameOf(x, y), write(side, values, undefined, west, north));
  });
  const [width, height] = counts.map((count) => count * (side - overlap) + overlap);
  return { files, width, whole: gridOf(Float32Array, width, height, valueAt) };
}

async function assertJoins({ files, width, whole }, given = files) {
  const map = await readHeightmap(given);
  assert.equal(map.width, width);
  allNear(map.values, whole, 0);
  return map;
}

describe('a tile set', () => {
  it('is joined by its names, whichever way they count and whether or not edges are shared', () => {
    const namings = [
      (x, y) => `Height_y${y}_x${x}.pgm`,
      (x, y) => `out/Map2X${x + 9}Y${2 - y}.PGM`,
      (x, y) => `t_x${x - 1}_y${y - 1}.pgm`,
      (x, y) => `t-x-${x}-y-${y}.pgm`,
      (x, y) => `r0${y + 1}c0${x + 1}.pgm`,
      (x, y) => `t_x${512 * x}_y${512 * y}.pgm`,
      (x, y) => `tile_${x}_${y}.pgm`,
      (x, y) => `v2 tile ${y}-${x}.pgm`,
      (x, y) => `12/${2133 + x}/${1450 + y}.pgm`,
      (x, y) => `${y ? 'S' : 'N'}0${y}${x ? 'E' : 'W'}00${Math.abs(x - 1)}.pgm`,
    ];
    const sets = fc.record({
      counts: fc.constantFrom([2, 2], [3, 2], [2, 3]),
      side: fc.integer({ min: 8, max: 17 }),
      overlap: fc.nat(1),
      nameOf: fc.constantFrom(...namings),
    });
    return fc.assert(
      fc.asyncProperty(sets, async (set) => void (await assertJoins(tilesOf(set)))),
      { seed: 19, numRuns: 80 },
    );
  });

  it('comes as a zip, a .tar.gz, zipped tiles, a folder or several paths, among other maps', async () => {
    const set = tilesOf();
    const masks = tilesOf({ nameOf: (x, y) => `Flow_x${x}_y${y}.pgm`, valueAt: () => 7 }).files;
    const files = [...masks, ...set.files, fileOf('notes.txt', 'Hello')];
    const folder = scratch();
    for (const { name, bytes } of files) {
      mkdirSync(dirname(join(folder, 'build', name)), { recursive: true });
      writeFileSync(join(folder, 'build', name), bytes);
    }
    const { notes } = await assertJoins(set, [fileOf('a.zip', zipOf(files))]);
    assert.match(
      notes.join('\n'),
      /Joined 4 tiles by their names, 2×2, with shared edges[^]*Left out Flow_x0_y0/,
    );
    await assertJoins(set, [fileOf('a.tar.gz', tarGzOf(files))]);
    await assertJoins(
      set,
      set.files.map((file) => fileOf(`${file.name}.zip`, zipOf([file]))),
    );
    await assertJoins(set, await readHeightmapFiles([folder], {}));
    await assertJoins(
      set,
      await readHeightmapFiles(
        set.files.map(({ name }) => join(folder, 'build', name)),
        {},
      ),
    );
    const { world, summary } = await World.import(set.files);
    assert.deepEqual(
      [summary.samples, world.doc.log.edits.find(({ tool }) => tool === 'settings').values.name],
      [[33, 33], 'Land'],
    );
  });

  it('is joined as Gaea names its RAWs, whose extension is no row', async () => {
    const write = (_, values) => Uint16Array.from(values);
    for (const nameOf of [
      (x, y) => `Out_y${y}_x${x}.r16`,
      (x, y) => `r0${y}c0${x}.r16`,
      (x, y) => `t_${x}_${y}.r16`,
    ])
      await assertJoins(tilesOf({ counts: [3, 2], side: 16, overlap: 0, nameOf, write }));
  });

  it('keeps a margin of several samples only once', async () => {
    for (const overlap of [2, 3, 8]) {
      for (const nameOf of [(x, y) => `t_x${x}_y${1 - y}.pgm`, (x, y) => `12/${x}/${y}.pgm`]) {
        const { notes } = await assertJoins(tilesOf({ counts: [3, 2], overlap, nameOf }));
        assert.ok(notes[0].endsWith(`overlapping by ${overlap} samples.`));
      }
    }
  });

  it('names a missing tile and fills its place', async () => {
    const { files } = tilesOf({ counts: [3, 2] });
    const { summary, elevation } = planImport(await readSource({ heights: files.toSpliced(4, 1) }, {}), {});
    assert.match(summary.notes.join('\n'), /1 tile is missing, and filled in: Land_x1_y1\.pgm/);
    assert.deepEqual([summary.samples, summary.voids], [[49, 33], 15 * 16]);
    assert.ok(elevation.values.every((value) => value > 0));
  });

  it('is joined by its places on the map, whatever the names', async () => {
    const asc = (side, values, _, west, north) =>
      `ncols ${side}\nnrows ${side}\nxllcorner ${5000 + 2 * west}\nyllcorner ${9000 - 2 * north}\ncellsize 2\n${values.join(' ')}`;
    const valueAt = (x, z) => Math.round(codeAt(x, z) / 100);
    const nameOf = (x, y) => `${['oak', 'elm', 'yew', 'ash'][x + 2 * y]}.asc`;
    for (const overlap of [0, 1, 3])
      assert.deepEqual((await assertJoins(tilesOf({ overlap, nameOf, valueAt, write: asc }))).cell, [2, 2]);
    const { notes } = await readHeightmap(
      tilesOf({ overlap: 0, nameOf, valueAt, write: asc }).files.slice(1),
    );
    assert.match(notes.join('\n'), /1 tile is missing, and filled in: the one at 5017, 9017/);

    const tiff = async (name, west, cell = 2) =>
      fileOf(
        name,
        await geoTiff(
          { width: 8, height: 8, values: gridOf(Float32Array, 8, 8, (x, z) => valueAt(west + x, z)) },
          cell,
          2 * west,
          0,
        ),
      );
    await assertJoins({
      files: [await tiff('a.tif', 8), await tiff('b.tif', 0)],
      width: 16,
      whole: gridOf(Float32Array, 16, 8, valueAt),
    });
    await assert.rejects(
      readHeightmap([await tiff('a.tif', 8, 4), await tiff('b.tif', 0)]),
      /cells of different sizes/,
    );
    await assert.rejects(readHeightmap([await tiff('a.tif', 1e6), await tiff('b.tif', 0)]), /past the limit/);
  });

  it('is refused in two zones of a projection, but not for two names of one', async () => {
    const tile = (name, west, system) => [
      fileOf(`${name}.asc`, `ncols 2\nnrows 2\nxllcorner ${west}\nyllcorner 0\ncellsize 90\n3 4 5 6`),
      fileOf(`${name}.prj`, `PROJCS["${system}",PROJECTION["Transverse_Mercator"],UNIT["metre",1]]`),
    ];
    const west = tile('a', 720_000, 'UTM 32N');
    await assert.rejects(
      readHeightmap([...west, ...tile('b', 270_000, 'UTM 33N')]),
      /a.asc is in UTM 32N, and b.asc in UTM 33N/,
    );
    assert.equal((await readHeightmap([...west, ...tile('b', 720_180, 'UTM_Zone_32N')])).width, 4);
  });

  it('reads all its tiles alike, though a flat one alone would be read otherwise', async () => {
    const valueAt = (x, z) => (x < 17 && z < 17 ? 255 * 257 : codeAt(x, z));
    const fewestBits = (side, values) =>
      values.every((value) => value === 65_535) ? pgm(side, values.fill(255), 255) : pgm(side, values);
    await assertJoins(tilesOf({ valueAt, write: fewestBits }));
    const bigEndian = (_, values) => Buffer.from(Uint16Array.from(values).buffer).swap16();
    const nameOf = (x, y) => `Land_x${x}_y${y}.raw`;
    await assertJoins(
      tilesOf({ nameOf, write: bigEndian, valueAt: (x, z) => (x < 17 && z < 17 ? 300 : codeAt(x, z)) }),
    );
  });

  it('has its splat maps joined in the same order', async () => {
    const nameOf = (stem) => (x, y) => `${stem}_x${x}_y${1 - y}.pgm`;
    const heights = tilesOf({ nameOf: nameOf('Land') }).files;
    const splats = tilesOf({
      nameOf: nameOf('Splat'),
      valueAt: (x, z) => (x === 20 && z === 5 ? 65_535 : 0),
    }).files;
    const { splat, fit } = planImport(await readSource({ heights, splats }, {}), {}, 1);
    const [first, second] = splat.weights(fit.lattice);
    assert.deepEqual([first.indexOf(255), Math.max(...second)], [5 * 33 + 20, 0]);
  });

  it('is not made of files that are only numbered, and names a tile that does not fit', async () => {
    const { files } = tilesOf({
      counts: [2, 1],
      nameOf: (x) => `island_1_${x}.pgm`,
      overlap: 0,
      valueAt: (x, z) => codeAt(x, z) / (x < 17 ? 1 : Infinity),
    });
    await assert.rejects(readHeightmap(files), /2 heightmaps \(island_1_0.pgm, island_1_1.pgm\)/);
    const [first, ...rest] = tilesOf().files;
    await assert.rejects(
      readHeightmap([tilesOf({ side: 9 }).files[0], ...rest]),
      /do not fit together: Land_x0_y0.pgm is 9×9/,
    );
    await assert.rejects(
      readHeightmap([{ ...first, bytes: first.bytes.subarray(0, 99) }, ...rest]),
      /Land_x0_y0.pgm: The PGM is cut off/,
    );
  });
});

describe('an export of ours', async () => {
  const world = await furnishedLetterWorld();
  await world.apply({ tool: 'remove-block', block: [1, 1] });
  const scene = await exportSceneOf(world);
  /** Each cell of the land, as `visit(block, index, x, z)`. A block that is absent is undefined. */
  function mapCells({ blocks, samples }, visit) {
    const byPlace = new Map(blocks.map((block, i) => [String(block), [...samples.values()][i]]));
    return gridOf(Uint8Array, 384, 256, (x, z) =>
      visit(byPlace.get(`${x >> 7},${z >> 7}`), (z & 127) * 129 + (x & 127), x, z),
    );
  }
  const openCells = (of) => mapCells(of, (block, i) => !block || block.holes?.[i] === 1);
  const forest = scene.textures.findIndex(({ material }) => material === 'forest');
  const forestCells = (of) =>
    mapCells(of, (block, i, x, z) => Math.hypot(x - 310, z - 30) < 8 && block?.paint?.[8 * i + forest]);

  const cases = [
    ['unity'],
    ['unreal'],
    ['hterrain'],
    ['terrain3d'],
    ['unity', { tileSize: 129 }],
    ['terrain3d', { origin: [100, 40], tileSize: 256 }],
  ];
  for (const [target, options = {}] of cases) {
    it(`comes back from ${target} ${JSON.stringify(options)} with its paint and holes`, async () => {
      const { folder } = await exported(scene, target, options);
      const back = await exportSceneOf(await importedWorld(await readHeightmapFiles([folder], {})));
      allNear(openCells(back), openCells(scene), 0);
      assert.ok(forestCells(scene).includes(255) && openCells(scene)[30 * 384 + 30]);
      allNear(forestCells(back), forestCells(scene), 1);
    });
  }

  it('says so if only its heights came', async () => {
    const { files } = await exportFiles(scene, 'unity', {});
    const { notes } = await readHeightmap(
      files.filter(({ name }) => /^(terrain.json|heightmap.raw)$/.test(name)),
    );
    assert.match(notes.join('\n'), /paint and holes are left out, since splat0.png did not come/);
  });
});
