import { safeName } from '../contents.js';
import { spelled, UNREAL_AXES } from '../axes.js';
import { png16, png8 } from '../rasters.js';
import { isHidden } from '../sheets.js';
import { layersOf } from '../surface.js';
import type { Engine } from './engine.js';

/** Its sections have 127 quads, and those of every smaller size 63. */
const LARGEST = 8129;
/** At Z scale 100 the 16-bit codes span this many metres. */
const METRES_AT_FULL_SCALE = 512;

export const unreal: Engine = {
  sides: [127, 253, 505, 1009, 2017, 4033, LARGEST],
  isSquare: (side) => side === LARGEST,
  overlap: 1,
  axes: UNREAL_AXES,
  rows: 'north-first',
  names: (suffix, { frame }) => ({
    heightmap: `heightmap${suffix}.png`,
    paint: frame.level.layers.map(({ name }, i) => `layer${i}_${safeName(name) || 'paint'}${suffix}.png`),
    holes: `visibility${suffix}.png`,
  }),
  anchor: ({ x, z }, { range }) => [x, (range[0] + range[1]) / 2, z],

  write({ heights, ground, weights }, names, { plan, range }) {
    const { width, height } = heights;
    const hidden = new Uint8Array(width * height).map((_, i) => (isHidden(ground, i) ? 255 : 0));
    return [
      { name: names.heightmap, bytes: png16(heights, range, plan.cell) },
      ...names.paint.map((name, layer) => ({
        name,
        bytes: png8(width, height, layersOf(weights, layer, 1)),
      })),
      { name: names.holes, bytes: png8(width, height, hidden) },
    ];
  },

  steps({ heightmap, holes, position }, { plan, range }) {
    const scale = [100 * plan.cell, 100 * plan.cell, ((range[1] - range[0]) * 100) / METRES_AT_FULL_SCALE];
    return [
      `In Landscape mode choose Manage, New, Import from File and ${heightmap} (${plan.width} x ${plan.height}). Flip Y Axis: off.`,
      `Scale: ${spelled(scale)}.`,
      `Give each layer of your material its layer*.png, and the visibility layer ${holes}, which is white on holes and on all that is not land.`,
      `Import, then set the Landscape actor's Location to ${spelled(position)}.`,
    ];
  },
};
