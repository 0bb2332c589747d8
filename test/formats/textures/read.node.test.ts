import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { encode } from 'jpeg-js';
import { exrRgb } from '../../../src/formats/export/rasters.js';
import { decodePicture } from '../../../src/formats/textures/decode.js';
import { mapsOfPictures } from '../../../src/formats/textures/layer.js';
import { readColorMap, readTextureSet } from '../../../src/formats/textures/read.js';
import { needs } from '../../support/server.js';
import { allNear, fileOf, run, scratch } from '../fixtures.js';
import { makePng } from '../make-png.js';
import { bumps, LAVA, lavaSet, picture, plain } from './pictures.js';

const lazy = ({ name, bytes }) => ({ name, size: bytes.length, read: () => bytes });
const read = (files, options?) => readTextureSet(files.map(lazy), options);
const rolesOf = ({ pictures }) => Object.fromEntries(pictures.map(({ name, role }) => [name, role]));
const mapsOf = async (files, options?) =>
  mapsOfPictures({ pictures: (await read(files, options)).pictures, color: '#102030' });
const texel = (data, index) => [...data.subarray(4 * index, 4 * index + 4)];
const zip = (name, files) => ({
  name,
  bytes: zipSync(Object.fromEntries(files.map((f) => [f.name, f.bytes]))),
});

