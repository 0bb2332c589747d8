import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, it, mock } from 'node:test';
import { zipSync } from 'fflate';
import validator from 'gltf-validator';
import { kitOf } from '../../src/doc/kinds/kit.js';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { importModels, readModel } from '../../src/formats/models/index.js';
import { boundsOfParts, modelName } from '../../src/objects/models.js';
import { NO_SAMPLES, plainPng, SAMPLE_MODELS, squareModel } from '../support/models.js';
import { Random } from '../support/random.js';
import { scratchFolder } from '../support/scratch.js';

const fetched = mock.method(globalThis, 'fetch', () => Promise.reject(new Error('fetched')));
const zipOf = (files, folder = '') => ({
  name: 'pack.zip',
  bytes: zipSync(Object.fromEntries(files.map(({ name, bytes }) => [folder + name, bytes]))),
});
const refuses = (files, message) => assert.rejects(importModels(files), { name: 'InputError', message });

describe('sample models', { skip: NO_SAMPLES }, () => {
  for (const { name, paths, triangles } of SAMPLE_MODELS) {
    it(`makes ${name} one valid, plain GLB of ${triangles} triangles`, async () => {
      const files = paths.map((path) => ({ name: basename(path), bytes: readFileSync(path) }));
      const [model] = await importModels(files);
      const { issues, info } = await validator.validateBytes(model.glb);
      assert.deepEqual(
        [model.triangles, info.totalTriangleCount, issues.numErrors],
        [triangles, triangles, 0],
      );
      assert.doesNotMatch(String(info.extensionsUsed), /draco|meshopt|quantization/);
      assert.ok(info.resources.every(({ storage }) => storage !== 'external'));
      assert.deepEqual((await importModels([zipOf(files, 'kit/')]))[0].glb, model.glb);
    });
  }
});

describe('importing a model', () => {
  it('finds companions whatever their folder and letter case, and keeps the name', async () => {
    const [{ glb, triangles }] = await importModels(squareModel());
    const [part] = await readModel(glb, 'square');
    assert.deepEqual([triangles, modelName('0'.repeat(64), glb)], [2, 'square']);
    assert.deepEqual(part.texture, plainPng([255, 0, 0]));
    assert.deepEqual(
      [...part.normals].filter((_, at) => at % 3 === 1),
      [1, 1, 1, 1, 1, 1],
    );
  });

  it("prefers the file at the model's own path to another of that name", async () => {
    const [gltf, data, red] = squareModel();
    const files = [
      { name: 'a/red paint.png', bytes: plainPng([0, 0, 255]) },
      gltf,
      data,
      { ...red, name: 'maps/red paint.png' },
    ];
    const [{ glb }] = await importModels([zipOf(files)]);
    assert.deepEqual((await readModel(glb, 'square'))[0].texture, red.bytes);
  });

  it('places every use of a mesh by its nodes', async () => {
    const [{ glb, triangles }] = await importModels(
      squareModel((json) => {
        json.nodes = [
          { children: [1, 2], scale: [2, 2, 2] },
          { mesh: 0 },
          { mesh: 0, translation: [0, 5, 0] },
        ];
      }),
    );
    const { min, max } = boundsOfParts(await readModel(glb, 'square'));
    assert.deepEqual([triangles, min, max], [4, [-8, 2, -8], [8, 12, 8]]);
  });

  it('names the file and the cause of each fault', async () => {
    const [gltf, data, texture] = squareModel();
    const [{ glb }] = await importModels(squareModel());
    const huge = plainPng([0, 0, 0]).slice();
    new DataView(huge.buffer).setUint32(16, 20_000);
    await refuses([gltf, data], /^square.gltf: its texture maps\/Red paint.png is missing/);
    await refuses([gltf, texture], /^square.gltf: its data file square.bin is missing/);
    await refuses([gltf, { ...data, bytes: data.bytes.subarray(0, 40) }, texture], /square.bin is cut off/);
    await refuses(
      [gltf, data, { ...texture, bytes: data.bytes }],
      /^square.gltf: its texture .* is not a PNG/,
    );
    await refuses([gltf, data, { ...texture, bytes: huge }], /20000×2 pixels, past the limit of 8192/);
    await refuses([{ name: 'a.glb', bytes: glb.subarray(0, 300) }], /^a.glb: it is cut off/);
    await refuses([{ name: 'a.glb', bytes: new Uint8Array() }], /^a.glb: it is not a glTF model/);
    await refuses(
      [{ name: 'a.glb', bytes: new Uint8Array(70 << 20) }],
      /^a.glb: it takes 70 MB, which is past the limit of 64 MB/,
    );
    await refuses(
      [{ name: 'a.zip', bytes: zipOf([gltf]).bytes.subarray(0, 60) }],
      /^a.zip: the zip is damaged/,
    );
    await refuses([zipOf([texture])], /^pack.zip: there is no .glb or .gltf/);
    await refuses(
      squareModel((json) => (json.asset.version = '1.0')),
      /Export it as glTF 2.0/,
    );
    await refuses(
      squareModel((json) => (json.extensionsRequired = ['ACME_fur'])),
      /needs the extension ACME_fur/,
    );
    await refuses(
      squareModel((json) => (json.nodes[0].children = [0])),
      /nodes form a loop/,
    );
    await refuses(
      squareModel((json) => (json.nodes = [{}])),
      /has no triangles/,
    );
    await refuses(
      squareModel((json) => (json.accessors[0].count = 1e9)),
      /unpack to \d+ MB/,
    );
    await refuses(
      squareModel((json) => (json.accessors[0] = { componentType: 5126, count: 600_002, type: 'VEC3' })),
      /600,000 triangles, which is past the limit of 500,000/,
    );
  });

  it('never fetches an address, in a dropped file or in an asset from a peer', async () => {
    for (const uri of ['http://127.0.0.1/a.png', '//127.0.0.1/a.png', 'http://127.0.0.1/data:a.png']) {
      const files = squareModel((json) => (json.images[0].uri = uri));
      await refuses(files, /^square.gltf: its texture is at .* may not load addresses/);
      await assert.rejects(readModel(files[0].bytes, 'asset'), { name: 'InputError' });
    }
    assert.equal(fetched.mock.callCount(), 0);
  });

  it('reads or refuses a damaged GLB, and does nothing else', async () => {
    const [{ glb }] = await importModels(squareModel());
    const random = new Random(6);
    let refused = 0;
    for (let round = 0; round < 200; round++) {
      const damaged = glb.with(random.integer(0, glb.length - 1), random.pick([0x39, 0x31, 0x2d, 0xff]));
      await readModel(damaged, 'a.glb').then(
        (parts) => assert.ok(parts.every(({ positions }) => positions.every(Number.isFinite))),
        ({ name, message }) => (refused++, assert.match(`${name} ${message}`, /^InputError a.glb: /)),
      );
    }
    assert.ok(refused > 50);
  });
});

