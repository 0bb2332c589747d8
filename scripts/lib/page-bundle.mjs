/** Bundles the page so that it downloads no code twice, and what it starts with in a few large files. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';
import { browserOptions, workerSources } from './bundle.mjs';
import { root } from './project.mjs';

const MAIN = 'src/main.ts';
const FEATURES = 'src/page/features/index.ts';
/** Nearly all its code is in the page too, so the two are bundled together and load the same files. */
const ENGINE = 'src/engine/worker/engine.worker.ts';

const WORKER_ADDRESS = /new URL\('\.\/([\w-]+\.worker)\.js'/g;
const ENGINE_IMPORT = /new URL\(import\(("\.\/engine\.worker-\w+\.js")\)/g;

const options = {
  ...browserOptions,
  outdir: 'dist/app/assets',
  splitting: true,
  minify: true,
  legalComments: 'none',
  metafile: true,
};

/**
 * Makes `'./NAME.worker.js'` in our sources name the worker's bundle, whose name holds its hash. The engine's
 * is not known yet: it stands as an `import()`, which esbuild names, until `write` takes the call away.
 */
function pointAtWorkers(source, builtNames) {
  return source.replace(WORKER_ADDRESS, (reference, name) => {
    if (name === basename(ENGINE, '.ts')) return `new URL(import('./${name}.js')`;
    return builtNames.has(name) ? `new URL('./${builtNames.get(name)}'` : reference;
  });
}

function write(outputFiles) {
  for (const { path, text } of outputFiles) {
    const script = text.replace(ENGINE_IMPORT, 'new URL($1');
    if (script.includes('new URL(import(')) throw new Error(`${path} imports a worker instead of naming it.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, script);
  }
}

/** The source files that `entry` leads to, through the imports that `follows` accepts. */
function reachedFrom(entry, { inputs }, follows) {
  const reached = new Set([entry]);
  for (const path of reached)
    for (const next of inputs[path]?.imports ?? []) if (follows(next)) reached.add(next.path);
  return reached;
}

/** Each ES module that only the page loads, and only on demand, with the entry that has always run by then. */
function loadedOnDemand(metafile) {
  const isStatic = ({ kind }) => kind !== 'dynamic-import';
  const [atStart, withFeatures] = [MAIN, FEATURES].map((entry) => reachedFrom(entry, metafile, isStatic));
  const withoutFeatures = reachedFrom(MAIN, metafile, ({ path }) => path !== FEATURES);
  const inEngine = reachedFrom(ENGINE, metafile, () => true);
  const leaderOf = (path) => (withoutFeatures.has(path) || withFeatures.has(path) ? MAIN : FEATURES);
  return Object.values(metafile.outputs)
    .map(({ entryPoint }) => entryPoint)
    .filter((path) => metafile.inputs[path]?.format === 'esm' && !atStart.has(path) && !inEngine.has(path))
    .map((path) => [path, leaderOf(path)]);
}

/** Each module in `followers` gets an import of its leader. */
function bundlePage(builtNames, followers) {
  const leaders = new Map(followers.map((paths) => paths.map((path) => join(root, path))));
  const load = ({ path }) => {
    const loader = path.endsWith('.ts') ? 'ts' : 'js';
    if (loader === 'js' && !leaders.has(path)) return undefined;
    const source = pointAtWorkers(readFileSync(path, 'utf8'), builtNames);
    const importOfLeader = leaders.has(path) ? `\nimport ${JSON.stringify(leaders.get(path))};` : '';
    return { contents: source + importOfLeader, loader };
  };
  const plugin = { name: 'page', setup: (bundler) => bundler.onLoad({ filter: /\.[jt]s$/ }, load) };
  return build({ ...options, entryPoints: [MAIN], plugins: [plugin], write: false });
}

/** Every script but main.js is named by its hash, so browsers may keep it. Returns the source files used. */
export async function buildScripts() {
  const bundled = [];
  const builtNames = new Map();
  for (const entry of workerSources().filter((path) => path !== ENGINE)) {
    const { metafile } = await build({ ...options, entryPoints: [entry], entryNames: '[name]-[hash]' });
    const built = Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === entry);
    builtNames.set(basename(entry, '.ts'), basename(built));
    bundled.push(...Object.keys(metafile.inputs));
  }
  // esbuild makes a file for each set of entries that share code, which would cut what the page starts with
  // into over a hundred pieces that compress badly. Once every later entry imports all of it, it stays whole.
  const survey = await bundlePage(builtNames, []);
  const { metafile, outputFiles } = await bundlePage(builtNames, loadedOnDemand(survey.metafile));
  write(outputFiles);
  return [...bundled, ...Object.keys(metafile.inputs)];
}
