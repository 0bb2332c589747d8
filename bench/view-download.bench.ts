// What the page has asked for by the time it first draws land, each file counted at its gzipped size.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { startApp } from '../test/support/app.js';

function markFirstLand() {
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...args) {
    WebGL2RenderingContext.prototype.drawElements = drawElements;
    console.debug('first land');
    return drawElements.apply(this, args);
  };
}

const app = await startApp();
try {
  const paths = new Set();
  let beforeLand;
  await app.open('/', {
    async prepare(page) {
      page.on('request', (request) => paths.add(new URL(request.url()).pathname));
      page.on('console', (line) => line.text() === 'first land' && (beforeLand ??= [...paths]));
      await page.evaluateOnNewDocument(markFirstLand);
    },
  });
  const sizeOf = (path) =>
    gzipSync(readFileSync(`dist/app${path === '/' ? '/index.html' : path}`)).length / 1000;
  const files = beforeLand
    .filter((path) => path === '/' || /\.(js|css|svg|wasm)$/.test(path))
    .map((path) => [path, sizeOf(path)]);
  for (const [path, size] of files.toSorted((a, b) => b[1] - a[1]).slice(0, 5))
    console.log(`${size.toFixed(0).padStart(5)} kB  ${path}`);
  const total = files.reduce((sum, [, size]) => sum + size, 0);
  console.log(`before the first frame: ${total.toFixed(0)} kB in ${files.length} files (must: 700 kB)`);
} finally {
  await app.close();
}
