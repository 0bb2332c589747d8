// The main thread while a real mouse sculpts at radius 64, from Chromium's trace of the thread's own processor time.
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from '../test/support/app.js';
import { stopDrawing } from './support/drawing.js';

const FRAME_MS = 1000 / 60;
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

  async function circle(frames) {
    const start = performance.now();
    const moves = [];
    for (let frame = 0; frame < frames; frame++) {
      moves.push(page.mouse.move(400 + 70 * Math.cos(frame / 15), 200 + 70 * Math.sin(frame / 15)));
      await sleep(Math.max(0, start + (frame + 1) * FRAME_MS - performance.now()));
    }
    await Promise.all(moves);
  }

  async function measure(what) {
    await page.mouse.move(470, 200);
    await page.mouse.down();
    await circle(WARM_UP_FRAMES);
    const before = await counts();
    // Finer categories would add their own cost to every task.
    await page.tracing.start({ categories: ['toplevel', 'blink.user_timing'] });
    await page.evaluate(() => void performance.mark('main thread'));
    await circle(FRAMES);
    await page.mouse.up();
    const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
    const after = await counts();
    if ((await peer.info()).edits === 0) throw new Error('The mouse sculpted nothing.');

    const { pid, tid } = traceEvents.find(({ name }) => name === 'main thread');
    const tasks = traceEvents.filter(
      (event) => event.name === 'ThreadControllerImpl::RunTask' && event.pid === pid && event.tid === tid,
    );
    const busy = new Map();
    for (const { ts, tdur = 0 } of tasks) {
      const frame = Math.floor(ts / 1000 / FRAME_MS);
      busy.set(frame, (busy.get(frame) ?? 0) + tdur / 1000);
    }
    // Frames in which nothing ran are left out, which can only raise the figures.
    const sorted = [...busy.values()].sort((a, b) => a - b);
    const [median, p95] = [0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(2));
    const longest = Math.max(...tasks.map(({ tdur = 0 }) => tdur / 1000)).toFixed(1);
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
