/** Each preset is read by a program that we did not write, and placed by the numbers in its own instructions. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { needs } from '../support/server.js';
import { newWorld } from '../support/worlds.js';
import {
  allNear,
  cutHole,
  exported,
  floatsOf,
  heightsOf,
  letterLevel,
  letterWorld,
  near,
  paintLayer,
  PROBES,
  readWithGdal,
  run,
} from './fixtures.js';

/** The numbers of "LABEL X 1, Y 2, Z 3" in the instructions. */
const typed = (instructions, label) =>
  new RegExp(`${label}:? X (\\S+), Y (\\S+), Z (\\S+?)[.,]?\\s`)
    .exec(`${instructions}\n`)
    .slice(1)
    .map(Number);

/** GDAL reads a RAW through a header beside it. */
function readRaw(path, side) {
  writeFileSync(
    path.replace(/raw$/, 'hdr'),
    `ENVI\nsamples = ${side}\nlines = ${side}\nbands = 1\ndata type = 12\nbyte order = 0\n`,
  );
  return readWithGdal(path);
}

/** OpenEXR rewrites the file uncompressed in one tile, whose rows then lie at its end, each as B, G, R. */
function readExr(path) {
  const header = run('exrheader', path);
  assert.match(header, /B, 32-bit floating-point.*\n.*G, 32-bit.*\n.*R, 32-bit.*\n\S/);
  const [width, height] = /dataWindow.*- \((\d+) (\d+)\)/
    .exec(header)
    .slice(1)
    .map((last) => Number(last) + 1);
  run('exrmaketiled', '-z', 'none', '-t', String(width), String(height), path, `${path}.flat`);
  const planes = new Uint32Array(
    floatsOf(readFileSync(`${path}.flat`).subarray(-12 * width * height)).buffer,
  );
  const bits = new Uint32Array(width * height).map(
    (_, i) => planes[(3 * Math.floor(i / width) + 2) * width + (i % width)],
  );
  return { width, height, bits, values: new Float32Array(bits.buffer) };
}

const sampleOf = ({ width, values }, column, row) => values[Math.round(row) * width + Math.round(column)];

/** What each engine makes of its files: metres at a place east and south of the origin. */
const ENGINES = {
  unity({ instructions, path, json }) {
    const [size, at] = [typed(instructions, 'Terrain Size'), typed(instructions, 'Position to')];
    const side = Number(/Resolution: (\d+)/.exec(instructions)[1]);
    const raw = readRaw(path(json.heightmap), side);
    return (x, z) =>
      at[1] +
      (size[1] * sampleOf(raw, ((x - at[0]) / size[0]) * (side - 1), ((-z - at[2]) / size[2]) * (side - 1))) /
        65_535;
  },
  unreal({ instructions, path, json }) {
    const [scale, at] = [typed(instructions, 'Scale'), typed(instructions, 'Location to')];
    const png = readWithGdal(path(json.heightmap));
    const code = (x, z) => sampleOf(png, (100 * x - at[0]) / scale[0], (100 * z - at[1]) / scale[1]);
    return (x, z) => (at[2] + ((code(x, z) - 32_768) / 128) * scale[2]) / 100;
  },
  hterrain({ instructions, path, json }) {
    const [scale, at] = [typed(instructions, 'Map Scale to'), typed(instructions, 'Position to')];
    const [min, max] = /Min height: (\S+)\. Max height: (\S+)\./.exec(instructions).slice(1).map(Number);
    const raw = readRaw(path(json.heightmap), json.width);
    return (x, z) =>
      min + ((max - min) * sampleOf(raw, (x - at[0]) / scale[0], (z - at[2]) / scale[2])) / 65_535;
  },
  terrain3d({ instructions, path, json }) {
    const [spacing, west, north] = /Spacing: (\S+)\.\n[^]*Position: X (\S+), Y (\S+)\. /
      .exec(instructions)
      .slice(1)
      .map(Number);
    near((west / spacing / 256) % 1, 0, 1e-9, 'the position among regions');
    const exr = readExr(path(json.heightmap));
    return (x, z) => sampleOf(exr, (x - west) / spacing, (z - north) / spacing);
  },
};

