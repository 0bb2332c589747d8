import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import * as Y from 'yjs';
import { assetHash } from '../../src/doc/assets.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { landImport } from '../../src/exchange/import-edits.js';
import { exportFiles } from '../../src/formats/export/index.js';
import { fillVoids } from '../../src/formats/import/repair.js';
import { decodeHeightAsset, decodePaintAsset, encodeHeightAsset } from '../../src/terrain/height-asset.js';
import { MAX_HEIGHT } from '../../src/terrain/space.js';
import { Simulator } from '../support/simulator.js';
import {
  allNear,
  fileOf,
  gridOf,
  heightsOf,
  hills,
  importedWorld,
  letterWorld,
  near,
  prepared,
} from './fixtures.js';
import { makePng } from './make-png.js';

const UNIT = 1 / 4096;
const greyPng = (width, height, valueAt, depth = 16) =>
  fileOf(
    'grey.png',
    makePng({ width, height, depth, pixelAt: (x, z) => [Math.round((2 ** depth - 1) * valueAt(x, z))] }),
  );
const esri = (header, width, height, metresAt) =>
  fileOf(
    'a.asc',
    `ncols ${width}\nnrows ${height}\n${header}\n${gridOf(Array, width, height, metresAt).join(' ')}`,
  );
const flatWorld = (blocks = [2, 2], cell = 1) => new LiveWorld(WorldDoc.create({ blocks, cell }));

async function land(world, files, options, placement, splats) {
  await world.settled();
  const { pieces } = await prepared(files, options, { worldCell: world.doc.creation.cell, splats });
  return landImport(world.doc, world.terrain.layout.blocks, pieces, placement);
}

describe('height assets', () => {
  it('keep any heights exactly', () => {
    const rows = fc.integer({ min: 1, max: 40 }).chain((columns) =>
      fc.array(
        fc.array(fc.integer({ min: -MAX_HEIGHT, max: MAX_HEIGHT }), {
          minLength: columns,
          maxLength: columns,
        }),
        { minLength: 1 },
      ),
    );
    const check = (grid, shift) => {
      const heights = Int32Array.from(grid.flat(), (height) => height >> shift);
      const columns = grid[0].length;
      assert.deepEqual(decodeHeightAsset(encodeHeightAsset(heights, columns)), {
        columns,
        rows: grid.length,
        heights,
      });
    };
    fc.assert(fc.property(rows, fc.nat(27), check), { seed: 1 });
  });

  it('still read the bytes of the first release', () => {
    const bytes = Buffer.from(
      '010300020000000000000059400ad7a3703d0a0b40080002020396950000000000000000000000000000000000000000000000000000',
      'hex',
    );
    assert.deepEqual([...decodeHeightAsset(bytes).heights], [100, 103, 107, 93, 350, 100]);
    assert.throws(() => decodeHeightAsset(bytes.subarray(0, -1)), { name: 'InputError' });
    assert.throws(() => decodePaintAsset(bytes), { name: 'InputError' });
  });
});

