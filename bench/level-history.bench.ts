// What it costs to take back level strokes, what bounds that, and how finding overlaps grows.
import * as Y from 'yjs';
import { findOverlaps } from '../src/doc/review/overlaps.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { runSliced } from '../src/engine/slices.js';
import { compareSteps, Planner } from '../src/engine/steps.js';
import { BaseTerrain } from '../src/terrain/replay/base-terrain.js';
import { Canvas } from '../src/terrain/replay/canvas.js';
import { runsFor, wholeTiles } from '../src/terrain/replay/dependencies.js';
import { Replay } from '../src/terrain/replay/replay.js';
import { Aspect } from '../src/terrain/replay/tiles.js';
import { tilesIn } from '../src/terrain/space.js';
import { jamLog } from './jam-log.mjs';
import { levelLog } from './level-log.mjs';
import { median, percent, processorTime, quantile, report } from './support/measure.js';

const SAMPLES = 40;

async function overlapsMs(strokes) {
  const ours = WorldDoc.create({ blocks: [8, 8] });
  const theirs = new WorldDoc(ours.id);
  theirs.recover([ours.log.edits[0].bytes]);
  for (const [seed, doc] of [ours, theirs].entries())
    doc.commit(jamLog(strokes / 2, 1024, seed + 1).map((edit) => doc.parse(edit)));
  Y.applyUpdate(ours.ydoc, Y.encodeStateAsUpdate(theirs.ydoc));
  const times = [];
  for (let round = 0; round < 7; round++)
    times.push(await processorTime(() => runSliced(findOverlaps(ours.log))));
  return median(times);
}
const [many, few] = [await overlapsMs(10_000), await overlapsMs(1000)];
report(
  'Overlaps in 10,000 strokes made apart, against 1,000',
  `${(many / few).toFixed(1)}× (${many.toFixed(0)} ms)`,
);

// A forest changes no land, and its stroke costs the replay nothing, as an object's does.
const edits = levelLog(10_000, 1024, 1).map((edit) =>
  edit.tool === 'scatter' ? { tool: 'object', model: 'pine', at: edit.points[0] } : edit,
);
const doc = WorldDoc.create({ blocks: [8, 8] });
const strokes = doc.commit(edits.map((edit) => doc.parse(edit)));
const base = new BaseTerrain(doc.creation, doc.assets);
const { steps } = new Planner(doc.log, base).plan();
const replay = new Replay(base, compareSteps);
await runSliced(replay.update(steps));
const fullWork = base.tilesReplayed;
await runSliced(replay.refine());

const costs = [];
for (let sample = 0; sample < SAMPLES; sample++) {
  const reverted = strokes[Math.floor(((sample + 0.5) / SAMPLES) * strokes.length)];
  const [fork, before] = [replay.fork(), base.tilesReplayed];
  await runSliced(fork.update(steps.filter(({ edit }) => edit !== reverted)));
  fork.close();
  costs.push({ reverted, share: (base.tilesReplayed - before) / fullWork });
}
const shares = costs.map(({ share }) => share);
report(
  'Reverting any one level stroke: work, of a full replay',
  `median ${percent(median(shares))}, p95 ${percent(quantile(shares, 0.95))}`,
);

/** The work of a revert if there were a checkpoint after every edit: only the edits that read a changed tile run. */
function leastShare(reverted) {
  const [kept, changed] = [0, 1].map(() => new Canvas(base, base.baseTile));
  const differs = (key) => base.pool.difference(kept.tileAt(key), changed.tileAt(key));
  let work = 0;
  for (const step of steps) {
    const matters = (key) => differs(key) & (step.changes | Aspect.shape);
    if (!step.reads) work += step.writes.filter(matters).length;
    else if (step.reads.some(matters)) work += step.writes.length;
    kept.run(step);
    if (step.edit !== reverted) changed.run(step);
  }
  for (const canvas of [kept, changed]) canvas.close();
  return work / fullWork;
}
const dearest = costs.toSorted((a, b) => b.share - a.share).slice(0, 4);
report(
  'The dearest four, and their least with unlimited checkpoints',
  dearest.map(({ reverted, share }) => `${percent(share)} (${percent(leastShare(reverted))})`).join(', '),
);

const aroundCamera = tilesIn({ minX: 384, minZ: 384, maxX: 639, maxZ: 639 });
const nearWork = runsFor(wholeTiles(aroundCamera), steps).reduce((sum, { keys }) => sum + keys.length, 0);
report('The work that the middle 256² depends on', percent(nearWork / fullWork));
