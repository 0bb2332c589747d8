// A real mouse sculpts at radius 32 near a lake 500 m across, on a world of 8193² vertices. Then the largest lakes fill.
import { startApp } from '../test/support/app.js';
import { dab, newWorld } from '../test/support/worlds.js';
import { stopDrawing } from './support/drawing.js';
import { mainThreadDuring, moveMouse } from './support/main-thread.js';
import { percent, report, timed } from './support/measure.js';

const WORLD_TILES = 257 ** 2;
const FRAMES = 360;
const LAKE = [
  { tool: 'lower', inner: 200, outer: 260, power: 12, points: [[4096, 4096]] },
  { tool: 'lake', at: [4096, 4096], level: -2 },
];

const app = await startApp();
try {
  const peer = await app.open('/?new=64x64', { viewport: { width: 640, height: 400 } });
  const { page } = peer;
  await page.evaluate(stopDrawing);
  await peer.apply(LAKE);
  await page.evaluate(() => terrajam.page.editor.setSetting('raise', 'outer', 32));
  const work = () => page.evaluate(() => terrajam.page.world.engine.calls.waterWork());

  for (const [where, x] of [
    ['beside the lake', 4096 + 330],
    ['across its shore', 4096 + 250],
  ]) {
    await page.evaluate((x) => {
      terrajam.page.view.camera.viewpoint = { x, y: 0, z: 4096, yaw: 90, pitch: 60, distance: 220 };
    }, x);
    await peer.settled();
    const stroke = (frames) => moveMouse(page, frames, (frame) => [420 + 100 * Math.sin(frame / 20), 200]);
    await page.mouse.move(420, 200);
    await page.mouse.down();
    await stroke(60);
    const before = await work();
    const { median, p95, longest } = await mainThreadDuring(page, () => stroke(FRAMES));
    await page.mouse.up();
    const after = await work();
    const [fills, tiles] = [after.fills - before.fills, after.tiles - before.tiles];
    report(`main thread a frame, drawing aside, ${where}`, `median ${median} ms, p95 ${p95} ms (must: 4 ms)`);
    report('  longest task', `${longest} ms`);
    report('  fills, and the tiles that they read', `${fills}, ${tiles}`);
    if (fills > 0) report("  a fill's share of the world's tiles", percent(tiles / fills / WORLD_TILES));
  }
  if ((await peer.info()).edits < LAKE.length + 2) throw new Error('The mouse sculpted nothing.');
} finally {
  await app.close();
}

const world = newWorld({ blocks: [64, 64] });
await world.apply([dab('lower', [1100, 1100], 250, 5), dab('lower', [4096, 4096], 995, 5)]);
const fillMs = (at, level) => timed(() => world.apply({ tool: 'lake', id: 'lake', at, level }));
await fillMs([1100, 1100], -1);
const [usual, largest, endless] = [
  await fillMs([1100, 1100], -2),
  await fillMs([4096, 4096], -2),
  await fillMs([4096, 7000], 1),
];
report('filling a lake 500 cells across', `${usual.toFixed(0)} ms`);
report('the same with 16 times the area', `${(largest / usual).toFixed(1)}×`);
report('refusing one that would cover the world', `${(endless / usual).toFixed(2)}×`);
world.close();
