// What the page has asked for by the time it first draws land, each file counted at its gzipped size.
import { startApp } from '../test/support/app.js';
import { kilobytesOf } from '../test/support/download.js';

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
  const urls = [];
  let beforeLand;
  await app.open('/', {
    async prepare(page) {
      page.on('request', (request) => urls.push(request.url()));
      page.on('console', (line) => line.text() === 'first land' && (beforeLand ??= [...urls]));
      await page.evaluateOnNewDocument(markFirstLand);
    },
  });
  console.log(`before the first frame: ${kilobytesOf(beforeLand).toFixed(0)} kB (must: 700 kB)`);
  console.log(`with every feature that loads beside it: ${kilobytesOf(urls).toFixed(0)} kB`);
} finally {
  await app.close();
}
