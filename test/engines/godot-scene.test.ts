/** The godot-scene preset in real Godot, from an empty project: the editor, a running game, and an exported pack. */
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { sceneryOf } from '../../src/doc/state/objects.js';
import { exportWorld } from '../../src/exchange/index.js';
import { importModels } from '../../src/formats/models/index.js';
import { allNear, near } from '../formats/fixtures.js';
import { godotComplaints, needsEngine, runEngine } from '../support/engines.js';
import { probedProject, startGodot, writeFiles } from '../support/godot.js';
import { squareModel } from '../support/models.js';
import { scratchFolder } from '../support/scratch.js';
import { until } from '../support/until.js';
import { dab, newWorld } from '../support/worlds.js';

const [LEVEL, OTHER] = ['my levels/Лес', 'other'];
/** Where the second level stands in the main scene. */
const OTHER_X = 2000;
const HOSTILE = 'a/b:"c" %d\n[node name="x"]\\';
const ROUGH = [400, 100];
const HOLE = [256, 100];
/** Vertices, edges, seams and the insides of both triangles, on rough land and around the hole. */
const PLACES = [
  ...Array.from({ length: 200 }, (_, i) => [370 + ((i * 7.31) % 60), 70 + ((i * 3.77) % 60)]),
  ...Array.from({ length: 100 }, (_, i) => [380 + 3 * (i % 10), 80 + 3 * Math.floor(i / 10)]),
  ...Array.from({ length: 400 }, (_, i) => [246.3 + (i % 20), 90.6 + Math.floor(i / 20)]),
  ...[
    [256, 256],
    [256, 130],
    [0.1, 0.1],
    [511.9, 511.9],
    [-1, 10],
  ],
];

/** Godot shows a script's warnings only to someone who opens it, so here they are errors. */
const WARNINGS = `untyped_declaration unsafe_property_access unused_variable unused_parameter unused_signal
  unused_local_constant unused_private_class_variable shadowed_variable shadowed_variable_base_class
  shadowed_global_identifier integer_division narrowing_conversion incompatible_ternary static_called_on_instance
  unassigned_variable unreachable_code standalone_expression confusable_local_declaration confusable_local_usage
  int_as_enum_without_cast redundant_await`.split(/\s+/);

const MAIN = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://${LEVEL}/level.tscn" id="1"]
[ext_resource type="PackedScene" path="res://${OTHER}/level.tscn" id="2"]
[node name="Main" type="Node3D"]
[node name="Level" parent="." instance=ExtResource("1")]
[node name="Other" parent="." instance=ExtResource("2")]
position = Vector3(${OTHER_X}, 0, 0)
sun_and_sky = false
`;
const TEAM_FILES = {
  'main.tscn': MAIN,
  'enemy.gd': 'extends Node3D\n@export var health := 1\nvar secret := "own"\n',
  'enemy.tscn': `[gd_scene format=3]
[ext_resource type="Script" path="res://enemy.gd" id="1"]
[node name="Enemy" type="Node3D"]
script = ExtResource("1")
`,
  'tree.tscn': `[gd_scene format=3]
[sub_resource type="SphereMesh" id="1"]
[node name="Tree" type="MeshInstance3D"]
mesh = SubResource("1")
`,
  'export_presets.cfg': `[preset.0]
