/** Each preset is read by a program that we did not write, and placed by the numbers in its own instructions. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { decode } from 'fast-png';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { planExport } from '../../src/formats/export/index.js';
import { encodePng } from '../../src/formats/export/png.js';
import { fileStem } from '../../src/ui/kit/text.js';
import { needs } from '../support/server.js';
import { newWorld } from '../support/worlds.js';
import {
  allNear,
  cutHole,
  exported,
  floatsOf,
  furnishedLetterWorld,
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
    for (const height of [min, max])
      assert.match(String(height), /^-?(1?\d{1,3}(\.\d\d?)?|2000)$/, 'typeable');
    const code = (x, z) => sampleOf(raw, (x - at[0]) / scale[0], (z - at[2]) / scale[2]);
    return (x, z) => scale[1] * (min + ((max - min) * code(x, z)) / 65_535);
  },
  terrain3d({ instructions, path, json }) {
    const spacing = Number(/Spacing: (\S+)\.\n/.exec(instructions)[1]);
    const scale = Number(/Import Scale: (\S+)\. /.exec(instructions)[1]);
    const places = [.../Import Position: .*/.exec(instructions)[0].matchAll(/X (-?\d+), Y (-?\d+)[ .]/g)];
    const [metres, samples] = [places[0], places.at(-1)].map((place) => place.slice(1).map(Number));
    // Release 1.0 starts at the region that holds a place in metres, and later ones count samples.
    const regionOf = (at) => Math.floor(Math.fround(at / Math.fround(spacing)) / 256);
    assert.deepEqual(
      metres.map((at) => 256 * regionOf(at)),
      samples,
    );
    const exr = readExr(path(json.heightmap));
    const sampleAt = (at, axis) => (at * scale) / spacing - samples[axis];
    return (x, z) => sampleOf(exr, sampleAt(x, 0), sampleAt(z, 1));
  },
};

/** A GLB's nodes and vertices as assimp reads them. */
function readWithAssimp(path) {
  run('assimp', 'export', path, `${path}.json`, '-fassjson');
  const { rootnode, meshes } = JSON.parse(readFileSync(`${path}.json`, 'utf8'));
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)];
  const nodes = all(rootnode);
  const named = (name) => nodes.find((node) => node.name === name);
  return {
    names: nodes.map(({ name }) => name),
    placeOf: (name) => [3, 7, 11].map((at) => named(name).transformation[at]),
    verticesOf(name) {
      const { vertices } = meshes[named(name).meshes[0]];
      return Array.from({ length: vertices.length / 3 }, (_, i) => vertices.slice(3 * i, 3 * i + 3));
    },
  };
}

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

