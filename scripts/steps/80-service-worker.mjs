import { build } from 'esbuild';
import { browserOptions } from '../lib/bundle.mjs';
import { digestOf, filesIn } from '../lib/project.mjs';

const APP = 'dist/app';

/** Writes the service worker, which keeps a copy of every file of the app but the live `host.json`. */
export default async function buildServiceWorker({ bundled }) {
  const files = filesIn(APP)
    .map((path) => ({ url: path.slice(APP.length + 1), revision: digestOf([path]).slice(0, 16) }))
    .filter(({ url }) => url !== 'host.json');
  const { metafile } = await build({
    ...browserOptions,
    entryPoints: ['src/page/offline/service-worker.ts'],
    outdir: APP,
    format: 'iife',
    define: { APP_FILES: JSON.stringify(files) },
    minify: true,
    metafile: true,
  });
  bundled.push(...Object.keys(metafile.inputs));
}
