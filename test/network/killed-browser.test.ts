import assert from 'node:assert/strict';
import { once } from 'node:events';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { openPeer } from '../support/app.js';
import { launchChromium } from '../support/browser.js';
import { scratchFolder } from '../support/scratch.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

const MOMENTS_MS = fc.sample(fc.noBias(fc.nat(1200)), { seed: 3, numRuns: 20 });

/** Runs in the page: edits without pause, now and then in a burst or with an asset, and reports each "saved". */
function editForEver() {
  const { doc, storage } = terrajam.page;
  const unreported = [];
  doc.changed.on(({ added }) => unreported.push(...added.map(({ id }) => id)));
  doc.assets.added.on(({ hash }) => unreported.push(hash));
  const report = () =>
    storage.state === 'saved' && unreported.length > 0 && reportSaved(unreported.splice(0));
  storage.changed.on(report);
  let step = 0;
  const edit = () => {
    if (++step % 7 === 0) doc.assets.add(crypto.getRandomValues(new Uint8Array(65_536)));
    for (let i = step % 10 === 0 ? 60 : 1; i > 0; i--) {
      doc.commit([doc.parse({ tool: 'raise', inner: 1, outer: 2, power: 0.1, points: [[i, step % 128]] })]);
    }
    report();
    setTimeout(edit, 5 * (step % 8));
  };
  edit();
}

it('keeps every edit and asset shown as saved when the browser is killed 20 times', async (test) => {
  const server = await startServer();
  test.after(() => server.close());
  const userDataDir = scratchFolder();
  const shownAsSaved: string[] = [];
  let link = `${server.url}?new=1x1`;

  for (const momentMs of [...MOMENTS_MS, undefined]) {
    const browser = await launchChromium({ userDataDir, defaultViewport: { width: 400, height: 300 } });
    const ended = once(browser.process(), 'exit');
    try {
      const peer = await openPeer(browser, link, { context: browser.defaultBrowserContext(), ready: false });
      await peer.page.waitForFunction(() => window.terrajam?.page, { polling: 50 });
      link = peer.link();
      const lost = await peer.page.evaluate((names) => {
        const { log, assets } = terrajam.page.doc;
        const ids = new Set(log.edits.map(({ id }) => id));
        return names.filter((name) => !ids.has(name) && !assets.has(name));
      }, shownAsSaved);
      assert.deepEqual(lost, []);
      if (momentMs === undefined) break;

      const before = shownAsSaved.length;
      await peer.page.exposeFunction('reportSaved', (names) => void shownAsSaved.push(...names));
      await peer.page.evaluate(editForEver);
      await until('something is shown as saved', () => shownAsSaved.length > before);
      await sleep(momentMs);
    } finally {
      // The browser leads a process group of its own, which holds its renderers and its storage service.
      process.kill(-browser.process().pid, 'SIGKILL');
      await ended;
    }
  }
  test.diagnostic(`${shownAsSaved.length} edits and assets were shown as saved, and none was lost`);
});
