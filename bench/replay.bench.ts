// A full replay, as `terrajam verify` does it, beside the baseline.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encodeWorldFile, openWorldFile } from '../src/doc/world-file.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { jamWorld } from './support/jam-world.js';
import { median, percent, report, runCommand, runNode, timed } from './support/measure.js';

const folder = mkdtempSync(join(tmpdir(), 'terrajam-bench-'));

function save(strokes) {
  const path = join(folder, `${strokes}.terrajam`);
  const bytes = encodeWorldFile(jamWorld(strokes).doc);
  writeFileSync(path, bytes);
  return { path, bytes };
}

const [short, long] = [save(10_000), save(100_000)];
globalThis.gc();
const [baseline, verify] = [[], []];
for (let round = 0; round < 7; round++) {
  baseline.push(Number(/(\d+) ms/.exec((await runNode('bench/baseline.mjs')).output)[1]));
  verify.push((await runNode('bin/terrajam.js', 'verify', short.path)).ms);
}
report('Baseline, 10,000 strokes, its loop alone', `${median(baseline)} ms`);
report(
  'terrajam verify, 10,000 strokes, start to exit',
  `${median(verify).toFixed(0)} ms, ${(median(baseline) / median(verify)).toFixed(1)}× the speed`,
);
report(
  'The same, round by round',
  verify.map((ms, round) => `${(baseline[round] / ms).toFixed(1)}×`).join(' '),
);
const { ms, peakMegabytes } = await runCommand('verify', long.path);
report(
  'terrajam verify, 100,000 strokes',
  `${(ms / median(verify)).toFixed(1)}× the time, ${peakMegabytes.toFixed(0)} MB`,
);
rmSync(folder, { recursive: true });

let world;
const fullMs = await timed(() => (world = new LiveWorld(openWorldFile(long.bytes))).settled());
const snapshot = await world.snapshot();
const { fingerprint } = await world.info();
world.close();
world = undefined;
globalThis.gc();
const reopenMs = await timed(async () => {
  world = new LiveWorld(openWorldFile(long.bytes));
  await world.adopt(snapshot);
  await world.settled();
});
report(
  'First view of 100,000 strokes with cached heights',
  `${reopenMs.toFixed(0)} ms, ${percent(reopenMs / fullMs)} of a full replay`,
);
if ((await world.info()).fingerprint !== fingerprint) throw new Error('The reopened world differs.');
