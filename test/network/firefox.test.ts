import assert from 'node:assert/strict';
import { it } from 'node:test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/lib/browser.mjs';
import { readWorld } from '../../src/cli/files.js';
import { LiveWorld } from '../../src/engine/live-world.js';
import { inSync, Peer, startApp } from '../support/app.js';
import { startKeeper } from '../support/keeper.js';
import { addLan, needsOwnNetwork, pagesLinked, SMALL_WINDOW } from '../support/network.js';
import { startProgram } from '../support/server.js';

/** Firefox has WebGL only on a display. */
async function openFirefox(test, url: string): Promise<Peer> {
  const display = startProgram('Xvfb', ['-displayfd', '1', '-screen', '0', '640x480x24', '-nolisten', 'tcp']);
  const browsers = [];
  test.after(async () => {
    for (const browser of browsers) await browser.close();
    await display.close();
  });
  const [, number] = await display.prints(/^(\d+)$/m);
  const browser = await puppeteer.launch({
    ...SMALL_WINDOW,
    browser: 'firefox',
    executablePath: findOnPath('firefox-esr'),
    headless: false,
    timeout: 120_000,
    env: { ...process.env, DISPLAY: `:${number}` },
    extraPrefsFirefox: {
      'webgl.force-enabled': true,
      'media.peerconnection.ice.obfuscate_host_addresses': false,
    },
  });
  browsers.push(browser);
  const peer = new Peer(await browser.newPage(), browser.defaultBrowserContext());
  await peer.page.goto(url);
  return peer.ready();
}

const everyBrush = (x: number) =>
  ['raise', 'smooth', 'flatten', 'lower'].map((tool, index) => ({
    tool,
    inner: 3.3,
    outer: 41.7,
    power: 0.37,
    points: [
      [x + 5 * index, 120.3],
      [x + 9.1, 131.9],
    ],
  }));

it(
  'Chromium, Firefox and the keeper share a room and reach one fingerprint',
  needsOwnNetwork('firefox-esr', 'Xvfb'),
  async (test) => {
    const host = addLan(test);
    const app = await startApp(
      { host },
      { ...SMALL_WINDOW, args: ['--disable-features=WebRtcHideLocalIpsWithMdns'] },
    );
    test.after(app.close);
    const chromium = await app.open('/?new=2x2');
    const keeper = startKeeper(test, chromium.link());
    const firefox = await openFirefox(test, chromium.link());
    await pagesLinked('direct', [chromium, firefox], 2);

    await Promise.all([chromium.apply(everyBrush(110)), firefox.apply(everyBrush(125))]);
    const { edits, fingerprint } = await inSync(chromium, firefox);
    assert.equal(edits, 8);
    await firefox.control('Connection: Saved · In sync with 2 peers');
    assert.equal(await keeper.close('SIGINT'), 0);
    const kept = new LiveWorld(await readWorld(keeper.path));
    test.after(() => kept.close());
    assert.equal((await kept.info()).fingerprint, fingerprint);
  },
);