describe('a new world from a heightmap', () => {
  it('puts each sample on its vertex, and repeats the edge', async () => {
    const world = await importedWorld([greyPng(150, 40, hills)], {
      heightRange: [-20, 180],
      resample: false,
    });
    const expected = gridOf(
      Array,
      257,
      129,
      (x, z) => -20 + (200 * Math.round(65_535 * hills(Math.min(x, 149), Math.min(z, 39)))) / 65_535,
    );
    allNear(await heightsOf(world, 257, 129), expected, UNIT / 2 + 1e-5);
    assert.equal((await world.info()).edits, 1);
  });

  it('makes a round hill round, whether the cells are in degrees or not square', async () => {
    for (const [header, east, south] of [
      ['xllcorner 10\nyllcorner 59.96\ncellsize 0.001', 55.8, 111.41],
      ['dx 30\ndy 10', 30, 10],
    ]) {
      const radius = 30 * Math.min(east, south);
      const cone = (x, z) => Math.max(0, radius - Math.hypot((x - 40) * east, (z - 40) * south));
      const world = await importedWorld([esri(header, 81, 81, cone)]);
      for (const [dx, dz] of [
        [0.5, 0],
        [0, 0.5],
        [-0.3, -0.4],
      ]) {
        near(
          await world.heightAt(40 * east + dx * radius, 40 * south + dz * radius),
          radius / 2,
          radius / 200,
        );
      }
    }
  });

  it('says what it assumed, and follows the options', async () => {
    const summaryOf = async (file, options) => (await prepared([file], options)).summary;
    const [picture, metres] = [
      greyPng(20, 20, (x) => 0.2 + x / 95),
      esri('cellsize 1', 9, 9, (x) => 500 + x),
    ];
    assert.match((await summaryOf(picture)).notes.join(), /Took 0 to 65535 for 0 to 100 m/);
    allNear((await summaryOf(picture, { stretch: true, heightRange: [5, 7] })).heights, [5, 7], 1e-9);
    near((await summaryOf(metres, { span: 64 })).cell, 0.5, 1e-9);
    assert.deepEqual((await summaryOf(metres, { base: -3 })).heights, [-3, 5]);
    assert.match(
      (await summaryOf(metres, { heightRange: [0, 1] })).notes.join(),
      /holds metres, so --height-range was not used/,
    );
    await assert.rejects(summaryOf(picture, { heightRange: [0, 90_000] }), /past the limit of ±16000 m/);
    const flipped = await importedWorld([esri('cellsize 1', 9, 9, (_, z) => 10 * z)], {
      flip: true,
      resample: false,
    });
    assert.equal(await flipped.heightAt(0, 1), 70);
  });

  it('fills a void on a slope with that slope, and leaves the rest alone', () => {
    const slope = (x, z) => 100 + x + z / 2;
    const values = gridOf(Float32Array, 90, 70, (x, z) =>
      Math.hypot(x - 40, z - 30) < 12 || x + z === 0 ? NaN : slope(x, z),
    );
    const voids = values.filter(Number.isNaN).length;
    assert.equal(fillVoids({ width: 90, height: 70, values }), voids);
    allNear(values, gridOf(Array, 90, 70, slope), 1);
    assert.equal(values[1], 101);
  });

  it('smooths the steps of an 8-bit slope, and keeps a cliff', async () => {
    const truth = (x) => x / 10 + (x > 100 ? 80 : 0);
    const file = greyPng(129, 129, (x) => truth(x) / 255, 8);
    const rowOf = async (smooth) =>
      heightsOf(await importedWorld([file], { heightRange: [0, 255], smooth }), 129, 1, 0, 60);
    const [stepped, smooth] = [await rowOf(false), await rowOf(true)];
    const steepest = (row) => Math.max(...row.subarray(1, 85).map((height, x) => height - row[x]));
    assert.deepEqual([steepest(stepped), steepest(smooth) < 0.15], [1, true]);
    allNear(smooth, stepped, 0.5 + UNIT);
  });
});

