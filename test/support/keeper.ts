import { join } from 'node:path';
import { root } from '../../scripts/lib/project.mjs';
import { scratchFolder } from './scratch.js';
import { startProgram } from './server.js';

/** `terrajam keep` in a process of its own, by default with a new file. It is stopped when the test ends. */
export function startKeeper(test, link: string, { path = '', args = [], nodeArgs = [] } = {}) {
  path ||= join(scratchFolder(), 'kept.terrajam');
  const line = [...nodeArgs, join(root, 'bin/terrajam.js'), 'keep', link, '--save', path, ...args];
  const keeper = startProgram(process.execPath, line);
  test.after(() => keeper.close('SIGKILL'));
  return { ...keeper, path };
}
