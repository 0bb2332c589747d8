import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { decode, encode } from 'fast-png';
import { zipSync } from 'fflate';
import { normalOf, cross, minus } from '../../src/base/vectors.js';
import { companionsOnDisk } from '../../src/cli/model-files.js';
import { openWorldFile } from '../../src/doc/world-file.js';
import { textFile } from '../../src/formats/files.js';
import { importKit, importModels, importOnlyModel, readModel } from '../../src/formats/models/index.js';
import { areModelFiles, kitFilesAmong } from '../../src/formats/models/names.js';
import { World } from '../../src/index.js';
import { glbJsonOf } from '../../src/objects/models.js';
import { assertSign, cornersOf, imported, tidy } from '../support/imported-models.js';
import { plainPng, squareModel } from '../support/models.js';
import { Random } from '../support/random.js';
import { scratchFolder } from '../support/scratch.js';
import { FBX_FORMS, fbxFile, fbxNode, RED, SIGN_OBJ, signFbx, signObj } from '../support/static-models.js';

const refuses = (files, message) => assert.rejects(importModels(files), { name: 'InputError', message });
const zipOf = (files) => ({
  name: 'pack.zip',
  bytes: zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))),
});
const objOf = (text) => [textFile('a.obj', text)];

async function assertReadOrRefused([file, ...others], seed) {
  const random = new Random(seed);
  let refused = 0;
  for (let round = 0; round < 100; round++) {
    const bytes = file.bytes.with(
      random.integer(0, file.bytes.length - 1),
      random.pick([0x39, 0x2d, 0x2f, 0, 0xff]),
    );
    await importModels([{ ...file, bytes }, ...others]).then(
      ([{ glb }]) => readModel(glb, 'a'),
      ({ name, message }) => (refused++, assert.match(`${name} ${message}`, /^InputError sign\.\w+: /)),
    );
  }
  assert.ok(refused > 10);
}

