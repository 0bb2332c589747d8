// Raise beside three.terrain.js's Influence, on the raise strokes of the standard workload.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { LiveWorld } from '../src/engine/live-world.js';
import { jamLog } from './jam-log.mjs';
import { jamWorld } from './support/jam-world.js';
import { report, timed } from './support/measure.js';

const CELLS = 1024;

// The library adds itself to three.js's global, of which Influence reads only the blending modes.
const THREE = {
  NoBlending: 0,
  NormalBlending: 1,
  AdditiveBlending: 2,
  SubtractiveBlending: 3,
  MultiplyBlending: 4,
};
const sourceOf = (name) =>
  readFileSync(createRequire(import.meta.url).resolve(`three.terrain.js/src/${name}.js`), 'utf8');
new Function('THREE', sourceOf('core') + sourceOf('influences'))(THREE);

const strokes = jamLog(5000, CELLS, 1).filter(({ tool }) => tool === 'raise');
const heights = new Float32Array((CELLS + 1) ** 2);
const grid = { xSegments: CELLS, ySegments: CELLS, xSize: CELLS, ySize: CELLS };
const theirMs = await timed(() => {
  const { Influence, Linear } = THREE.Terrain;
  const level = () => 1;
  for (const { points, outer, power } of strokes) {
    for (const [x, z] of points) {
      Influence(
        heights,
        grid,
        level,
        x / (CELLS + 1),
        z / (CELLS + 1),
        outer,
        power,
        THREE.AdditiveBlending,
        Linear,
      );
    }
  }
});

const { doc } = jamWorld(0);
doc.commit(strokes.map((stroke) => doc.parse({ ...stroke, inner: 0 })));
let world;
const ourMs = await timed(() => (world = new LiveWorld(doc)).settled());
// Influence wraps around the east and west edges, so the two are compared away from them.
const [x, z] = strokes.map(({ points }) => points[0].map(Math.round)).find(([x]) => x > 200 && x < 800);
const ratio = (await world.heightAt(x, z)) / heights[z * (CELLS + 1) + x];
assert.ok(Math.abs(ratio - 1) < 0.01, 'both made the same hills');
report(`Influence, ${strokes.length} strokes`, `${theirMs.toFixed(0)} ms`);
report(
  'Raise, with decoding and checkpoints',
  `${ourMs.toFixed(0)} ms, ${(theirMs / ourMs).toFixed(1)}× the speed`,
);
