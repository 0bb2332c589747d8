import { choice, length, number, seed, withDefault } from '../parameters/index.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { UNITS_PER_METRE } from '../space.js';
import { defineBrush } from './dabs.js';
import { reflectionsOf } from './mirror.js';

/** The kernel's pattern is in these parts of 1. */
const PATTERN_STEPS = 65_536;

export const noise = defineBrush({
  name: 'noise',
  description: 'Roughens the ground with a pattern that stays in place under the brush.',
  parameters: {
    power: number('About how far one dab moves the ground, up and down.', {
      min: -1000,
      max: 1000,
      unit: 'm',
    }),
    size: length('The width of the largest bumps.', { min: 1, max: 2048 }),
    roughness: withDefault(number('How strong the finer bumps are.', { min: 0, max: 1 }), 0.45),
    pattern: withDefault(choice('Round bumps or sharp crests.', ['bumps', 'ridges']), 'bumps'),
    seed: seed('Varies the pattern.'),
  },
  example: { tool: 'noise', power: 2, size: 16, inner: 20, outer: 40, points: [[128, 128]] },
  cost: 16,
  changes: Aspect.shape,
  work: ({ power, size, roughness, pattern, seed, mirror }) => ({
    planes: [Plane.heights],
    strength: 1,
    start(sheet) {
      const { kernels, touched } = sheet;
      const field = sheet.scratch();
      const reflections = reflectionsOf(mirror);
      // The sum of the pattern's images is as symmetric as the mirror.
      if (kernels.usePatch(touched.minX, touched.minZ, touched.maxX, touched.maxZ)) {
        reflections.forEach(({ xx, xz, x0, zx, zz, z0 }, index) =>
          kernels.addNoise(
            field,
            index === 0,
            xx,
            xz,
            x0,
            zx,
            zz,
            z0,
            size,
            roughness,
            pattern === 'ridges',
            seed,
          ),
        );
      }
      const scale = (power * UNITS_PER_METRE) / PATTERN_STEPS / Math.sqrt(reflections.length);
      return () => kernels.addDab(scale, field);
    },
  }),
});