it('places a model from the command line, or leaves the world as it was', () => {
  const folder = scratchFolder();
  const [gltf, data, texture] = squareModel();
  const [world, model] = [join(folder, 'a.terrajam'), join(folder, gltf.name)];
  const empty = encodeWorldFile(WorldDoc.create({ blocks: [1, 1] }));
  for (const { name, bytes } of [gltf, data, { name: 'a.terrajam', bytes: empty }])
    writeFileSync(join(folder, name), bytes);
  const run = () =>
    spawnSync(
      process.execPath,
      ['bin/terrajam.js', 'model', world, model, '--at', '12,-3.5', '--as', 'Ada'],
      { encoding: 'utf8' },
    );

  const failed = run();
  assert.deepEqual([failed.status, new Uint8Array(readFileSync(world))], [1, new Uint8Array(empty)]);
  assert.match(failed.stderr, /square.gltf: its texture maps\/Red paint.png is missing/);

  mkdirSync(join(folder, 'maps'));
  writeFileSync(join(folder, 'maps/Red paint.png'), texture.bytes);
  const hash = run().stdout.trim();
  const doc = openWorldFile(readFileSync(world));
  assert.deepEqual(
    [...sceneryOf(doc.log).objects.values()].map(({ model, x, z }) => [model, x, z]),
    [[hash, 12, -3.5]],
  );
  assert.ok(doc.assets.has(hash));
});

it("fills the palette from a kit's folder on the command line, once, and names what it left out", () => {
  const [folder, world] = [scratchFolder(), join(scratchFolder(), 'a.terrajam')];
  writeFileSync(world, encodeWorldFile(WorldDoc.create({ blocks: [1, 1] })));
  for (const [name, color] of [
    ['wall 10', 0],
    ['wall 2', 255],
  ]) {
    const [gltf, data] = squareModel();
    mkdirSync(join(folder, name, 'maps'), { recursive: true });
    writeFileSync(join(folder, name, `${name}.gltf`), gltf.bytes);
    writeFileSync(join(folder, name, data.name), data.bytes);
    writeFileSync(join(folder, name, 'maps/Red paint.png'), plainPng([color, 0, 0]));
  }
  writeFileSync(join(folder, 'broken.glb'), 'no model');
  const args = ['bin/terrajam.js', 'model', world, folder, '--palette', '--as', 'Ada'];
  const [first, second] = [0, 1].map(() => spawnSync(process.execPath, args, { encoding: 'utf8' }));
  assert.match(first.stderr, /Left out broken.glb: it is not a glTF model.*\nAdded 2 models/);
  assert.match(second.stderr, /Added 0 models/);
  const doc = openWorldFile(readFileSync(world));
  const kit = kitOf(doc.log);
  assert.equal(first.stdout, `${kit[0]} wall 2\n${kit[1]} wall 10\n`);
  assert.equal(sceneryOf(doc.log).objects.size, 0);
});

describe("a model's material", () => {
  async function partWith(material, extensionsUsed?) {
    const files = squareModel((json) => Object.assign(json, { materials: [material], extensionsUsed }));
    const [{ glb }] = await importModels(files);
    return (await readModel(glb, 'square'))[0];
  }

  it('keeps its normal and emissive maps, each with its own coordinates', async () => {
    const part = await partWith(
      {
        normalTexture: { index: 0, scale: 0.5, extensions: { KHR_texture_transform: { scale: [3, 3] } } },
        emissiveTexture: { index: 0 },
        emissiveFactor: [1, 0.5, 0],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
      },
      ['KHR_texture_transform', 'KHR_materials_emissive_strength'],
    );
    assert.deepEqual([part.emission, part.normalScale, part.alphas], [[4, 2, 0], 0.5, undefined]);
    assert.deepEqual([Math.max(...part.normalMap.uvs), Math.max(...part.emissiveMap.uvs)], [3, 1]);
  });

  it('is blended if it says so or transmits light, and otherwise ignores its alpha', async () => {
    const tinted = { pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.25] } };
    assert.equal((await partWith({ ...tinted, alphaMode: 'BLEND' })).alphas[0], 0.25);
    assert.equal((await partWith(tinted)).alphas, undefined);
    const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
    const glass = await partWith({ extensions }, Object.keys(extensions));
    assert.equal(glass.alphas[0], Math.fround(0.2));
  });
});
