import { BLOCK_CELLS } from '../space.js';
import { fractal, mix, ridges, smoothstep } from './noise.js';
import type { Preset } from './presets.js';

const SEA_FLOOR_METRES = -20;

/** One island that fills the first blocks: beaches, rolling lowland and a ridged range, with sea all around. */
export const island: Preset = ({ blocks, cell, seed }) => {
  const [halfWidth, halfDepth] = blocks.map((count) => (count * BLOCK_CELLS) / 2);
  const size = Math.min(halfWidth, halfDepth);
  const relief = cell * Math.sqrt(size / 256);
  const featureCells = 150 * Math.sqrt(size / 256);
  return (x, z) => {
    const u = x / halfWidth - 1;
    const v = z / halfDepth - 1;
    const fromCentre = Math.sqrt(u * u + v * v);
    const floor = SEA_FLOOR_METRES + 2 * fractal(x / 90, z / 90, seed + 40, 2);
    if (fromCentre >= 1) return floor * relief;

    const coast = fractal((1.5 * x) / size + 3.1, (1.5 * z) / size + 7.7, seed, 5);
    const inland = 0.7 - fromCentre + 0.36 * coast;
    const east = x / featureCells + 0.35 * coast;
    const south = z / featureCells - 0.35 * coast;
    const shelf = mix(floor, 2.2, smoothstep(-0.3, 0.1, inland));
    const hills = smoothstep(0.02, 0.3, inland) * (9 + 13 * fractal(2 * east, 2 * south, seed + 10, 4));
    const range = smoothstep(0.12, 0.7, inland);
    const peaks = range > 0 ? range * (6 + 72 * ridges(east, south, seed + 20, 6)) : 0;
    return mix(floor, shelf + hills + peaks, smoothstep(1, 0.82, fromCentre)) * relief;
  };
};
