import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { embedEngineSources } from './embed.mjs';
import { buildKernels } from './kernels.mjs';
import { buildScripts } from './page-bundle.mjs';
import { digestOf, filesIn, root } from './project.mjs';

/**
 * Each module in scripts/steps adds to the finished build; they run in the order of their names. A step that
 * bundles more code adds its source files to `bundled`, so that their licences are listed.
 */
async function runSteps(bundled) {
  for (const step of filesIn('scripts/steps')) await (await import(`../../${step}`)).default({ bundled });
}

/** Returns the source files used. */
async function buildApp() {
  const bundled = await buildScripts();
  cpSync(join(root, 'public'), join(root, 'dist/app'), { recursive: true });
  return bundled;
}

export const nodeOptions = {
  absWorkingDir: root,
  outdir: 'dist/node',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

/** Every command loads these, and as many small files they take longer to load than most commands take to run. */
const BUNDLED_IN_CLI = /^(yjs|lib0|y-|@noble\/|fflate)/;

/** The packages that a bundle for Node leaves for Node to load. */
export function packagesOutside() {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const packages = {
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.devDependencies,
  };
  return Object.keys(packages).filter((name) => !BUNDLED_IN_CLI.test(name));
}

/** Returns the paths of the files that went into the command line. */
async function buildForNode() {
  const library = { index: 'src/index.ts', game: 'src/game/index.ts' };
  await build({ ...nodeOptions, entryPoints: library, packages: 'external' });
  const { metafile } = await build({
    ...nodeOptions,
    entryPoints: { cli: 'src/cli/main.ts' },
    chunkNames: 'cli-[name]-[hash]',
    external: packagesOutside(),
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** Builds the kernels, the page (dist/app) and the command line and library (dist/node), if a source changed. */
export async function buildIfNeeded() {
  await buildKernels();
  embedEngineSources();
  const sources = ['src', 'public', 'scripts', 'examples', 'engines'].flatMap(filesIn);
  const digest = digestOf([...sources, 'package.json', 'tsconfig.json', 'LICENSE']);
  const stamp = join(root, '.cache/built');
  const isCurrent = existsSync(stamp) && readFileSync(stamp, 'utf8') === digest;
  if (isCurrent && existsSync(join(root, 'dist/node'))) return;

  for (const path of ['.cache/built', 'dist/app', 'dist/node', 'dist/example'])
    rmSync(join(root, path), { recursive: true, force: true });
  const bundled = await Promise.all([buildApp(), buildForNode()]);
  await runSteps(bundled.flat());
  mkdirSync(join(root, '.cache'), { recursive: true });
  writeFileSync(stamp, digest);
}
