/** Carves a river's bed. */
import { mix } from '../../base/interpolation.js';
import { list, number, optional, text, type ValueOf, withDefault } from '../parameters/index.js';
import { noise, smoothstep } from '../presets/noise.js';
import type { Canvas } from '../replay/canvas.js';
import { toUnits } from '../space.js';
import { defineTool } from '../tool.js';
import { lookParameters } from '../water/look.js';
import { easedAlong, type Station } from './course.js';
import {
  checkOneEach,
  checkSpline,
  courseOf,
  linesOf,
  MAX_SPLINE_POINTS,
  type Spline,
  splineEffect,
  splineParameters,
} from './paths.js';
import { downhill } from './profile.js';
import { layStrip, type Section, shareOfStrip, stripPaint } from './strip.js';

const depthParameter = number('How far the middle of the bed lies below its banks.', {
  min: 0,
  max: 1000,
  unit: 'm',
});
const firstParameters = {
  paint: withDefault(stripPaint, 'gravel'),
  depth: withDefault(depthParameter, 2),
  ...splineParameters,
};

interface Bed extends Spline {
  readonly paint: ValueOf<typeof stripPaint>;
  readonly depth: number;
  readonly widths?: readonly number[];
  readonly depths?: readonly number[];
}

const waverAt = (along: number, width: number): number =>
  Math.min(1, 0.88 + 0.18 * noise(along / (2.2 * width), 0.37, 0));

/** The strip that a river is laid in is as wide as its widest point. */
export const atWidest = <B extends Bed>(bed: B): B =>
  bed.widths ? { ...bed, width: Math.max(...bed.widths) } : bed;

/** A river starts narrow at its higher end, and its width wavers, so that it does not look dug. */
function riverBreadths(stations: readonly Station[], heights: readonly number[], width: number): number[] {
  const length = stations[stations.length - 1].along;
  const fall = heights[0] - heights[heights.length - 1];
  return stations.map(({ along }) => {
    const fromSource = fall >= 0 ? along : length - along;
    const grown = fall === 0 ? 1 : mix(0.45, 1, smoothstep(0, 7 * width, fromSource));
    return grown * waverAt(fromSource, width);
  });
}

function carve(canvas: Canvas, given: Bed): void {
  const bed = atWidest(given);
  const { width, widths, depths, paint } = bed;
  const evenDepth = toUnits(bed.depth);
  const shape: Section['shape'] = (distance, level, ground, depthHere) => {
    const across = Math.min(1, (2 * distance) / width);
    const depth = depths ? depthHere : evenDepth;
    return mix(ground, level - depth * (1 - across * across), shareOfStrip(bed, distance));
  };
  const stations = courseOf(bed);
  const givenBreadths =
    widths &&
    easedAlong(stations, widths).map((here, index) => (here / width) * waverAt(stations[index].along, width));
  const lines = linesOf(canvas, bed, (ground, smooth) => downhill(smooth(downhill(ground)))).map((line) => ({
    ...line,
    breadths: givenBreadths ?? riverBreadths(stations, line.heights, width),
    depths: depths && easedAlong(stations, depths.map(toUnits)),
  }));
  layStrip(canvas, lines, bed, { paint, paintReach: width / 2, shape });
}

const river1 = defineTool({
  name: 'river',
  description: 'Carves a bed along a curve, which runs downhill all the way from its higher end.',
  parameters: firstParameters,
  example: {
    tool: 'river',
    points: [
      [128, 128],
      [150, 180],
      [130, 240],
    ],
    width: 8,
    shoulder: 8,
    depth: 2,
  },
  check: checkSpline,
  amends: ({ amends }) => amends,
  land: { ...splineEffect, apply: carve },
});

const EACH_POINT = { min: 2, max: MAX_SPLINE_POINTS };

export const river = defineTool({
  ...river1,
  previous: river1,
  parameters: {
    ...firstParameters,
    widths: optional(
      list('A width for each point, in place of `width`.', splineParameters.width, EACH_POINT),
    ),
    depths: optional(list('A depth for each point, in place of `depth`.', depthParameter, EACH_POINT)),
    name: optional(text('Its name in exports.', { max: 60 })),
    ...lookParameters,
  },
  completion: undefined,
  check(values) {
    checkSpline(values);
    checkOneEach('widths', values.widths, values.points);
    checkOneEach('depths', values.depths, values.points);
  },
  land: { ...splineEffect, areas: (values) => splineEffect.areas(atWidest(values)), apply: carve },
});

export type RiverValues = ValueOf<typeof river.codec>;
