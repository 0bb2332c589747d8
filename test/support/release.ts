import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/project.mjs';
import { releaseFolder } from '../../scripts/lib/releases.mjs';

function buildIn(folder: string) {
  const bin = join(folder, 'bin/terrajam.js');
  /** Runs a command, and gives its standard output. Rejects if the command fails. */
  const terrajam = async (...args: string[]) =>
    (await promisify(execFile)(process.execPath, [bin, ...args], { maxBuffer: 1e8 })).stdout;
  return {
    folder,
    /** For `startKeeper` and `spawnServe`. */
    bin,
    terrajam,
    info: async (world: string) => JSON.parse(await terrajam('info', world, '--json')),
  };
}

/** The build of the working tree. */
export const today = buildIn(root);

/** An earlier release, built once under `.cache/releases`. Give `skip` to the tests that need it. */
export function release(commit: string) {
  const folder = releaseFolder(commit);
  const skip = !folder && `needs commit ${commit}, which this clone lacks: run git fetch --unshallow`;
  return { ...buildIn(folder ?? ''), skip };
}
