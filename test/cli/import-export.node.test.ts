import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { before, describe, it } from 'node:test';
import { exportPinsOf, pinExport } from '../../src/doc/kinds/export-pins.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { World } from '../../src/index.js';
import {
  allNear,
  floatsOf,
  gridOf,
  heightsOf,
  hills,
  letterWorld,
  near,
  scratch,
} from '../formats/fixtures.js';
import { makePng } from '../formats/make-png.js';

const folder = scratch();
const path = (name) => join(folder, name);
const run = (line) =>
  spawnSync(process.execPath, [resolve('bin/terrajam.js'), ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
const open = (name) => new LiveWorld(openWorldFile(readFileSync(path(name))));
const save = (name, { doc }) => writeFileSync(path(name), encodeWorldFile(doc));
const described = (name) => JSON.parse(readFileSync(path(`${name}/terrain.json`), 'utf8'));

function succeed(line) {
  const result = run(line);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

describe('terrajam import and export', () => {
  let heights;
  before(async () => {
    const world = await letterWorld();
    heights = await heightsOf(world, 385, 257);
    await world.apply([
      { tool: 'version', name: 'whole' },
      { tool: 'remove-block', block: [0, 1] },
    ]);
    save('f.terrajam', world);
    writeFileSync(
      path('strip.raw'),
      gridOf(Uint16Array, 90, 50, (x, z) => 65_535 * hills(x, z)),
    );
  });

  it("stops a first Godot scene at a scene of the team's, in export and in keep", () => {
    mkdirSync(path('game'));
    writeFileSync(path('game/level.tscn'), 'mine');
    for (const command of ['export f.terrajam', 'keep LINK --export']) {
      const { status, stderr } = run(`${command} game --for godot-scene`);
      assert.equal(status, 1);
      assert.match(stderr, /would replace game.level.tscn/);
    }
    assert.deepEqual(readdirSync(path('game')), ['level.tscn']);
    writeFileSync(path('game/terrain.json'), '{"generator":"terrajam","preset":"godot-scene"}');
    succeed('export f.terrajam game --for godot-scene --region 0,0,8,8');
    assert.match(readFileSync(path('game/level.tscn'), 'utf8'), /gd_scene/);
  });

  it('writes .r32 north first, with absent blocks as the lowest height, or a named version', () => {
    succeed('export f.terrajam now.r32');
    const now = floatsOf(readFileSync(path('now.r32')));
    assert.deepEqual([now.length, now[50 * 385 + 270], now[200 * 385 + 100]], [385 * 257, 45.5, -12.25]);
    succeed('export f.terrajam whole.r32 --at whole');
    assert.deepEqual(floatsOf(readFileSync(path('whole.r32'))), heights);
  });

  it('imports its own export by its heightmap alone', async () => {
    succeed('export f.terrajam unity --for Unity --at whole');
    assert.equal(JSON.parse(readFileSync(path('unity/terrain.json'), 'utf8')).namedVersion, 'whole');
    succeed('import unity/heightmap.raw -o again.terrajam');
    allNear(await heightsOf(open('again.terrajam'), 385, 257), heights, 57.75 / 65_535);
  });

  it('keeps pins, warns of land outside them, and lets a flag win', async () => {
    writeFileSync(path('pinned.terrajam'), readFileSync(path('f.terrajam')));
    succeed('export pinned.terrajam first --for hterrain --pin --origin 100,50');
    const world = open('pinned.terrajam');
    await world.apply([
      { tool: 'add-block', block: [-1, 0] },
      { tool: 'raise', inner: 4, outer: 8, power: 500, points: [[50, 50]] },
    ]);
    save('pinned.terrajam', world);
    const { stderr } = succeed('export pinned.terrajam second --for hterrain');
    assert.match(stderr, /Land outside the region 0,0,768,512[^]*outside the height range -80:110/);
    // The land has changed, so of all that describes it only the files' hashes may differ.
    const [first, second] = ['first', 'second'].map(described);
    assert.notDeepEqual(second.files, first.files);
    assert.deepEqual({ ...second, files: first.files }, first);
    assert.deepEqual(described('first').position, [-100, 0, -50]);
    succeed('export pinned.terrajam third --for hterrain --height-range -20:600');
    assert.equal(described('third').maxHeight, 600);
  });

  it('pins as one named author, and leaves the file alone when the pins stay the same', () => {
    writeFileSync(path('again-pinned.terrajam'), readFileSync(path('f.terrajam')));
    const pin = (flags) => {
      succeed(`export again-pinned.terrajam pinned.r32 ${flags}`);
      return readFileSync(path('again-pinned.terrajam'));
    };
    assert.deepEqual(pin('--pin --origin 1.23456,0'), pin('--pin --origin 1.23456,0'));
    const doc = openWorldFile(pin('--unpin'));
    assert.deepEqual(exportPinsOf(doc.log), {});
    const pinners = new Set(doc.log.ofKind(pinExport).map(({ author }) => author));
    assert.deepEqual(
      doc
        .authors()
        .filter(({ id }) => pinners.has(id))
        .map(({ name }) => name),
      ['Command line'],
    );
  });

  it('lands in a world as a named author', async () => {
    writeFileSync(path('into.terrajam'), readFileSync(path('f.terrajam')));
    succeed(
      'import strip.raw --size 90x50 --height-range -10:10 --flip --into into.terrajam --at 500,300 --mode add --rim 0 --as Surveyor',
    );
    const world = open('into.terrajam');
    near(await world.heightAt(520, 300), 20 * hills(10, 49) - 10, 0.001);
    assert.equal((await world.info()).authors.find(({ name }) => name === 'Surveyor').edits, 1);
  });

  it('adds a stamp that a script can use, and spreads a splat map over all the land', async () => {
    writeFileSync(path('more.terrajam'), readFileSync(path('f.terrajam')));
    writeFileSync(path('mask.png'), makePng({ width: 24, height: 16, pixelAt: (x) => [x > 20 ? 255 : 0] }));
    const [, asset] = /asset is (\w+)/.exec(
      succeed('import mask.png --into more.terrajam --stamp Wall').stdout,
    );
    succeed('import --splat mask.png --first-layer 6 --into more.terrajam');
    const world = open('more.terrajam');
    await world.apply({ tool: 'stamp', asset, at: [600, 330], radius: 40, height: 10 });
    assert.deepEqual([(await world.heightAt(634, 330)) > 0, await world.heightAt(580, 330)], [true, 0]);
    const [{ paint }] = await world.terrain.sample([{ x: 384, z: 240, columns: 1, rows: 1, surface: true }]);
    assert.equal(paint[6], 255);
  });

  it('fails with one plain message, and changes nothing', () => {
    const before = [readdirSync(folder), readFileSync(path('f.terrajam'))];
    for (const [line, message] of [
      ['import strip.raw -o new.terrajam', /strip.raw: .*--size 90x50/],
      ['import whole.r32 -o f.terrajam', /different world.*--force/],
      ['import whole.r32 -o new.terrajam --height-range 100', /--height-range.*MIN:MAX/],
      ['import f.terrajam -o new.terrajam', /This is a Terrajam world file/],
      ['export f.terrajam out.bmp', /\.png, \.r16.*--for unity/],
      [
        'export f.terrajam out --for unity --region 5000,0,6000,100',
        /holds no land. The land lies in 0,0,768,512/,
      ],
    ]) {
      const { status, stdout, stderr } = run(line);
      assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [1, '', 1], stderr);
      assert.match(stderr, message);
    }
    assert.deepEqual([readdirSync(folder), readFileSync(path('f.terrajam'))], before);
  });
});

it('thins a mesh in several threads to the same bytes as the library does in one', async () => {
  const world = World.create({ blocks: [9, 1], preset: 'hills' });
  await world.apply({ tool: 'hole', inner: 9, outer: 9, points: [[512, 60]] });
  writeFileSync(path('wide.terrajam'), world.save());
  succeed('export wide.terrajam wide.obj --error 0.5');
  const { files } = await world.export('obj', { error: 0.5 });
  assert.ok(readFileSync(path('wide.obj')).equals(files[0].bytes));
});
