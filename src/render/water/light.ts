/** What water does to the light around it and within it. */
import type { Point3 } from '../../base/vectors.js';
import { centreOf } from '../../terrain/space.js';
import { isFlood } from '../../terrain/water/lake.js';
import { lookOver, type WaterLook } from '../../terrain/water/look.js';
import type { Waters } from '../../terrain/water/waters.js';
import { linearColor, mixColors, type Rgb } from '../color.js';
import type { Frame } from '../frame.js';
import { distanceToBox, toMetres } from '../geometry.js';
import type { Uniforms } from '../gpu.js';
import { MAX_GLOWS } from '../shaders/glow.js';

/** Metres: wider than any world. */
const SEA_RADIUS = 1e8;

const times = (a: Rgb, b: Rgb, factor = 1): Rgb => [
  a[0] * b[0] * factor,
  a[1] * b[1] * factor,
  a[2] * b[2] * factor,
];

/** The glowing lakes that are nearest to the eye, and the sea if it glows. */
export function glowUniforms(
  { cell, lakes }: Waters,
  world: WaterLook,
  seaLevel: number | undefined,
  eye: Point3,
): Uniforms {
  const sea = { minX: -SEA_RADIUS, minZ: -SEA_RADIUS, maxX: SEA_RADIUS, maxZ: SEA_RADIUS };
  const bodies = lakes.flatMap(({ water, ...lake }) =>
    isFlood(water)
      ? { ...toMetres(water.bounds, cell), minY: lake.level, maxY: lake.level, look: lookOver(world, lake) }
      : [],
  );
  if (seaLevel !== undefined) bodies.push({ ...sea, minY: seaLevel, maxY: seaLevel, look: world });
  const glowing = bodies
    .filter(({ look }) => look.glow > 0)
    .sort((a, b) => distanceToBox(eye, a) - distanceToBox(eye, b))
    .slice(0, MAX_GLOWS);
  return {
    glowCount: glowing.length,
    glows: glowing.flatMap(({ look, ...box }) => {
      const [x, z] = centreOf(box);
      const color = linearColor(look.color).map((channel) => channel * look.glow);
      return [x - eye.x, z - eye.z, box.maxX - x, box.maxZ - z, ...color, box.minY - eye.y];
    }),
  };
}

/** Under a lake or a river, the frame has that water's murk for its haze, and its colour in the light. */
export function submerged(frame: Frame, look: WaterLook): Frame {
  const { skyColor, sunColor, groundColor } = frame.uniforms as Record<string, Rgb>;
  const color = linearColor(look.color);
  const light = mixColors(mixColors(skyColor, sunColor, 0.4), [0.45, 0.45, 0.45], look.glow);
  const murk = times(color, light, 2);
  const strongest = Math.max(...color, 0.001);
  const tint = mixColors([1, 1, 1], times(color, [1, 1.4, 1], 1 / strongest), 0.65);
  const hazeDensity = 1.5 / Math.max(look.clarity, 0.5);
  const uniforms = {
    ...frame.uniforms,
    ...{ hazeColor: murk, horizonColor: murk, zenithColor: murk, hazeDensity, fog: 1, clouds: 0, stars: 0 },
    ...{ sunColor: times(sunColor, tint, 0.6), skyColor: times(skyColor, tint, 1.3) },
    groundColor: times(groundColor, tint),
    lightAbove: times(light, tint, 1.6),
  };
  return { ...frame, uniforms };
}
