// Whether the list of changes stays smooth in a browser at 100,000 strokes, against a short list in the same run.
import { startApp } from '../test/support/app.js';
import { seededRandom } from './jam-log.mjs';
import { median, quantile, report, timed } from './support/measure.js';

const random = seededRandom(3);
/** Scattered, so that few of them group and the list is about as long as it can be. */
const dabs = (count) =>
  Array.from({ length: count }, () => ({
    tool: 'raise',
    inner: 1,
    outer: 3,
    power: 0.1,
    points: [[random() * 1024, random() * 1024]],
  }));

/** Milliseconds of script and layout for each of many jumps through the list. */
async function scrollThrough() {
  const list = document.querySelector('virtual-list');
  const times = [];
  for (let jump = 0; jump < 100; jump++) {
    const start = performance.now();
    list.scrollTop = ((jump * 0.381966) % 1) * list.scrollHeight;
    list.dispatchEvent(new Event('scroll'));
    await list.updateComplete;
    list.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  const rows = list.querySelectorAll('li');
  return { times, rows: rows.length, changes: Number(rows[0].ariaSetSize) };
}

const app = await startApp();
for (const strokes of [1000, 100_000]) {
  const peer = await app.open('/?new=8x8', { viewport: { width: 800, height: 600 } });
  for (let done = 0; done < strokes; done += 20_000) await peer.apply(dabs(Math.min(20_000, strokes)));
  await peer.settled();
  const listMs = await timed(async () => {
    await peer.click('Review');
    await peer.page.waitForSelector('.review-row');
  });
  await peer.page.waitForSelector('.side-panel .progress', { hidden: true });
  await peer.settled();
  const { times, rows, changes } = await peer.page.evaluate(scrollThrough);
  const what = `${strokes.toLocaleString('en')} strokes in ${changes.toLocaleString('en')} changes`;
  report(`${what}: until the list shows`, `${listMs.toFixed(0)} ms`);
  report(
    `${what}: a jump in it`,
    `median ${median(times).toFixed(1)} ms, p95 ${quantile(times, 0.95).toFixed(1)} ms; ${rows} rows exist`,
  );
  await peer.close();
}
await app.close();
