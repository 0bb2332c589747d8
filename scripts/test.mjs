// Usage: test.mjs [browser | node | e2e | network | engines | package | releases | workerd | part of a test file's path]...
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { chromiumPath } from './lib/browser.mjs';
import { installEngines } from './lib/engines.mjs';
import { enterOwnNetwork } from './lib/isolation.mjs';
import { filesIn, installIfNeeded, root, run } from './lib/project.mjs';
import { buildRelease, RELEASES } from './lib/releases.mjs';
import { installWorkerd } from './lib/workerd.mjs';

installIfNeeded();
process.env.TERRAJAM_CACHE = join(root, '.cache/commands');
process.env.CHROME_PATH = await chromiumPath();

const inNode = (filesAtOnce) => (files) =>
  run(process.execPath, [
    '--import',
    'tsx',
    '--test',
    // node-datachannel can keep a process alive after its connections have closed.
    '--test-force-exit',
    `--test-concurrency=${filesAtOnce}`,
    '--test-reporter=spec',
    ...files,
  ]);
const inBrowser = (files) =>
  run(process.execPath, [join(root, 'node_modules/@web/test-runner/dist/bin.js'), ...files]);
const cores = Math.min(4, availableParallelism());
const runners = {
  browser: inBrowser,
  node: inNode(cores),
  e2e: inNode(cores),
  network: inNode(1),
  engines: inNode(1),
  package: inNode(1),
  releases: inNode(1),
  workerd: inNode(1),
};

function suiteOf(path) {
  if (path.startsWith('test/network/')) return 'network';
  if (path.startsWith('test/engines/')) return 'engines';
  if (path.startsWith('test/package/')) return 'package';
  if (path.startsWith('test/releases/')) return 'releases';
  if (path.startsWith('test/workerd/')) return 'workerd';
  if (path.startsWith('test/e2e/')) return 'e2e';
  return path.endsWith('.node.test.ts') ? 'node' : 'browser';
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ['browser', 'node', 'e2e'];
const isWanted = (path) =>
  wanted.some((word) => (word in runners ? suiteOf(path) === word : path.includes(word)));
const chosen = filesIn('test').filter((path) => path.endsWith('.test.ts') && isWanted(path));
if (chosen.length === 0) {
  console.error(`No test file matches ${wanted.join(', ')}.`);
  process.exit(1);
}

// Building a release and installing the package, an engine or workerd need a registry. Peers meet only after that.
if (chosen.some((path) => suiteOf(path) === 'engines')) installEngines();
if (chosen.some((path) => suiteOf(path) === 'releases')) RELEASES.forEach(buildRelease);
if (chosen.some((path) => suiteOf(path) === 'workerd')) installWorkerd();
if (chosen.some((path) => suiteOf(path) !== 'package')) enterOwnNetwork();
await (await import('./lib/build.mjs')).buildIfNeeded();

const failed = Object.keys(runners).filter((suite) => {
  const files = chosen.filter((path) => suiteOf(path) === suite);
  return files.length > 0 && !runners[suite](files);
});
if (failed.length > 0) console.error(`\nFailed suites: ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
