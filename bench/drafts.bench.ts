// What showing and hiding a draft costs against a full replay, and how undo's cost grows. All are processor times.
import { startDraft } from '../src/doc/review/drafting.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { jamLog } from './jam-log.mjs';
import { jamWorld, STROKE_MS } from './support/jam-world.js';
import { median, percent, report } from './support/measure.js';

const [STROKES, DRAFTED] = [10_000, 200];

async function processorMs(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** One of the four people works in a draft for 200 strokes, which end `age` strokes ago, while the others go on. */
async function switching(age) {
  const { doc, clock } = jamWorld(0);
  const people = [];
  const edits = jamLog(STROKES, 1024, 1, (person) => people.push(person));
  const own = people.flatMap((person, index) => (person === 0 && index < STROKES - age ? index : []));
  const drafted = new Set(own.slice(-DRAFTED));
  const draft = startDraft(doc, 'Benchmark');
  doc.ydoc.transact(() => {
    edits.forEach((edit, index) => {
      clock.nowMs += STROKE_MS;
      doc.setDraft(drafted.has(index) ? draft : undefined);
      doc.commit([doc.parse(edit)]);
    });
  }, doc);
  doc.setDraft(undefined);

  let world;
  const fullMs = await processorMs(() => (world = new LiveWorld(doc)).settled());
  await world.engine.calls.warmUp();
  const show = (id) => processorMs(() => (doc.setDraft(id), world.settled()));
  const [on, off] = [[], []];
  for (let round = 0; round < 6; round++) {
    on.push((await show(draft)) / fullMs);
    off.push((await show(undefined)) / fullMs);
  }
  world.close();
  return `first ${percent(on[0])}; then on ${percent(median(on.slice(1)))}, off ${percent(median(off.slice(1)))}`;
}

report('A draft among the newest of 10,000 strokes, on and off', await switching(0));
report('The same, ended 2,000 strokes ago', await switching(2000));

/** Undoes and redoes one stroke again and again, each time until the terrain shows it. */
async function pairsMs(pairs) {
  const world = new LiveWorld(WorldDoc.create({ blocks: [1, 1] }));
  await world.apply({ tool: 'raise', inner: 4, outer: 8, power: 1, points: [[50, 50]] });
  const ms = await processorMs(async () => {
    for (let pair = 0; pair < pairs; pair++) {
      await world.undo();
      await world.redo();
    }
  });
  world.close();
  return ms;
}

/** Undoes that many strokes in a row, and redoes them all, in the document alone. */
function unwindingMs(strokes) {
  const { doc } = jamWorld(strokes);
  return processorMs(() => {
    while (doc.undo());
    while (doc.redo());
  });
}

for (const [what, cost] of [
  ['10,000 pairs of undo and redo against 1,000', pairsMs],
  ['10,000 undos and then redos against 1,000', unwindingMs],
]) {
  await cost(2000);
  const [few, many] = [median([await cost(1000), await cost(1000), await cost(1000)]), await cost(10_000)];
  report(what, `${(many / few).toFixed(1)}× (${many.toFixed(0)} ms, ${few.toFixed(0)} ms)`);
}
