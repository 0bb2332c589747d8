/** A Godot project that holds exports, and a running game or editor that can be asked about them. */
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { emptyGodotProject, startEngine } from './engines.js';
import { scratchFolder } from './scratch.js';
import { until } from './until.js';

/** Replaces each file in one step, in the order given. */
export function writeFiles(folder, files) {
  for (const { name, bytes } of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, bytes);
    renameSync(`${path}.part`, path);
  }
}

/** An empty project but for the probe that answers questions. `settings` is more text for its `project.godot`. */
export function probedProject(settings = '') {
  const project = emptyGodotProject(`[autoload]\nProbe="*res://probe.gd"\n\n${settings}`);
  copyFileSync(new URL('./godot-probe.gd', import.meta.url), join(project, 'probe.gd'));
  return project;
}

/** Starts a `probedProject`: `startGodot(['--headless', '--path', project, 'res://level/level.tscn'])`. */
export function startGodot(args) {
  const questions = scratchFolder();
  const godot = startEngine('godot', ['--audio-driver', 'Dummy', ...args, '--', questions]);
  let [asked, hasEnded] = [0, false];
  void godot.ended.then(() => (hasEnded = true));

  /** Runs the body of a GDScript function, which has `probe` and the open `scene`, and gives what it returns. */
  async function ask(body) {
    const number = asked++;
    const indented = body.replace(/^/gm, '  ');
    const script = `@tool\nextends RefCounted\nfunc answer(probe, scene):\n${indented}\n`;
    writeFiles(questions, [{ name: `${number}.txt`, bytes: script }]);
    const [, json] = await until(`Godot answers ${body}`, () => {
      assert.ok(!hasEnded, godot.output());
      return new RegExp(`^ANSWER ${number} (.*)\n`, 'm').exec(godot.output());
    });
    return JSON.parse(json);
  }

  /** For each `[x, z]`, the height at which a ray from above hits, or null. */
  const hits = (places) =>
    ask(`await probe.get_tree().physics_frame
return ${JSON.stringify(places)}.map(func(place): return probe.hit(place[0], place[1]))`);

  return { ...godot, ask, hits };
}
