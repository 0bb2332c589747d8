// The main thread while a real mouse drags a 256 m area with 2,000 objects, in a small world and in one 64 times its size.
import { startApp } from '../test/support/app.js';
import { village } from '../test/support/village.js';
import { stopDrawing } from './support/drawing.js';
import { mainThreadDuring, moveMouse } from './support/main-thread.js';

const FRAMES = 600;
const WARM_UP_FRAMES = 120;
/** Blocks along the world's side, and the trees that stand elsewhere in it. */
const WORLDS = [
  { blocks: 6, forest: undefined },
  {
    blocks: 48,
    forest: [
      [2000, 2000],
      [4000, 2000],
      [4000, 4000],
      [2000, 4000],
    ],
  },
];

const app = await startApp();
try {
  const medians = [];
  for (const { blocks, forest } of WORLDS) {
    // Small, so that software WebGL leaves the processor to what is measured.
    const peer = await app.open(`/?new=${blocks}x${blocks}`, { viewport: { width: 640, height: 400 } });
    const { page } = peer;
    const edits = [
      ...village([256, 384], 256, 6),
      ...(forest ? [{ tool: 'plant-area', outline: forest, spacing: 14 }] : []),
    ];
    await page.evaluate(stopDrawing);
    await page.evaluate(async (edits) => {
      const { world, view, tools, area, scenery } = terrajam.page;
      await world.commit(edits, { together: true });
      view.camera.viewpoint = { x: 384, y: 0, z: 384, yaw: 0, pitch: 70, distance: 600 };
      tools.select('area');
      area.selection.draw(
        [128, 384, 384, 128].map((x, index) => ({ x, z: index < 2 ? 256 : 512 })),
        'new',
      );
      await world.settled();
      await scenery.settled();
    }, edits);
    await page.evaluate(() => {
      window.groundUpdates = 0;
      terrajam.page.view.streamer.loaded.on(() => window.groundUpdates++);
    });
    const counts = () =>
      page.evaluate(() => ({ ...terrajam.page.view.statistics(), groundUpdates: window.groundUpdates }));
    const start = await peer.screenOf(256, 384);
    const circle = (frames) =>
      moveMouse(page, frames, (frame) => [
        start.x + 120 + 50 * Math.cos(frame / 15),
        start.y + 40 * Math.sin(frame / 15),
      ]);

    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await circle(WARM_UP_FRAMES);
    const before = await counts();
    const { median, p95, longest } = await mainThreadDuring(page, () => circle(FRAMES));
    const after = await counts();
    await page.mouse.up();
    if (!(await page.evaluate(() => terrajam.page.area.mover.isFloating)))
      throw new Error('The mouse moved nothing.');

    console.log(
      `${blocks}×${blocks} blocks, ${(await peer.info()).objects} objects: median ${median} ms, p95 ${p95} ms, longest task ${longest} ms;`,
      `${after.patchesBuilt - before.patchesBuilt} patches refilled in ${after.groundUpdates - before.groundUpdates} updates of the ground, ${after.frames - before.frames} frames`,
    );
    medians.push(Number(median));
    await peer.close();
  }
  console.log(
    `the large world against the small, by their medians: ${(medians[1] / medians[0]).toFixed(2)}×`,
  );
  console.log('must, drawing aside: p95 4 ms in each 60th of a second, whatever the size of the world');
} finally {
  await app.close();
}
