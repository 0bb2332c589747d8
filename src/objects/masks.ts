/** What an edit's mask means for objects and markers. */
import { type Mask, MaskShape } from '../terrain/area/index.js';
import type { Spot } from './parameters.js';

/** In metres. */
interface Spotted {
  readonly x: number;
  readonly z: number;
}

/**
 * Whether a mask stops an `object` or `marker` edit, which then changes nothing. It does if the thing stands, or would
 * come to stand, where the mask does not allow.
 */
export function isStopped(
  mask: Mask | undefined,
  cell: number,
  thing: Spotted | undefined,
  to: Spot | undefined,
): boolean {
  const shape = mask && new MaskShape(mask);
  return (
    !!shape && [thing && [thing.x, thing.z], to].some((at) => at && !shape.allows(at[0] / cell, at[1] / cell))
  );
}

/** Tells which scattered objects a scatter with this mask may plant or erase. */
export function scatterTest(mask: Mask | undefined, cell: number): (object: Spotted) => boolean {
  const shape = mask && new MaskShape(mask);
  return shape ? ({ x, z }) => shape.allowsByChance(x / cell, z / cell) : () => true;
}