describe("a texture's pictures", () => {
  // Each name has its role, or the reason for which it is left aside.
  const SETS = {
    ambientCG: {
      'Metal032.png': 'a preview',
      'Metal032_2K-JPG.usdc': 'not a picture',
      'Metal032_2K-JPG_AmbientOcclusion.png': 'ambient occlusion',
      'Metal032_2K-JPG_Color.png': 'color',
      'Metal032_2K-JPG_Displacement.png': 'height',
      'Metal032_2K-JPG_Emission.png': 'emission',
      'Metal032_2K-JPG_Metalness.png': 'metalness',
      'Metal032_2K-JPG_NormalDX.png': 'Metal032_2K-JPG_NormalGL.png is used in its place',
      'Metal032_2K-JPG_NormalGL.png': 'normal',
      'Metal032_2K-JPG_Roughness.png': 'roughness',
    },
    'Poly Haven': {
      'rough_wood_diff_1k.png': 'color',
      'rough_wood_nor_dx_1k.png': 'normal-directx',
      'rough_wood_arm_1k.png': 'packed',
      'rough_wood_rough_ao_1k.png': 'ambient occlusion',
      'rough_wood_disp_1k.png': 'height',
      'rough_wood_bump_1k.png': 'rough_wood_disp_1k.png is used in its place',
      'rough_wood_spec_1k.png': 'reflectance',
    },
    'Substance Painter': {
      'Cliff_Base_Color.1001.png': 'color',
      'Cliff_Normal_DirectX.1001.png': 'normal-directx',
      'Cliff_OcclusionRoughnessMetallic.1001.png': 'packed',
      'Cliff_Mixed_AO.1001.png': 'ambient occlusion',
      'Cliff_Height.1001.png': 'height',
    },
    'Substance Designer': {
      'ash_basecolor.png': 'color',
      'ash_normal.png': 'normal-directx',
      'ash_glossiness.png': 'gloss',
      'ash_specularLevel.png': 'reflectance',
    },
    'a game': { 'T_Ice_D.PNG': 'color', 'T_Ice_N.PNG': 'normal', 'T_Ice_ORM.PNG': 'packed' },
    'someone who puts the role first': { 'albedo moss.png': 'color', 'height moss.png': 'height' },
  };
  for (const [source, expected] of Object.entries(SETS)) {
    it(`are told from the names that ${source} gives`, async () => {
      const set = await read(Object.keys(expected).map((name) => plain(name, [128, 128, 255])));
      const reasons = Object.fromEntries(set.leftAside.map(({ name, reason }) => [name, reason]));
      assert.deepEqual({ ...rolesOf(set), ...reasons }, expected);
    });
  }

  it('are told by their looks where the names say nothing, and the guess is stated', async () => {
    for (const name of ['lava.png', 'rough_stone.png', 'rusty_metal.png', 'rock_n.png'])
      assert.deepEqual(rolesOf(await read([plain(name, [90])])), { [name]: 'color' });
    const set = await read([plain('1.png', [90]), bumps('2.png', -1), plain('3.png', LAVA)]);
    assert.deepEqual(rolesOf(set), { '1.png': 'unused', '2.png': 'normal-directx', '3.png': 'color' });
    assert.match(
      set.notes.join('\n'),
      /1.png .* not used.*\n.*\n2.png .* fit DirectX.*\n.*3.png .* the colour/,
    );
  });

  it('give the same normals in either convention, named or not', async () => {
    const expected = (await mapsOf([bumps('a_nor_gl.png')])).normalRoughness;
    for (const file of [bumps('a_nor_dx.png', -1), bumps('a_normal.png', -1), bumps('a_normal.png')])
      allNear((await mapsOf([file])).normalRoughness, expected, 1);
    const misnamed = await mapsOf([bumps('a_nor_gl.png', -1)], { normals: 'directx' });
    allNear(misnamed.normalRoughness, expected, 1);
  });

  it('take the roles that they are given', async () => {
    const roles = { 'a_ao.png': 'height', 'b_color.png': 'color' };
    const set = await read(
      ['a_color.png', 'a_ao.png', 'b_color.png'].map((name) => plain(name, LAVA)),
      { roles },
    );
    assert.deepEqual(rolesOf(set), roles);
    await assert.rejects(read(lavaSet(), { roles: { 'x.png': 'color' } }), /x.png, which is not among/);
  });

  it('give roughness from gloss and from the green of a packed picture', async () => {
    for (const file of [
      plain('a_rough.png', [70]),
      plain('a_gloss.png', [185]),
      plain('a_arm.png', [255, 70, 0]),
    ])
      assert.deepEqual(texel((await mapsOf([file])).normalRoughness, 5), [128, 128, 255, 70]);
  });

  it('give normals from heights where there are none, leaning away from the high ground', async () => {
    const hill = picture('a_height.png', (x, row) => [
      Math.max(0, 255 - 20 * Math.round(Math.hypot(x - 16, row - 16))),
    ]);
    const { normalRoughness, colorHeight } = await mapsOf([hill]);
    const [north, east] = [10 * 32 + 16, 16 * 32 + 22].map((index) => texel(normalRoughness, index));
    assert.ok(north[1] > 135 && east[0] > 135, `${north} and ${east}`);
    assert.deepEqual(texel(colorHeight, 16 * 32 + 16), [0x10, 0x20, 0x30, 255]);
  });

  it('may differ in size, shape and depth', async () => {
    const stripes = picture('a_color.png', (_, row) => (row < 16 ? LAVA : [0, 0, 0]), {
      width: 64,
      height: 32,
    });
    const deep = plain('a_height.png', [150 * 257], { width: 9, depth: 16 });
    const { side, colorHeight } = await mapsOf([stripes, deep, plain('a_rough.png', [1], { depth: 1 })]);
    assert.equal(side, 64);
    // The oblong is repeated, and not stretched.
    const rows = [0, 16, 32, 48].map((row) => texel(colorHeight, 64 * row));
    assert.deepEqual(rows, [
      [...LAVA, 150],
      [0, 0, 0, 150],
      [...LAVA, 150],
      [0, 0, 0, 150],
    ]);
  });

  it('are stored at 2048 a side at most, averaged and compactly', async () => {
    const scanlines = Buffer.alloc(4097 * 2048).map((_, i) => (i % 4097 === 0 ? 0 : 200 * ((i % 4097) % 2)));
    const bytes = makePng({ width: 4096, height: 2048, scanlines });
    const { pictures, notes } = await read([{ name: 'a_color.png', bytes }]);
    assert.equal(pictures[0].average, '#646464');
    assert.ok(pictures[0].bytes.length < 200_000);
    const frame = Buffer.from(pictures[0].bytes).indexOf(Buffer.from([0xff, 0xc0]));
    assert.deepEqual([...pictures[0].bytes.subarray(frame + 5, frame + 9)], [8, 0, 8, 0]);
    assert.match(notes.join(), /a_color.png was reduced to 2048/);
  });

  it("keep a compact JPEG's own pixels, and nothing else of its file", async () => {
    const data = new Uint8Array(4 * 64 * 64).map((_, i) => (i * i) % 251);
    const bytes = new Uint8Array(encode({ width: 64, height: 64, data, comments: ['At home'] }, 40).data);
    const [stored] = (await read([{ name: 'a_color.jpg', bytes }])).pictures;
    assert.equal(stored.bytes.length, bytes.length - 'At home'.length - 4);
    assert.deepEqual(await decodePicture(stored), await decodePicture({ name: '', bytes }));
  });

  it('come from a zip, whatever else it holds', async () => {
    const members = [
      ...lavaSet(),
      fileOf('readme.txt', 'Hello'),
      fileOf('._Lava_Color.png', 'resource fork'),
    ];
    const set = await read([
      zip(
        'Lava.ZIP',
        members.map((file) => ({ ...file, name: `textures/${file.name}` })),
      ),
    ]);
    assert.deepEqual(set.pictures, (await read(lavaSet())).pictures);
    assert.deepEqual(set.leftAside, [{ name: 'readme.txt', reason: 'not a picture' }]);
  });

  it('come from EXR, whose colours are linear and whose heights have any range', async () => {
    const exr = async (name, valueAt) =>
      fileOf(
        name,
        await exrRgb({ width: 4, height: 4, values: Float32Array.from({ length: 16 }, valueAt) }, 3),
      );
    const { colorHeight } = await mapsOf([
      await exr('a_diff.exr', () => 0.214),
      await exr('a_disp.exr', (_, i) => i - 5),
    ]);
    assert.deepEqual(
      [0, 5, 15].map((index) => texel(colorHeight, index)),
      [0, 85, 255].map((height) => [127, 127, 127, height]),
    );
  });

  it('come from TIFF as GDAL writes it', needs('gdal_translate'), async () => {
    const folder = scratch();
    const tiff = ({ name, bytes }, ...flags) => {
      writeFileSync(join(folder, name), bytes);
      run(
        'gdal_translate',
        '-q',
        '-co',
        'COMPRESS=LZW',
        ...flags,
        join(folder, name),
        join(folder, 'out.tif'),
      );
      return { name: name.replace('png', 'tif'), bytes: readFileSync(join(folder, 'out.tif')) };
    };
    const [color, normal, roughness, height] = lavaSet();
    const scaled = (type, top) => ['-ot', type, '-scale', '0', '255', '0', top];
    const asTiff = await mapsOf([
      tiff(color),
      tiff(normal, ...scaled('Float32', '1')),
      tiff(roughness),
      tiff(height, ...scaled('UInt16', '65535')),
    ]);
    assert.deepEqual(asTiff, await mapsOf(lavaSet()));
  });

  it("keep a colour map's shape and transparency", async () => {
    const half = picture('map.png', (x) => [...LAVA, x < 4 ? 0 : 255], { width: 8, height: 3 });
    const { width, height, data } = await decodePicture({ name: '', bytes: await readColorMap(lazy(half)) });
    assert.deepEqual([width, height, texel(data, 0)[3], texel(data, 7)], [8, 3, 0, [...LAVA, 255]]);
  });
});

