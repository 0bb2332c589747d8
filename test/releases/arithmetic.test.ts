// Today's kernels are tuned for speed. The first release's plainer ones judge them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Random } from '../support/random.js';
import { release, today } from '../support/release.js';

const old = release('09964d8');
const libraryOf = ({ folder }) => import(pathToFileURL(join(folder, 'dist/node/index.js')).href);

function randomEdit(random: Random, tool: string) {
  const place = () => [random.integer(-30, 290), random.between(-30, 290)];
  const places = (least, most) => Array.from({ length: random.integer(least, most) }, place);
  const kind = random.pick(['east-west', 'north-south', 'both', 'half-turn', 'quarter-turn']);
  const mirror = random.chance(0.25) ? { kind, centre: [128, 128] } : undefined;
  const outer = random.pick([1.5, 7, 30, 90]);
  const falloff = random.pick(['linear', 'smooth', 'smooth', 'dome']);
  const brush = { inner: random.pick([0, outer / 2, outer]), outer, falloff, mirror, points: places(1, 4) };
  const strip = { width: random.between(1, 20), shoulder: random.pick([0, 3, 20]), mirror };
  const seed = random.integer(0, 2 ** 32 - 1);
  const fields = {
    smooth: { ...brush, power: random.pick([0.3, 1]), reach: random.pick([1, 2, 4, 8, 16, 32, 64]) },
    'thermal-erosion': { ...brush, angle: random.pick([0, 5, 33]) },
    'hydraulic-erosion': { ...brush, scale: random.pick([1, 2, 2, 4]), seed },
    paint: { ...brush, power: 0.4, layer: random.pick(['dirt', 'snow']) },
    stamp: {
      shape: random.pick(['mountain', 'ridge', 'crater', 'mesa', 'dunes']),
      at: place(),
      radius: outer,
      height: random.pick([-20, 35, 3000]),
      rotation: random.integer(0, 359),
      seed,
      mirror,
    },
    ramp: { ...strip, from: place(), to: place(), fromHeight: 3, toHeight: random.between(-40, 90) },
    road: { ...strip, points: places(2, 5) },
    river: { ...strip, points: places(2, 5) },
  };
  return JSON.parse(JSON.stringify({ tool, ...fields[tool] }));
}

describe('random edits give the same bits as in release 09964d8', { skip: old.skip }, () => {
  const tools = ['smooth', 'thermal-erosion', 'hydraulic-erosion', 'paint', 'stamp', 'ramp', 'road', 'river'];
  for (const [index, tool] of tools.entries()) {
    it(tool, async () => {
      const random = new Random(index);
      const libraries = await Promise.all([today, old].map(libraryOf));
      // Smoothing takes other paths where the land is not one rectangle, and where it is very tall.
      const starts = [
        [],
        [{ tool: 'add-block', block: [2, 0] }],
        [{ tool: 'raise', inner: 3, outer: 60, power: 900, points: Array(12).fill([100, 100]) }],
      ];
      for (const start of starts) {
        const edits = [...start, ...Array.from({ length: 40 }, () => randomEdit(random, tool))];
        const fingerprints = [];
        for (const { World } of libraries) {
          const world = World.create({ blocks: [2, 2], preset: 'hills', seed: index });
          await world.apply(edits);
          fingerprints.push((await world.info()).fingerprint);
          world.close();
        }
        assert.equal(fingerprints[0], fingerprints[1]);
      }
    });
  }
});
