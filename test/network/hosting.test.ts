import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { root } from '../../scripts/lib/project.mjs';
import { inSync, openPeer, type Peer } from '../support/app.js';
import { launchChromium, WITH_REQUESTS } from '../support/browser.js';
import { downloadedBy, navigatedBy, raiseAt } from '../support/outcomes.js';
import { scratchFolder } from '../support/scratch.js';
import { freePort, needs, spawnServe, startProgram, startRedis, startServer } from '../support/server.js';
import { assertStayedWithin, startStaticHost } from '../support/static-host.js';
import { until } from '../support/until.js';

async function sharedLink(peer: Peer): Promise<string> {
  await peer.click('Share');
  return (await peer.control('Room link')).evaluate((field) => field.value);
}

/** Runs nginx with the very `location` block that the manual gives. */
async function startNginx(test, port: number, upstreamPort: number) {
  const [, location] = /```nginx\n([^]*?)```/.exec(readFileSync(join(root, 'docs/hosting.md'), 'utf8'));
  const folder = scratchFolder();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const server = `server { listen 127.0.0.1:${port}; ${location.replace('4129', upstreamPort)} }`;
  const main = 'daemon off; master_process off; pid nginx.pid; error_log stderr; events {}';
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${main} http { access_log off; ${temporary.join(' ')} ${server} }`,
  );
  const nginx = startProgram('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  test.after(() => nginx.close());
  await until('nginx answers', () =>
    fetch(`http://127.0.0.1:${port}/jam/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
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

describe('hosting', () => {
  let browser;
  // Both names lead to loopback, but the browser treats them as it does any plain-http address.
  const args = ['--host-resolver-rules=MAP jam.example 127.0.0.1, MAP laptop.lan 127.0.0.1'];
  before(async () => (browser = await launchChromium({ args, ...WITH_REQUESTS })));
  after(() => browser.close());

  async function open(test, url: string, options = {}) {
    const peer = await openPeer(browser, url, { installs: true, ...options });
    test.after(() => peer.close());
    return peer;
  }

  async function assertTheyMerge(a: Peer, b: Peer) {
    await Promise.all([a.apply(raiseAt(20)), b.apply(raiseAt(100))]);
    await until('each has both edits', async () => (await inSync(a, b)).edits === 2);
    assert.deepEqual([a.errors, b.errors], [[], []]);
  }

  it('shares the public address behind nginx, under a sub-path', needs('nginx'), async (test) => {
    const port = await freePort();
    const publicUrl = `http://jam.example:${port}/jam/`;
    const server = await spawnServe(['--public-url', publicUrl]);
    test.after(() => server.close());
    await startNginx(test, port, server.port);

    const host = await open(test, `${server.url}?new=1x1`);
    const link = await sharedLink(host);
    await host.sees('Anyone with the link');
    assert.equal(link, publicUrl + new URL(host.link()).hash);
    await assertTheyMerge(host, await open(test, link));
  });

  it('shares from a static host through any server, and moves to another', async (test) => {
    const { url } = await startStaticHost(test);
    const author = await openPeer(browser, `${url}?new=1x1`);
    await author.apply(raiseAt(20));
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
    await Promise.all([author.apply(raiseAt(60)), joiner.apply(raiseAt(100))]);
    const second = await shareThrough(author, test);
    await navigatedBy(joiner, () => joiner.page.evaluate((link) => location.assign(link), second.link));
    assert.equal((await inSync(author, joiner)).edits, 3);

    for (const peer of [author, joiner]) assertStayedWithin(peer, url);
    await Promise.all([author.close(), joiner.close()]);
  });

  it('works on plain http, and says that the app cannot reopen offline', async (test) => {
    const server = await startServer();
    test.after(() => server.close());
    const peer = await open(test, `http://laptop.lan:${server.port}/?new=1x1`);
    assert.equal(await peer.page.evaluate(() => isSecureContext), false);
    await peer.sees('cannot reopen offline');
    await assertTheyMerge(peer, await open(test, await sharedLink(peer)));
    await peer.page.bringToFront();
    await peer.sees('This network only');
    await peer.click('Copy link');
    await peer.control('Copied');
    await peer.click('Close');

    const scripts = await (await fetch(`${server.url}scripts.json`)).json();
    await until('the scripts are fetched ahead', () =>
      peer.requests.some((url) => url.endsWith(scripts.at(-1))),
    );
    await peer.page.waitForNetworkIdle();
    await server.close();
    await peer.sees('Keep this tab open');
    assert.match(await downloadedBy(peer, () => peer.click('Save world file')), /untitled-world\.terrajam$/);
    await peer.command('Your worlds…');
    await peer.sees('Open now');
  });

  it(
    'joins peers on two instances through Redis, with WebRTC unable to connect',
    needs('redis-server'),
    async (test) => {
      const port = await freePort();
      await startRedis(test, port);
      const servers = await Promise.all(
        [1, 2].map(() => spawnServe(['--redis', `redis://127.0.0.1:${port}`])),
      );
      test.after(() => Promise.all(servers.map((server) => server.close())));
      const prepare = (page) =>
        page.evaluateOnNewDocument('delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection');
      const first = await open(test, `${servers[0].url}?new=1x1`, { prepare });
      const second = await open(test, servers[1].url + new URL(first.link()).hash, { prepare });
      await assertTheyMerge(first, second);
      assert.deepEqual(
        (await second.info()).peers.map(({ link }) => link),
        ['relayed'],
      );
    },
  );
});
