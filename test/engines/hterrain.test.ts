/** HTerrain is no part of this project. TERRAJAM_HTERRAIN names your own copy of its folder `zylann.hterrain`. */
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { exportSceneOf } from '../../src/exchange/export-scene.js';
import { allNear, exported, furnishedLetterWorld, near, PROBES } from '../formats/fixtures.js';
import { emptyGodotProject, godotComplaints, needsEngine, runEngine } from '../support/engines.js';

const ADD_ON = process.env.TERRAJAM_HTERRAIN;
const HERE = join(import.meta.dirname, 'hterrain');
const ORIGIN = [300, 200];
const SETTINGS = `[editor_plugins]
enabled=PackedStringArray("res://addons/zylann.hterrain/plugin.cfg", "res://addons/test/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
`;
const PLUGIN = '[plugin]\nname="Test"\ndescription=""\nauthor=""\nversion="1"\nscript="run_import.gd"\n';

async function projectWithLevel() {
  const project = emptyGodotProject();
  const scene = await exportSceneOf(await furnishedLetterWorld());
  const { folder } = await exported(scene, 'hterrain', { origin: ORIGIN });
  cpSync(folder, join(project, 'level'), { recursive: true });
  return project;
}

describe("HTerrain's import script", needsEngine('godot'), () => {
  it('compiles in a project that lacks the add-on', async () => {
    const script = ['--check-only', '-s', 'level/import_hterrain.gd'];
    const output = await runEngine('godot', ['--headless', '--path', await projectWithLevel(), ...script]);
    assert.deepEqual(godotComplaints(output), []);
  });

  const skip = !ADD_ON && 'needs TERRAJAM_HTERRAIN';
  it('gives a game the heights, the later layers, open holes and solid objects', { skip }, async () => {
    const project = await projectWithLevel();
    const godot = (...words) => runEngine('godot', ['--audio-driver', 'Dummy', '--path', project, ...words]);
    cpSync(ADD_ON, join(project, 'addons/zylann.hterrain'), { recursive: true });
    cpSync(HERE, join(project, 'addons/test'), { recursive: true });
    writeFileSync(join(project, 'addons/test/plugin.cfg'), PLUGIN);
    writeFileSync(join(project, 'main.tscn'), '[gd_scene format=3]\n[node name="Main" type="Node3D"]\n');
    await godot('--headless', '--import');
    writeFileSync(join(project, 'project.godot'), SETTINGS, { flag: 'a' });
    // The editor has complaints of its own, about the add-on's stale ids and about imports that overlap.
    assert.doesNotMatch(await godot('--editor'), /SCRIPT ERROR|import_hterrain\.gd:/);

    const keyOf = (x, z) => `${x - ORIGIN[0]},${z - ORIGIN[1]}`;
    const places = [...PROBES, [60, 60], [620, 60], [900, 100], [180, 300]].map(([x, z]) => keyOf(x, z));
    const played = await godot('--quit-after', '600', '-s', 'addons/test/probe.gd', '--', ...places);
    assert.deepEqual(godotComplaints(played), [], played);
    const found = JSON.parse(/^FOUND (.*)/m.exec(played)[1]);
    const at = (x, z) => found.places[keyOf(x, z)];
    assert.equal(found.levels, 1);
    // The first two have a bush and a crate on them.
    for (const [x, z, height] of PROBES.slice(2))
      allNear([at(x, z).hit, at(x, z).drawn], [height, height], 0.005);
    near(at(540, 100).hit, 45.5 + 2, 0.005, "the crate's top");
    assert.deepEqual([at(60, 60).hit, at(900, 100).hit], [null, null], 'the hole and the padding');
    assert.deepEqual([at(620, 60).forest, at(520, 240).forest], [1, 0]);
    assert.ok(at(180, 300).eastward < -0.9, "the stem's west cliff faces west");
  });
});
