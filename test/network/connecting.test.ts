import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { inSync, openPeer, startApp } from '../support/app.js';
import { launchChromium } from '../support/browser.js';
import { startKeeper } from '../support/keeper.js';
import { addLan, filterPackets, needsOwnNetwork, pagesLinked, SMALL_WINDOW } from '../support/network.js';
import { stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServe, startProgram } from '../support/server.js';
import { until } from '../support/until.js';

async function openPair(open) {
  const one = await open('/?new=1x1');
  return [one, await open(one.link())];
}

/** Each page makes an edit, and all end with all of them. */
async function editTogether(pages) {
  const { edits } = await inSync(...pages);
  await Promise.all(pages.map((page, index) => page.apply(stroke(edits + index))));
  assert.equal((await inSync(...pages)).edits, edits + pages.length);
}

describe('two browsers', () => {
  it('use the relay while UDP is blocked, and go direct once it is not', needsOwnNetwork(), async (test) => {
    const app = await startApp({}, SMALL_WINDOW);
    test.after(app.close);
    const unblock = filterPackets(test, 'meta l4proto udp drop');
    const pages = await openPair(app.open);
    await pagesLinked('relayed', pages);
    await editTogether(pages);
    unblock();
    await pagesLinked('direct', pages);
    await editTogether(pages);

    filterPackets(test, 'meta l4proto udp drop');
    await editTogether(pages);
    await pagesLinked('relayed', pages);
  });

  it('are in sync within 10 s of the end of 30 s of total packet loss', needsOwnNetwork(), async (test) => {
    const app = await startApp({}, SMALL_WINDOW);
    test.after(app.close);
    const pages = await openPair(app.open);
    await pagesLinked('direct', pages);
    const { port } = app.server;
    const restore = filterPackets(
      test,
      'meta l4proto udp drop',
      `tcp dport ${port} drop`,
      `tcp sport ${port} drop`,
    );
    await Promise.all([sleep(30_000), ...pages.map((page, index) => page.apply(stroke(index)))]);
    for (const page of pages) {
      const { edits, peers } = await page.info();
      assert.deepEqual({ edits, peers }, { edits: 1, peers: [] });
      await page.control('Connection: Saved · Offline, 1 edit only here');
    }

    restore();
    const start = performance.now();
    assert.equal((await inSync(...pages)).edits, 2);
    const tookMs = Math.round(performance.now() - start);
    test.diagnostic(`in sync after ${tookMs} ms`);
    assert.ok(tookMs < 10_000, `it took ${tookMs} ms`);
  });

  it(
    'connect with only coturn between them, on a plain-http address',
    needsOwnNetwork('turnserver'),
    async (test) => {
      const address = addLan(test);
      const folder = scratchFolder();
      const settings = {
        'listening-ip': address,
        'relay-ip': address,
        'min-port': 20000,
        'max-port': 20100,
        'static-auth-secret': 'for this test',
        realm: 'terrajam',
        'log-file': 'stdout',
        userdb: join(folder, 'users'),
        pidfile: join(folder, 'pid'),
      };
      const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
      const coturn = startProgram('turnserver', [
        '-n',
        '-v',
        '--use-auth-secret',
        '--no-tls',
        '--no-dtls',
        '--no-cli',
        ...flags,
      ]);
      test.after(() => coturn.close('SIGKILL'));
      const server = await spawnServe([
        '--host',
        address,
        '--turn',
        `turn:${address}:3478`,
        '--turn-secret',
        'for this test',
      ]);
      test.after(() => server.close());
      const browser = await launchChromium(SMALL_WINDOW);
      test.after(() => browser.close());
      filterPackets(
        test,
        'udp dport 3478 accept',
        'udp sport 3478 accept',
        'udp sport 20000-20100 udp dport 20000-20100 accept',
        'meta l4proto udp drop',
      );

      const pages = await openPair((path) =>
        openPeer(browser, new URL(path, `http://${address}:${server.port}`).href),
      );
      assert.equal(await pages[0].page.evaluate(() => crypto.subtle), undefined);
      await pagesLinked('direct', pages);
      // A keeper logs in too. With no relay of its own, its packets to the pages' relays would be dropped.
      const keeper = startKeeper(test, pages[0].link());
      await pagesLinked('direct', pages, 2);
      await keeper.close('SIGINT');
      await pagesLinked('direct', pages);
      await server.close();
      await editTogether(pages);
      await until('coturn has logged the allocations', () =>
        /ALLOCATE processed, success/.test(coturn.output()),
      );
    },
  );
});
