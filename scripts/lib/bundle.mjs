import { join } from 'node:path';
import { build } from 'esbuild';
import { dracoPlugin } from './draco-plugin.mjs';
import { exrPlugin } from './exr-plugin.mjs';
import { bmpPlugin, webpPlugin } from './picture-plugins.mjs';
import { filesIn, root } from './project.mjs';

/** How esbuild makes browser code, for the build, the development server and the tests alike. */
export const browserOptions = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  tsconfig: join(root, 'tsconfig.json'),
  external: ['node:*'],
  define: { global: 'globalThis' },
  loader: { '.wasm': 'binary', '.jsonl': 'text' },
  plugins: [dracoPlugin, exrPlugin, bmpPlugin, webpPlugin],
  logLevel: 'warning',
};

/**
 * Every `NAME.worker.ts` is a script of its own, served beside the code that starts it with
 * `new Worker(new URL('./NAME.worker.js', import.meta.url), { type: 'module' })`.
 */
export const workerSources = () => filesIn('src').filter((path) => path.endsWith('.worker.ts'));

/** A plugin for @web/dev-server and @web/test-runner: answers a request for a script with its bundle. */
export function bundlePlugin() {
  let watcher;
  const sourceOf = (path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (name.endsWith('.worker.js')) {
      return workerSources().find((source) => source.endsWith(`/${name.replace(/js$/, 'ts')}`));
    }
    if (path === '/assets/main.js') return 'src/main.ts';
    return path.endsWith('.ts') ? path.slice(1) : undefined;
  };
  return {
    name: 'bundle',
    serverStart({ fileWatcher }) {
      watcher = fileWatcher;
    },
    async serve({ path }) {
      const source = sourceOf(path);
      if (!source) return undefined;
      const options = { ...browserOptions, entryPoints: [source], write: false, metafile: true };
      const { outputFiles, metafile } = await build(options);
      const ownInputs = Object.keys(metafile.inputs).filter((input) => !input.includes('node_modules'));
      watcher.add(ownInputs.map((input) => join(root, input)));
      return { body: outputFiles[0].text, type: 'js' };
    },
  };
}
