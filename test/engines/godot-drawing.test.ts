/** What real Godot draws of the godot-scene preset, in each renderer. */
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { World } from '../../src/index.js';
import { channelsOf, DEFAULT_LAYERS } from '../../src/terrain/paint/layers.js';
import { picture, plain } from '../formats/textures/pictures.js';
import { godotComplaints, needsEngine } from '../support/engines.js';
import { probedProject, startGodot, writeFiles } from '../support/godot.js';
import { dab } from '../support/worlds.js';

const isMostly = (channel) => (color) =>
  color.every((value, i) => i === channel || color[channel] > 1.3 * value);
const [isRed, isBlue] = [0, 2].map(isMostly);
const isGrassColor = (color) =>
  channelsOf(DEFAULT_LAYERS[0].color).every((value, i) => Math.abs(color[i] - value) < 20);
const isYellow = ([red, green, blue]) =>
  Math.min(red, green) > 1.5 * blue && red > 0.8 * green && green > 0.8 * red;

/** Places in the clearing along the north edge, and what each must look like from above. */
const SIGHTS = [
  ['the built-in grass', [30, 40], isGrassColor],
  ['a red stripe of the painted texture', [68, 40], isRed],
  ['a blue stripe of it', [76, 40], isBlue],
  ['the rule’s layer on the hill', [120, 40], isYellow],
  ['the colour map', [160, 40], isBlue],
  ['the lake of lava', [200, 40], isRed],
  ['the sea, over the far side of its pit', [254, 40], isBlue],
  ['the sea through the hole', [95, 70], isBlue],
  ['the tinted box', [140, 70], isRed],
];

/** Places in front of someone who stands at 20, 20. */
const MEADOW = Array.from({ length: 49 }, (_, i) => [24 + (i % 7), 24 + Math.floor(i / 7)]);

async function forestWorld() {
  const world = World.create({ blocks: [8, 8] });
  const rows = [200, 340, 480, 620, 770, 920];
  const points = rows.flatMap((z) => [104, ...rows].map((x) => [x, z]));
  await world.apply([
    { tool: 'settings', sea: true, seaLevel: -10 },
    {
      tool: 'scatter',
      models: ['pine', 'oak', 'birch', 'bush'],
      inner: 100,
      outer: 100,
      spacing: 6.3,
      points,
    },
    dab('paint', [72, 40], 16, 1, { layer: 'paving', inner: 16 }),
    dab('raise', [120, 40], 16, 6),
    { tool: 'layer', layer: 'dirt', color: '#c0c020' },
    { tool: 'paint-rule', layer: 'dirt', minHeight: 3, softness: 0, noise: 0 },
    dab('lower', [200, 40], 14, 0.8),
    { tool: 'lake', at: [200, 40], level: -0.5, color: '#ff2010', clarity: 0, glow: 1 },
    dab('lower', [240, 40], 20, 30),
    { tool: 'hole', inner: 8, outer: 8, points: [[95, 70]] },
    { tool: 'object', model: 'box', at: [140, 70], scale: [12, 1, 12], color: '#ff0000' },
    { tool: 'grass', layer: 'grass', color: '#c02020' },
  ]);
  const stripes = picture('stripes_diff.png', (x) => (x < 16 ? [200, 30, 30] : [30, 30, 200]));
  await world.texture(stripes, { layer: 'paving', size: 16 });
  await world.colorMap(plain('map.png', [20, 40, 220]), { region: [150, 30, 170, 50], strength: 1 });
  return world;
}

/** Draws one frame from a place, and gives its draw calls, the nodes, and the colours of some places on the ground. */
const lookFrom = (godot, eye, degrees, places = []) =>
  godot.ask(`var camera = probe.get_viewport().get_camera_3d()
camera.global_position = Vector3(${eye})
camera.global_rotation_degrees = Vector3(${degrees})
await probe.frames(2)
for frame in 2:
  RenderingServer.force_draw()
var image = probe.get_viewport().get_texture().get_image()
var colors = []
for place in ${JSON.stringify(places)}:
  var at = camera.unproject_position(Vector3(place[0], scene.height_at(place[0], place[1]), place[1]))
  var patch = image.get_region(Rect2i(Vector2i(at) - Vector2i.ONE, Vector2i(2, 2)))
  patch.shrink_x2()
  colors.append(Array(patch.get_data()).slice(0, 3))
var calls = RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
return {"colors": colors, "calls": calls, "nodes": probe.get_tree().get_node_count()}`);

describe('a 1025² world with 20,000 trees in Godot 4', needsEngine('godot'), () => {
  let project, trees;
  before(async () => {
    const world = await forestWorld();
    trees = (await world.info()).objects - 1;
    project = probedProject('[rendering]\nlights_and_shadows/directional_shadow/size=512\n');
    writeFiles(project, (await world.export('godot-scene')).files);
  });

  for (const renderer of ['gl_compatibility', 'forward_plus']) {
    it(`has its look, in at most 2,000 nodes and 300 draw calls, with ${renderer}`, async (t) => {
      const flags = ['--rendering-method', renderer, '--resolution', '320x180', '--disable-render-loop'];
      const godot = startGodot([...flags, '--path', project, 'level.tscn']);
      t.after(godot.stop);
      const [method, planted] = await godot.ask(`await probe.frames(2)
scene.get_node("Walker").set_physics_process(false)
var planted = 0
for batch in scene.get_node("Forests").find_children("*", "MultiMeshInstance3D", true, false):
  planted += batch.multimesh.instance_count
return [RenderingServer.get_current_rendering_method(), planted]`);
      assert.deepEqual([method, planted], [renderer, trees]);
      assert.ok(trees >= 20_000, `${trees} trees`);

      const above = await lookFrom(
        godot,
        [135, 130, 50],
        [-90, 0, 0],
        SIGHTS.map(([, place]) => place),
      );
      const onFoot = await lookFrom(godot, [20, 1.7, 20], [0, -135, 0], MEADOW);
      const whole = await lookFrom(godot, [512, 900, 1300], [-52, 0, 0]);

      t.diagnostic(
        `${trees} trees: ${onFoot.nodes} nodes; ${onFoot.calls} draw calls on foot, ${whole.calls} for all`,
      );
      for (const { nodes, calls } of [above, onFoot, whole])
        assert.ok(nodes <= 2000 && calls > 0 && calls <= 300);
      const wrong = SIGHTS.flatMap(([what, , looksRight], i) =>
        looksRight(above.colors[i]) ? [] : `${what} is ${above.colors[i]}`,
      );
      assert.deepEqual(wrong, []);
      assert.ok(
        onFoot.colors.filter(isRed).length > MEADOW.length / 2,
        `red blades must hide the ground: ${onFoot.colors.join(' ')}`,
      );
      assert.deepEqual(godotComplaints(godot.output()), []);
    });
  }
});
