import { createRequire } from 'node:module';
import { buildIfNeeded } from './lib/build.mjs';
import { run } from './lib/project.mjs';

await buildIfNeeded();
if (!process.argv.includes('--no-types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  process.exitCode = run(process.execPath, [tsc, '--project', 'tsconfig.types.json']) ? 0 : 1;
}
