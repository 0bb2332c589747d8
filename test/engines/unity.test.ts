/** Unity cannot run here. Mono compiles the package that an export ships, and runs the part that reads the export. */
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import {
  allNear,
  exported,
  floatsOf,
  furnishedLetterWorld,
  near,
  PROBES,
  run,
  scratch,
} from '../formats/fixtures.js';
import { needs } from '../support/server.js';

const HERE = join(import.meta.dirname, 'unity');
const ODD_PROPERTIES = { __type: 'a:#b', 'two words': '"Лес" <&> \\ 🌲', tiny: 1e-7, huge: 1e30, count: -3 };

/** Puts each asset of a package at its path in the project, as Unity does, and gives their ids by path. */
function importPackage(file, project) {
  const unpacked = scratch();
  run('tar', '-xzf', file, '-C', unpacked);
  const assets = readdirSync(unpacked).map((guid) => {
    const read = (name) => readFileSync(join(unpacked, guid, name), 'utf8');
    assert.match(read('asset.meta'), new RegExp(`^guid: ${guid}$`, 'm'));
    const path = join(project, read('pathname'));
    mkdirSync(dirname(path), { recursive: true });
    if (!read('asset.meta').includes('folderAsset')) writeFileSync(path, read('asset'));
    return [read('pathname'), guid];
  });
  return Object.fromEntries(assets);
}

const scriptsIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.cs'))
    .map((name) => join(folder, name));

function compile(name, ...words) {
  const out = join(scratch(), name);
  const target = name.endsWith('.dll') ? 'library' : 'exe';
  try {
    run(
      'mcs',
      '-warnaserror',
      '-r:System.Runtime.Serialization',
      `-target:${target}`,
      `-out:${out}`,
      ...words,
    );
  } catch (error) {
    assert.fail(`${error.stdout}${error.stderr}`);
  }
  return out;
}