describe('an import in an open world', () => {
  const plateau = [esri('cellsize 4', 76, 41, () => 40)];

  it('lands at true scale with a blended rim, and is one undo step of its author', async () => {
    const world = flatWorld([2, 2], 2);
    await world.apply({ tool: 'raise', inner: 900, outer: 900, power: 10, points: [[0, 0]] });
    await land(world, plateau, {}, { at: [102, 50], rim: 20 });
    const along = (...xs) => Promise.all(xs.map((x) => world.heightAt(x, 130)));
    assert.deepEqual(await along(100, 102, 112, 122, 358, 382, 392, 402), [10, 10, 25, 40, 40, 40, 25, 10]);
    await land(world, plateau, {}, { at: [0, 0], mode: 'add' });
    assert.deepEqual(await along(0, 122, 302), [50, 80, 40]);
    await world.undo();
    assert.deepEqual(await along(0, 122), [10, 40]);
  });

  it('leaves out what is off the land, or adds the blocks in the same undo step', async () => {
    const world = flatWorld([1, 1], 4);
    assert.equal(await land(world, plateau, {}, { at: [-100, 8] }), 1);
    assert.deepEqual([await world.heightAt(-4, 20), await world.heightAt(0, 20)], [null, 40]);
    await assert.rejects(land(world, plateau, {}, { at: [600, 0] }), /lies off the land/);
    await land(world, plateau, {}, { at: [400, 0], addBlocks: true });
    assert.equal(await world.heightAt(690, 20), 40);
    await world.undo();
    assert.equal((await world.info()).blocks, 1);
  });

  it('paints the layers of splat maps, in sum never more than full', async () => {
    const world = flatWorld([2, 1]);
    const splat = (name, pixelAt) => fileOf(name, makePng({ width: 64, height: 32, colourType: 6, pixelAt }));
    const splats = [
      splat('a.png', (x, z) => [z < 16 ? 255 : 0, 0, 0, x > 31 ? 255 : 0]),
      splat('b.png', (x) => [0, x < 8 ? 102 : 0, 0, 0]),
    ];
    await land(world, [], { cell: 4 }, { at: [0, 0] }, splats);
    await world.settled();
    const paintAt = async (x, z) => [
      ...(await world.terrain.sample([{ x, z, columns: 1, rows: 1, surface: true }]))[0].paint,
    ];
    assert.deepEqual(await paintAt(60, 10), [255, 0, 0, 0, 0, 0, 0, 0]);
    assert.deepEqual(await paintAt(200, 10), [127, 0, 0, 127, 0, 0, 0, 0]);
    assert.deepEqual(await paintAt(10, 100), [0, 0, 0, 0, 0, 102, 0, 0]);
    await assert.rejects(
      land(world, [], {}, { at: [0, 0] }, [...splats, splats[0]]),
      /past the last of the 8 layers/,
    );
  });

  it('waits on a peer for its assets, and nothing is exported meanwhile', async () => {
    const world = flatWorld([1, 1], 4);
    await land(world, plateau, {}, { at: [0, 0] });
    const peer = new LiveWorld(new WorldDoc(world.doc.id));
    Y.applyUpdate(peer.doc.ydoc, Y.encodeStateAsUpdate(world.doc.ydoc));
    await assert.rejects(exportSceneOf(peer), /lacks 1 of its assets/);
    for (const { bytes } of world.doc.assets.all()) peer.doc.assets.add(bytes);
    assert.equal((await peer.info()).fingerprint, (await world.info()).fingerprint);
  });

  it('skips a piece that is nonsense', async () => {
    const world = flatWorld([2, 1]);
    const heights = [
      new Uint8Array([1, 2, 3]),
      encodeHeightAsset(new Int32Array(129 * 2).fill(4096), 129),
    ].map((bytes) => world.doc.assets.add(bytes));
    await world.apply({ tool: 'import', at: [0, 0], size: [257, 2], heights });
    assert.deepEqual([await world.heightAt(100, 0), await world.heightAt(200, 0)], [0, 1]);
    await assert.rejects(
      world.apply({ tool: 'import', at: [0, 0], size: [258, 2], heights }),
      /need 3 pieces/,
    );
  });

  it('ends as the judge does among concurrent edits and undos', async () => {
    const simulator = new Simulator(7, { peers: 3, tools: ['raise', 'smooth', 'flatten', 'add-block'] });
    const splats = [greyPng(30, 30, hills, 8)];
    const { pieces } = await prepared([greyPng(170, 90, hills)], {}, { worldCell: 1, splats });
    pieces.holes = [129, 42].map((width) => {
      const bytes = encodeHeightAsset(
        gridOf(Int32Array, width, 90, (x, z) => Number((x + z) % 7 === 0)),
        width,
      );
      return { hash: assetHash(bytes), bytes };
    });
    for (const [i, { doc }] of simulator.peers.entries()) {
      for (const peer of simulator.peers)
        for (const asset of [...pieces.heights, ...pieces.paint, ...pieces.holes])
          peer.doc.assets.addChecked(asset);
      await simulator.run(12);
      landImport(doc, [[0, 0]], pieces, {
        at: [37 * i - 20, 45 * i],
        mode: i === 1 ? 'add' : 'replace',
        rim: 9 * i,
      });
    }
    await simulator.run(12);
    simulator.heal();
    assert.deepEqual(await simulator.fingerprints(), Array(3).fill(simulator.verdict()));
  });
});

describe('export, then import', () => {
  const STEP = (45.5 + 12.25) / 65_535;
  const letter = letterWorld().then(async (world) => ({
    scene: await exportSceneOf(world),
    heights: await heightsOf(world, 385, 257),
  }));
  const cases = [
    ...['unity', 'unreal', 'hterrain', 'png'].map((target) => [target, {}, STEP]),
    ...['terrain3d', 'tif', 'exr', 'r32'].map((target) => [target, {}, 0]),
    ['r16', {}, STEP, { heightRange: [-12.25, 45.5] }],
    ['unity', { tileSize: 129 }, STEP],
    ['terrain3d', { origin: [100, 40], tileSize: 256 }, 0],
  ];
  for (const [target, options, tolerance, told] of cases) {
    it(`returns the heights of ${target} ${JSON.stringify(options)}`, async () => {
      const { scene, heights } = await letter;
      const { files } = await exportFiles(scene, target, options);
      const zip = () =>
        zipSync(Object.fromEntries(files.map(({ name, bytes }) => [`level/${name}`, bytes])), { level: 0 });
      const world = await importedWorld(files.length > 1 ? [fileOf('level.zip', zip())] : files, told);
      assert.deepEqual(world.summary.vertices, [385, 257]);
      if (!['exr', 'r32', 'r16'].includes(target)) assert.equal(world.summary.cell, 2);
      allNear(await heightsOf(world, 385, 257), heights, tolerance);
    });
  }
});