const SIZES = { unity: [513, 513], unreal: [505, 505], hterrain: [513, 513], terrain3d: [512, 512] };
const STEP = (45.5 + 12.25) / 65_535;

describe('terrain presets', needs('gdal_translate', 'exrheader', 'exrmaketiled'), () => {
  let scene, heights;
  before(async () => {
    const world = await letterWorld();
    [scene, heights] = [await exportSceneOf(world), await heightsOf(world, 385, 257)];
    cutHole(scene, [10, 20, 13, 21]);
    paintLayer(scene, [300, 20, 320, 40], 5, 204);
  });

  for (const [preset, open] of Object.entries(ENGINES)) {
    it(`puts every vertex of the letter F in its place in ${preset}`, async () => {
      const result = await exported(scene, preset);
      assert.deepEqual([result.json.width, result.json.height, result.json.cell], [...SIZES[preset], 2]);
      const heightAt = open(result);
      for (const [x, z, height] of PROBES) near(heightAt(x, z), height, 0.002, `the height at ${x},${z}`);
      allNear(
        heights.map((_, i) => heightAt(2 * (i % 385), 2 * Math.floor(i / 385))),
        heights,
        0.51 * STEP,
      );
    });

    it(`keeps the true scale in ${preset} when resampling`, async () => {
      const result = await exported(scene, preset, { fit: 'resample' });
      assert.deepEqual([result.json.width, result.json.height], SIZES[preset]);
      near(result.json.cell * (result.json.width - 1), 768, 1e-6, 'the width in metres');
      const heightAt = open(result);
      for (const [x, z, height] of PROBES) near(heightAt(x, z), height, 0.002, `the height at ${x},${z}`);
    });

    it(`lines up a region with the origin in ${preset}`, async () => {
      const result = await exported(scene, preset, {
        region: [160, 60, 700, 460],
        origin: [300, 200],
        heightRange: [-50, 100],
      });
      assert.match(result.warnings.join(), /Land outside the region 160,60,700,460/);
      const heightAt = open(result);
      for (const [x, z, height] of PROBES)
        near(heightAt(x - 300, z - 200), height, 0.004, `the height at ${x},${z}`);
    });
  }

  it("writes Unity's splat maps and holes north up, a power of two in size", async () => {
    const { path } = await exported(scene, 'unity');
    const [grass, forest, holes] = [
      readWithGdal(path('splat0.png')),
      readWithGdal(path('splat1.png'), 2),
      readWithGdal(path('holes.png')),
    ];
    assert.deepEqual([grass.width, grass.height, holes.width], [512, 512, 512]);
    assert.deepEqual(
      [sampleOf(grass, 310, 30), sampleOf(forest, 310, 30), sampleOf(grass, 310, 200)],
      [51, 204, 255],
    );
    assert.equal(holes.values.filter((value) => value === 255).length, 384 * 256 - 4 * 2);
    assert.equal(sampleOf(holes, 13, 21), 0);
  });

  it('gives Unreal a picture a layer, which sum to one, and hides what is not land', async () => {
    const { path, json } = await exported(scene, 'unreal');
    const layers = json.paint.map((name) => readWithGdal(path(name)));
    assert.ok(
      layers[0].values.every((_, i) => layers.reduce((sum, { values }) => sum + values[i], 0) === 255),
    );
    assert.equal(sampleOf(layers[5], 310, 30), 204);
    assert.equal(sampleOf(layers[2], 90, 150), 255, "the stem's cliff is rock");
    const hidden = readWithGdal(path(json.holes));
    assert.deepEqual(
      [
        [11, 20],
        [384, 256],
        [385, 256],
        [384, 257],
      ].map(([x, z]) => sampleOf(hidden, x, z)),
      [255, 0, 255, 255],
    );
  });

  it("keeps HTerrain's colours where alpha is 0", async () => {
    const { path } = await exported(scene, 'hterrain');
    assert.deepEqual(
      [1, 4].map((band) => sampleOf(readWithGdal(path('splat0.png'), band), 5, 5)),
      [255, 0],
    );
    assert.deepEqual(
      [1, 4].map((band) => sampleOf(readWithGdal(path('color.png'), band), 11, 20)),
      [255, 0],
    );
  });

  it("stores Terrain3D's control map bit for bit", async () => {
    const { bits, width } = readExr((await exported(scene, 'terrain3d')).path('control.exr'));
    assert.equal(bits[30 * width + 310], (5 << 27) | (0 << 22) | (51 << 14));
    assert.deepEqual([bits[5 * width + 5], bits[20 * width + 11], bits[300 * width + 400]], [0, 4, 4]);
  });

  it('names tiles as Unity counts them, and they share their edges', async () => {
    const { json, path } = await exported(scene, 'unity', { tileSize: 257 });
    const tall = (await exported(scene, 'unity', { tileSize: 129 })).json.tiles;
    assert.deepEqual([tall[0].heightmap, tall[0].position], ['heightmap_00_01.raw', [0, -12.25, -256]]);
    assert.deepEqual([tall[5].heightmap, tall[5].position], ['heightmap_02_00.raw', [512, -12.25, -512]]);
    const [west, east] = json.tiles.map(({ heightmap }) => readRaw(path(heightmap), 257));
    for (let row = 0; row < 257; row++) assert.equal(sampleOf(west, 256, row), sampleOf(east, 0, row));
    assert.equal(sampleOf(east, 0, 256 - 50), 65_535);
  });

  it('writes plain files that GDAL and OpenEXR read', async () => {
    const tif = (await exported(scene, 'tif')).path('heightmap.tif');
    assert.deepEqual(readWithGdal(tif).values, heights);
    assert.deepEqual(JSON.parse(run('gdalinfo', '-json', tif)).geoTransform, [-1, 2, 0, 1, 0, -2]);
    assert.deepEqual(readExr((await exported(scene, 'exr')).path('heightmap.exr')).values, heights);
    const png = readWithGdal((await exported(scene, 'png')).path('heightmap.png'));
    allNear(
      png.values.map((code) => code * STEP - 12.25),
      heights,
      0.51 * STEP,
    );
  });
});

