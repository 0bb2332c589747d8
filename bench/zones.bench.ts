// Reads the scene of a level with many fences and zones, as an export does, and then of one with ten times as many.
import { exportSceneOf } from '../src/exchange/export-scene.js';
import { newWorld } from '../test/support/worlds.js';
import { report } from './support/measure.js';

async function processorMs(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function measure(count) {
  const world = newWorld({ blocks: [4, 4], preset: 'hills' });
  const edits = Array.from({ length: count }, (_, index) => {
    const z = 10 + (480 * index) / count;
    return [
      {
        tool: 'path',
        id: `${index}`,
        points: [
          [10, z],
          [160, z + 5],
          [310, z],
        ],
        model: 'fence',
        spacing: 3,
      },
      {
        tool: 'zone',
        id: `${index}`,
        outline: [
          [400, z],
          [430, z],
          [430, z + 20],
        ],
      },
    ];
  });
  await exportSceneOf(world);
  const ms = await processorMs(async () => {
    await world.apply(edits.flat());
    await exportSceneOf(world);
  });
  const tooMany = {
    tool: 'path',
    points: [
      [0, 0],
      [60_000, 0],
    ],
    model: 'fence',
    spacing: 0.1,
  };
  const refusalMs = await processorMs(() => world.apply(tooMany).catch(() => {}));
  world.close();
  return { ms, refusalMs };
}

await measure(50);
const [usual, large] = [await measure(50), await measure(500)];
report('adding and reading 50 zones and 50 fences of 100 pieces', `${usual.ms.toFixed(0)} ms`);
report('the same with ten times as many', `${(large.ms / usual.ms).toFixed(1)}×`);
report('refusing a fence of 600,000 pieces', `${large.refusalMs.toFixed(1)} ms`);