describe('an OBJ', () => {
  it('comes with the texture that its MTL names, loose or zipped', async () => {
    assertSign(await imported(signObj()));
    assertSign(await imported([zipOf(signObj())]));
  });

  it('is read however its writer spells it', async () => {
    for (const text of [
      `\uFEFF${SIGN_OBJ.replaceAll('\n', '\r\n').replaceAll('v ', '  v\t')}`,
      SIGN_OBJ.replace('1/1 2/2 3/3 4/4', '-4/-4 -3/-3 \\\n -2/-2 -1/-1 # the front'),
      SIGN_OBJ.replace('v 2 3 0', 'v 2,0 0,3e1 0,0').replace('Sign.MTL', 'old name.mtl'),
      `# This file uses centimeters as units for non-parametric coordinates.\n${SIGN_OBJ.replace(/(?<=^v .*)[23]/gm, '$&00')}`,
    ])
      assertSign(await imported(signObj(undefined, text)));
  });

  it('keeps the area and the side of any polygon, concave or not', async () => {
    const random = new Random(19);
    for (let round = 0; round < 40; round++) {
      const [count, axis, side] = [random.integer(4, 12), random.integer(0, 2), random.pick([1, -1])];
      const radii = Array.from({ length: count }, () => random.integer(1, 9));
      const step = (2 * Math.PI) / count;
      const points = radii.map((radius, at) => [
        0,
        radius * Math.cos(at * step),
        side * radius * Math.sin(at * step),
      ]);
      const lines = points.map((point) => `v ${[0, 1, 2].map((at) => point[(at + 3 - axis) % 3]).join(' ')}`);
      const { part } = await imported(
        objOf(`${lines.join('\n')}\nf ${radii.map((_, at) => at + 1).join(' ')}`),
      );
      let area = radii.reduce((sum, radius, at) => sum + radius * radii.at(at - 1) * Math.sin(step), 0);
      for (let start = 0; start < part.indices.length; start += 3) {
        const [a, b, c] = cornersOf(part, start);
        const piece = side * cross(minus(b, a), minus(c, a))[axis];
        assert.ok(piece > -1e-3, `round ${round} has a triangle that is turned over`);
        area -= piece;
      }
      assert.ok(Math.abs(area) < 1e-3, `round ${round} misses ${area}`);
    }
  });

  it('is shaded by its normals, or else by its smoothing groups', async () => {
    const roof = 'v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n';
    const ridgeOf = async (faces) => tidy((await imported(objOf(roof + faces))).part.normals.slice(0, 3));
    assert.deepEqual(await ridgeOf('f 1 2 3\nf 2 1 4'), [0.707, 0.707, 0]);
    assert.deepEqual(await ridgeOf('s 1\nf 1 2 3\nf 2 1 4'), [0, 1, 0]);
    assert.deepEqual(await ridgeOf('vn 0 0 5\nf 1//1 2//1 3//1'), [0, 0, 1]);
  });

  it('keeps colours, opacity, light and tiling', async () => {
    const { part } = await imported(signObj('Kd 0.2 0.4 0.6\nd 0.5\nTr 0.9\nKe 1 0.5 0'));
    assert.deepEqual(
      [tidy(part.colors.slice(0, 3)), part.alphas[0], part.emission],
      [[0.2, 0.4, 0.6], 0.5, [1, 0.5, 0]],
    );
    const tiled = await imported(signObj('map_Kd -clamp off -s 4 2 1 -o 1 0 0 red paint.png'));
    assert.deepEqual([Math.max(...tiled.part.uvs), Math.min(...tiled.part.uvs)], [5, -1]);
    const painted = await imported(objOf('v 0 0 0 255 0 0\nv 1 0 0 255 0 0\nv 0 1 0 255 0 0\nf 1 2 3'));
    assert.deepEqual(tidy(painted.part.colors.slice(0, 3)), [1, 0, 0]);
  });

  it('cuts its texture out by the opacity map, and takes a bump map only if it holds normals', async () => {
    const mask = {
      name: 'mask.png',
      bytes: encode({ width: 2, height: 2, channels: 1, data: Uint8Array.of(0, 255, 255, 0) }),
    };
    const leaf = await imported([...signObj('map_Kd red paint.png\nmap_d mask.png\nbump mask.png'), mask]);
    assert.deepEqual([...decode(leaf.part.texture).data.slice(0, 8)], [255, 0, 0, 0, 255, 0, 0, 255]);
    assert.deepEqual([leaf.part.cutoff, leaf.part.normalMap], [0.5, undefined]);
    const normals = { name: 'n.png', bytes: plainPng([128, 128, 255]) };
    assert.deepEqual(
      (await imported([...signObj('map_Bump -bm 1 n.png'), normals])).part.normalMap.texture,
      normals.bytes,
    );
  });

  it('takes a TGA, also in place of the picture that it names', async () => {
    const tga = {
      name: 'paint.tga',
      bytes: Uint8Array.of(
        0,
        0,
        2,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        2,
        0,
        2,
        0,
        24,
        0,
        ...Array(4).fill([30, 20, 10]).flat(),
      ),
    };
    const { part, notes } = await imported([zipOf([...signObj('map_Kd paint.psd'), tga])]);
    assert.deepEqual([[...decode(part.texture).data.slice(0, 4)], notes], [[10, 20, 30, 255], []]);
  });

  it('names the MTL or the texture that it came without', async () => {
    const [obj, mtl] = signObj();
    assert.match(
      (await imported([obj])).notes.join(),
      /^sign.obj: its materials are in Sign.MTL, which is missing/,
    );
    assert.match(
      (await imported([obj, mtl])).notes.join(),
      /^sign.obj: its texture C:.*Red Paint.PNG is missing/,
    );
  });

  it('is refused with the line of its fault, or past the limit', async () => {
    await refuses(objOf('v 0 0 0\nv 1 x 0'), /^a.obj: line 2, "v 1 x 0", needs 3 numbers/);
    await refuses(objOf('v 0 0 0\nv 1 0 0\nf 1 2 3'), /^a.obj: line 3 uses a vertex that is not there/);
    await refuses(objOf('v 0 0 0'), /has no faces/);
    await refuses(signObj('Kd red'), /^sign.obj: sign.mtl: line 2/);
    await refuses(objOf(`f ${'1 '.repeat(500_003)}`), /at least 500,001 triangles, which is past the limit/);
    await assertReadOrRefused(signObj(), 1);
  });
});