describe('land with a stray block far away', () => {
  for (const preset of ['unity', 'unreal', 'terrain3d', 'hterrain']) {
    it(`gets tiles only where there is land, for ${preset}`, async () => {
      const world = newWorld({ blocks: [1, 1] });
      await world.apply({ tool: 'add-block', block: [20, 20] });
      const tileSize = { unreal: 505, terrain3d: 256 }[preset] ?? 257;
      const { json, path } = await exported(await exportSceneOf(world), preset, { tileSize });
      const starts = { unreal: 2520 }[preset] ?? 2560;
      assert.deepEqual(
        json.tiles.map(({ column, row }) => [column, row]),
        [
          [0, 0],
          [starts, starts],
        ],
      );
      assert.equal(readdirSync(path('.')).filter((name) => name.startsWith('height')).length, 2);
    });
  }
});

describe('the blocks preset', () => {
  it('holds normals and heights for two detail levels', async () => {
    const scene = await letterLevel();
    const { json, path } = await exported(scene, 'blocks');
    assert.deepEqual(json.blocks[4], { block: [1, 1], file: 'block_1_1.bin', position: [256, 0, 256] });
    const vertexAt = (x, z, [blockX, blockZ] = [x >> 7, z >> 7]) => {
      const floats = floatsOf(readFileSync(path(`block_${blockX}_${blockZ}.bin`)));
      assert.equal(floats.length, 129 * 129 * 8);
      return [...floats.subarray(8 * ((z - 128 * blockZ) * 129 + x - 128 * blockX))].slice(0, 8);
    };
    for (const [x, z, height] of PROBES)
      assert.deepEqual(vertexAt(x / 2, z / 2), [0, 1, 0, height, 0, 1, 0, height]);
    assert.ok(vertexAt(90, 150)[0] < -0.9, "the stem's west cliff faces west");
    assert.deepEqual(vertexAt(128, 40, [0, 0]), vertexAt(128, 40, [1, 0]));
    const [northWest, middle, southEast] = [-1, 0, 1].map((step) => vertexAt(329 + step, 209 + step));
    near(middle[7], (northWest[3] + southEast[3]) / 2, 1e-5);
    assert.notEqual(middle[7], middle[3]);
  });
});
