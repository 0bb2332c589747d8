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

/** The angle from the x axis to (x, y), from −180 to 180. It is 0 for no direction. */
export function atan2Degrees(y: number, x: number): number {
  if (y === 0) return x < 0 ? 180 : 0;
  // The guess is within 5°, and each correction cubes the error.
  let degrees = 90 * Math.sign(y) * (1 - x / (Math.abs(x) + Math.abs(y)));
  for (let correction = 0; correction < 2; correction++) {
    const [sin, cos] = [sinDegrees(degrees), cosDegrees(degrees)];
    degrees += (y * cos - x * sin) / (x * cos + y * sin) / RADIANS;
  }
  return degrees;
}
