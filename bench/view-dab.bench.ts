// One dab of radius 512 on 1025², from the kernel to the vertex buffers, beside the baseline and Babylon's own ground.
import { build } from 'esbuild';
import { browserOptions } from '../scripts/lib/bundle.mjs';
import { startApp } from '../test/support/app.js';

/** The baseline is also a command, and asks Node whether it was run as one. */
const withoutNode = {
  name: 'without-node',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:url$/ }, ({ path }) => ({ path, namespace: 'node' }));
    bundler.onLoad({ filter: /./, namespace: 'node' }, () => ({
      contents: 'export const fileURLToPath = () => "";',
    }));
  },
};
const { outputFiles } = await build({
  ...browserOptions,
  entryPoints: ['bench/view/dab.ts'],
  format: 'iife',
  globalName: 'dabBench',
  define: { 'process.argv': '[]', 'import.meta.url': '""' },
  plugins: [withoutNode],
  write: false,
});

const app = await startApp();
try {
  const { page } = await app.open('/?new=8x8', { viewport: { width: 320, height: 200 } });
  await page.evaluate(outputFiles[0].text);
  for (const { name, patches, theirMs, ourMs } of await page.evaluate(() =>
    dabBench.measure(terrajam.page),
  )) {
    const ratio = (theirMs / ourMs).toFixed(1);
    console.log(
      `${name} (${patches} patches): ${ourMs.toFixed(1)} ms against ${theirMs.toFixed(1)} ms, ${ratio}× the speed (must: 4×)`,
    );
  }
} finally {
  await app.close();
}
