import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { browserOptions } from '../lib/bundle.mjs';
import { root } from '../lib/project.mjs';

/** The example game, which `keep --publish` serves, with the client that its import map names. */
export default async function buildExampleGame() {
  cpSync(join(root, 'examples/game'), join(root, 'dist/example'), { recursive: true });
  await build({
    ...browserOptions,
    entryPoints: ['src/game/index.ts'],
    outfile: 'dist/example/terrajam-game.js',
  });
}
