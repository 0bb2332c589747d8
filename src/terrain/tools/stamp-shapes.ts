/**
 * The built-in stamps. Each gives heights, about 1 at the most, over the unit disc, and reaches 0 at its rim. These draw
 * the stamps' pictures, and judge `landform.kernel.ts`, which computes the same numbers for the land.
 */
import { gullied, type SmoothShape } from '../presets/gullies.js';
import { fractal, noise, smoothstep } from '../presets/noise.js';

const radiusOf = (x: number, z: number): number => Math.sqrt(x * x + z * z);
/** Gullies follow real slopes, so shapes are eroded at a usual height for their radius. */
const USUAL_HEIGHT = 0.6;

function eroded(shape: SmoothShape, spacing: number, seed: number): SmoothShape {
  const rough = gullied((x, z) => USUAL_HEIGHT * shape(x, z), { spacing, depth: 0.115, octaves: 4, seed });
  return (x, z) => (rough(x, z) / USUAL_HEIGHT) * smoothstep(1, 0.85, radiusOf(x, z));
}

/** 1 at 0, with a rounded tip, and a foot that levels out at 1. */
function flank(distance: number): number {
  const left = Math.max(0, 1.04 - Math.sqrt(distance * distance + 0.0016));
  return left * left * (1.35 - 0.35 * left);
}

const mountain = (seed: number): SmoothShape =>
  eroded(
    (x, z) => flank(radiusOf(x, z) * (1.08 + 0.3 * noise(2.2 * x + 0.4, 2.2 * z + 0.7, seed))),
    0.42,
    seed,
  );

const ridge = (seed: number): SmoothShape =>
  eroded(
    (x, z) => {
      const across = z - 0.11 * noise(1.9 * x + 0.3, 0.5, seed);
      const summits = 0.88 + 0.2 * noise(3.6 * x + 0.6, 2.5, seed + 1);
      return summits * flank(radiusOf(x * x * 1.05, across * 2));
    },
    0.28,
    seed,
  );

function crater(seed: number): SmoothShape {
  const rim = 0.52;
  const profile = (x: number, z: number) => {
    const distance = radiusOf(x, z) * (1 + 0.06 * noise(3 * x + 0.4, 3 * z + 0.7, seed));
    const outside = 0.42 * flank(Math.abs(distance - rim) / (distance < rim ? 0.3 : 1 - rim));
    return outside - 0.75 * smoothstep(rim, 0.14, distance);
  };
  const rough = gullied((x, z) => 0.25 * profile(x, z), { spacing: 0.13, depth: 0.06, octaves: 3, seed });
  return (x, z) => 4 * rough(x, z) * smoothstep(1, 0.85, radiusOf(x, z));
}

function mesa(seed: number): SmoothShape {
  const inward = (x: number, z: number, octaves: number) =>
    0.56 - radiusOf(x, z) + 0.17 * fractal(2.6 * x + 0.4, 2.6 * z + 0.7, seed, octaves);
  const scree = gullied(
    (x, z) => {
      const up = smoothstep(-0.42, 0.2, inward(x, z, 2));
      return 0.3 * up * up;
    },
    { spacing: 0.15, depth: 0.07, octaves: 2, seed },
  );
  return (x, z) => {
    const depth = inward(x, z, 5);
    const foot = (scree(x, z) / 0.45) * smoothstep(1, 0.85, radiusOf(x, z));
    const ledge = foot + (0.74 - foot) * smoothstep(-0.035, 0.025, depth);
    return ledge + 0.26 * smoothstep(0.05, 0.1, depth);
  };
}

/** The wind blows toward +x: a long back, then a short slip face. */
const dunes =
  (seed: number): SmoothShape =>
  (x, z) => {
    const crestAt = 0.7;
    const phase =
      3.2 * x + 0.55 * noise(1.6 * x + 0.4, 2.8 * z + 0.7, seed) + 0.12 * noise(4 * x, 8 * z, seed + 1);
    const along = phase - Math.floor(phase);
    const up = along < crestAt ? along / crestAt : (1 - along) / (1 - crestAt);
    const size = 0.85 + 0.33 * noise(3 * x + 0.2, 3 * z + 0.5, seed + 2);
    return size * up * up * (2 - up) * smoothstep(1, 0.55, radiusOf(x, z));
  };

export const STAMP_SHAPES = { mountain, ridge, crater, mesa, dunes };
export type StampName = keyof typeof STAMP_SHAPES;