for (const form of FBX_FORMS) {
  describe(`an FBX (${form})`, () => {
    const sign = (options?) => imported([fbxFile(signFbx(options), form), RED]);

    it('comes with its texture, from a file or from itself', async () => {
      assertSign(await sign());
      assertSign(await imported([fbxFile(signFbx({ content: RED.bytes }), form)]));
    });

    it('is in metres with y up, whatever its unit and axes', async () => {
      assertSign(await sign({ settings: {}, vertices: [0, 0, 0, 200, 0, 0, 200, 300, 0, 0, 300, 0] }));
      const zUp = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54 };
      assertSign(
        await sign({
          settings: zUp,
          vertices: [0, 0, 0, 2, 0, 0, 2, 0, 3, 0, 0, 3].map((metres) => metres / 0.0254),
        }),
      );
    });

    it('stands where its nodes put it, and a mirrored one keeps its front', async () => {
      const objects = [fbxNode(6n, 'yard', { 'Lcl Scaling': [2, 2, 2], 'Lcl Translation': [0, 0, 1] })];
      const within = async (node) =>
        (
          await sign({
            node,
            objects,
            links: [
              [2n, 6n],
              [6n, 0n],
            ],
          })
        ).bounds;
      for (const InheritType of [0, 1])
        assert.deepEqual(
          await within({ InheritType, 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90] }),
          [-4, 0, 1, 2, 4, 1],
        );
      assert.deepEqual(await within({ InheritType: 2, 'Lcl Translation': [1, 0, 0] }), [2, 0, 1, 4, 3, 1]);
      const { part } = await sign({ node: { 'Lcl Scaling': [-1, 1, 1] } });
      assert.deepEqual(tidy(normalOf(...cornersOf(part))), [0, 0, 1]);
    });

    it('leaves out collision shapes and coarser levels', async () => {
      const objects = [fbxNode(6n, 'UCX_sign'), fbxNode(7n, 'sign_LOD1')];
      assertSign(
        await sign({
          objects,
          links: [
            [2n, 0n],
            [6n, 0n],
            [7n, 0n],
            [1n, 6n],
            [1n, 7n],
          ],
        }),
      );
    });

    it('is refused if it is cut off or damaged', async () => {
      const file = fbxFile(signFbx(), form);
      await refuses([{ ...file, bytes: file.bytes.slice(0, -40) }], /^sign.fbx: it is (cut off|damaged)/);
      await assertReadOrRefused([file, RED], 2);
    });
  });
}

it('refuses an ASCII FBX with a brace too many', () =>
  refuses([textFile('a.fbx', '; FBX 7.4.0\nObjects: {\n}\n}\n')], /a brace closes nothing/));

it('refuses an FBX past the limits before it is interpreted', async () => {
  const corners = new Int32Array(500_003).with(-1, -1);
  await refuses([fbxFile(signFbx({ corners }))], /500,001 triangles, which is past the limit/);
  const file = fbxFile(signFbx());
  const count = Buffer.from(file.bytes).indexOf('Vertices') + 'Vertices'.length + 1;
  new DataView(file.bytes.buffer).setUint32(count, 1e8, true);
  await refuses([file], /its meshes unpack to 763 MB/);
});

describe('a specular-glossiness material', () => {
  const NAME = 'KHR_materials_pbrSpecularGlossiness';
  const withMaterial = (values, extra = []) =>
    squareModel((json) => {
      Object.assign(json, {
        materials: [{ extensions: { [NAME]: values } }],
        extensionsUsed: [NAME],
        extensionsRequired: [NAME],
      });
      for (const { name } of extra) json.textures.push({ source: json.images.push({ uri: name }) - 1 });
    }).concat(extra);

  it('shows its diffuse colour and texture, to readers without the extension too', async () => {
    const { part, glb } = await imported(
      withMaterial({ diffuseTexture: { index: 0 }, diffuseFactor: [1, 0.5, 0.25, 1] }),
    );
    assert.deepEqual([part.texture, tidy(part.colors.slice(0, 3))], [RED.bytes, [1, 0.5, 0.25]]);
    const { materials, extensionsRequired } = glbJsonOf(glb);
    assert.deepEqual([materials[0].pbrMetallicRoughness.metallicFactor, extensionsRequired], [0, undefined]);
  });

  it('gives a metal its specular colour', async () => {
    const gold = await imported(
      withMaterial({ diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.75, 0.25] }),
    );
    assert.deepEqual(tidy(gold.part.colors.slice(0, 3)), [1, 0.75, 0.25]);
    const maps = { diffuseTexture: { index: 1 }, specularGlossinessTexture: { index: 0 } };
    const { part } = await imported(withMaterial(maps, [{ name: 'black.png', bytes: plainPng([0, 0, 0]) }]));
    assert.deepEqual([...decode(part.texture).data.slice(0, 3)], [255, 0, 0]);
  });
});

