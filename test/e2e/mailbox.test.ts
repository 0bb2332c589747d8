import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { parseLink } from '../../src/room/link.js';
import { startApp } from '../support/app.js';
import { enter, visit } from '../support/mailbox.js';
import { commit, stroke } from '../support/room.js';
import { scratchFolder } from '../support/scratch.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';

const shots = process.env.TERRAJAM_SHOTS;
const IN_THE_MAILBOX = 'Connection: Saved · In the mailbox';

it('the indicator tells the truth about the mailbox, and without one says when teammates were last heard', async (test) => {
  const defaultViewport = shots ? { width: 1280, height: 640 } : { width: 720, height: 400 };
  const app = await startApp({ mailbox: { folder: scratchFolder() } }, { defaultViewport });
  let { server } = app;
  test.after(() => Promise.all([app.close(), server.close()]));
  const replaceServer = async (options = {}) => {
    await server.close();
    server = await startServer({ port: server.port, ...options });
  };
  const ada = await app.open('/?new=1x1');
  const shot = (name: string) => shots && ada.shot(`${shots}/mailbox-${name}.png`);
  await ada.apply(stroke(1));
  await ada.click(IN_THE_MAILBOX);
  await ada.sees('Everything here is in the mailbox');
  await shot('current');

  await replaceServer({ mailbox: { folder: scratchFolder(), limits: { roomBytes: 1000 } } });
  await ada.control('Connection: Saved · Mailbox full, 1 edit only here');
  await ada.sees('This world does not fit in the mailbox');
  await shot('full');
  await replaceServer({ mailbox: { folder: scratchFolder() } });
  await ada.control(IN_THE_MAILBOX);
  await ada.sees('The mailbox had expired, or lost some edits');

  // An edit that was made just before the page went is sent on the way out.
  const address = ada.link();
  const link = parseLink(address);
  const ben = new WorldDoc(link.worldId);
  await ada.apply(stroke(2));
  await ada.page.goto('about:blank');
  await until('Ben has both strokes', async () => {
    await visit(test, ben, link, server.signalingUrl);
    return ben.log.edits.filter(({ tool }) => tool === 'raise').length === 2;
  });

  await replaceServer();
  ben.setProfile({ name: 'Ben' });
  commit(ben, stroke(3));
  const room = enter(test, ben, link, server.signalingUrl, { tickMs: 1000 });
  room.setPresence({ profile: { author: ben.author, name: 'Ben', color: '#009eff' } });
  await ada.page.goto(address);
  await ada.control('Connection: Saved · In sync with 1 peer');
  room.close();
  await ada.control('Connection: Saved · Only you');
  await ada.page.evaluateOnNewDocument(() => {
    const { now } = Date;
    Date.now = () => now() + 9.5 * 3_600_000;
  });
  await ada.remembered();
  await ada.reload();
  await ada.page.waitForSelector('.sync-stale[aria-description="Last heard from Ben 9 hours ago"]');
  await ada.click('Connection: Saved · Only you');
  await ada.sees(/Ben\s+9 hours ago/);
  await shot('none');
  assert.deepEqual(ada.errors, []);
});
