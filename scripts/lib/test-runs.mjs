/** Runs test files, and says whether all passed. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root } from './project.mjs';
import { bundleTests } from './test-bundle.mjs';

/** Source maps cost each file about half a second, so in a run of more files a stack names lines of the bundles. */
const MAX_MAPPED_FILES = 30;

const succeeds = async (child) => (await once(child, 'close'))[0] === 0;

export async function runInNode(files, filesAtOnce) {
  const sourcemap = files.length <= MAX_MAPPED_FILES;
  const args = [
    ...(sourcemap ? ['--enable-source-maps'] : []),
    '--test',
    // node-datachannel can keep a process alive after its connections have closed.
    '--test-force-exit',
    `--test-concurrency=${filesAtOnce}`,
    '--test-reporter=spec',
    ...(await bundleTests(files, { sourcemap })),
  ];
  return succeeds(spawn(process.execPath, args, { cwd: root, stdio: 'inherit' }));
}

/** While `other` runs, this one's report is held back. */
export async function runInBrowser(files, other) {
  const args = [join(root, 'node_modules/@web/test-runner/dist/bin.js'), ...files];
  const child = spawn(process.execPath, args, {
    cwd: root,
    stdio: ['ignore', other ? 'pipe' : 'inherit', 'inherit'],
  });
  const [hasPassed, report] = await Promise.all([succeeds(child), other && text(child.stdout), other]);
  if (report) console.log(report);
  return hasPassed;
}
