// What opening review and stepping through the timeline cost, against a full replay in the same process.
import { authorIdOfName } from '../src/doc/ids.js';
import { tintByAuthor } from '../src/worker/review/tint.js';
import { World } from '../src/worker/world.js';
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

/** All that the page waits for: the list, the tint and the overlaps. */
async function openReview({ engine: { calls } }, range) {
  tintByAuthor((await calls.review(range)).map, () => '#e69f00');
  await calls.overlaps(range);
}

const doc = jamOfFour();
const lately = { since: new Map([[doc.replica, 0.9 * STROKES]]) };
const rounds = [];
let world;
for (let round = 0; round < ROUNDS; round++) {
  world?.close();
  const replay = await timed(() => (world = new World(doc)).settled());
  rounds.push({
    replay,
    all: (await timed(() => openReview(world, {}))) / replay,
    lately: (await timed(() => openReview(world, lately))) / replay,
  });
}
const middle = (measure) => median(rounds.map((round) => round[measure]));
report('A full replay of 10,000 strokes', `${middle('replay').toFixed(0)} ms`);
report('Opening review of everything (target: 100%)', percent(middle('all')));
report('Opening review of the last 1,000', percent(middle('lately')));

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
