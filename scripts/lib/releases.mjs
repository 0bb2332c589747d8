// Earlier releases, built from the git history, for tests and benchmarks that run them beside today's code.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './project.mjs';

/** Their commits, oldest first. */
export const RELEASES = ['09964d8'];

const folderOf = (commit) => join(root, '.cache/releases', commit);
const stampOf = (commit) => join(folderOf(commit), '.built');
const isInHistory = (commit) => run('git', ['cat-file', '-e', `${commit}^{commit}`], { stdio: 'ignore' });

/** Builds the release with the dependencies that it pinned, once. The first time this needs the registry. */
export function buildRelease(commit) {
  if (existsSync(stampOf(commit)) || !isInHistory(commit)) return;
  console.error(`Building release ${commit}…`);
  const cwd = folderOf(commit);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const archive = execFileSync('git', ['archive', commit], { cwd: root, maxBuffer: 1e9 });
  execFileSync('tar', ['-xf', '-'], { cwd, input: archive });
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  for (const [program, ...args] of [
    [...npm, 'ci', '--include=dev', '--prefer-offline', '--no-audit', '--no-fund'],
    [process.execPath, 'scripts/build.mjs', '--no-types'],
  ]) {
    if (!run(program, args, { cwd })) throw new Error(`Could not build release ${commit} in ${cwd}.`);
  }
  writeFileSync(stampOf(commit), '');
}

/** The folder of the built release, or undefined in a clone that lacks its commit. */
export function releaseFolder(commit) {
  buildRelease(commit);
  return existsSync(stampOf(commit)) ? folderOf(commit) : undefined;
}
