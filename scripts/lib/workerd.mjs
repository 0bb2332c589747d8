// Cloudflare's runtime, for the tests of the adapter. It is 160 MB, so it is not among the package's dependencies.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './project.mjs';

const VERSION = '1.20261117.1';
const folder = join(root, '.cache/workerd', VERSION);
const stamp = join(folder, '.installed');

/** Installs the pinned version from the npm registry, once, and returns the path of its package. */
export function installWorkerd() {
  if (!existsSync(stamp)) {
    console.error(`Installing workerd ${VERSION}…`);
    mkdirSync(folder, { recursive: true });
    const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
    const flags = ['--prefix', folder, '--no-save', '--ignore-scripts', '--no-audit', '--no-fund'];
    const [program, ...args] = [...npm, 'install', ...flags, `workerd@${VERSION}`];
    if (!run(program, args, { cwd: folder })) throw new Error(`Could not install workerd in ${folder}.`);
    writeFileSync(stamp, '');
  }
  return join(folder, 'node_modules/workerd');
}
