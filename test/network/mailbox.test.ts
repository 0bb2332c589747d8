import assert from 'node:assert/strict';
import { it } from 'node:test';
import { openPeer, type Peer } from '../support/app.js';
import { launchChromium } from '../support/browser.js';
import { SMALL_WINDOW } from '../support/network.js';
import { stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { freePort, spawnServe } from '../support/server.js';

it('three browsers that are never online together reach one land, though the server is killed between them', async (test) => {
  const flags = ['--port', String(await freePort()), '--mailbox', scratchFolder()];
  const browser = await launchChromium(SMALL_WINDOW);
  let server = await spawnServe(flags);
  test.after(() => Promise.all([browser.close(), server.close()]));

  const people = new Map<string, Peer>();
  let link = `${server.url}?new=1x1`;
  async function visit(name: string, edit?: object) {
    const peer = await openPeer(browser, link, { context: people.get(name)?.context });
    people.set(name, peer);
    link = peer.link();
    if (edit) await peer.apply(edit);
    await peer.page.waitForFunction(() => terrajam.page.room.status.mailbox?.state === 'current');
    const { edits, fingerprint, peers } = await peer.info();
    assert.deepEqual([peers, peer.errors], [[], []]);
    await peer.page.close();
    await server.close('SIGKILL');
    server = await spawnServe(flags);
    return { edits, fingerprint };
  }

  await visit('Ada', stroke(0));
  await visit('Ben', stroke(20));
  const last = await visit('Cleo', stroke(40));
  assert.equal(last.edits, 3);
  assert.deepEqual([await visit('Ada'), await visit('Ben')], [last, last]);
});
