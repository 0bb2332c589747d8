// Usage: dev.mjs [flags of @web/dev-server]
import { join } from 'node:path';
import { installIfNeeded, root, run } from './lib/project.mjs';

installIfNeeded();
await (await import('./lib/kernels.mjs')).buildKernels();
(await import('./lib/embed.mjs')).embedEngineSources();
const server = join(root, 'node_modules/@web/dev-server/dist/bin.js');
process.exitCode = run(process.execPath, [server, ...process.argv.slice(2)]) ? 0 : 1;
