/** The whole way from a stroke to a game: one browser sculpts, another has the folder linked, and Godot runs it. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatLink } from '../../src/room/link.js';
import { openPeer } from './app.js';
import { launchChromium } from './browser.js';
import { probedProject, startGodot } from './godot.js';
import { linkFolder, writingProfile } from './linked-folder.js';
import { startRoom } from './room.js';
import { until } from './until.js';

/** `test.after` is given all that must be ended. `prepare` runs in each page once its world is there. */
export async function startLiveGame(test, world, prepare = () => {}) {
  const room = await startRoom(test, { world, direct: true, tickMs: 1000 });
  const founder = room.join(world);
  const open = async (viewport, options = {}) => {
    const browser = await launchChromium({ protocolTimeout: 600_000, ...options });
    test.after(() => browser.close());
    const context = browser.defaultBrowserContext();
    const peer = await openPeer(browser, formatLink(room.server.url, room.link), {
      viewport,
      context,
      ready: false,
    });
    await peer.page.waitForFunction(() => window.terrajam?.page, { polling: 50 });
    await peer.page.evaluate(prepare);
    return peer.ready();
  };
  const [sculptor, linker] = await Promise.all([
    open({ width: 360, height: 480 }),
    open({ width: 240, height: 240 }, writingProfile()),
  ]);
  await until(
    'both have the world',
    () => founder.room.peers.filter(({ upToDate }) => upToDate).length === 2,
  );
  founder.room.close();

  const project = probedProject();
  const folder = join(project, 'level');
  mkdirSync(folder);
  const startMs = performance.now();
  await linkFolder(linker, folder, 'godot-scene');
  const firstExportMs = performance.now() - startMs;
  const godot = startGodot(['--headless', '--max-fps', '60', '--path', project, 'res://level/level.tscn']);
  test.after(godot.stop);
  await sculptor.page.evaluate(() => terrajam.page.tools.select('raise'));
  await godot.ask('scene.get_node("Walker").free()');
  return { sculptor, linker, godot, folder, firstExportMs };
}

/** Settles once a ray in the game hits within 5 cm of this height. */
export const rayFinds = (godot, [x, z], height) =>
  godot.ask(`var deadline = Time.get_ticks_msec() + 60000
while Time.get_ticks_msec() < deadline:
  await probe.get_tree().physics_frame
  var hit = probe.hit(${x}, ${z})
  if hit != null and absf(hit - (${height})) < 0.05:
    return true
return false`);
