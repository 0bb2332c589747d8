import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { openPeer, startApp } from '../support/app.js';
import { WITH_REQUESTS } from '../support/browser.js';
import { scratchFolder } from '../support/scratch.js';
import { startProgram } from '../support/server.js';
import { until } from '../support/until.js';

it('a stroke in the editor reaches the example game, which fetches only the changed block', async (test) => {
  const app = await startApp({}, WITH_REQUESTS);
  test.after(() => app.close());
  const editor = await app.open('/?new=2x2');
  await editor.apply([
    { tool: 'marker', name: 'spawn', at: [128, 60] },
    { tool: 'marker', name: 'coin', at: [128, 54] },
    { tool: 'object', model: 'pine', at: [120, 50] },
    { tool: 'marker', name: 'far coin', at: [20, 20] },
    { tool: 'marker', name: 'note to self', at: [128, 58], private: true },
  ]);
  const folder = scratchFolder();
  const flags = ['--publish', '0', '--export', folder, '--for', 'godot'];
  const keeper = startProgram(process.execPath, ['bin/terrajam.js', 'keep', editor.link(), ...flags]);
  test.after(() => keeper.close('SIGKILL'));
  const [, url] = await keeper.prints(/example game at (\S+)/);

  const game = await openPeer(app.browser, url, { ready: false, viewport: { width: 320, height: 200 } });
  await game.sees('0 of 2 collected');
  await until('the game has its blocks', () => game.page.evaluate(() => terrain.blocks.size === 4));
  await until('the game has the pine', () => game.requests.some((address) => address.includes('pine.glb')));
  await until('the level is exported', () => existsSync(join(folder, 'terrain.glb')));
  const flat = readFileSync(join(folder, 'terrain.glb'));
  game.requests.length = 0;

  await editor.page.bringToFront();
  await editor.drag([
    [188, 190],
    [196, 192],
  ]);
  const height = await until('the stroke is committed', () => editor.heightAt(192, 191));
  await until(
    'the game has the stroke',
    async () => Math.abs((await game.page.evaluate(() => terrain.heightAt(192, 191))) - height) < 1e-4,
  );
  assert.deepEqual(
    new Set(game.requests.flatMap((address) => /(?:blocks|paint)\/(.*)\.bin/.exec(address)?.[1] ?? [])),
    new Set(['1_1']),
  );
  await until('the level is exported again', () => !readFileSync(join(folder, 'terrain.glb')).equals(flat));

  await game.page.bringToFront();
  await game.page.keyboard.down('w');
  await game.sees('1 of 2 collected');
  assert.deepEqual(
    game.errors.filter((error) => !error.includes('503') && !error.includes('410')),
    [],
  );
});
