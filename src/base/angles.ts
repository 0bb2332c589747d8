/** Trigonometry in degrees that is the same on every machine, which `Math.sin` is not. */

export function sinDegrees(degrees: number): number {
  const wrapped = degrees - 360 * Math.round(degrees / 360);
  const folded = Math.abs(wrapped) > 90 ? Math.sign(wrapped) * 180 - wrapped : wrapped;
  const radians = (folded * Math.PI) / 180;
  let factor = 1;
  for (let power = 19; power > 1; power -= 2)
    factor = 1 - (factor * radians * radians) / (power * (power - 1));
  return radians * factor;
}

export const cosDegrees = (degrees: number): number => sinDegrees(degrees + 90);

export const tanDegrees = (degrees: number): number => sinDegrees(degrees) / cosDegrees(degrees);

/** Radians in a degree. */
export const RADIANS = Math.PI / 180;