describe('a bad picture is refused by name and cause', () => {
  const [color, normal] = lavaSet();
  const huge = makePng({ width: 30_000, height: 30_000, scanlines: Buffer.alloc(10) });
  const cases = [
    [[color, { ...normal, bytes: normal.bytes.subarray(0, 90) }], /^Lava.*NormalGL.png: The PNG is cut off/],
    [[fileOf('a_color.png', '')], /^a_color.png: The file is empty/],
    [[fileOf('a_color.jpg', '<!DOCTYPE html>')], /^a_color.jpg: This is a web page/],
    [[fileOf('a_color.png', 'words')], /^a_color.png: The file is damaged/],
    [[fileOf('lava.gif', 'GIF89a')], /^lava.gif: This is a GIF picture. Save it as a PNG/],
    [[color, fileOf('Lava_normal.tga', '\0\0\x02')], /^Lava_normal.tga: The file is damaged/],
    [[fileOf('notes.txt', 'words')], /^notes.txt: This is not a kind of picture/],
    [[fileOf('a_color.png', huge)], /^a_color.png: 30000×30000 .* past the limit/],
    [[plain('dot.png', LAVA, { width: 1 })], /^dot.png: A picture or grid needs at least 2×2/],
    [[{ name: 'a.zip', bytes: zip('', lavaSet()).bytes.subarray(0, 200) }], /^a.zip: The zip is cut off/],
    [[color, fileOf('a.zip', 'words')], /^a.zip: The file is damaged/],
    [[zip('a.zip', [fileOf('a.blend', 'x'), fileOf('b.txt', 'x')])], /^a.zip: There is no colour.*a.blend/],
    [[plain('a_ao.png', [9])], /no colour, .* only a_ao.png \(ambient occlusion\)/],
    [[color, plain('Ice_Color.png', LAVA)], /several textures \(Lava.*, Ice_Color.png\)/],
  ];
  for (const [files, message] of cases)
    it(String(message), () => assert.rejects(read(files), { name: 'InputError', message }));

  it('as an EXR with DWA compression is', needs('exrmaketiled'), async () => {
    const [plainPath, packedPath] = ['plain.exr', 'packed.exr'].map((name) => join(scratch(), name));
    writeFileSync(plainPath, await exrRgb({ width: 4, height: 4, values: new Float32Array(16) }, 3));
    run('exrmaketiled', '-z', 'dwaa', plainPath, packedPath);
    await assert.rejects(
      read([fileOf('a_disp.exr', readFileSync(packedPath))]),
      /a_disp.exr: .* DWA .* as a PNG/,
    );
  });

  it('and one past the size limit is not read at all', async () => {
    const file = { name: 'big_color.png', size: 2 ** 30, read: () => assert.fail('It was read.') };
    await assert.rejects(readTextureSet([file]), /big_color.png: .* past the limit of 512 MB/);
  });
});

const samples = `${process.env.TERRAJAM_SAMPLES ?? '../shared/samples'}/textures`;

describe('real textures', { skip: !existsSync(samples) && `no sample files in ${samples}` }, () => {
  const sample = (name) => ({ name, bytes: new Uint8Array(readFileSync(join(samples, name))) });

  it('show their convention in their slopes', async () => {
    const members = unzipSync(sample('Ground037_1K-JPG.zip').bytes);
    for (const [bytes, role] of [
      [members['Ground037_1K-JPG_NormalGL.jpg'], 'normal'],
      [members['Ground037_1K-JPG_NormalDX.jpg'], 'normal-directx'],
      [sample('rock_nor_gl_1k.png').bytes, 'normal'],
    ]) {
      const set = await read([{ name: 'unnamed', bytes }]);
      assert.deepEqual(rolesOf(set), { unnamed: role });
      assert.match(set.notes.join(), /Its slopes fit/);
    }
  });
});
