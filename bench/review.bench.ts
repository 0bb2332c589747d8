// What opening review and stepping through the timeline cost, against a full replay in the same process, once the engine is warm.
import { authorIdOfName } from '../src/doc/log/ids.js';
import { encodeWorldFile, openWorldFile } from '../src/doc/world-file.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { tintByAuthor } from '../src/engine/review/tint.js';
import { jamLog, seededRandom } from './jam-log.mjs';
import { jamWorld, STROKE_MS } from './support/jam-world.js';
import { median, percent, quantile, report, timed } from './support/measure.js';

const STROKES = 10_000;
const ROUNDS = 3;

/** The standard workload, each stroke by the one of its four people who made it. */
function jamOfFour() {
  const { doc, clock } = jamWorld(0);
  const people = [];
  const edits = jamLog(STROKES, 1024, 1, (person) => people.push(authorIdOfName(`${person}`)));
  doc.ydoc.transact(() => {
    edits.forEach((edit, index) => {
      clock.nowMs += STROKE_MS;
      doc.author = people[index];
      doc.commit([doc.parse(edit)]);
    });
  }, doc);
  return doc;
}

const showList = ({ engine: { calls } }, range) => Promise.all([calls.changes(range), calls.overlaps(range)]);

/** All that the page asks for: the lists, and then the measures and the tint. */
async function openReview(world, range) {
  await showList(world, range);
  tintByAuthor((await world.engine.calls.review(range)).map, () => '#e69f00');
}

const doc = jamOfFour();
const file = encodeWorldFile(doc);
const lately = { since: new Map([[doc.replica, 0.9 * STROKES]]) };
const rounds = [];
let world;
for (let round = 0; round < ROUNDS; round++) {
  world?.close();
  let opened;
  const decoding = await timed(() => (opened = openWorldFile(file)));
  const replay = decoding + (await timed(() => (world = new LiveWorld(opened)).settled()));
  const shareOf = async (work) => (await timed(work)) / replay;
  const cold = await shareOf(() => openReview(world, {}));
  // In the page the engine adds checkpoints to old history as soon as it is idle.
  await world.engine.calls.warmUp();
  rounds.push({
    replay,
    decoding: decoding / replay,
    cold,
    list: await shareOf(() => showList(world, {})),
    all: await shareOf(() => openReview(world, {})),
    lately: await shareOf(() => openReview(world, lately)),
  });
}
const whole = (share) => `${Math.round(100 * share)}%`;
const middle = (measure) => median(rounds.map((round) => round[measure]));
report('A full replay of 10,000 strokes', `${middle('replay').toFixed(0)} ms`);
report('  of which decoding', whole(middle('decoding')));
report('Opening review of everything (target: 100%)', whole(middle('all')));
report('  of which until its lists show', whole(middle('list')));
report('  before the engine is warm', whole(middle('cold')));
report('Opening review of the last 1,000', whole(middle('lately')));

const past = await world.variant({});
async function stepsTo(places) {
  const shares = [];
  for (const first of places) shares.push((await timed(() => past.show({ first }))) / middle('replay'));
  return `median ${percent(median(shares))}, p95 ${percent(quantile(shares, 0.95))}`;
}
const random = seededRandom(5);
const hundredths = Array.from({ length: 100 }, (_, index) => 1 + (index * STROKES) / 100);
report('A timeline step back, by 100 strokes (target: 10%)', await stepsTo(hundredths.toReversed()));
report('A timeline step forward, by 100 strokes', await stepsTo(hundredths));
report(
  'A timeline jump to anywhere',
  await stepsTo(hundredths.map(() => 1 + Math.floor(random() * STROKES))),
);
