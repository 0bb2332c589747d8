import { seededRandom } from '../jam-log.mjs';

/** Fractal land from 0 to 1 by midpoint displacement, `side` = 2ⁿ+1. It is rough down to the last bit, as real land is. */
export function mountains(side) {
  const random = seededRandom(1);
  const heights = new Float32Array(side * side).fill(0.5);
  for (let half = (side - 1) / 2, swing = 0.4; half >= 1; half /= 2, swing /= 2) {
    for (let z = 0; z < side; z += half) {
      const south = z % (2 * half) === 0 ? 0 : half * side;
      for (let x = 0, i = z * side; x < side; x += half, i += half) {
        const east = x % (2 * half) === 0 ? 0 : half;
        const mean =
          (heights[i - south - east] +
            heights[i - south + east] +
            heights[i + south - east] +
            heights[i + south + east]) /
          4;
        if (east + south > 0) heights[i] = mean + swing * (random() - 0.5);
      }
    }
  }
  return heights;
}