describe('what stands on the land', needs('gdal_translate', 'exrheader', 'exrmaketiled', 'assimp'), () => {
  let scene;
  before(async () => (scene = await exportSceneOf(await furnishedLetterWorld())));

  for (const preset of ['unreal', 'terrain3d', 'hterrain']) {
    for (const options of [{}, { fit: 'resample', origin: [301, 203] }]) {
      it(`lines up with the terrain in ${preset}, given ${JSON.stringify(options)}`, async () => {
        const result = await exported(scene, preset, options);
        assert.match(result.instructions, /contents\.glb/);
        const heightAt = ENGINES[preset](result);
        const { names, placeOf, verticesOf } = readWithAssimp(result.path(result.json.contents));
        assert.ok(!names.some((name) => /^(Terrain|Collision)/.test(name)));
        for (const [name, height] of Object.entries({ Crate: 45.5, spawn: 20, bush: 30 })) {
          const [x, y, z] = placeOf(name);
          allNear([y, heightAt(x, z)], [height, height], 0.01);
        }
        const lake = verticesOf('Water_Pit');
        const [[west, east], [north, south]] = [0, 2].map((axis) =>
          [Math.min, Math.max].map((extreme) => extreme(...lake.map((vertex) => vertex[axis]))),
        );
        const [x, z] = [(west + east) / 2, (north + south) / 2];
        allNear([x + result.json.origin[0], z + result.json.origin[1]], [680, 440], 0.01);
        allNear([lake[0][1], heightAt(x, z), verticesOf('Sea')[0][1]], [-2, -12.25, -20], 0.01);
      });
    }
  }

  it("packs the layers for Godot's add-ons: tinted, of one size, and with alpha that its importer keeps", async () => {
    const bytes = encodePng(4, 4, new Uint8Array(48).fill(200));
    const textures = scene.textures.map((texture, i) =>
      i === 2
        ? { ...texture, pictures: [{ role: 'color', asset: 'grey', name: 'grey.png', bytes }] }
        : texture,
    );
    const { json, path } = await exported({ ...scene, textures }, 'terrain3d');
    const pictures = json.packed.flatMap(Object.values).map((name) => decode(readFileSync(path(name))));
    assert.deepEqual(
      pictures.map(({ width, channels }) => [width, channels]),
      Array(16).fill([1024, 4]),
    );
    assert.deepEqual([...pictures[4].data.subarray(0, 3)], [40, 80, 200]);
    assert.ok(pictures[0].data.every((value, i) => i % 4 < 3 || (value >= 20 && value < 255)));
  });

  it('tells Unreal of the mask without which its padding shows, and of the textures', async () => {
    const { instructions } = await exported(scene, 'unreal');
    assert.match(instructions, /Masked.*Landscape Visibility Mask/);
    assert.match(instructions, /Mapping Scale: .*rock 3.5 \(multiplied by #3366ff\)/);
  });

  it('names no file as a Windows device, and no two alike but for their case', async () => {
    const names = ['aux', 'AUX.glb', 'COM¹', 'Nul ', 'aux_model', 'Rock', 'rock', 'water_pit'];
    const models = new Map(names.map((name) => [name, { ...scene.models.get('box'), name }]));
    const objects = names.map((model) => ({ ...scene.objects[0], model }));
    const layers = scene.layers.map((layer, i) => ({ ...layer, name: i % 2 ? 'con' : 'CON' }));
    const { files } = await exported({ ...scene, models, objects, layers }, 'unreal');
    const written = [...files.map(({ name }) => name), ...['con', 'LPT²', ' prn.'].map(fileStem)];
    const isDevice = (name) => /(^|\/)(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)/i.test(name);
    assert.deepEqual(written.filter(isDevice), []);
    assert.equal(new Set(written.map((name) => name.toLowerCase())).size, written.length);
  });
});

describe("land past an add-on's limits", needs('gdal_translate', 'exrheader', 'exrmaketiled'), () => {
  for (const heightRange of [
    [-12.3456, 50.001],
    [-2500.5, 7000.123],
  ]) {
    it(`gives HTerrain heights that can be typed for the range ${heightRange.join(':')}`, async () => {
      const heightAt = ENGINES.hterrain(await exported(await letterLevel(), 'hterrain', { heightRange }));
      const step = (heightRange[1] - heightRange[0]) / 65_535;
      for (const [x, z, height] of PROBES) near(heightAt(x, z), height, 0.51 * step);
    });
  }

  it('scales the whole level where Terrain3D cannot take the spacing', async () => {
    const result = await exported({ ...(await letterLevel()), cell: 0.125, sea: true }, 'terrain3d');
    assert.match(
      result.instructions,
      /2 times its size[^]*Spacing: 0.25\.[^]*Import Scale: 2\.[^]*at scale 2\./,
    );
    near(ENGINES.terrain3d(result)(540 / 16, 100 / 16), 45.5, 0.002);
  });

  it("says when the land lies outside Terrain3D's regions", async () => {
    const scene = await letterLevel();
    const stepsFrom = (east) => planExport(scene, 'terrain3d', { origin: [east, 0] }).instructions;
    assert.doesNotMatch(stepsFrom(-7168), /reaches past/);
    assert.match(stepsFrom(-7680), /reaches past/);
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
