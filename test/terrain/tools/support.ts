import { describeTools } from '../../../src/doc/kinds/index.js';
import { newWorld } from '../../support/worlds.js';

/** A world's vertices along each side, with the default 2x2 blocks. */
export const SIDE = 257;

export async function worldWith(edits, options = {}) {
  const world = newWorld(options);
  await world.apply(edits);
  return world;
}

/** All of a 2x2 world, with lookups by vertex. */
export async function landOf(world) {
  await world.settled();
  const [samples] = await world.terrain.sample([{ x: 0, z: 0, columns: SIDE, rows: SIDE, surface: true }]);
  const { heights, paint, holes } = samples;
  const height = (x, z) => heights[z * SIDE + x];
  return {
    heights,
    height,
    weights: (x, z) =>
      paint ? [...paint.subarray(8 * (z * SIDE + x), 8 * (z * SIDE + x + 1))] : Array(8).fill(0),
    isHole: (x, z) => holes?.[z * SIDE + x] === 1,
    slope: (x, z) =>
      (Math.atan(Math.hypot(height(x + 1, z) - height(x - 1, z), height(x, z + 1) - height(x, z - 1)) / 2) *
        180) /
      Math.PI,
    volume: heights.reduce((sum, metres) => sum + metres, 0),
  };
}

export const landWith = async (edits, options = {}) => landOf(await worldWith(edits, options));

/** The vertices of a square, as [x, z]. */
export function* square(from, to, step = 1) {
  for (let z = from; z <= to; z += step) for (let x = from; x <= to; x += step) yield [x, z];
}

export const repeated = (point, count) => Array.from({ length: count }, () => point);

/** A cone of 45° around (x, z). */
export const cone = (x, z, radius = 40) => ({
  tool: 'raise',
  inner: 0,
  outer: radius,
  power: radius,
  points: [[x, z]],
});

/** The example of every tool that lays dabs and takes a mirror. */
export const BRUSH_EXAMPLES = describeTools()
  .filter(({ parameters }) => parameters.mirror && parameters.outer)
  .map(({ example }) => example);
