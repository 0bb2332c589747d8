// From a real mouse event in one page to changed heights in the other pages. Further peers have no window.
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatLink } from '../src/room/link.js';
import { openPeer } from '../test/support/app.js';
import { launchChromium } from '../test/support/browser.js';
import { pagesLinked, startGate } from '../test/support/network.js';
import { flatWorld, startRoom } from '../test/support/room.js';
import { stopDrawing } from './support/drawing.js';
import { median, quantile, report } from './support/measure.js';

const PAGES = 4;
const STROKES = 4;
const MOVES = 120;
const MOVE_MS = 16;
const ADDED_DELAY_MS = 50;

/** In the sculptor's page: when the pointer event behind each growth of the stroke happened. */
function noteDabs() {
  const { editor } = terrajam.page;
  window.dabs = [];
  editor.previewChanged.on((preview) => {
    const { type, timeStamp } = window.event ?? {};
    if (!preview || type !== 'pointermove') return;
    const { stroke, piece, edit } = preview;
    dabs.push({ stroke, piece, count: edit.points.length, at: performance.timeOrigin + timeStamp });
  });
}

/** In the others: when the engine has answered with raised ground under the newest dab that came. */
function noteHeights() {
  const { room, world, doc } = terrajam.page;
  window.shown = [];
  async function note(stroke, piece, { points }) {
    const [x, z] = points.at(-1).map(Math.round);
    const [{ heights }] = await world.terrain.sample([{ x, z, columns: 1, rows: 1, previews: true }]);
    if (heights[0] > 0)
      shown.push({ stroke, piece, count: points.length, at: performance.timeOrigin + performance.now() });
  }
  room.presenceChanged.on(
    ({
      peer: {
        presence: { preview },
      },
      fields,
    }) => {
      if (preview && fields.includes('preview')) void note(preview.stroke, preview.piece, preview.edit);
    },
  );
  doc.changed.on(({ added }) => {
    for (const edit of added)
      if (edit.tool === 'raise')
        void world.settled().then(() => note(edit.stroke, edit.piece, doc.toJson(edit)));
  });
}

async function drawCircles(sculptor) {
  const { mouse } = sculptor.page;
  const centre = await sculptor.screenOf(256, 256);
  const moveTo = (step) =>
    mouse.move(centre.x + 40 * Math.cos(step / 12), centre.y + 25 * Math.sin(step / 12));
  await moveTo(0);
  await mouse.down();
  for (let step = 1; step <= MOVES; step++) await Promise.all([moveTo(step), sleep(MOVE_MS)]);
  await mouse.up();
}

function processorTimes() {
  const times = cpus().map(({ times }) => times);
  const sum = (values: number[]) => values.reduce((total, value) => total + value);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap(Object.values)) };
}

async function measure(what: string, [sculptor, ...watchers]) {
  await sculptor.page.evaluate(() => (window.dabs.length = 0));
  const before = processorTimes();
  for (let stroke = 0; stroke < STROKES; stroke++) await drawCircles(sculptor);
  const after = processorTimes();
  const busy = 1 - (after.idle - before.idle) / (after.all - before.all);
  await sleep(2000);
  const dabs = await sculptor.page.evaluate(() => window.dabs);
  const delays = [];
  for (const { page } of watchers) {
    const shown = await page.evaluate(() => window.shown);
    for (const { stroke, piece, count, at } of dabs) {
      const first = shown.find(
        (entry) => entry.stroke === stroke && entry.piece === piece && entry.count >= count,
      );
      assert.ok(first, 'a dab never showed');
      delays.push(first.at - at);
    }
  }
  report(
    what,
    `median ${median(delays).toFixed(0)} ms, p95 ${quantile(delays, 0.95).toFixed(0)} ms (${delays.length} dabs), cores ${Math.round(100 * busy)}% busy`,
  );
}

const stopAllDrawing = (pages) => Promise.all(pages.map(({ page }) => page.evaluate(stopDrawing)));

async function withRoom(pageCount: number, isDelayed: boolean, use) {
  const endings = [];
  const setting = await startRoom(
    { after: (end) => endings.push(end) },
    { direct: true, tickMs: 1000, world: flatWorld(4) },
  );
  // A relayed frame passes the gate twice.
  const gate = await startGate(setting.server.port, isDelayed ? ADDED_DELAY_MS / 2 : 0);
  const browser = await launchChromium();
  try {
    const founder = setting.join(setting.world);
    const prepare = (page) => isDelayed && page.evaluateOnNewDocument(() => delete window.RTCPeerConnection);
    const pages = [];
    for (let index = 0; index < pageCount; index++) {
      const viewport = index === 0 ? { width: 360, height: 480 } : { width: 200, height: 150 };
      pages.push(await openPeer(browser, formatLink(gate.url, setting.link), { viewport, prepare }));
      await pages[index].page.evaluate(index === 0 ? noteDabs : noteHeights);
    }
    founder.room.close();
    for (const { page } of pages) await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await pages[0].page.evaluate(() => terrajam.page.tools.select('raise'));
    await pagesLinked(isDelayed ? 'relayed' : 'direct', pages);
    await use(pages, setting);
  } finally {
    await browser.close();
    gate.close();
    for (const end of endings) await end();
  }
}

await withRoom(PAGES, false, async (pages, { join }) => {
  await drawCircles(pages[0]);
  await measure('4 peers, all drawn in software', pages);
  await stopAllDrawing(pages);
  await measure('4 peers, drawing aside', pages);
  const profile = { author: '0'.repeat(16), name: 'Headless', color: '#999999' };
  for (let count = PAGES; count < 16; count++) join().room.setPresence({ profile });
  await pagesLinked('direct', pages, 15);
  await measure('16 peers, drawing aside', pages);
});
// Two pages show the latency when they do not have to queue for a small machine's cores.
for (const [pageCount, isDelayed] of [
  [PAGES, true],
  [2, false],
  [2, true],
] as const) {
  await withRoom(pageCount, isDelayed, async (pages) => {
    await stopAllDrawing(pages);
    await drawCircles(pages[0]);
    const route = isDelayed ? `, relayed with ${ADDED_DELAY_MS} ms added` : '';
    await measure(`${pageCount} peers${route}, drawing aside`, pages);
  });
}
// node-datachannel can keep the process alive after its connections have closed.
process.exit();
