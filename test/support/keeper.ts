import { join } from 'node:path';
import { root } from '../../scripts/lib/project.mjs';
import { scratchFolder } from './scratch.js';
import { startProgram } from './server.js';

/** `terrajam keep` in a process of its own, by default with a new file. It is stopped when the test ends. */
export function startKeeper(
  test,
  link: string,
  { path = '', args = [], nodeArgs = [], bin = join(root, 'bin/terrajam.js') } = {},
) {
  path ||= join(scratchFolder(), 'kept.terrajam');
  const line = [...nodeArgs, bin, 'keep', link, '--save', path, ...args];
  const keeper = startProgram(process.execPath, line);
  test.after(() => keeper.close('SIGKILL'));
  return { ...keeper, path };
}
