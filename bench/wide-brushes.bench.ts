// The widest brushes and the stamps, each against raising the same ground.
import { WorldDoc } from '../src/doc/world-doc.js';
import { BaseTerrain } from '../src/terrain/replay/base-terrain.js';
import { Canvas } from '../src/terrain/replay/canvas.js';
import { LandStep } from '../src/terrain/replay/step.js';
import { STAMP_SHAPES } from '../src/terrain/tools/stamp-shapes.js';
import { processorTime, report } from './support/measure.js';

const doc = WorldDoc.create({ blocks: [8, 8], preset: 'mountains', seed: 1 });
const ground = new BaseTerrain(doc.creation, doc.assets);

/** Each job is a list of edits. They take turns, and each keeps its best round. */
async function compare(title, jobs, repeats) {
  const stepsOf = (edits) => edits.map((edit) => new LandStep(doc.parse(edit), doc.creation));
  const all = Object.values(jobs).map(stepsOf);
  const best = all.map(() => Infinity);
  for (let round = 0; round < 5; round++) {
    for (const [index, steps] of all.entries()) {
      const ms = await processorTime(() => {
        for (let repeat = 0; repeat < repeats; repeat++) {
          const canvas = new Canvas(ground, ground.baseTile);
          for (const step of steps) canvas.run(step);
          canvas.close();
        }
      });
      best[index] = Math.min(best[index], ms / repeats);
    }
  }
  const ratios = Object.keys(jobs).map((name, index) => `${name} ${(best[index] / best[0]).toFixed(1)}×`);
  report(`${title} (raise ${best[0].toPrecision(2)} ms)`, ratios.slice(1).join(', '));
}

/** Twenty dabs at the editor's settings, in pieces that erosion's limit allows. */
const stroke = (fields) =>
  [0, 1].map((piece) => ({
    ...fields,
    inner: 73,
    outer: 512,
    falloff: 'smooth',
    points: Array.from({ length: 10 }, (_, index) => [350 + 16 * (10 * piece + index), 512]),
  }));
await compare(
  'Twenty dabs of radius 512',
  {
    raise: stroke({ tool: 'raise', power: 0.4 }),
    smooth: stroke({ tool: 'smooth', power: 0.6, reach: 64 }),
    thermal: stroke({ tool: 'thermal-erosion' }),
    rain: stroke({ tool: 'hydraulic-erosion', scale: 2 }),
  },
  1,
);

const at = [512, 512];
await compare(
  'A stamp of radius 128',
  {
    raise: [{ tool: 'raise', inner: 18, outer: 128, falloff: 'smooth', power: 1, points: [at] }],
    ...Object.fromEntries(
      Object.keys(STAMP_SHAPES).map((shape) => [
        shape,
        [{ tool: 'stamp', shape, at, radius: 128, height: 30 }],
      ]),
    ),
  },
  20,
);
