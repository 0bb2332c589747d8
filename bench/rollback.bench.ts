// What late and retracted edits cost, against a full replay in the same process, once the engine is warm.
import * as Y from 'yjs';
import { WorldDoc } from '../src/doc/world-doc.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { jamLog, seededRandom } from './jam-log.mjs';
import { jamWorld, STROKE_MS } from './support/jam-world.js';
import { median, percent, quantile, report, timed } from './support/measure.js';

const random = seededRandom(7);

async function replayed(strokes, cells) {
  const { doc, clock } = jamWorld(strokes, cells);
  let world;
  const fullMs = await timed(() => (world = new LiveWorld(doc)).settled());
  const fullTiles = world.stats.tilesReplayed;
  await world.engine.calls.warmUp();
  /** The shares of a full replay's time and of its tiles that a change costs. */
  const cost = async (change) => {
    const before = world.stats.tilesReplayed;
    const ms = await timed(() => (change(), world.settled()));
    return { time: ms / fullMs, tiles: (world.stats.tilesReplayed - before) / fullTiles };
  };
  return { doc, clock, world, cost, fullMs, strokes: doc.log.edits.slice(1) };
}

function summary(costs) {
  const of = (measure) => {
    const shares = costs.map((cost) => cost[measure]);
    return `median ${percent(median(shares))}, p95 ${percent(quantile(shares, 0.95))}`;
  };
  return `time: ${of('time')}; tiles: ${of('tiles')}`;
}

/** Retracts each stroke, and brings it back. */
async function retractions({ doc, cost }, strokes) {
  const costs = [];
  for (const { stroke } of strokes) {
    let retraction;
    costs.push(await cost(() => ([retraction] = doc.retract([stroke], 'undo'))));
    await cost(() => doc.retract([retraction.stroke], 'redo'));
  }
  return summary(costs);
}

/** Strokes made apart, the first of them `age` strokes ago, as one update. */
function madeApart({ doc, clock }, edits, age, spacing) {
  let nowMs = clock.nowMs - (age - 0.5) * STROKE_MS;
  const apart = new WorldDoc(doc.id, undefined, { now: () => nowMs });
  apart.recover([doc.log.edits[0].bytes]);
  for (const edit of edits) {
    apart.commit([apart.parse(edit)]);
    nowMs += spacing * STROKE_MS;
  }
  const update = Y.encodeStateAsUpdate(apart.ydoc);
  return () => Y.applyUpdate(doc.ydoc, update);
}

const anyOf = (strokes, count) =>
  Array.from({ length: count }, () => strokes[Math.floor(random() * strokes.length)]);

(await replayed(2000)).world.close();
const short = await replayed(10_000);
report('Undo of one of the last 100 of 10,000', await retractions(short, short.strokes.slice(-100)));
report('Retraction of any of 10,000', await retractions(short, anyOf(short.strokes, 100)));
const late = [];
for (const [index, edit] of jamLog(10_000, 1024, 1).slice(-100).entries()) {
  late.push(await short.cost(madeApart(short, [edit], 100 - index, 0)));
}
report('Late arrival among the last 100 of 10,000', summary(late));
const merge = await short.cost(madeApart(short, jamLog(500, 1024, 2), 2000, 4));
report(
  '500 offline strokes among the last 2,000',
  `time: ${percent(merge.time)}; tiles: ${percent(merge.tiles)}`,
);
short.world.close();

const long = await replayed(100_000);
report('Retraction of any of 100,000', await retractions(long, anyOf(long.strokes, 21)));
long.world.close();

/** The same strokes, committed one at a time on land that edits have touched everywhere. */
async function strokeMs(cells) {
  const world = new LiveWorld(jamWorld(0, cells).doc);
  const centres = Array.from({ length: Math.ceil(cells / 1024) }, (_, index) => 512 + 1024 * index);
  await world.apply(
    centres.flatMap((z) =>
      centres.map((x) => ({ tool: 'raise', inner: 0, outer: 1024, power: 9, points: [[x, z]] })),
    ),
  );
  const times = [];
  for (const edit of jamLog(2000, 512, 3)) times.push(await timed(() => world.apply(edit)));
  world.close();
  return times.reduce((sum, ms) => sum + ms) / times.length;
}
await strokeMs(512);
const [small, large] = [await strokeMs(512), await strokeMs(8192)];
report(
  'A stroke on 8193² against 513²',
  `${(large / small).toFixed(2)}× (${large.toFixed(2)} ms, ${small.toFixed(2)} ms)`,
);
