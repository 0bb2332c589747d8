/** What a dab of each brush costs against a raise dab of its size. The target is 10 times, and 100 for erosion. */
import { WorldDoc } from '../src/doc/world-doc.js';
import { BaseTerrain } from '../src/terrain/replay/base-terrain.js';
import { Canvas } from '../src/terrain/replay/canvas.js';
import { LandStep } from '../src/terrain/replay/step.js';
import { report } from './support/measure.js';

const DABS = 30;
const ROUNDS = 25;
const RADII = [8, 24, 64];
const BRUSHES = {
  raise: { tool: 'raise', power: 0.2 },
  flatten: { tool: 'flatten', power: 0.3, target: 20 },
  smooth: { tool: 'smooth', power: 0.5 },
  'set-height': { tool: 'set-height', power: 0.3, height: 20 },
  terrace: { tool: 'terrace', power: 0.5, step: 4 },
  noise: { tool: 'noise', power: 0.2, size: 16 },
  erase: { tool: 'erase', power: 0.3 },
  paint: { tool: 'paint', power: 0.3, layer: 'dirt' },
  hole: { tool: 'hole' },
  'raise, dome falloff': { tool: 'raise', power: 0.2, falloff: 'dome' },
  'paint, limited by slope': { tool: 'paint', power: 0.3, layer: 'dirt', limits: { minSlope: 20 } },
  'raise, mirrored, both images': {
    tool: 'raise',
    power: 0.2,
    mirror: { kind: 'east-west', centre: [256, 256] },
  },
  'thermal-erosion': { tool: 'thermal-erosion' },
  'hydraulic-erosion': { tool: 'hydraulic-erosion' },
  'hydraulic-erosion, scale 4': { tool: 'hydraulic-erosion', scale: 4 },
};

const doc = WorldDoc.create({ blocks: [4, 4], preset: 'mountains', seed: 1 });
const ground = new BaseTerrain(doc.creation, doc.assets);

/** Spaced as in the standard workload. */
function strokeOf(brush, outer) {
  const points = Array.from({ length: DABS }, (_, index) => [100 + (index * outer) / 8, 141 + index]);
  return new LandStep(doc.parse({ ...brush, inner: outer / 3, outer, points }), doc.creation);
}

function microsecondsPerDab(step, repeats) {
  const start = performance.now();
  for (let repeat = 0; repeat < repeats; repeat++) {
    const canvas = new Canvas(ground, ground.baseTile);
    canvas.run(step);
    canvas.close();
  }
  return (1000 * (performance.now() - start)) / DABS / repeats;
}

// The brushes take turns, and each keeps its best round, so that a busy moment favours none.
const best = RADII.map((outer) => {
  const steps = Object.values(BRUSHES).map((brush) => strokeOf(brush, outer));
  const times = steps.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++)
    steps.forEach(
      (step, index) => (times[index] = Math.min(times[index], microsecondsPerDab(step, outer < 10 ? 4 : 1))),
    );
  return times;
});

report(
  `A raise dab of radius ${RADII.join(', ')}`,
  best.map(([raise]) => `${raise.toPrecision(2)} µs`).join(', '),
);
Object.keys(BRUSHES).forEach((name, index) => {
  if (index > 0)
    report(`${name}, against it`, best.map((times) => `${(times[index] / times[0]).toFixed(1)}×`).join(', '));
});
