/** Runs test files, and says whether all passed. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root } from './project.mjs';
import { bundleTests } from './test-bundle.mjs';

/** Source maps cost each file about half a second, so in a run of more files a stack names lines of the bundles. */
const MAX_MAPPED_FILES = 30;

/**
 * Most test files end within seconds, before V8's eager optimising has paid for itself. These save over a tenth of their
 * processor time. Node refuses a flag that its V8 has dropped.
 */
const SHORT_RUN_FLAGS = {
  'max-bytecode-size-for-early-opt': 0,
  'interrupt-budget': 400_000,
  'min-semi-space-size': 32,
  'max-semi-space-size': 64,
  'initial-old-space-size': 256,
};

function shortRunFlags() {
  const known = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });
  return Object.entries(SHORT_RUN_FLAGS)
    .filter(([name]) => known.includes(`--${name} (`))
    .map(([name, value]) => `--${name}=${value}`);
}

const succeeds = async (child) => (await once(child, 'close'))[0] === 0;

export async function runInNode(files, filesAtOnce) {
  const sourcemap = files.length <= MAX_MAPPED_FILES;
  const args = [
    ...(sourcemap ? ['--enable-source-maps'] : []),
    ...shortRunFlags(),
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
