/** Brushes that draw the ground toward given heights: set height, terrace and erase. */
import { choice, height, number, withDefault } from '../parameters/index.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { unsculptedHeights } from '../replay/unsculpted.js';
import { PAINT_LAYERS } from '../source.js';
import { toUnits } from '../space.js';
import { shareOfTheWay } from './brush.js';
import { defineBrush } from './dabs.js';
import { riseOf } from './limits.js';

const power = withDefault(shareOfTheWay, 1);

export const setHeight = defineBrush({
  name: 'set-height',
  description: 'Brings the ground to an exact height.',
  parameters: {
    height: height('The height to reach.'),
    direction: withDefault(choice('Which way the ground may move.', ['both', 'raise', 'lower']), 'both'),
    power,
  },
  example: { tool: 'set-height', height: 12, inner: 10, outer: 18, points: [[128, 128]] },
  cost: 4,
  changes: Aspect.shape,
  work: ({ power, height, direction }) => ({
    planes: [Plane.heights],
    strength: power,
    start: ({ kernels }) => {
      const level = toUnits(height);
      return () => kernels.drawToward(0, level, direction !== 'lower', direction !== 'raise');
    },
  }),
});

export const terrace = defineBrush({
  name: 'terrace',
  description: 'Cuts a slope into level steps with even banks between them.',
  parameters: {
    step: number('The height from one terrace to the next.', { min: 0.01, max: 2000, unit: 'm' }),
    offset: withDefault(height('The height of one of the terraces.'), 0),
    angle: withDefault(number('How steep the banks become.', { min: 10, max: 85, unit: '°', steps: 10 }), 60),
    power,
  },
  example: {
    tool: 'terrace',
    step: 4,
    offset: 1,
    inner: 40,
    outer: 60,
    points: [
      [64, 64],
      [128, 128],
    ],
  },
  cost: 8,
  reach: 1,
  changes: Aspect.shape,
  work: ({ power, step, offset, angle }, { base }) => ({
    planes: [Plane.heights],
    strength: power,
    start(sheet) {
      const next = sheet.scratch();
      const riser = riseOf(angle, base.creation.cell);
      return () => sheet.kernels.terraceDab(next, toUnits(step), toUnits(offset), riser);
    },
  }),
});

export const erase = defineBrush({
  name: 'erase',
  description:
    'Takes the ground back to its base: the starting land, with imported heightmaps and hex levels.',
  parameters: {
    imports: withDefault(
      choice('Whether imported heightmaps go too. On a hex map they stay.', ['keep', 'erase']),
      'keep',
    ),
    what: withDefault(choice('Whether paint and holes go too.', ['everything', 'heights']), 'everything'),
    power,
  },
  example: { tool: 'erase', imports: 'erase', inner: 130, outer: 180, points: [[128, 128]] },
  cost: 8,
  work: ({ power, what, imports }, canvas) => ({
    planes:
      what === 'heights' ? [Plane.heights] : [Plane.heights, Plane.paintLow, Plane.paintHigh, Plane.holes],
    strength: power,
    start(sheet) {
      const [, low, high, holes] = sheet.planes;
      const goals = unsculptedHeights(
        canvas,
        sheet.bounds,
        imports === 'keep' || canvas.base.creation.hex !== undefined,
      );
      return () => {
        sheet.kernels.drawToward(goals, 0, true, true);
        if (what === 'heights') return;
        sheet.kernels.paintDab(low, high, PAINT_LAYERS);
        if (power > 0) sheet.kernels.cutDab(holes, power / 2, 0);
      };
    },
  }),
});
