// Usage: bench.mjs [part of a benchmark's file name]...
import { chromiumPath } from './lib/browser.mjs';
import { enterOwnNetwork } from './lib/isolation.mjs';
import { filesIn, installIfNeeded, run } from './lib/project.mjs';
import { buildRelease, RELEASES } from './lib/releases.mjs';

installIfNeeded();
process.env.CHROME_PATH = await chromiumPath();
// Building a release needs the registry, which the benchmarks' own network lacks.
RELEASES.forEach(buildRelease);
enterOwnNetwork();
await (await import('./lib/build.mjs')).buildIfNeeded();

const wanted = process.argv.slice(2);
const isWanted = (path) => wanted.length === 0 || wanted.some((word) => path.includes(word));
for (const path of filesIn('bench').filter((path) => path.endsWith('.bench.ts') && isWanted(path))) {
  console.log(`\n# ${path}`);
  if (!run(process.execPath, ['--expose-gc', '--import', 'tsx', path])) process.exitCode = 1;
}
