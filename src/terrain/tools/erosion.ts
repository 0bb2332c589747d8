import { choice, number, seed, withDefault } from '../parameters/index.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { MAX_HEIGHT } from '../space.js';
import { defineBrush } from './dabs.js';
import { riseOf } from './limits.js';
import { reflect } from './mirror.js';

const SLIDES_PER_DAB = 4;
const SLIDE_SHARE = 0.12;
/** After the rain the banks creep, by scale. That widens rills into gullies, and hides the basin's samples. */
const CREEP_SHARES = { 1: 0.006, 2: 0.022, 4: 0.07 };
/** By scale. A coarser basin has fewer samples, so it can afford more drops for each. */
const DROPS_PER_SAMPLE = { 1: 0.009, 2: 0.02, 4: 0.06 };

/** Water on steeper ground cuts no faster. */
const STRONGEST_SLOPE_DEGREES = 32;

const power = withDefault(number('How much one dab erodes.', { min: 0, max: 1 }), 1);

export const thermalErosion = defineBrush({
  name: 'thermal-erosion',
  description: 'Crumbles ground that is too steep, and piles it up below as scree.',
  parameters: {
    angle: withDefault(
      number('The steepest slope that holds.', { min: 0, max: 85, unit: '°', steps: 10 }),
      33,
    ),
    power,
  },
  example: {
    tool: 'thermal-erosion',
    angle: 1,
    inner: 60,
    outer: 90,
    points: [
      [64, 64],
      [128, 128],
    ],
  },
  cost: 32,
  reach: 1,
  changes: Aspect.shape,
  work: ({ power, angle }, { base }) => ({
    planes: [Plane.heights],
    strength: power,
    start(sheet) {
      const next = sheet.scratch();
      const rest = riseOf(angle, base.creation.cell);
      return () => sheet.kernels.slumpDab(next, rest, SLIDE_SHARE, SLIDES_PER_DAB);
    },
  }),
});

export const hydraulicErosion = defineBrush({
  name: 'hydraulic-erosion',
  description: 'Rains on the ground. The water cuts gullies and lays sediment down where it slows.',
  parameters: {
    scale: withDefault(choice('The width of the gullies, as a multiple of the finest.', [1, 2, 4]), 1),
    sediment: withDefault(number('How readily the water drops its load.', { min: 0, max: 1 }), 0.7),
    seed: seed('Varies where the rain falls.'),
    power,
  },
  example: {
    tool: 'hydraulic-erosion',
    inner: 60,
    outer: 90,
    points: [
      [64, 64],
      [128, 128],
    ],
  },
  cost: 64,
  reach: 1,
  changes: Aspect.shape,
  work: ({ power, scale, sediment, seed, outer }, { runtime, base }) => ({
    planes: [Plane.heights],
    strength: power,
    start(sheet) {
      const half = Math.ceil(outer / scale) + 2;
      const bytes = 4 * (2 * half + 1) * (2 * half + 1);
      const drops = Math.ceil(4 * half * half * DROPS_PER_SAMPLE[scale]);
      const steep = Math.min(MAX_HEIGHT, scale * riseOf(STRONGEST_SLOPE_DEGREES, base.creation.cell));
      const shares = runtime.scratch(bytes);
      const next = sheet.scratch();
      const changes: number[] = [];
      return ({ point, images, pressure }) => {
        const vertex = { x: Math.round(point.x), z: Math.round(point.z) };
        const useBasin = (index: number) => {
          const { reflection } = images[index];
          const { x, z } = reflect(vertex, reflection);
          const { xx, zx, xz, zz } = reflection;
          sheet.kernels.useBasin(x, z, half, scale, xx, zx, xz, zz);
        };
        // Every image rains on the ground as it was before any of them.
        images.forEach((image, index) => {
          if (images.length > 1) sheet.weigh([image], pressure);
          useBasin(index);
          sheet.kernels.rainOn(
            (changes[index] ??= runtime.scratch(bytes)),
            shares,
            Math.max(0, outer - scale),
            drops,
            sediment,
            steep,
            seed,
          );
        });
        images.forEach((_, index) => {
          useBasin(index);
          sheet.kernels.settleBasin(changes[index]);
        });
        if (images.length > 1) sheet.weigh(images, pressure);
        sheet.kernels.slumpDab(next, 0, CREEP_SHARES[scale], 1);
      };
    },
  }),
});
