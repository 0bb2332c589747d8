// Finds Godot and Blender for the tests: the installed program, or else the one that scripts/debian-app unpacks.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './project.mjs';

const DEBIAN_APP = join(root, 'scripts/debian-app');

/** What `--version` prints in a release that is new enough. */
const VERSIONS = { godot: /^4\.([4-9]|\d\d)/m, blender: /^Blender ([4-9]|\d\d)\./m };

const isInstalled = (name) =>
  VERSIONS[name].test(spawnSync(name, ['--version'], { encoding: 'utf8' }).stdout ?? '');

/** The words that start the program, or undefined where there is none. */
export function engineCommand(name) {
  if (isInstalled(name)) {
    const lacksScreen = process.platform === 'linux' && !process.env.DISPLAY;
    return lacksScreen ? ['xvfb-run', '-a', name] : [name];
  }
  return run(DEBIAN_APP, ['has', name], { stdio: 'ignore' }) ? [DEBIAN_APP, name] : undefined;
}

/** Unpacks the programs that are missing, where Debian and root allow it. Needs the network. */
export function installEngines() {
  if (!existsSync('/etc/debian_version') || process.getuid() !== 0) return;
  for (const name of Object.keys(VERSIONS)) if (!engineCommand(name)) run(DEBIAN_APP, ['install', name]);
}
