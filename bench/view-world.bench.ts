// Views of a dense world at 1080p and high quality. TERRAJAM_BLOCKS=128 makes it 16385² instead of 8193².
import { MATERIALS } from '../src/terrain/paint/layers.js';
import { tour } from '../test/render/support.js';
import { startApp } from '../test/support/app.js';
import { skipTriangles } from '../test/support/drawing.js';
import { lookAt } from '../test/support/objects.js';
import { megabytes, watchMemory } from './support/memory.js';

const BLOCKS = Number(process.env.TERRAJAM_BLOCKS ?? 64);
const SIDE = 128 * BLOCKS;
const MODELS = ['pine', 'oak', 'birch', 'palm', 'bush', 'rock', 'boulder', 'box', 'ramp', 'cylinder'];

/** Every tile is sculpted, by overlapping hills and hollows of three sizes. */
function denseEdits() {
  return [
    [256, 40],
    [96, 14],
    [40, 5],
  ].flatMap(([outer, power]) =>
    Array.from({ length: Math.ceil(SIDE / outer) + 1 }, (_, row) => ({
      tool: row % 3 ? 'raise' : 'lower',
      inner: 0,
      outer,
      power,
      points: Array.from({ length: Math.ceil(SIDE / outer) + 1 }, (_, column) => [
        outer * (column + 0.4 * Math.sin(7 * row + column * column)),
        outer * (row + 0.4 * Math.cos(3 * column + row * row)),
      ]),
    })),
  );
}

/** Runs in the page. Gives the draw calls of a frame at rest, or of one in which the sun has moved. */
async function callsOfFrame(movesSun) {
  const { world, view, scenery } = terrajam.page;
  await world.settled();
  await scenery.settled();
  const { stage, environment } = view;
  let most = 0;
  const { render } = stage;
  stage.render = (...values) => {
    render.apply(stage, values);
    most = Math.max(most, stage.counts.drawCalls);
  };
  if (movesSun) view.setEnvironment({ sunAzimuth: environment.settings.sunAzimuth + 1 });
  view.requestFrame();
  await scenery.settled();
  stage.render = render;
  return most;
}

/** On foot in a wood of every built-in model. Shadow maps are not drawn at rest, so the first count has none. */
async function measureGrassAndShadows(peer, viewpoint) {
  await lookAt(peer, viewpoint);
  await peer.apply([
    { tool: 'scatter', models: MODELS, inner: 200, outer: 200, points: [[viewpoint.x, viewpoint.z]] },
  ]);
  const before = await peer.page.evaluate(callsOfFrame, false);
  await peer.apply(MATERIALS.map((layer) => ({ tool: 'grass', layer })));
  const withGrass = await peer.page.evaluate(callsOfFrame, false);
  const withShadows = await peer.page.evaluate(callsOfFrame, true);
  console.log(
    `grass on all layers adds ${withGrass - before} draw calls, and shadows ${withShadows - withGrass} (must: 40 together)`,
  );
}

const app = await startApp({}, { protocolTimeout: 900_000 });
try {
  const prepare = (page) => page.evaluateOnNewDocument(skipTriangles);
  const peer = await app.open(`/?new=${BLOCKS}x${BLOCKS}&quality=high`, {
    viewport: { width: 160, height: 100 },
    prepare,
  });
  const processMemory = await watchMemory(app.browser);
  console.log(`untouched: processes ${processMemory()}`);
  await peer.apply(denseEdits());
  console.log(`sculpted: processes ${processMemory()}`);
  await peer.page.setViewport({ width: 1920, height: 1080 });
  for (const [name, above] of Object.entries(tour(SIDE, () => 0))) {
    const viewpoint = { ...above, y: above.y + (await peer.heightAt(above.x, above.z)) };
    await peer.page.evaluate((viewpoint) => (terrajam.page.view.camera.viewpoint = viewpoint), viewpoint);
    await peer.settled();
    const [view, engine] = await peer.page.evaluate(() => [
      terrajam.page.view.statistics(),
      terrajam.page.world.stats,
    ]);
    console.log(
      `${name}: ${view.drawCalls} draw calls, ${view.triangles} triangles, script ${view.scriptMs.toFixed(1)} ms; ` +
        `view ${megabytes(view.memoryBytes)}, engine ${megabytes(engine.memoryBytes)}; processes ${processMemory()}`,
    );
  }
  console.log('must: 300 draw calls, 1,500,000 triangles, 1 GB');
  const middle = await peer.heightAt(SIDE / 2, SIDE / 2);
  await measureGrassAndShadows(peer, tour(SIDE, () => middle)['walking in the middle']);
} finally {
  await app.close();
}
