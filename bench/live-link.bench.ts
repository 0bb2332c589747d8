// From the end of a mouse stroke in one browser, through a folder linked in another, to a ray in a running Godot game.
// TERRAJAM_BLOCKS=8,32 chooses the worlds, by their blocks a side.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sceneryOf } from '../src/doc/state/objects.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { needsEngine } from '../test/support/engines.js';
import { rayFinds, startLiveGame } from '../test/support/live-game.js';
import { commit } from '../test/support/room.js';
import { stopDrawing } from './support/drawing.js';
import { median, percent, report } from './support/measure.js';

const STROKES = 5;
const TARGET_MS = 2000;
const TARGET_SHARE = 0.05;

/** An island with about 20,000 trees, and a clearing in the middle, where four blocks meet. */
function forestedIsland(blocks: number) {
  const world = WorldDoc.create({ blocks: [blocks, blocks], preset: 'island' });
  const middle = 64 * blocks;
  const rows = [-375, -225, -75, 75, 225, 375].map((offset) => middle + offset);
  const points = rows.flatMap((z) => rows.map((x) => [x, z]));
  commit(
    world,
    { tool: 'scatter', models: ['pine', 'oak', 'birch'], inner: 100, outer: 100, spacing: 6, points },
    { tool: 'scatter', erase: true, inner: 20, outer: 20, points: [[middle, middle]] },
  );
  return { world, middle };
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .filter((file) => file.isFile());
const bytesOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

async function processorMsOf({ page }) {
  const session = await page.browser().target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function measureStroke({ sculptor, linker, godot, folder }, place) {
  const { mouse } = sculptor.page;
  const before = await sculptor.heightAt(...place);
  const startedAt = Date.now();
  const { x, y } = await sculptor.screenOf(...place);
  await mouse.move(x - 8, y);
  await mouse.down();
  for (let step = -7; step <= 8; step++) await Promise.all([mouse.move(x + step, y), sleep(80)]);
  const processorMs = await processorMsOf(linker);
  const endedAt = Date.now();
  await mouse.up();
  const height = await sculptor.heightAt(...place);
  assert.ok(height > before + 0.1, 'The stroke missed.');
  assert.ok(await rayFinds(godot, place, height), 'The game never had the stroke.');
  const timing = {
    ms: Date.now() - endedAt,
    folderMs: statSync(join(folder, 'terrain.json')).mtimeMs - endedAt,
    processorMs: (await processorMsOf(linker)) - processorMs,
  };
  await linker.page.waitForSelector('[aria-label$="Up to date"]');
  const files = filesIn(folder);
  return { ...timing, share: bytesOf(files.filter(({ mtimeMs }) => mtimeMs > startedAt)) / bytesOf(files) };
}

async function measure(blocks: number) {
  const endings = [];
  try {
    const { world, middle } = forestedIsland(blocks);
    const game = await startLiveGame({ after: (end) => endings.unshift(end) }, world, stopDrawing);
    const viewpoint = {
      x: middle,
      y: await game.sculptor.heightAt(middle, middle),
      z: middle,
      yaw: 0,
      pitch: 80,
      distance: 300,
    };
    await game.sculptor.page.evaluate(
      (viewpoint) => (terrajam.page.view.camera.viewpoint = viewpoint),
      viewpoint,
    );
    await game.sculptor.settled();
    const strokes = [];
    for (let count = 0; count < STROKES; count++)
      strokes.push(await measureStroke(game, [middle + 0.5, middle + 0.5]));

    const all = (figure) => strokes.map((stroke) => stroke[figure]);
    const ms = (figure) =>
      `median ${median(all(figure)).toFixed(0)} ms, most ${Math.max(...all(figure)).toFixed(0)} ms`;
    const megabytes = (bytesOf(filesIn(game.folder)) / 1e6).toFixed(0);
    const trees = sceneryOf(world.log).objects.size;
    report(
      `${128 * blocks + 1}², ${trees} trees: the first export`,
      `${(game.firstExportMs / 1000).toFixed(1)} s, ${megabytes} MB`,
    );
    report(`  from a stroke's end to the ray (target ${TARGET_MS} ms)`, ms('ms'));
    report('  of that, until terrain.json is written', ms('folderMs'));
    report("  the linked browser's processor time meanwhile", ms('processorMs'));
    report(
      `  the folder's bytes that change (target ${percent(TARGET_SHARE)} on 2049²)`,
      `most ${percent(Math.max(...all('share')))}`,
    );
  } finally {
    for (const end of endings) await end();
  }
}

const { skip } = needsEngine('godot');
if (skip) console.log(`Skipped: ${skip}.`);
else
  for (const blocks of (process.env.TERRAJAM_BLOCKS ?? '8,16,32').split(',')) await measure(Number(blocks));
process.exit();
