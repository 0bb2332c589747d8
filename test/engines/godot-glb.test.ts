import assert from 'node:assert/strict';
import { it } from 'node:test';
import { exportWorld } from '../../src/exchange/index.js';
import { allNear } from '../formats/fixtures.js';
import { godotComplaints, needsEngine, runEngine } from '../support/engines.js';
import { probedProject, startGodot, writeFiles } from '../support/godot.js';
import { demandingModel } from '../support/demanding-model.js';
import { newWorld } from '../support/worlds.js';

it(
  "Godot 4 opens the `godot` preset's GLB, whatever its models require",
  needsEngine('godot'),
  async (test) => {
    const world = newWorld({ blocks: [1, 1] });
    await world.apply([
      { tool: 'object', model: world.doc.assets.add(await demandingModel()), at: [20, 20] },
      { tool: 'object', model: 'bush', at: [50, 50] },
      { tool: 'object', model: 'oak', at: [70, 70] },
      { tool: 'object', model: 'box', at: [90, 90] },
      ...['spawn_loop', 'a-no:imp', 'b.col'].map((name) => ({ tool: 'marker', name, at: [5, 5] })),
    ]);
    const project = probedProject();
    const main = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://terrain.glb" id="1"]
[node name="Level" instance=ExtResource("1")]`;
    writeFiles(project, [...(await exportWorld(world, 'godot')).files, { name: 'main.tscn', bytes: main }]);
    assert.deepEqual(
      godotComplaints(await runEngine('godot', ['--headless', '--path', project, '--import'])),
      [],
    );
    const godot = startGodot(['--headless', '--path', project, 'res://main.tscn']);
    test.after(() => godot.stop());
    const [copy, bush, crown, box] = [
      [25.3, 20.3],
      [50.1, 50.2],
      [71, 70.2],
      [90.1, 90.2],
    ];
    allNear(await godot.hits([copy, bush, crown, box]), [3, 0, 0, 1], 0.01);
    assert.deepEqual(
      await godot.ask(
        `return scene.find_child("Markers").get_children().map(func(node): return node.get_meta("extras")["terrajam:name"])`,
      ),
      ['spawn_loop', 'a-no:imp', 'b.col'],
    );
  },
);
