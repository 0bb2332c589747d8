// What the page has asked for by the time it first draws land, each file counted at its gzipped size.
import { startApp } from '../test/support/app.js';
import { kilobytesOf } from '../test/support/download.js';
import { noteFirstLand } from './support/first-land.js';

const app = await startApp();
try {
  const urls = [];
  let beforeLand;
  await app.open('/', {
    async prepare(page) {
      page.on('request', (request) => urls.push(request.url()));
      page.on('console', (line) => line.text() === 'first land' && (beforeLand ??= [...urls]));
      await page.evaluateOnNewDocument(noteFirstLand);
    },
  });
  console.log(`before the first frame: ${kilobytesOf(beforeLand).toFixed(0)} kB (must: 700 kB)`);
  console.log(`with every feature that loads beside it: ${kilobytesOf(urls).toFixed(0)} kB`);
} finally {
  await app.close();
}
