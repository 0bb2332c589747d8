// Takes the docs' pictures of the example levels. Usage: screenshot.mjs [part of a picture's name]...
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { register } from 'tsx/esm/api';
import { buildIfNeeded } from './lib/build.mjs';
import { root } from './lib/project.mjs';

/** A viewpoint with `above` stands that many metres over the ground. */
const LEVELS = {
  Volcano: {
    'volcano-overview.jpg': { x: 400, y: 50, z: 400, yaw: 12, pitch: 17, distance: 400 },
    'volcano-mid.jpg': { x: 452, y: 50, z: 440, yaw: -16, pitch: 4, distance: 165 },
    'volcano-eye.jpg': { x: 318, z: 588, above: 1.7, yaw: 14, pitch: -4, distance: 2 },
  },
  Harbour: {
    'harbour-overview.jpg': { x: 262, y: 14, z: 325, yaw: -8, pitch: 22, distance: 270 },
    'harbour-mid.jpg': { x: 296, y: 15, z: 358, yaw: -32, pitch: 9, distance: 100 },
    'harbour-eye.jpg': { x: 313, z: 388, above: 1.7, yaw: -26, pitch: -3, distance: 2 },
  },
};
const SIZE = { width: 1280, height: 720 };

await buildIfNeeded();
register();
const { startApp } = await import('../test/support/app.ts');
const { skipTriangles } = await import('../test/support/drawing.ts');
const { lookAt } = await import('../test/support/objects.ts');
const { navigatedBy } = await import('../test/support/outcomes.ts');

const prepare = (page) => page.evaluateOnNewDocument(skipTriangles);

/** Lets the view settle without triangles, and then draws one whole frame. */
async function take(me, name, { above, ...viewpoint }) {
  await lookAt(me, { y: above + (await me.heightAt(viewpoint.x, viewpoint.z)), ...viewpoint });
  await me.settled();
  await me.page.evaluate(async () => {
    const { view, scenery } = globalThis.terrajam.page;
    await scenery.settled();
    globalThis.drawsTriangles = true;
    view.requestFrame();
    await view.settled();
  });
  const path = join(root, 'docs/images', name);
  const url = await me.page.evaluate(() => globalThis.terrajam.page.canvas.toDataURL('image/jpeg', 0.82));
  writeFileSync(path, url.split(',')[1], 'base64');
  await me.page.evaluate(() => (globalThis.drawsTriangles = false));
  console.log(name, ...me.errors);
}

const words = process.argv.slice(2);
const isWanted = ([name]) => words.length === 0 || words.some((word) => name.includes(word));
const app = await startApp({}, { protocolTimeout: 600_000 });
try {
  for (const [level, pictures] of Object.entries(LEVELS)) {
    const wanted = Object.entries(pictures).filter(isWanted);
    if (wanted.length === 0) continue;
    const me = await app.open('/?new=1x1&home', { prepare });
    await navigatedBy(me, () => me.click(`${level} example`));
    // Software rendering would get the fastest graphics by itself.
    await navigatedBy(me, () => me.command('Graphics: best'));
    await me.press('Shift', 'P');
    await me.page.setViewport(SIZE);
    for (const [name, viewpoint] of wanted) await take(me, name, viewpoint);
    await me.close();
  }
} finally {
  await app.close();
}
