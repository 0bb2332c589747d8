/** Setting one hexagon should cost the same on a map of any size. */
import { hexMapOf } from '../src/doc/state/hex-levels.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { LiveWorld } from '../src/engine/live-world.js';
import { median, report, timed } from './support/measure.js';

const CLICKS = 200;
/** Hexagons of this size put 300 on 2×2 blocks. */
const SIZE_METRES = 9.17;

const maps = [2, 8, 16].map((side) => ({
  world: new LiveWorld(
    WorldDoc.create({ blocks: [side, side], hex: { size: SIZE_METRES, step: 2, irregularity: 0.5 } }),
  ),
  times: [],
  cells: [],
}));
for (const map of maps) {
  await map.world.settled();
  map.cells = hexMapOf(map.world.doc.log, map.world.terrain.layout.blocks).cells;
}

// The maps take turns, so that a busy moment favours none.
for (let click = 0; click < CLICKS; click++) {
  for (const { world, times, cells } of maps) {
    const { q, r } = cells[(click * 7919) % cells.length];
    times.push(await timed(() => world.apply({ tool: 'hex', level: 1 + (click % 5), cells: [[q, r]] })));
  }
}

for (const { world, times, cells } of maps) {
  const ratio = median(times) / median(maps[0].times);
  report(
    `Setting a cell on a map of ${cells.length}, into the terrain`,
    `${median(times).toFixed(2)} ms (${ratio.toFixed(2)}×)`,
  );
  world.close();
}