name="Pack"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
`,
};

async function furnishedWorld() {
  const world = newWorld({ cell: 2 });
  const [{ glb }] = await importModels(squareModel());
  const scatter = (model, at) => ({
    tool: 'scatter',
    models: [model],
    inner: 20,
    outer: 20,
    spacing: 8,
    points: [at],
  });
  await world.apply([
    ...[ROUGH, HOLE].map((at) => dab('noise', at, 50, 4, { size: 8 })),
    { tool: 'hole', inner: 5, outer: 5, points: [HOLE] },
    { tool: 'ramp', from: [60, 290], to: [60, 270], fromHeight: 0, toHeight: 8, width: 12, shoulder: 2 },
    dab('lower', [400, 400], 30, 5),
    { tool: 'lake', name: 'Tarn', at: [400, 400], level: -1 },
    { tool: 'grass', layer: 'grass' },
    { tool: 'marker', name: 'spawn_loop', at: [60, 293] },
    { tool: 'marker', name: 'Лес', at: [10, 10], properties: { wave: 3, 'two words': HOSTILE, boss: true } },
    { tool: 'marker', name: HOSTILE.replace('\n', ' '), at: [12, 10] },
    {
      tool: 'marker',
      id: 'first',
      name: 'enemy',
      at: [14, 10],
      properties: { health: 30, secret: 'theirs' },
    },
    { tool: 'marker', name: 'enemy', at: [16, 10] },
    { tool: 'marker', name: 'enemy_2', at: [18, 10] },
    {
      tool: 'object',
      name: 'Wall',
      model: 'box',
      at: [100, 20],
      scale: [10, 3, 1],
      turn: 90,
      color: '#ff0000',
    },
    { tool: 'object', name: 'Ghost', model: 'box', at: [120, 20], solid: false },
    { tool: 'object', model: world.doc.assets.add(glb), at: [140, 20], scale: [1, 2, 1], color: '#808080' },
    scatter('pine', [100, 450]),
    scatter('bush', [200, 450]),
  ]);
  return world;
}

describe('a level in Godot 4', needsEngine('godot'), () => {
  let world, project;
  const exportFiles = async () => (await exportWorld(world, 'godot-scene')).files;
  const exportAgain = async () => writeFiles(join(project, LEVEL), await exportFiles());
  const heightAt = async (place) => (await world.terrain.heightsAt([place]))[0];
  const start = (...flags) => startGodot(['--headless', '--path', project, ...flags]);

  async function assertRaysHit(godot) {
    const [hits, heights] = [await godot.hits(PLACES), await world.terrain.heightsAt(PLACES)];
    const [{ holes }] = await world.terrain.sample([{ x: 0, z: 0, columns: 256, rows: 256, surface: true }]);
    const isOpen = ([x, z]) => x < 0 || holes[256 * Math.floor(z / 2) + Math.floor(x / 2)] === 1;
    assert.ok(PLACES.filter(isOpen).length > 50);
    for (const [i, place] of PLACES.entries()) {
      if (isOpen(place)) assert.equal(hits[i], null, `the hole at ${place}`);
      else near(hits[i] ?? NaN, heights[i], 0.05, `the hit at ${place}`);
    }
  }

  async function assertFollowsAStroke(godot, place) {
    await world.apply([dab('raise', place, 10, 5)]);
    await exportAgain();
    await until('a ray finds the stroke', async () => (await godot.hits([place]))[0] > 1);
    near((await godot.hits([place]))[0], await heightAt(place), 0.05);
  }

  before(async () => {
    world = await furnishedWorld();
    project = probedProject('[application]\nrun/main_scene="res://main.tscn"\n');
    for (const [name, text] of Object.entries(TEAM_FILES)) writeFileSync(join(project, name), text);
    await exportAgain();
    const other = newWorld({ blocks: [1, 1] });
    await other.apply([dab('raise', [64, 64], 100, 7)]);
    const framing = { origin: [64, 64], region: [20, 20, 100, 100] };
    writeFiles(join(project, OTHER), (await exportWorld(other, 'godot-scene', framing)).files);
  });

  it('is imported with no error or warning', async () => {
    assert.deepEqual(
      godotComplaints(await runEngine('godot', ['--headless', '--path', project, '--import'])),
      [],
    );
  });

  it('has scripts that are fully typed and cause no warning', async () => {
    const strict = probedProject(
      `[debug]\n${WARNINGS.map((name) => `gdscript/warnings/${name}=2\n`).join('')}`,
    );
    writeFiles(strict, await exportFiles());
    const output = await runEngine('godot', [
      '--headless',
      '--path',
      strict,
      '--quit-after',
      '2',
      'level.tscn',
    ]);
    assert.deepEqual(godotComplaints(output), [], output);
  });

  it('follows exports in the editor, which saves the mapping beside it and nothing of it in the scene', async (t) => {
    const editor = start('--editor', 'res://main.tscn');
    t.after(editor.stop);
    await until('the scene is open', () => editor.ask('return scene != null and scene.name == "Main"'));
    await assertFollowsAStroke(editor, [200, 200]);
    await editor.ask(`var scenes: Dictionary[String, PackedScene] = {"enemy": load("res://enemy.tscn")}
