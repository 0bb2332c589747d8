import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { browserOptions, workerSources } from './bundle.mjs';
import { buildKernels } from './kernels.mjs';
import { digestOf, filesIn, root } from './project.mjs';

const existing = (paths) => paths.filter((path) => existsSync(join(root, path)));

/** Each module in scripts/steps adds to the finished build; they run in the order of their names. */
async function runSteps() {
  for (const step of filesIn('scripts/steps')) await (await import(`../../${step}`)).default();
}

async function buildApp() {
  for (const entry of existing(['src/main.ts', ...workerSources()])) {
    await build({
      ...browserOptions,
      entryPoints: [entry],
      outdir: 'dist/app/assets',
      splitting: true,
      minify: true,
      legalComments: 'none',
    });
  }
  if (existsSync(join(root, 'public')))
    cpSync(join(root, 'public'), join(root, 'dist/app'), { recursive: true });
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
  await Promise.all([buildApp(), buildForNode()]);
  await runSteps();
  mkdirSync(join(root, '.cache'), { recursive: true });
  writeFileSync(stamp, digest);
}
