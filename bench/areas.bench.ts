// What moving a 256 m area costs as the things on it grow tenfold. All are processor times.
import { sceneryOf } from '../src/doc/state/objects.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { median, report } from './support/measure.js';

const outline = [20, 276, 276, 20].map((x, index) => [x, index < 2 ? 20 : 276]);
const ROAD = {
  tool: 'road',
  points: [
    [40, 40],
    [120, 150],
    [250, 200],
  ],
  width: 6,
  shoulder: 4,
};

const placed = (count) =>
  Array.from({ length: count }, (_, index) => ({
    ...{ tool: 'object', id: `box ${index}`, model: 'box' },
    at: [20 + ((index * 7.31) % 250), 20 + ((index * 3.17) % 250)],
  }));

const planted = (count) => [
  {
    ...{ tool: 'scatter', models: ['pine', 'oak'], inner: 120, outer: 120, points: [[148, 148]] },
    spacing: 120 * Math.sqrt(Math.PI / count),
  },
];

async function moving(things) {
  const world = new LiveWorld(WorldDoc.create({ blocks: [6, 4], preset: 'hills' }));
  const { log } = world.doc;
  await world.apply([ROAD, ...things]);
  const { size } = sceneryOf(log).objects;
  const times = [];
  let bytes;
  for (let round = 0; round < 3; round++) {
    const [count, start] = [log.edits.length, process.cpuUsage()];
    await world.apply({ tool: 'move-area', outline, feather: 8, by: [300, 60], turn: 20 });
    sceneryOf(log);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
    bytes = log.edits.slice(count).reduce((sum, edit) => sum + edit.bytes.length, 0);
    await world.undo();
  }
  world.close();
  return { ms: median(times), bytesEach: bytes / size };
}

for (const [name, things] of Object.entries({ 'placed objects': placed, trees: planted })) {
  const [few, many] = [await moving(things(2000)), await moving(things(20_000))];
  report(
    `Moving 20,000 ${name} against 2,000`,
    `${(many.ms / few.ms).toFixed(1)}× (${many.ms.toFixed(0)} and ${few.ms.toFixed(0)} ms), ${many.bytesEach.toFixed(0)} bytes of log each`,
  );
}
