// Uses only Node's own modules: it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The files below `folder`, sorted, as paths from the project's root with forward slashes. */
export function filesIn(folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => statSync(join(root, path)).isFile())
    .sort();
}

/** Changes whenever one of the files does. */
export function digestOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest('hex');
}

/** Runs a program in the project's root, without a shell. Returns whether it succeeded. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/** Installs the dependencies unless each is there in the version that package.json pins. */
export function installIfNeeded() {
  const manifest = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const isInstalled = ([name, version]) =>
    existsSync(join(root, 'node_modules', name, 'package.json')) &&
    manifest(join('node_modules', name)).version === version;
  const { dependencies, devDependencies } = manifest('.');
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) return;

  const npm = process.env.npm_execpath;
  console.error('Installing dependencies…');
  if (!npm || !run(process.execPath, [npm, 'ci', '--include=dev', '--no-audit', '--no-fund'])) {
    console.error('Could not install the dependencies. Run `npm ci`, then try again.');
    process.exit(1);
  }
}
