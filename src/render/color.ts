import { mix } from '../base/interpolation.js';
import { channelsOf } from '../terrain/paint/layers.js';

export type Rgb = readonly [red: number, green: number, blue: number];

/** The channels of `#rrggbb`, from 0 to 1, as the screen shows them. */
export function screenColor(hex: string): Rgb {
  const [red, green, blue] = channelsOf(hex);
  return [red / 255, green / 255, blue / 255];
}

/** The amounts of light in `#rrggbb`. The shaders use a gamma of 2, which costs one square root. */
export function linearColor(hex: string): Rgb {
  const [red, green, blue] = screenColor(hex);
  return [red * red, green * green, blue * blue];
}

export const mixColors = (a: Rgb, b: Rgb, t: number): Rgb => [
  mix(a[0], b[0], t),
  mix(a[1], b[1], t),
  mix(a[2], b[2], t),
];
