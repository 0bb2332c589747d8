import type { Triple } from '../../base/vectors.js';
import { isShape } from '../../objects/models.js';

export const TURN_STEP = 15;

/** A step of 0 leaves the value as it is. */
export const snapTo = (value: number, step: number): number =>
  step > 0 ? Math.round(value / step) * step : value;

/** From −180 to 180. */
export const wrapDegrees = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

interface Shaped {
  readonly model?: string;
  readonly scale?: Triple;
  readonly turn: number;
}

/** A squarely turned shape snaps by its corner, so that shapes of any size meet without a gap. */
export function snapPlace(
  x: number,
  z: number,
  { model = '', scale, turn }: Shaped,
  step: number,
): [number, number] {
  const [width, , depth] = scale && isShape(model) && turn % 90 === 0 ? scale : [0, 0, 0];
  const [halfX, halfZ] = turn % 180 === 0 ? [width / 2, depth / 2] : [depth / 2, width / 2];
  return [snapTo(x - halfX, step) + halfX, snapTo(z - halfZ, step) + halfZ];
}
