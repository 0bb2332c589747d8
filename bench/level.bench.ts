// The commands on the level workload, beside release 09964d8. Times are processor time, from start to exit.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { release, today } from '../test/support/release.js';
import { scratchFolder } from '../test/support/scratch.js';
import { levelLog } from './level-log.mjs';
import { median, percent, report, runCommandOf } from './support/measure.js';

const old = release('09964d8');
const folder = scratchFolder();
process.env.TERRAJAM_CACHE = join(folder, 'cache');
const processorMs = async ({ bin }, ...args) => (await runCommandOf(bin, ...args)).processorMs;

async function apply(world, edits) {
  const script = join(folder, 'script.json');
  writeFileSync(script, JSON.stringify(edits));
  await today.terrajam('apply', world, script, '--as', 'Ada');
}

async function worldOf(name, edits, ...flags) {
  const world = join(folder, `${name}.terrajam`);
  await today.terrajam('new', world, ...flags);
  if (edits.length > 0) await apply(world, edits);
  return world;
}

const level = await worldOf('level', levelLog(10_000, 1024, 1), '--blocks', '8x8');
const [before, now] = [[], []];
for (let round = 0; round < 3; round++) {
  before.push(await processorMs(old, 'verify', level));
  now.push(await processorMs(today, 'verify', level));
}
report(
  'verify of 10,000 level strokes, against 09964d8',
  `${median(now).toFixed(0)} ms, ${(median(before) / median(now)).toFixed(2)}× the speed`,
);
if ((await old.info(level)).fingerprint !== (await today.info(level)).fingerprint)
  throw new Error('The releases disagree.');

await today.terrajam('log', level);
await apply(level, [{ tool: 'raise', inner: 4, outer: 30, power: 2, points: [[500, 500]] }]);
for (const [command, ...more] of [['info'], ['export', join(folder, 'level.r16')], ['log']]) {
  const ms = await processorMs(today, command, level, ...more);
  report(`${command} after one more stroke`, `${ms.toFixed(0)} ms, ${percent(ms / median(now))} of verify`);
}

const hills = await worldOf('hills', [], '--blocks', '16x16', '--preset', 'hills');
const mesh = ({ bin }) => runCommandOf(bin, 'export', hills, join(folder, 'hills.glb'));
const [oldMesh, newMesh] = [await mesh(old), await mesh(today)];
report(
  'Mesh export of 2049² hills by the clock, against 09964d8',
  `${newMesh.ms.toFixed(0)} ms, ${(oldMesh.ms / newMesh.ms).toFixed(2)}× the speed, on ${(newMesh.processorMs / newMesh.ms).toFixed(1)} cores`,
);

const offLand = Array.from({ length: 16 }, (_, edit) => ({
  tool: 'hex',
  level: 2,
  cells: Array.from({ length: 512 }, (_, index) => [3 * (index % 128) - 190, 3 * (4 * edit + (index >> 7))]),
}));
const hexes = await worldOf('hexes', offLand, '--blocks', '8x8', '--hex', '64');
const { processorMs: ms, peakMegabytes } = await runCommandOf(today.bin, 'verify', hexes);
report(
  'Sixteen hex edits that lie mostly off the land',
  `${ms.toFixed(0)} ms, ${peakMegabytes.toFixed(0)} MB`,
);
