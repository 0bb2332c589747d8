/** Paint and holes. */
import { MATERIALS } from '../paint/layers.js';
import { boolean, choice, withDefault } from '../parameters/index.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { shareOfTheWay } from './brush.js';
import { defineBrush } from './dabs.js';

/** In the order that the kernel numbers them. */
export const PAINTS = [...MATERIALS, 'automatic'] as const;
export type Paint = (typeof PAINTS)[number];

export const paint = defineBrush({
  name: 'paint',
  description: 'Paints one of the eight layers, or brings the automatic texturing back.',
  parameters: {
    layer: choice('The layer, by the name of its material.', PAINTS),
    power: withDefault(shareOfTheWay, 1),
  },
  example: {
    tool: 'paint',
    layer: 'dirt',
    inner: 6,
    outer: 12,
    points: [
      [120, 128],
      [128, 128],
    ],
  },
  cost: 4,
  changes: Aspect.surface,
  work: ({ power, layer }) => ({
    planes: [Plane.paintLow, Plane.paintHigh],
    strength: power,
    start({ kernels, planes: [low, high] }) {
      const index = PAINTS.indexOf(layer);
      return () => kernels.paintDab(low, high, index);
    },
  }),
});

export const hole = defineBrush({
  name: 'hole',
  description: 'Cuts out the cells on which its weight is at least a half, or fills them again.',
  parameters: { fill: withDefault(boolean('Closes holes instead.'), false) },
  example: { tool: 'hole', inner: 5, outer: 5, points: [[128, 128]] },
  cost: 4,
  changes: Aspect.surface,
  work: ({ fill }) => ({
    planes: [Plane.holes],
    strength: 1,
    onCells: true,
    start:
      ({ kernels, planes: [holes] }) =>
      () =>
        kernels.cutDab(holes, 0.5, fill ? 0 : 1),
  }),
});
