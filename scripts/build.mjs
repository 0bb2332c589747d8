import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildIfNeeded } from './lib/build.mjs';
import { root, run } from './lib/project.mjs';

await buildIfNeeded();
if (!process.argv.includes('--no-types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  rmSync(join(root, 'dist/types'), { recursive: true, force: true });
  process.exitCode = run(process.execPath, [tsc, '--project', 'tsconfig.types.json']) ? 0 : 1;
}
