import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { openPeer } from '../support/app.js';
import { launchChromium, WITH_REQUESTS } from '../support/browser.js';
import { navigatedBy } from '../support/outcomes.js';
import { assertStayedWithin, startStaticHost } from '../support/static-host.js';
import { until } from '../support/until.js';

describe('the app on a static host', () => {
  let browser;
  before(async () => (browser = await launchChromium(WITH_REQUESTS)));
  after(() => browser.close());

  it('installs, updates after the stroke, opens offline, and asks no other origin', async (test) => {
    const host = await startStaticHost(test);
    const peer = await openPeer(browser, `${host.url}?new=1x1`, { installs: true });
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
    assertStayedWithin(peer, host.url);

    const refusedBy = await peer.page.evaluate(
      (otherOrigin) => {
        fetch(otherOrigin).catch(() => {});
        return new Promise((resolve) =>
          addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
        );
      },
      host.url.replace('127.0.0.1', 'localhost'),
    );
    assert.equal(refusedBy, 'connect-src');
    await peer.close();
  });
});
