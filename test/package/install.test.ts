import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/project.mjs';
import { launchChromium } from '../support/browser.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServe } from '../support/server.js';

const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: 1e8 })).stdout;

const { npm_execpath: NPM } = process.env;
const npm = (cwd: string, ...args: string[]) =>
  run(cwd, ...(NPM ? [process.execPath, NPM] : ['npm']), ...args);

const USES_THE_LIBRARY = `
import { World } from 'terrajam';
const world = World.create({ blocks: [1, 1], preset: 'flat' });
await world.apply({ tool: 'raise', inner: 4, outer: 8, power: 2, points: [[64, 64]] });
const height: number | null = await world.heightAt(64, 64);
// @ts-expect-error This is accepted if the types are missing.
const wrong: string = await world.heightAt(64, 64);
console.log(height);
world.close();
`;

async function assertWorks(test, source: string) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
  await npm(project, 'install', '--no-audit', '--no-fund', '--prefer-offline', source);

  const installed = join(project, 'node_modules/terrajam');
  const entries = (folder = '') =>
    readdirSync(join(installed, folder))
      .filter((name) => name !== 'node_modules')
      .sort();
  assert.deepEqual(entries(), ['LICENSE', 'README.md', 'bin', 'dist', 'package.json']);
  assert.deepEqual(entries('dist'), ['app', 'example', 'node', 'types']);
  const notices = readFileSync(join(installed, 'dist/app/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['@babylonjs/core', 'yjs', 'lit', 'lucide'])
    assert.match(notices, new RegExp(`^${name} \\d`, 'm'));

  // Bundling resolves every import, also those that a command makes only on demand.
  const entryPoints = [join(installed, 'dist/node/*.js')];
  await build({
    entryPoints,
    outdir: 'unused',
    write: false,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['node-datachannel'],
  });
  assert.match(await npm(project, 'exec', '--no', '--', 'terrajam', '--help'), /serve/);

  const terrajam = (line) =>
    run(project, process.execPath, join(installed, 'bin/terrajam.js'), ...line.split(' '));
  await terrajam('new level.terrajam --blocks 1x1');
  await terrajam('export level.terrajam level --for godot-scene');
  for (const name of ['level.tscn', 'scripts/level.gd', 'shaders/land.gdshader'])
    assert.deepEqual(
      readFileSync(join(project, 'level', name)),
      readFileSync(join(root, 'engines/godot', name)),
    );

  writeFileSync(join(project, 'use.ts'), USES_THE_LIBRARY);
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  await run(project, process.execPath, tsc, ...'--strict --skipLibCheck --module nodenext use.ts'.split(' '));
  assert.equal(Number(await run(project, process.execPath, 'use.js')), 2);

  const server = await spawnServe([], { bin: join(installed, 'bin/terrajam.js'), cwd: project });
  test.after(() => server.close());
  const browser = await launchChromium();
  test.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${server.url}?new=1x1`);
  await page.waitForFunction('window.terrajam');
  assert.equal(await page.evaluate('terrajam.ready.then(() => terrajam.heightAt(9, 9))'), 0);
}

describe('the package, installed outside the checkout', () => {
  /** A repository of the working tree, so that uncommitted changes are tested too. */
  const repository = scratchFolder();
  before(async () => {
    const listed = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    for (const path of listed.split('\0').filter((path) => path && existsSync(join(root, path)))) {
      cpSync(join(root, path), join(repository, path));
    }
    for (const command of [
      'init',
      'add .',
      '-c user.name=test -c user.email=test@example.org commit -m test',
    ]) {
      await run(repository, 'git', ...command.split(' '));
    }
  });

  it('works from npm pack', async (test) => {
    const folder = scratchFolder();
    await npm(root, 'pack', '--pack-destination', folder);
    await assertWorks(test, join(folder, readdirSync(folder)[0]));
  });

  it('works from a git URL', (test) => assertWorks(test, `git+${pathToFileURL(repository).href}`));
});
