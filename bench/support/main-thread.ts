import { setTimeout as sleep } from 'node:timers/promises';

const FRAME_MS = 1000 / 60;

/** Moves the mouse once in each 60th of a second, to the pixel that `pathAt` gives for that frame. */
export async function moveMouse(page, frames, pathAt) {
  const start = performance.now();
  const moves = [];
  for (let frame = 0; frame < frames; frame++) {
    moves.push(page.mouse.move(...pathAt(frame)));
    await sleep(Math.max(0, start + (frame + 1) * FRAME_MS - performance.now()));
  }
  await Promise.all(moves);
}

/** Milliseconds of the main thread's own processor time in each 60th of a second during `work`, from Chromium's trace. */
export async function mainThreadDuring(page, work) {
  // A first visit stores the app for offline use, which keeps both cores busy for a few seconds.
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  // Finer categories would add their own cost to every task.
  await page.tracing.start({ categories: ['toplevel', 'blink.user_timing'] });
  await page.evaluate(() => void performance.mark('main thread'));
  await work();
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
  const { pid, tid } = traceEvents.find(({ name }) => name === 'main thread');
  const tasks = traceEvents.filter(
    (event) => event.name === 'ThreadControllerImpl::RunTask' && event.pid === pid && event.tid === tid,
  );
  // The 60ths begin halfway between the browser's frames. One that began as a frame does would often count two.
  const angles = tasks
    .filter(({ args }) => args.src_func === 'ScheduledActionSendBeginMainFrame')
    .map(({ ts }) => (2 * Math.PI * ts) / 1000 / FRAME_MS);
  if (angles.length === 0) throw new Error('The trace shows no frames.');
  const sumOf = (part) => angles.reduce((sum, angle) => sum + part(angle), 0);
  const phase = Math.atan2(sumOf(Math.sin), sumOf(Math.cos)) / (2 * Math.PI);
  const busy = new Map();
  for (const { ts, tdur = 0 } of tasks) {
    const frame = Math.round(ts / 1000 / FRAME_MS - phase);
    busy.set(frame, (busy.get(frame) ?? 0) + tdur / 1000);
  }
  // Frames in which nothing ran are left out, which can only raise the figures.
  const sorted = [...busy.values()].sort((a, b) => a - b);
  const [median, p95] = [0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(2));
  return { median, p95, longest: Math.max(...tasks.map(({ tdur = 0 }) => tdur / 1000)).toFixed(1) };
}
