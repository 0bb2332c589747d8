// Usage: test.mjs [browser | node | e2e | network | engines | package | releases | workerd | part of a test file's path]...
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { chromiumPath } from './lib/browser.mjs';
import { installEngines } from './lib/engines.mjs';
import { enterOwnNetwork } from './lib/isolation.mjs';
import { filesIn, installIfNeeded, root } from './lib/project.mjs';
import { buildRelease, RELEASES } from './lib/releases.mjs';
import { installWorkerd } from './lib/workerd.mjs';

installIfNeeded();
process.env.TERRAJAM_CACHE = join(root, '.cache/commands');
process.env.CHROME_PATH = await chromiumPath();

/** These run one file at a time, after the others. */
const SLOW_SUITES = ['network', 'engines', 'package', 'releases', 'workerd'];
const USUAL_SUITES = ['browser', 'node', 'e2e'];

function suiteOf(path) {
  const folder = path.split('/')[1];
  if ([...SLOW_SUITES, 'e2e'].includes(folder)) return folder;
  return path.endsWith('.node.test.ts') ? 'node' : 'browser';
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : USUAL_SUITES;
const isWanted = (path) =>
  wanted.some((word) =>
    [...USUAL_SUITES, ...SLOW_SUITES].includes(word) ? suiteOf(path) === word : path.includes(word),
  );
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

const { runInBrowser, runInNode } = await import('./lib/test-runs.mjs');
const failed = [];
function start(suites, runFiles) {
  const files = chosen.filter((path) => suites.includes(suiteOf(path)));
  if (files.length > 0) return runFiles(files).then((passed) => passed || failed.push(suites.join(' or ')));
}
// End-to-end tests often wait, so one more file runs than there are cores.
const inNode = start(['node', 'e2e'], (files) => runInNode(files, Math.min(4, availableParallelism()) + 1));
await Promise.all([inNode, start(['browser'], (files) => runInBrowser(files, inNode))]);
for (const suite of SLOW_SUITES) await start([suite], (files) => runInNode(files, 1));
if (failed.length > 0) console.error(`\nFailed suites: ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
