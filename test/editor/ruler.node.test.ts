import assert from 'node:assert/strict';
import { it } from 'node:test';
import { measure, obstacleOn } from '../../src/editor/ruler.js';

/** Measures eastwards from the origin. The ends' own heights are out of date. */
const eastTo = (x, groundAt) =>
  measure(
    [0, x].map((x) => ({ x, z: 0, height: 99 })),
    groundAt,
    1,
  );
const flat = (height) => ({ height, east: 0, south: 0 });

it('measures over a ridge, on the ground as it is now', () => {
  const ridge = (x) => ({ height: 3 - 0.75 * Math.abs(x - 4), east: x < 4 ? 0.75 : -0.75, south: 0 });
  const { level, straight, overGround, rise, steepest, from } = eastTo(8, ridge);
  assert.deepEqual([level, straight, overGround, rise, from.height], [8, 8, 10, 0, 0]);
  assert.equal(steepest.toFixed(1), '36.9');
});

it('finds a cliff one cell wide on a long line', () => {
  const cliff = (x) => (x < 1001 ? flat(0) : x >= 1002 ? flat(10) : { ...flat(10 * (x - 1001)), east: 10 });
  const measurement = eastTo(4000, cliff);
  assert.deepEqual([measurement.slope.toFixed(1), measurement.steepest.toFixed(1)], ['0.1', '84.3']);
  assert.equal(obstacleOn(measurement, { maxSlope: 45 }), 'slope');
  assert.equal(obstacleOn(measurement, { maxSlope: 85 }), undefined);
});

it('counts a steep hillside, the sea and a gap in the land as obstacles', () => {
  const obstacle = (groundAt) => obstacleOn(eastTo(100, groundAt), { maxSlope: 45, seaLevel: 0 });
  assert.equal(
    obstacle(() => ({ ...flat(5), south: 2 })),
    'slope',
  );
  assert.equal(
    obstacle((x) => flat(Math.abs(x - 50) < 9 ? -1 : 1)),
    'sea',
  );
  assert.equal(
    obstacle((x) => (Math.abs(x - 50) < 9 ? undefined : flat(1))),
    'edge',
  );
});
