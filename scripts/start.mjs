import { installIfNeeded } from './lib/project.mjs';

installIfNeeded();
const { buildIfNeeded } = await import('./lib/build.mjs');
await buildIfNeeded();
process.argv.splice(2, 0, 'serve');
await import('../bin/terrajam.js');
