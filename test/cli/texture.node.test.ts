import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { before, describe, it } from 'node:test';
import { colorMapOf, texturesOf } from '../../src/doc/kinds/textures.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LAVA, lavaSet, plain } from '../formats/textures/pictures.js';
import { scratchFolder } from '../support/scratch.js';

const folder = scratchFolder();
const stored = () => readFileSync(join(folder, 'w.terrajam'));
const log = () => openWorldFile(stored()).log;
const texture = (flags) =>
  spawnSync(
    process.execPath,
    [resolve('bin/terrajam.js'), 'texture', 'w.terrajam', ...flags.split(' '), '--as', 'Ada'],
    {
      cwd: folder,
      encoding: 'utf8',
    },
  );

function succeed(flags) {
  const { status, stderr } = texture(flags);
  assert.equal(status, 0, stderr);
  return stderr;
}

describe('terrajam texture', () => {
  before(() => {
    writeFileSync(join(folder, 'w.terrajam'), encodeWorldFile(WorldDoc.create({ blocks: [2, 1] })));
    mkdirSync(join(folder, 'lava/textures'), { recursive: true });
    for (const { name, bytes } of [...lavaSet(), plain('Lava001_AO.png', [9])])
      writeFileSync(join(folder, 'lava/textures', name), bytes);
    writeFileSync(join(folder, 'map.png'), plain('', LAVA).bytes);
    writeFileSync(join(folder, 'cut.png'), plain('', LAVA).bytes.subarray(0, 60));
  });

  it('gives a layer the pictures of a folder, says what it took them for, and takes them away', () => {
    const said = succeed(
      'lava --layer Rock --size 6 --tint ff8040 --normals directx --role Lava001_1K-PNG_Roughness.png=gloss',
    );
    assert.match(
      said,
      /Colour: Lava001_1K-PNG_Color.png\n.*Left aside: Lava001_AO.png \(ambient occlusion\)/s,
    );
    const { size, tint, pictures } = texturesOf(log())[2];
    assert.deepEqual(
      [size, tint, pictures.map(({ role }) => role)],
      [6, '#ff8040', ['color', 'normal-directx', 'gloss', 'height']],
    );
    succeed('--layer rock --remove');
    assert.deepEqual(texturesOf(log())[2].pictures, []);
  });

  it('lays a colour map, and changes its strength', () => {
    succeed('map.png --color-map');
    succeed('--color-map --strength 0.25');
    const { name, region, strength } = colorMapOf(log());
    assert.deepEqual([name, region, strength], ['map.png', [0, 0, 256, 128], 0.25]);
  });

  it('names what is wrong, and leaves the file alone', () => {
    const before = stored();
    for (const [flags, message] of [
      ['cut.png --layer rock', /cut.png: The PNG is cut off/],
      ['gone.png --layer rock', /Cannot read gone.png: there is no such file/],
      ['map.png', /Pass --layer NAME, or --color-map/],
      ['lava --color-map', /one picture, and these are 5 files/],
    ]) {
      const { status, stderr } = texture(flags);
      assert.equal(status, 1);
      assert.match(stderr, message);
    }
    assert.deepEqual(stored(), before);
  });
});