describe('the files of a drop', () => {
  it('names a format that is not read, and what to convert it to', async () => {
    const [dae, blend] = [textFile('barn.DAE', '<?xml'), textFile('sign.blend', '')];
    await refuses([dae, RED], /^barn.DAE: it is a COLLADA model, which cannot be read. Convert it to glTF/);
    await refuses([zipOf([blend, RED])], /^pack.zip: sign.blend: it is a Blender file.*Export/);
    assert.throws(() => kitFilesAmong([{ name: 'kit/rock.stl', size: 9 }]), /rock.stl: it is an STL model/);
    assertSign(await imported([blend, ...signObj()]));
  });

  it('leaves a heightmap that comes with a mesh to the land', () => {
    assert.deepEqual([['a.obj', 'a.png'], ['a.stl'], ['a.obj', 'a.r16'], ['a.png']].map(areModelFiles), [
      true,
      true,
      false,
      false,
    ]);
  });

  it('takes each model of a kit once, with the texture that is nearest to it', async () => {
    const within = (folder, files) => files.map((file) => ({ ...file, name: `kit/${folder}/${file.name}` }));
    const blue = { name: 'maps/red paint.png', bytes: plainPng([0, 0, 255]) };
    const post = { ...fbxFile(signFbx({ path: 'D:\\art\\red paint.png' })), name: 'post.fbx' };
    const files = [
      ...within('OBJ', signObj()),
      ...within('FBX', [fbxFile(signFbx()), RED]),
      ...within('post', [post, blue]),
    ];
    const { models } = await importKit(
      kitFilesAmong(files.map((file) => ({ ...file, size: file.bytes.length }))),
    );
    assert.deepEqual(
      models.map(({ file }) => file),
      ['post.fbx', 'sign.fbx'],
    );
    assert.deepEqual((await readModel(models[0].glb, 'post'))[0].texture, blue.bytes);
  });
});

function folderWith(files) {
  const folder = scratchFolder();
  for (const { name, bytes } of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

it("finds a glTF's texture on disk by a path from another machine", async () => {
  const folder = folderWith([squareModel()[1], { ...RED, name: 'art/Skins/red paint.png' }]);
  for (const uri of [
    'art\\Skins\\red paint.png',
    'ART/skins/Red%20Paint.PNG',
    'C:\\Ada\\art\\skins\\red paint.png',
    'file:///home/ada/art/Skins/red%20paint.png',
  ]) {
    const [{ name, bytes }] = squareModel((json) => (json.images[0].uri = uri));
    const { glb } = await importOnlyModel([{ name: join(folder, name), bytes }], companionsOnDisk());
    assert.deepEqual((await readModel(glb, 'a'))[0].texture, RED.bytes);
  }
});

it('places the same OBJ from the command line and from the library', async () => {
  const world = World.create({ blocks: [1, 1], as: 'Ada' });
  const [obj, mtl] = signObj();
  const folder = folderWith([
    obj,
    mtl,
    { ...RED, name: `textures/${RED.name}` },
    { name: 'a.terrajam', bytes: world.save() },
  ]);
  const args = [
    'bin/terrajam.js',
    'model',
    join(folder, 'a.terrajam'),
    join(folder, obj.name),
    '--at',
    '5,6',
    '--as',
    'Ada',
  ];
  const hash = spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout.trim();
  assert.ok(openWorldFile(readFileSync(join(folder, 'a.terrajam'))).assets.has(hash));

  await assert.rejects(world.model(signObj(), { at: [5] }), { name: 'InputError' });
  assert.equal(openWorldFile(world.save()).assets.has(hash), false);
  assert.deepEqual(await world.model(signObj(), { at: [5, 6] }), {
    model: hash,
    name: 'sign',
    triangles: 2,
    notes: [],
    warnings: [],
  });
  assert.equal((await world.kit([fbxFile(signFbx()), RED])).added, 1);
  assert.equal((await world.info()).objects, 1);
  await world.undo();
  await world.undo();
  assert.equal((await world.info()).objects, 0);
  world.close();
});
