/** Bundles the tests that run in Node. Loading their modules one by one would take longer than most of them run. */
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { nodeOptions, packagesOutside } from './build.mjs';
import { root } from './project.mjs';

/** A module still finds the files beside its source. */
const keepPlaces = {
  name: 'places',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.(ts|mjs)$/ }, ({ path }) => {
      if (path.includes('node_modules')) return undefined;
      const contents = readFileSync(path, 'utf8')
        .replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(path)))
        .replaceAll('import.meta.dirname', () => JSON.stringify(dirname(path)));
      return { contents, loader: 'ts' };
    }),
};

/** Gives the bundles' paths. They last as long as this process. */
export async function bundleTests(files, { sourcemap }) {
  const outdir = `.cache/tests/${process.pid}`;
  process.on('exit', () => rmSync(join(root, outdir), { recursive: true, force: true }));
  await build({
    ...nodeOptions,
    entryPoints: files,
    outdir,
    outbase: '.',
    external: packagesOutside(),
    sourcemap,
    sourcesContent: false,
    plugins: [keepPlaces],
  });
  return files.map((path) => `${outdir}/${path.replace(/ts$/, 'js')}`);
}
