import { mix, shareBetween } from '../base/interpolation.js';
import type { Lens } from './camera/lens.js';
import { linearColor } from './color.js';
import type { Environment } from './environment.js';
import type { Box } from './geometry.js';
import type { Uniforms } from './gpu.js';
import { waterColorOf } from './shaders/sea.js';

/** Every pattern repeats within this many metres, so the shaders never see a large coordinate. */
const PATTERN_PERIOD = 512;

/** What every pass of one picture shares. */
export interface Frame {
  readonly lens: Lens;
  readonly near: number;
  readonly far: number;
  /** Drawn pixels for each of the lens's. */
  readonly pixelRatio: number;
  /** The distance from the eye to the nearest ground, as far as it is known. */
  readonly clearance: number;
  readonly uniforms: Uniforms;
}

export const modulo = (value: number, period: number): number => value - period * Math.floor(value / period);

export function frameOf(
  lens: Lens,
  pixelRatio: number,
  environment: Environment,
  land: Box | undefined,
  clearance: number,
): Frame {
  const { eye, viewpoint } = lens;
  const reach = (value: number, min = value, max = value) => Math.max(value - min, max - value);
  const farthest = Math.hypot(
    reach(eye.x, land?.minX, land?.maxX),
    reach(eye.y, land?.minY, land?.maxY),
    reach(eye.z, land?.minZ, land?.maxZ),
  );
  const near = Math.max(0.1, 0.02 * Math.min(viewpoint.distance, clearance));
  const far = 2 * (farthest + viewpoint.distance) + 1000;
  // The haze thins as the camera backs away and looks down, so that a world of any size has depth and stays clear.
  const reachOfHaze = mix(4.5, 9, shareBetween(10, 40, viewpoint.pitch));
  const away = Math.max(viewpoint.distance, eye.y - (land?.maxY ?? eye.y));
  const { sunDirection: sun, sunColor, mood, settings } = environment;
  // So does fog, which has its true density only on foot. What the camera circles can always be seen and worked on.
  const hazeDensity =
    1 / Math.max(3000, 0.9 * farthest, reachOfHaze * away) +
    mood.fogDensity / (1 + 0.75 * reachOfHaze * away * mood.fogDensity);
  const uniforms = {
    toClip: lens.clipMatrix(near, far),
    eye: [modulo(eye.x, PATTERN_PERIOD), eye.y, modulo(eye.z, PATTERN_PERIOD)],
    sunDirection: [sun.x, sun.y, sun.z],
    ...{ sunColor, hazeDensity, pixelRatio },
    skyColor: linearColor(mood.ambientColor),
    groundColor: linearColor(mood.bounceColor),
    hazeColor: linearColor(mood.fogColor),
    horizonColor: linearColor(mood.horizonColor),
    zenithColor: linearColor(mood.skyColor),
    fog: mood.fog,
    clouds: mood.clouds,
    stars: mood.stars,
    hasSea: settings.sea,
    waterColor: waterColorOf(settings.water),
    waterClarity: Math.min(settings.seaClarity, settings.water.clarity),
    // Land exactly at sea level is dry.
    seaLevel: settings.seaLevel - 0.01,
  };
  return { lens, near, far, pixelRatio, clearance, uniforms };
}