scene.get_node("Level").mapping = scenes
await probe.get_tree().create_timer(0.3).timeout
EditorInterface.save_scene_as("res://saved.tscn", false)`);
    assert.deepEqual(JSON.parse(readFileSync(join(project, LEVEL, 'mapping.json'), 'utf8')), {
      enemy: 'res://enemy.tscn',
    });
    assert.ok(await editor.ask('return scene.has_node("Level/Markers/enemy/Enemy")'));
    const saved = readFileSync(join(project, 'saved.tscn'), 'utf8');
    assert.equal(saved.match(/^\[node /gm).length, 3);
    assert.doesNotMatch(saved, /mapping|walk_button|sub_resource/);
    assert.deepEqual(godotComplaints(editor.output()), []);
    const played = await editor.ask(`scene.get_node("Level").walk_button.call()
var played = EditorInterface.get_playing_scene()
EditorInterface.stop_playing_scene()
return played`);
    assert.equal(played, `res://${LEVEL}/level.tscn`);
  });

  describe('in a running game', () => {
    let game;
    const inLevel = (body) => game.ask(`var level = scene.get_node("Level")\n${body}`);
    const namesUnder = (path) =>
      inLevel(`return level.get_node("${path}").get_children().map(func(node): return node.name)`);
    before(() => (game = start()));
    after(() => game.stop());

    it('stops rays within 5 cm of the sculpted heights, and lets them through exactly the holes', async () => {
      await assertRaysHit(game);
      near(await inLevel('return level.height_at(401.3, 100.4)'), await heightAt([401.3, 100.4]), 0.001);
    });

    it('keeps a second level apart, with its own origin, region and no sun', async () => {
      const [middle, inside, outside] = await game.hits([0, 35, 37].map((x) => [OTHER_X + x, 0]));
      near(middle, 7, 0.05);
      assert.ok(inside > 0);
      assert.equal(outside, null);
      assert.equal(
        await game.ask('return scene.find_children("*", "DirectionalLight3D", true, false).size()'),
        1,
      );
    });

    it('keeps the names and properties of markers, whatever they hold', async () => {
      const markers = await inLevel(`var found = {}
for node in level.get_node("Markers").get_children():
  found[node.name] = [node.get_class(), node.position.x, node.get_meta("_terrajam").name]
return found`);
      assert.deepEqual(markers, {
        spawn_loop: ['Marker3D', 60, 'spawn_loop'],
        Лес: ['Marker3D', 10, 'Лес'],
        'a_b__c_ _d [node name=_x_]\\': ['Marker3D', 12, HOSTILE.replace('\n', ' ')],
        enemy: ['Marker3D', 14, 'enemy'],
        enemy_2: ['Marker3D', 18, 'enemy_2'],
        enemy_3: ['Marker3D', 16, 'enemy'],
      });
      const read = await inLevel(`var node = level.get_node("Markers/Лес")
return [node.get_meta("wave"), node.get_meta("boss"), node.get_meta("_terrajam").properties["two words"], level.markers_named("enemy").size()]`);
      assert.deepEqual(read, [3, true, HOSTILE, 2]);
    });

    it('makes nodes of placed objects and water, and is solid only where the editor’s walker is stopped', async () => {
      assert.deepEqual(await namesUnder('Objects'), ['Wall', 'Ghost', 'square']);
      assert.deepEqual(await namesUnder('Water'), ['Tarn']);
      const plants = [...sceneryOf(world.doc.log).objects.values()];
      const [pine, bush] = ['pine', 'bush'].map((name) => plants.find(({ model }) => model === name));
      const places = [
        [100, 24, 3],
        [104, 20, 0],
        [120, 20, 0],
        [143, 23, 2],
        [pine.x, pine.z, 4 * pine.scale[1]],
        [pine.x + 1, pine.z, 0],
        [bush.x, bush.z, 0],
      ];
      (await game.hits(places)).forEach((hit, i) =>
        near(hit ?? NaN, places[i][2], 0.05, `the hit at ${places[i]}`),
      );
    });

    it('lets its walker go from the spawn up a ramp', async () => {
      const [x, y, z] = await inLevel(`var walker = level.add_walker()
var key = InputEventKey.new()
key.physical_keycode = KEY_W
key.pressed = true
Input.parse_input_event(key)
for frame in 600:
  await probe.get_tree().physics_frame
  if walker.position.z < 272:
    break
walker.queue_free()
return [walker.position.x, walker.position.y, walker.position.z]`);
      assert.ok(z < 272, `it stopped at ${[x, y, z]}`);
      near(y, await heightAt([x, z]), 0.1);
      assert.ok(y > 7);
    });

    it('swaps only what a stroke changed, and keeps the mapping and the team’s nodes', async () => {
      const paths = [
        'Land/0_0',
        'Land/1_1',
        'Forests/0_0',
        'Markers/enemy/Enemy',
        'Objects/Wall',
        'Water/Tarn',
      ];
      const ids = () =>
        inLevel(
          `return ${JSON.stringify(paths)}.map(func(path): return str(level.get_node(path).get_instance_id()))`,
        );
      const earlier = await ids();
      await assertFollowsAStroke(game, [14, 10]);
      const now = await ids();
      assert.deepEqual(
        paths.filter((_, i) => now[i] !== earlier[i]),
        ['Land/0_0'],
      );
      const [health, secret, height] = await inLevel(`var enemy = level.get_node("Markers/enemy/Enemy")
return [enemy.health, enemy.secret, enemy.global_position.y]`);
      assert.deepEqual([health, secret], [30, 'own']);
      near(height, await heightAt([14, 10]), 0.001);
    });

    it('waits while an export is half written', async () => {
      const places = [
        [200, 300],
        [300, 300],
      ];
      await world.apply([
        ...places.map((at) => dab('raise', at, 10, 5)),
        { tool: 'marker', id: 'first', delete: true },
      ]);
      const files = await exportFiles();
      const isLate = ({ name }) => name === 'land/1_1.res';
      writeFiles(
        join(project, LEVEL),
        files.filter((file) => !isLate(file)),
      );
      await inLevel('level.reload()');
      assert.deepEqual(await game.hits(places), [0, 0]);
      assert.equal((await namesUnder('Markers')).length, 6);
      writeFiles(join(project, LEVEL), files.filter(isLate));
      await inLevel('level.reload()');
      allNear(await game.hits(places), [5, 5], 0.05);
      assert.equal((await namesUnder('Markers')).length, 5);
    });

    it('follows a mapping that is written by hand, and still batches a plain scene', async () => {
      const mapping = {
        enemy: 'res://enemy.tscn',
        pine: '../../tree.tscn',
        bush: 'res://enemy.tscn',
        Wall: 'res://tree.tscn',
      };
      writeFiles(join(project, LEVEL), [
        { name: 'mapping.json', bytes: `\uFEFF${JSON.stringify(mapping)}\r\n` },
      ]);
      await until('the wall is a tree', () => inLevel('return level.has_node("Objects/Wall/Tree")'));
      const [mesh, enemies] = await inLevel(`var forest = level.get_node("Forests/0_0")
return [forest.get_node("pine").multimesh.mesh.get_class(), forest.get_children().filter(func(node): return "health" in node).size()]`);
      assert.equal(mesh, 'SphereMesh');
      assert.equal(
        enemies,
        [...sceneryOf(world.doc.log).objects.values()].filter(({ model }) => model === 'bush').length,
      );
    });

    it('has printed no error or warning, and names the cause of a bad mapping', async () => {
      assert.deepEqual(godotComplaints(game.output()), []);
      for (const [bytes, message] of [
        ['{"enemy": ', /mapping\.json must be JSON/],
        ['{"enemy": "res://gone.tscn"}', /maps "enemy" to res:\/\/gone\.tscn, where there is no scene/],
      ]) {
        writeFiles(join(project, OTHER), [{ name: 'mapping.json', bytes }]);
        await until(`Godot says ${message}`, () => message.test(game.output()));
      }
      rmSync(join(project, OTHER, 'mapping.json'));
    });
  });

  it('works from an exported pack, with Jolt as its physics', async (t) => {
    appendFileSync(join(project, 'project.godot'), '\n[physics]\n3d/physics_engine="Jolt Physics"\n');
    const pack = join(scratchFolder(), 'game.pck');
    const output = await runEngine('godot', ['--headless', '--path', project, '--export-pack', 'Pack', pack]);
    assert.deepEqual(godotComplaints(output), []);
    const game = startGodot(['--headless', '--main-pack', pack]);
    t.after(game.stop);
    await assertRaysHit(game);
    assert.ok(await game.ask('return scene.has_node("Level/Objects/Wall/Tree")'));
    assert.deepEqual(godotComplaints(game.output()), []);
  });
});
