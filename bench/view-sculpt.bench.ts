// The main thread while a real mouse sculpts at radius 64, from Chromium's trace of the thread's own processor time.
import { startApp } from '../test/support/app.js';
import { stopDrawing } from './support/drawing.js';
import { mainThreadDuring, moveMouse } from './support/main-thread.js';

const FRAMES = 600;
const WARM_UP_FRAMES = 120;

const app = await startApp();
try {
  // Small, so that software WebGL leaves the processor to what is measured.
  const peer = await app.open('/?new=4x4', { viewport: { width: 640, height: 400 } });
  const { page } = peer;
  await page.evaluate(() => {
    const { editor, view } = terrajam.page;
    editor.setSetting('raise', 'outer', 64);
    // Close enough that the blocks under the brush are at full resolution.
    view.camera.viewpoint = { x: 256, y: 0, z: 256, yaw: 0, pitch: 60, distance: 220 };
  });
  await peer.settled();
  const counts = () => page.evaluate(() => terrajam.page.view.statistics());

  const circle = (frames) =>
    moveMouse(page, frames, (frame) => [400 + 70 * Math.cos(frame / 15), 200 + 70 * Math.sin(frame / 15)]);

  async function measure(what) {
    await page.mouse.move(470, 200);
    await page.mouse.down();
    await circle(WARM_UP_FRAMES);
    const before = await counts();
    const { median, p95, longest } = await mainThreadDuring(page, async () => {
      await circle(FRAMES);
      await page.mouse.up();
    });
    const after = await counts();
    if ((await peer.info()).edits === 0) throw new Error('The mouse sculpted nothing.');

    console.log(
      `${after.patchesBuilt - before.patchesBuilt} patches refilled, ${after.frames - before.frames} frames drawn`,
    );
    console.log(`main thread in each 60th of a second, ${what}: median ${median} ms, p95 ${p95} ms`);
    console.log(`longest task: ${longest} ms`);
  }

  await measure('draw commands included');
  await page.evaluate(stopDrawing);
  await measure('drawing aside');
  console.log('must, drawing aside: p95 4 ms, no task over 50 ms');
} finally {
  await app.close();
}
