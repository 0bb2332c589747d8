import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { CLICK_MS, DAB_INTERVAL_MS, DabSpacer, LONGEST_MOVE_MS } from '../../src/editor/dab-spacer.js';

const LEG_MS = 400;

/** Goes through the corners at one leg each LEG_MS, reporting and polling at the given rates. */
function dabsAlong(corners, { reportsPerLeg, pollMs }) {
  const spacer = new DabSpacer([...corners[0], 1], 0, 3);
  const dabs = [];
  let polledMs = 0;
  corners.slice(1).forEach(([x, z], leg) => {
    const [fromX, fromZ] = corners[leg];
    // A pointer at rest reports nothing.
    const isUnsculpted = x === fromX && z === fromZ;
    for (let report = isUnsculpted ? reportsPerLeg : 1; report <= reportsPerLeg; report++) {
      const part = report / reportsPerLeg;
      const timeMs = (leg + part) * LEG_MS;
      for (; polledMs < timeMs; polledMs += pollMs) dabs.push(...spacer.waitUntil(polledMs));
      dabs.push(...spacer.moveTo([fromX + (x - fromX) * part, fromZ + (z - fromZ) * part, 1], timeMs));
    }
  });
  return dabs;
}

test('the dabs do not depend on the rate of pointer events or frames', () => {
  const corner = fc.tuple(fc.integer({ min: 0, max: 300 }), fc.integer({ min: 0, max: 300 }));
  const path = fc
    .array(fc.tuple(corner, fc.boolean()), { minLength: 2, maxLength: 6 })
    .map((stops) => stops.flatMap(([place, rests]) => (rests ? [place, place] : [place])));
  const rates = fc.record({
    reportsPerLeg: fc.integer({ min: 4, max: 400 }),
    pollMs: fc.integer({ min: 4, max: 900 }),
  });
  const property = fc.property(path, rates, rates, (corners, one, other) => {
    const [a, b] = [dabsAlong(corners, one), dabsAlong(corners, other)];
    assert.equal(a.length, b.length);
    a.forEach(([x, z], index) => assert.ok(Math.hypot(x - b[index][0], z - b[index][1]) < 1e-6));
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a fast swipe leaves no gap', () => {
  const dabs = new DabSpacer([0, 0, 1], 0, 2).moveTo([100, 0, 1], 8);
  assert.deepEqual(
    dabs.map(([x]) => Math.round(x * 1e6) / 1e6),
    Array.from({ length: 50 }, (_, index) => 2 * index + 2),
  );
});

test('holding still dabs at a fixed rate', () => {
  const dabs = new DabSpacer([5, 7, 1], 0, 2).waitUntil(1000 + CLICK_MS + LONGEST_MOVE_MS);
  assert.deepEqual(dabs, Array(1000 / DAB_INTERVAL_MS).fill([5, 7, 1]));
});

test('pressure is blended between reports', () => {
  assert.deepEqual(new DabSpacer([0, 0, 0], 0, 4).moveTo([8, 0, 1], 10), [
    [4, 0, 0.5],
    [8, 0, 1],
  ]);
});

test('a repeated report and a clock that steps back add nothing', () => {
  const spacer = new DabSpacer([0, 0, 1], 100, 4);
  assert.deepEqual([...spacer.moveTo([0, 0, 1], 100), ...spacer.moveTo([1, 0, 1], 90)], []);
});
