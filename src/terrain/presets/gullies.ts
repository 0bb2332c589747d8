/** Gives any smooth shape the look of long erosion, one position at a time: no neighbours, no simulation. */
import { hash } from './noise.js';

/** Heights in the same unit as the positions. */
export type SmoothShape = (x: number, z: number) => number;

export interface Gullies {
  /** The distance between the largest gullies. */
  readonly spacing: number;
  /** Their depth against their spacing, on steep ground. */
  readonly depth: number;
  readonly octaves: number;
  readonly seed: number;
}

/** Neighbouring stripes are out of step by up to 0.7 of a turn, so that none runs straight for long. */
const PHASE_SPREAD = 2 ** 32 / 0.7;

/** Nearly the sine of `turns` whole turns. */
function wave(turns: number): number {
  const offset = turns - Math.round(turns);
  return 16 * offset * (0.5 - Math.abs(offset));
}

/**
 * Adds stripes that run down the shape's slope. Each finer octave follows the slope that the coarser ones leave, so the
 * gullies branch. They fade out on level ground.
 */
export function gullied(shape: SmoothShape, { spacing, depth, octaves, seed }: Gullies): SmoothShape {
  const nudge = spacing / 16;
  return (x, z) => {
    let height = shape(x, z);
    let slopeX = (shape(x + nudge, z) - height) / nudge;
    let slopeZ = (shape(x, z + nudge) - height) / nudge;
    const overall = slopeX * slopeX + slopeZ * slopeZ;
    if (overall === 0) return height;
    let strength = (depth * overall) / (overall + 0.09);
    for (let octave = 0, size = spacing; octave < octaves; octave++, size *= 0.47, strength *= 0.8) {
      const squared = slopeX * slopeX + slopeZ * slopeZ;
      const steepness = Math.sqrt(squared + 0.02);
      const acrossX = -slopeZ / steepness;
      const acrossZ = slopeX / steepness;
      const west = Math.floor(x / size);
      const north = Math.floor(z / size);
      const dx = x / size - west;
      const dz = z / size - north;
      const east = dx * dx * (3 - 2 * dx);
      const south = dz * dz * (3 - 2 * dz);
      let crest = 0;
      let flank = 0;
      for (let corner = 0; corner < 4; corner++) {
        const isEast = corner & 1;
        const isSouth = corner >> 1;
        const weight = (isEast ? east : 1 - east) * (isSouth ? south : 1 - south);
        const phase =
          (dx - isEast) * acrossX +
          (dz - isSouth) * acrossZ +
          hash(west + isEast, north + isSouth, seed + octave) / PHASE_SPREAD;
        crest += weight * wave(phase);
        flank += weight * wave(phase + 0.25);
      }
      strength *= 0.35 + (0.65 * squared) / (squared + 0.02);
      height += strength * size * crest;
      slopeX += 6.3 * strength * flank * acrossX;
      slopeZ += 6.3 * strength * flank * acrossZ;
    }
    return height;
  };
}
