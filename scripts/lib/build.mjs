import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { browserOptions, workerSources } from './bundle.mjs';
import { buildKernels } from './kernels.mjs';
import { digestOf, filesIn, root } from './project.mjs';

const existing = (paths) => paths.filter((path) => existsSync(join(root, path)));

/**
 * Each module in scripts/steps adds to the finished build; they run in the order of their names. A step that
 * bundles more code adds its source files to `bundled`, so that their licences are listed.
 */
async function runSteps(bundled) {
  for (const step of filesIn('scripts/steps')) await (await import(`../../${step}`)).default({ bundled });
}

/** Returns the source files that went into the page. */
async function buildApp() {
  const bundled = [];
  for (const entry of existing(['src/main.ts', ...workerSources()])) {
    const { metafile } = await build({
      ...browserOptions,
      entryPoints: [entry],
      outdir: 'dist/app/assets',
      splitting: true,
      minify: true,
      legalComments: 'none',
      metafile: true,
    });
    bundled.push(...Object.keys(metafile.inputs));
  }
  if (existsSync(join(root, 'public')))
    cpSync(join(root, 'public'), join(root, 'dist/app'), { recursive: true });
  return bundled;
}

async function buildForNode() {
  const entries = { cli: 'src/cli/main.ts', index: 'src/index.ts', game: 'src/game/index.ts' };
  await build({
    absWorkingDir: root,
    entryPoints: Object.entries(entries).flatMap(([out, path]) =>
      existing([path]).map(() => ({ in: path, out })),
    ),
    outdir: 'dist/node',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    logLevel: 'warning',
  });
}

/** Builds the kernels, the page (dist/app) and the command line and library (dist/node), if a source changed. */
export async function buildIfNeeded() {
  await buildKernels();
  const sources = ['src', 'public', 'scripts', 'examples'].flatMap(filesIn);
  const digest = digestOf([...sources, 'package.json', 'tsconfig.json']);
  const stamp = join(root, '.cache/built');
  const isCurrent = existsSync(stamp) && readFileSync(stamp, 'utf8') === digest;
  if (isCurrent && existsSync(join(root, 'dist/node'))) return;

  for (const path of ['.cache/built', 'dist/app', 'dist/node'])
    rmSync(join(root, path), { recursive: true, force: true });
  const [bundled] = await Promise.all([buildApp(), buildForNode()]);
  await runSteps(bundled);
  mkdirSync(join(root, '.cache'), { recursive: true });
  writeFileSync(stamp, digest);
}
