// The godot-scene preset on hills with 20,000 trees: its first export, one small stroke, and what Godot takes for each.
import { SceneReader } from '../src/exchange/live/scene-reader.js';
import { exportFiles } from '../src/formats/export/index.js';
import { needsEngine } from '../test/support/engines.js';
import { probedProject, startGodot, writeFiles } from '../test/support/godot.js';
import { dab, newWorld } from '../test/support/worlds.js';
import { median, percent, report, timed } from './support/measure.js';

const STROKES = 5;
const ROWS = [110, 270, 430, 590, 750, 910];
const FOREST = {
  tool: 'scatter',
  models: ['pine', 'oak', 'birch'],
  ...{ inner: 100, outer: 100, spacing: 6.5, points: ROWS.flatMap((z) => ROWS.map((x) => [x, z])) },
};
const LOAD = `var start = Time.get_ticks_msec()
var level = load("res://level.tscn").instantiate()
level.live_reload = false
probe.add_child(level)
return Time.get_ticks_msec() - start`;
const RELOAD = `var start = Time.get_ticks_msec()
probe.get_child(0).reload()
return Time.get_ticks_msec() - start`;

const sizeOf = (files) => files.reduce((sum, { bytes }) => sum + bytes.length, 0);

async function measure(blocks) {
  const world = newWorld({ blocks: [blocks, blocks], preset: 'hills', seed: 1 });
  await world.apply([FOREST]);
  const [reader, project, size] = [new SceneReader(world), probedProject(), `${128 * blocks + 1}²`];
  let files = [];
  const exportAgain = async () => ({ files } = await exportFiles(await reader.read(), 'godot-scene'));
  const first = await timed(exportAgain);
  report(
    `${size}: the first export`,
    `${(first / 1000).toFixed(1)} s, ${(sizeOf(files) / 1e6).toFixed(0)} MB`,
  );
  writeFiles(project, files);
  writeFiles(project, [
    { name: 'empty.tscn', bytes: '[gd_scene format=3]\n[node name="Main" type="Node3D"]\n' },
  ]);
  const godot = startGodot(['--headless', '--path', project, 'empty.tscn']);
  report(`${size}: Godot loads it`, `${await godot.ask(LOAD)} ms`);

  const [exports, shares, swaps] = [[], [], []];
  for (let stroke = 0; stroke < STROKES; stroke++) {
    const earlier = new Set(files.map(({ bytes }) => bytes));
    // A stroke on a corner changes four chunks. No tree stands on it.
    await world.apply([dab('raise', [512, 512], 12, 1)]);
    exports.push(await timed(exportAgain));
    const changed = files.filter(({ bytes }) => !earlier.has(bytes));
    shares.push(sizeOf(changed) / sizeOf(files));
    writeFiles(project, changed);
    swaps.push(await godot.ask(RELOAD));
  }
  report(
    `${size}: exporting a stroke`,
    `${median(exports).toFixed(0)} ms, ${percent(median(shares))} of the bytes`,
  );
  report(`${size}: Godot swaps it in`, `${median(swaps)} ms`);
  await godot.stop();
  reader.close();
  world.close();
}

const { skip } = needsEngine('godot');
if (skip) console.log(`Skipped: it ${skip}.`);
else for (const blocks of [8, 16, 32]) await measure(blocks);
