import { RADIANS } from '../base/angles.js';
import { clamp } from '../base/clamp.js';
import { scalePoint } from '../base/vectors.js';
import type { EnvironmentSettings } from './environment.js';
import type { Frame } from './frame.js';
import type { DrawCall, DrawState, Uniforms } from './gpu.js';
import { BAND, SKY } from './shaders/sky.js';

const ATTRIBUTES = {
  corner: { data: new Float32Array([-1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, 1]), size: 2 },
};
const STATE: DrawState = { depth: 'test' };

/** Fills what the ground leaves. The camera never rolls, so the horizon cuts the screen into two bands. */
export function skyCalls(
  { lens }: Frame,
  { sea, seaLevel }: EnvironmentSettings,
  shared: Uniforms,
  isRich: boolean,
): DrawCall[] {
  const [halfWidth, halfHeight] = [lens.width, lens.height].map((pixels) => pixels / 2 / lens.focalLength);
  const axes = [scalePoint(lens.right, halfWidth), scalePoint(lens.up, halfHeight), lens.forward];
  const [right, up, forward] = axes.map(({ x, y, z }) => [x, y, z]);
  const horizon = clamp(Math.tan(lens.viewpoint.pitch * RADIANS) / halfHeight, -1, 1);
  const bands =
    sea && lens.eye.y < seaLevel
      ? [[BAND.underwater, -1, 1]]
      : [
          [sea ? BAND.sea : BAND.backdrop, -1, horizon],
          [BAND.sky, horizon, 1],
        ];
  return bands
    .filter(([, from, to]) => from < to)
    .map(([kind, ...band]) => ({
      shader: SKY.with({ RICH: isRich, BAND: kind }),
      state: STATE,
      shared,
      uniforms: { band, right, up, forward },
      attributes: ATTRIBUTES,
    }));
}
