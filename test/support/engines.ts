/** Runs real Godot 4 and Blender 4. Either sees only the temporary folder, so keep its files in a `scratchFolder`. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { engineCommand } from '../../scripts/lib/engines.mjs';
import { scratchFolder } from './scratch.js';

const DEADLINE_MS = 600_000;
/** Holds a folder for each run, which keeps its settings and caches out of the user's. */
let homes;

/** Options for a test that needs `godot` or `blender`. Without it the test is skipped, or under `.ci/run` fails. */
export function needsEngine(name) {
  if (engineCommand(name)) return {};
  const reason = `needs ${name} 4 on the PATH, or Debian and root`;
  assert.ok(!process.env.TERRAJAM_REQUIRE_ENGINES, reason);
  return { skip: reason };
}

/** Starts the program. `output()` is all that it has printed so far, and `ended` resolves to its exit code. */
export function startEngine(name, args) {
  const [program, ...words] = engineCommand(name);
  const home = mkdtempSync(join((homes ??= scratchFolder()), name));
  const folders = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  const env = { ...process.env, ...folders, GODOT_SILENCE_ROOT_WARNING: '1' };
  // It gets a process group of its own, so that stopping it stops its X server too.
  const child = spawn(program, [...words, ...args], { cwd: home, env, detached: true });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (printed += text));
  }
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid);
  const deadline = setTimeout(kill, DEADLINE_MS);
  process.once('exit', kill);
  const ended = once(child, 'close').then(([code]) => {
    clearTimeout(deadline);
    process.off('exit', kill);
    return code;
  });
  return {
    ended,
    output: () => stripVTControlCharacters(printed),
    async stop() {
      kill();
      await ended;
    },
  };
}

/** Runs the program to its end, which must be a success, and returns all that it printed. */
export async function runEngine(name, args) {
  const engine = startEngine(name, args);
  assert.equal(await engine.ended, 0, engine.output());
  return engine.output();
}

/** The folder of a new, empty Godot project. `settings` is more text for its `project.godot`. */
export function emptyGodotProject(settings = '') {
  const folder = scratchFolder();
  const project = `config_version=5\n\n[application]\nconfig/name="Test"\n\n${settings}`;
  writeFileSync(join(folder, 'project.godot'), project);
  return folder;
}

/** The errors and warnings in Godot's output, but for the one that every virtual screen causes. */
export const godotComplaints = (output) =>
  output.split('\n').filter((line) => /\b(ERROR|WARNING):/.test(line) && !line.includes('V-Sync'));
