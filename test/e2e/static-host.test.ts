import assert from 'node:assert/strict';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import sirv from 'sirv';
import { inSync, openPeer, type Peer } from '../support/app.js';
import { launchChromium } from '../support/browser.js';
import { navigatedBy } from '../support/outcomes.js';
import { scratchFolder } from '../support/scratch.js';
import { APP_FOLDER, startServer } from '../support/server.js';
import { until } from '../support/until.js';

const raise = (x: number) => ({ tool: 'raise', inner: 4, outer: 8, power: 2, points: [[x, 64]] });

/** A plain file server with the built app under a sub-path, as on GitHub Pages. */
async function startStaticHost(test) {
  const site = scratchFolder();
  const folder = join(site, 'team/jam');
  cpSync(APP_FOLDER, folder, { recursive: true });
  const server = createServer(sirv(site, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  test.after(stop);
  return { folder, stop, url: `http://127.0.0.1:${server.address().port}/team/jam/` };
}

async function shareThrough(peer: Peer, test) {
  const server = await startServer({ appFolder: undefined });
  test.after(() => server.close());
  await peer.fill('Signaling address', server.signalingUrl);
  const link = await until('the link names the server', async () => {
    const shown = await (await peer.control('Room link')).evaluate((field) => field.value);
    return shown.includes(server.signalingUrl) && shown;
  });
  return { server, link };
}

describe('the app on a static host', () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  it('shares through any server, moves to another, and asks no other origin for anything', async (test) => {
    const { url } = await startStaticHost(test);
    const author = await openPeer(browser, `${url}?new=1x1`);
    await author.apply(raise(20));
    await author.click('Share');
    await author.sees('Nobody can join yet');
    await author.fill('Signaling address', 'ftp://127.0.0.1');
    await author.sees('should look like');
    const first = await shareThrough(author, test);
    assert.equal(author.link(), first.link);
    const joiner = await openPeer(browser, first.link);
    assert.equal(await joiner.heightAt(20, 64), 2);

    await first.server.close();
    await joiner.reload();
    await Promise.all([author.apply(raise(60)), joiner.apply(raise(100))]);
    const second = await shareThrough(author, test);
    await navigatedBy(joiner, () => joiner.page.evaluate((link) => location.assign(link), second.link));
    assert.equal((await inSync(author, joiner)).edits, 3);

    for (const peer of [author, joiner]) {
      assert.ok(peer.requests.some((request) => request.endsWith('/main.js')));
      const foreign = peer.requests.filter(
        (request) => !request.startsWith(url) && !/^(data|blob):/.test(request),
      );
      // A breach of the content security policy is among the errors.
      assert.deepEqual([foreign, peer.errors], [[], []]);
    }
    const refusedBy = await author.page.evaluate((elsewhere) => {
      fetch(elsewhere).catch(() => {});
      return new Promise((resolve) =>
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
      );
    }, `${second.server.url}health`);
    assert.equal(refusedBy, 'connect-src');
    await Promise.all([author.close(), joiner.close()]);
  });

  it('can be installed, updates after the stroke, and opens with no network', async (test) => {
    const host = await startStaticHost(test);
    const peer = await openPeer(browser, `${host.url}?new=1x1`);
    await until('the app is kept offline', () =>
      peer.page.evaluate(() => navigator.serviceWorker.controller !== null),
    );
    const { installabilityErrors } = await (
      await peer.page.createCDPSession()
    ).send('Page.getInstallabilityErrors');
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
      [],
    );

    appendFileSync(join(host.folder, 'assets/main.js'), ';window.isNewVersion = true;');
    const worker = join(host.folder, 'service-worker.js');
    writeFileSync(worker, readFileSync(worker, 'utf8').replace(/(assets\/main\.js",revision:")/, '$1new'));
    await peer.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await peer.sees('A new version');
    // Accepted in mid-stroke, as another tab might do.
    const accept = async () => {
      await peer.page.evaluate(async () => {
        const changed = new Promise((resolve) =>
          navigator.serviceWorker.addEventListener('controllerchange', resolve),
        );
        [...document.querySelectorAll('button')].find(({ innerText }) => innerText === 'Update').click();
        await changed;
      });
      const { x, y } = await peer.screenOf(90, 64);
      await peer.page.mouse.move(x, y);
      await until('the stroke goes on', async () => (await peer.heightAt(90, 64)) > 0);
    };
    await navigatedBy(peer, async () => {
      const { x, y } = await peer.screenOf(64, 64);
      await peer.page.mouse.move(x, y);
      await peer.page.mouse.down();
      await accept();
      await peer.page.mouse.up();
    });
    assert.equal(await peer.page.evaluate(() => window.isNewVersion), true);
    const { edits, fingerprint } = await peer.info();
    assert.equal(edits, 1);

    host.stop();
    await navigatedBy(peer, () => peer.page.goto(`${host.url}?home`));
    await peer.sees('Open now');
    assert.equal((await peer.info()).fingerprint, fingerprint);
    assert.deepEqual(peer.errors, []);
    await peer.close();
  });
});
