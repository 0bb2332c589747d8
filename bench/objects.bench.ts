// What a forest of 20,000 trees costs: draw calls, bytes, and the main thread's time beside the bare land's.
import assert from 'node:assert/strict';
import { startApp } from '../test/support/app.js';
import { lookAt } from '../test/support/objects.js';
import { median, report } from './support/measure.js';

const FOREST = {
  tool: 'scatter',
  models: ['pine', 'oak', 'birch', 'palm'],
  inner: 240,
  outer: 240,
  spacing: 3,
  points: [[256, 256]],
};

/** Runs in the page. */
async function measure() {
  const { world, view, scenery, doc } = terrajam.page;
  const settled = async () => (await world.settled(), scenery.settled());
  const [frames, changes] = [[], []];
  await settled();
  for (let round = 0; round < 7; round++) {
    const start = performance.now();
    doc.commit([doc.parse({ tool: 'object', id: 'crate', model: 'box', at: [256 + round, 256] })]);
    await Promise.resolve();
    changes.push(performance.now() - start);
    await settled();
    frames.push(view.statistics().scriptMs);
  }
  return { ...view.statistics(), frames, changes };
}

const app = await startApp({}, { protocolTimeout: 600_000 });
try {
  const peer = await app.open('/?new=4x4', { viewport: { width: 1280, height: 720 } });
  await lookAt(peer, { x: 256, y: 0, z: 256, yaw: 0, pitch: 35, distance: 560 });
  const bare = await peer.page.evaluate(measure);
  await peer.apply(FOREST);
  const bytes = await peer.page.evaluate(() => terrajam.page.doc.log.edits.at(-1).bytes.length);
  const wooded = await peer.page.evaluate(measure);
  const beside = (name) =>
    `${median(wooded[name]).toFixed(1)} ms (bare land: ${median(bare[name]).toFixed(1)} ms)`;
  const [trees, added] = [(await peer.info()).objects - 1, wooded.drawCalls - bare.drawCalls];
  report(`draw calls that ${trees} trees of four kinds add (must: 20)`, added);
  report('their triangles', wooded.triangles - bare.triangles);
  report('their edit', `${bytes} bytes`);
  report("a frame's main-thread time", beside('frames'));
  report('moving one object among them', beside('changes'));
  assert.ok(trees >= 20_000 && added <= 20);
} finally {
  await app.close();
}
