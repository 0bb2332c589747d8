import { mix } from '../../base/interpolation.js';
import { BLOCK_CELLS } from '../space.js';
import { gullied } from './gullies.js';
import { fractal, type LandPreset, noise, smoothstep } from './noise.js';

const SEA_FLOOR = -20;
/** The island is drawn at this radius, in cells, and then stretched to the world. */
const RADIUS = 256;

/** One island that fills the first blocks: bays and beaches, open lowland and a gullied range, with sea all around. */
export const island: LandPreset = ({ blocks, cell, seed }) => {
  const [halfWidth, halfDepth] = blocks.map((count) => (count * BLOCK_CELLS) / 2);
  const size = Math.min(halfWidth, halfDepth) / RADIUS;
  // A larger island has more features as well as larger ones.
  const scale = Math.min(size, Math.sqrt(size));
  const [halfX, halfZ] = [halfWidth / scale, halfDepth / scale];
  const span = Math.min(halfX, halfZ);

  const fromCentre = (x: number, z: number, shift = 0) => {
    const u = x / halfX - 1 + shift / 2;
    const v = z / halfZ - 1 + shift;
    return Math.sqrt(u * u + v * v);
  };
  /** Zero at the shore. */
  const inlandAt = (x: number, z: number) =>
    0.7 - fromCentre(x, z) + 0.4 * fractal((2.1 * x) / span + 3.1, (2.1 * z) / span + 7.7, seed, 5);

  const range = gullied(
    (x, z) => {
      // It stands north-west of the middle, which leaves the lowland in front of the first view.
      const mass = smoothstep(0.7, 0.04, fromCentre(x, z, 0.2));
      if (mass === 0) return 0;
      const knolls = noise((0.8 * x - 0.6 * z) / 72, (0.6 * x + 0.8 * z) / 72, seed + 21);
      const fold = noise(x / 130 + 0.4, z / 130 + 0.7, seed + 20) + 0.18 * knolls;
      const crest = Math.max(0, 1.14 - 0.95 * Math.sqrt(fold * fold + 0.022));
      return mass * (16 + crest * crest * (44 + 10 * knolls) + 9 * knolls);
    },
    { spacing: 50, depth: 0.125, octaves: 4, seed: seed + 30 },
  );

  function heightAt(x: number, z: number): number {
    const floor = SEA_FLOOR + 2 * fractal(x / 90, z / 90, seed + 40, 2);
    const edge = fromCentre(x, z);
    if (edge >= 1) return floor;
    const inland = inlandAt(x, z);
    let height = mix(floor, -3, smoothstep(-0.3, -0.06, inland)) + 5.6 * smoothstep(-0.14, 0.12, inland);
    if (inland > 0) {
      const rolling = fractal(x / 75, z / 75, seed + 10, 4);
      const bluff = smoothstep(0.1, 0.5, noise(x / 140 + 0.5, z / 140 + 0.5, seed + 15));
      height += smoothstep(0.03, 0.3, inland) * (6 + 8 * rolling);
      height +=
        bluff *
        smoothstep(0.015, 0.05, inland + 0.02 * rolling - 0.02) *
        smoothstep(0, 0.02, inland) *
        (7 + 4 * rolling);
      height += smoothstep(0, 0.38, inland) * range(x, z);
    }
    return mix(floor, height, smoothstep(1, 0.84, edge));
  }
  return (x, z) => heightAt(x / scale, z / scale) * scale * cell;
};
