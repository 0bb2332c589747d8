/** Zones, paths and repeated models in real Godot. */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { exportWorld } from '../../src/exchange/index.js';
import { allNear, near } from '../formats/fixtures.js';
import { godotComplaints, needsEngine } from '../support/engines.js';
import { probedProject, startGodot, writeFiles } from '../support/godot.js';
import { until } from '../support/until.js';
import { dab, newWorld } from '../support/worlds.js';

const HOSTILE = 'a/b:"c" %d\n[node name="x"]\\';
const spots = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
/** The letter U, open to the north. */
const CONCAVE = spots(10, 10, 20, 10, 20, 30, 40, 30, 40, 10, 50, 10, 50, 40, 10, 40);

describe('zones and paths in Godot 4', needsEngine('godot'), () => {
  let world, project, godot;
  const exportAgain = async () => writeFiles(project, (await exportWorld(world, 'godot-scene')).files);

  /** For each point, the names of the areas that hold it. */
  const zonesAt = (...points) =>
    godot.ask(`await probe.get_tree().physics_frame
var names = []
for point in ${JSON.stringify(points)}:
  var query = PhysicsPointQueryParameters3D.new()
  query.position = Vector3(point[0], point[1], point[2])
  query.collide_with_areas = true
  query.collide_with_bodies = false
  var found = scene.get_world_3d().direct_space_state.intersect_point(query)
  names.append(str(found[0].collider.name) if found else "")
return names`);

  before(async () => {
    world = newWorld();
    const {
      strokes: [road],
    } = await world.apply([
      { tool: 'road', points: spots(20, 200, 120, 220), width: 6, shoulder: 2 },
      dab('raise', [80, 60], 8, 3),
      {
        tool: 'zone',
        id: 'gate',
        name: 'gate',
        outline: CONCAVE,
        height: 6,
        properties: { event: HOSTILE, wave: 2 },
      },
      { tool: 'zone', name: HOSTILE, outline: CONCAVE.map(([x, z]) => [x + 150, z]).reverse() },
      {
        tool: 'path',
        id: 'patrol',
        name: 'patrol',
        points: spots(60, 60, 100, 60, 100, 100),
        properties: { loop: true },
      },
      { tool: 'path', points: spots(150, 150, 180, 150, 180, 180), closed: true, model: 'wall' },
    ]);
    await world.apply({ tool: 'road-details', road, name: 'Mall', properties: { speed: 30 } });
    project = probedProject();
    await exportAgain();
    godot = startGodot(['--headless', '--path', project, 'res://level.tscn']);
  });
  after(() => godot.stop());

  it('makes an Area3D of exactly a concave outline, whichever way it runs, that stops nothing', async () => {
    const inside = [
      [15, 0, 15],
      [45, 5.9, 15],
      [30, 1, 35],
    ];
    const outside = [
      [30, 1, 20],
      [15, 6.1, 15],
      [15, 1, 45],
      [180, 1, 20],
    ];
    assert.deepEqual(await zonesAt(...inside, ...outside), ['gate', 'gate', 'gate', '', '', '', '']);
    assert.notDeepEqual(await zonesAt([165, 1, 15]), ['']);
    allNear(await godot.hits(spots(15, 15, 100, 80)), [0, 0], 0.01);
  });

  it('gives each its name and its properties, as text', async () => {
    const found = await godot.ask(`var gate = scene.get_node("Zones/gate")
var patrol = scene.get_node("Paths/patrol")
var road = scene.get_node("Roads/Mall")
return [
  [gate.get_class(), gate.get_meta("event"), gate.get_meta("wave")],
  [patrol.get_class(), patrol.get_meta("loop"), road.get_class(), road.get_meta("speed")],
  scene.get_node("Zones").get_children().map(func(zone): return zone.get_meta("_terrajam").name)]`);
    assert.deepEqual(found, [
      ['Area3D', HOSTILE, 2],
      ['Path3D', true, 'Path3D', 30],
      ['gate', HOSTILE],
    ]);
  });

  it('lays a path’s curve on the ground, closes a loop, and makes a repeated wall solid', async () => {
    const [height, length] = await godot.ask(`var paths = scene.get_node("Paths")
return [paths.get_node("patrol").curve.get_closest_point(Vector3(80, 2, 60)).y, paths.get_node("Path").curve.get_baked_length()]`);
    near(height, 3, 0.01);
    near(length, 60 + 30 * Math.SQRT2, 0.05);
    near((await godot.hits([[163, 150]]))[0], 2, 0.01);
  });

  it('follows a new export, and keeps the nodes whose shape alone has changed', async () => {
    const ids = () =>
      godot.ask(
        'return ["Zones/gate", "Paths/patrol"].map(func(path): return str(scene.get_node(path).get_instance_id()))',
      );
    const before = await ids();
    await world.apply([
      { tool: 'zone', id: 'gate', outline: spots(10, 100, 40, 100, 10, 130) },
      { tool: 'path', id: 'patrol', points: spots(60, 120, 70, 120) },
    ]);
    await exportAgain();
    await until(
      'the zone has moved',
      async () => (await zonesAt([15, 1, 15], [15, 1, 105])).join() === ',gate',
    );
    near(await godot.ask('return scene.get_node("Paths/patrol").curve.get_baked_length()'), 10, 0.01);
    assert.deepEqual(await ids(), before);
    await world.apply({ tool: 'zone', id: 'gate', delete: true });
    await exportAgain();
    await until('the zone is gone', async () => (await zonesAt([15, 1, 105])).join() === '');
    assert.deepEqual(godotComplaints(godot.output()), []);
  });
});
