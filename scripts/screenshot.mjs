// Takes the README's picture: the example level, with a second peer at work.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { register } from 'tsx/esm/api';
import { buildIfNeeded } from './lib/build.mjs';
import { root } from './lib/project.mjs';

const VIEWPOINT = { x: 235, y: 14, z: 320, yaw: -8, pitch: 20, distance: 270 };
const PEER_AT = [335, 320];

await buildIfNeeded();
register();
const { inSync, startApp } = await import('../test/support/app.ts');
const { lookAt } = await import('../test/support/objects.ts');
const { navigatedBy } = await import('../test/support/outcomes.ts');

const app = await startApp();
try {
  const me = await app.open('/?new=1x1&home');
  await navigatedBy(me, () => me.click('Open the example level'));
  const peer = await app.open(me.link());
  await peer.press('1');
  await inSync(me, peer);
  const { x, y } = await peer.screenOf(...PEER_AT);
  await peer.page.mouse.move(x, y);

  // Software rendering would get the fastest graphics by itself.
  await navigatedBy(me, () => me.command('Graphics: best'));
  await me.sees((await peer.info()).authors.at(-1).name);
  await me.page.setViewport({ width: 1440, height: 810 });
  await lookAt(me, VIEWPOINT);
  await me.page.mouse.move(720, 5);
  await me.page.evaluate(() => globalThis.terrajam.page.scenery.settled());
  mkdirSync(join(root, 'docs/images'), { recursive: true });
  await me.shot(join(root, 'docs/images/editor.png'));
} finally {
  await app.close();
}