describe("Unity's importer", needs('mcs', 'mono', 'tar'), () => {
  let scene, project, guids, printer;
  before(async () => {
    const world = await furnishedLetterWorld();
    await world.apply([
      { tool: 'marker', name: 'spawn', at: [10, 20], properties: ODD_PROPERTIES },
      {
        tool: 'scatter',
        models: ['oak'],
        spacing: 12,
        inner: 9,
        outer: 9,
        points: [[60, 400]],
        color: '#ff0000',
      },
    ]);
    scene = await exportSceneOf(world);
    project = scratch();
    for (const options of [{}, { tileSize: 257 }]) {
      const { files, path } = await exported(scene, 'unity', options);
      assert.ok(!files.some(({ name }) => name.endsWith('.cs')), 'a second level would repeat loose scripts');
      guids = importPackage(path('Terrajam.unitypackage'), project);
    }
    const reading = scriptsIn(join(project, 'Assets/Terrajam/Editor/Reading'));
    printer = compile('print.exe', ...reading, join(HERE, 'PrintLevel.cs'));
  });

  /** Gives the function that lists the printed lines of one kind. */
  function readInMono(folder) {
    const lines = run('mono', printer, folder)
      .split('\n')
      .map((line) => line.split('\t'));
    return (kind) => lines.filter(([first]) => first === kind).map(([, ...fields]) => fields);
  }

  it('compiles once for two levels, and its part for games needs no editor', () => {
    const declarations = ['-nowarn:626,824', join(HERE, 'UnityDeclarations.cs')];
    const scripts = scriptsIn(project);
    const forGames = scripts.filter((path) => !path.includes('/Editor/'));
    compile('Game.dll', `-r:${compile('Engine.dll', ...declarations)}`, ...forGames);
    compile('All.dll', `-r:${compile('Editor.dll', '-d:UNITY_EDITOR', ...declarations)}`, ...scripts);
    assert.deepEqual([forGames.length, scripts.length], [1, scriptsIn('engines/unity').length]);
  });

  it("has assemblies of its own, so that a team's class Level or Tile cannot take the place of ours", () => {
    const assemblyOf = (path) => JSON.parse(readFileSync(join(project, 'Assets/Terrajam', path), 'utf8'));
    const { references, includePlatforms } = assemblyOf('Editor/Terrajam.Editor.asmdef');
    assert.deepEqual([references, includePlatforms], [[assemblyOf('Terrajam.asmdef').name], ['Editor']]);
  });

  it("keeps the ids by which a team's scenes and maps refer to its scripts", () => {
    assert.deepEqual(
      [guids['Assets/Terrajam/Marker.cs'], guids['Assets/Terrajam/Editor/PrefabMap.cs']],
      ['5eff4d92532144ffabfb0e4ba073af96', 'a9fdbded51a4c6750500873a6d247ea8'],
    );
  });

  for (const [title, options] of Object.entries({
    'one terrain': {},
    'tiles around a moved origin': { tileSize: 129, origin: [300, 200], heightRange: [-50, 100] },
  })) {
    it(`puts heights, holes, paint and trees in their places on ${title}`, async () => {
      const { folder, path, json } = await exported(scene, 'unity', options);
      const lines = readInMono(folder);
      const [cells, side, range] = lines('size')[0].map(Number);
      const tiles = lines('tile').map(([name, ...at]) => ({ name, at: at.map(Number) }));
      const [east, south] = json.origin;
      /** What Unity would have at a place of the world. Its Z runs north. */
      function terrainAt(x, z) {
        const across = ({ at }) => [x - east - at[0], south - z - at[2]].map((metres) => metres / side);
        const tile = tiles.find((each) => across(each).every((share) => share >= 0 && share < 1));
        const [column, row] = across(tile).map((share) => Math.round(share * cells));
        const read = (kind) => readFileSync(path(`${tile.name}.${kind}`));
        const texel = row * cells + column;
        return {
          height: tile.at[1] + range * floatsOf(read('heights'))[row * (cells + 1) + column],
          isGround: read('ground')[texel] === 1,
          weights: [...floatsOf(read('weights').subarray(32 * texel, 32 * texel + 32))],
        };
      }
      for (const [x, z, height] of PROBES)
        near(terrainAt(x, z).height, height, 0.004, `the height at ${x},${z}`);
      assert.deepEqual([terrainAt(60, 60).isGround, terrainAt(60, 452).isGround], [false, true]);
      assert.deepEqual(terrainAt(620, 60).weights, [0, 0, 0, 0, 0, 1, 0, 0]);
      assert.deepEqual(terrainAt(620, 300).weights, [1, 0, 0, 0, 0, 0, 0, 0]);

      const pines = scene.objects.filter(({ model }) => model === 'pine');
      assert.ok(pines.length > 5);
      assert.equal(lines('tree').length, pines.length);
      lines('tree').forEach(([name, ...numbers], i) => {
        const [x, y, z, turn] = numbers.map(Number);
        const { at } = tiles.find((tile) => tile.name === name);
        const place = [east + at[0] + x * side, at[1] + y * range, south - at[2] - z * side];
        allNear(place, pines[i].position, 0.001);
        // A model's front is +Z in glTF and in Unity. Turned, it must point the same way on the land.
        const own = 2 * Math.atan2(pines[i].rotation[1], pines[i].rotation[3]);
        allNear([Math.sin(turn), -Math.cos(turn)], [Math.sin(own), Math.cos(own)], 0.001);
      });
    });
  }

  it('reads layers, objects, markers and water', async () => {
    const { folder, path } = await exported(scene, 'unity');
    const lines = readInMono(folder);
    assert.deepEqual(lines('refused'), []);
    assert.deepEqual(lines('layer')[2], ['textures/rock_color.png', '7', '0.2']);
    // A terrain cannot tint its trees, so the red oaks are objects.
    assert.deepEqual(
      new Set(lines('object').map(String)),
      new Set(['Crate|box,true', 'bush,false', 'oak,true']),
    );
    assert.deepEqual(
      lines('marker').map(([name]) => name),
      ['spawn', 'spawn 2'],
    );
    assert.deepEqual(Object.fromEntries(lines('property')), {
      ...ODD_PROPERTIES,
      ...{ speed: '2.5', armed: 'true', tiny: '0.0000001', huge: '1E+30', count: '-3' },
    });
    assert.deepEqual(lines('water'), [
      ['models/Water_Pit.glb', '1'],
      ['sea.glb', '1'],
    ]);
    for (const [file] of [...lines('water'), ...lines('layer')]) assert.ok(existsSync(path(file)), file);
    assert.deepEqual(lines('names'), [['box|bush|oak|pine|spawn']]);
  });

  it('refuses half an export, a damaged one and a newer one, and ignores other presets', async () => {
    async function refusalAfter(file, change) {
      const { folder, path } = await exported(scene, 'unity', { region: [0, 0, 64, 64] });
      writeFileSync(path(file), change(readFileSync(path(file))));
      return readInMono(folder)('refused').join();
    }
    for (const file of ['heightmap.raw', 'splat1.png']) {
      const refusal = await refusalAfter(file, (bytes) =>
        bytes.map((byte, i) => (i === 50 ? byte ^ 1 : byte)),
      );
      assert.ok(refusal.startsWith(`${file} is not the file that terrain.json describes`), refusal);
    }
    assert.match(await refusalAfter('terrain.json', (bytes) => bytes.subarray(0, 300)), /is damaged/);
    const newer = (bytes) => String(bytes).replace('"format": 1', '"format": 2');
    assert.match(await refusalAfter('terrain.json', newer), /needs a newer importer/);
    const asGitOnWindows = (bytes) => String(bytes).replaceAll('\n', '\r\n');
    assert.equal(await refusalAfter('terrain.json', asGitOnWindows), '');
    assert.equal(readInMono((await exported(scene, 'unreal')).folder)('ignored').length, 1);
  });
});
