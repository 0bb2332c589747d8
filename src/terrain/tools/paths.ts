/** Ramps and roads, and what rivers share with roads. */
import { InputError } from '../../base/input-error.js';
import { mix } from '../../base/interpolation.js';
import {
  boolean,
  height,
  length,
  list,
  number,
  optional,
  point,
  points,
  strokeId,
  type Values,
  withDefault,
} from '../parameters/index.js';
import type { Canvas } from '../replay/canvas.js';
import { toUnits, UNITS_PER_METRE } from '../space.js';
import { defineTool } from '../tool.js';
import { courseThrough, type Station } from './course.js';
import { riseOf } from './limits.js';
import { graded, groundAlong, smoothed, throughHeights } from './profile.js';
import {
  checkStrip,
  imagesOf,
  layStrip,
  type StripLine,
  type Section,
  shareOfStrip,
  spacingOf,
  type Strip,
  stripAreas,
  stripPaint,
  stripParameters,
} from './strip.js';

export const MAX_SPLINE_POINTS = 256;

const levelSection = (strip: Strip & Pick<Section, 'paint'>): Section => ({
  paint: strip.paint,
  paintReach: strip.width / 2 - 0.5,
  shape: (distance, level, ground) => mix(ground, level, shareOfStrip(strip, distance)),
});

export const ramp = defineTool({
  name: 'ramp',
  description: 'Joins two points with ground of a constant grade.',
  parameters: {
    from: point('Where it starts.'),
    to: point('Where it ends.'),
    fromHeight: optional(height("The height at its start. If omitted, the ground's.")),
    toHeight: optional(height("The height at its end. If omitted, the ground's.")),
    paint: withDefault(stripPaint, 'none'),
    ...stripParameters,
  },
  example: {
    tool: 'ramp',
    from: [60, 100],
    to: [160, 140],
    fromHeight: 2,
    toHeight: 20,
    width: 8,
    shoulder: 6,
  },
  check: ({ from, to, mirror }) => checkStrip([from, to], mirror),
  completion(values) {
    if (values.fromHeight !== undefined && values.toHeight !== undefined) return undefined;
    return (ground) => {
      const under = ({ x, z }: typeof values.from) => toUnits(ground(x, z)) / UNITS_PER_METRE;
      return {
        ...values,
        fromHeight: values.fromHeight ?? under(values.from),
        toHeight: values.toHeight ?? under(values.to),
      };
    };
  },
  land: {
    areas: (values) => stripAreas(courseThrough([values.from, values.to], 16), values),
    apply(canvas, values) {
      const heights = [values.fromHeight, values.toHeight].map((metres) => toUnits(metres ?? 0));
      const lines = imagesOf([values.from, values.to], values.mirror).map((course) => ({ course, heights }));
      layStrip(canvas, lines, values, levelSection(values));
    },
  },
});

export const splineParameters = {
  points: points('The curve passes through each [x, z].', { min: 2, max: MAX_SPLINE_POINTS }),
  heights: optional(
    list('A height for each point. If omitted, it follows the ground.', height('Its height.'), {
      min: 2,
      max: MAX_SPLINE_POINTS,
    }),
  ),
  smoothing: optional(
    length('How far along it bumps are evened out. Three widths if omitted.', { min: 0, max: 512 }),
  ),
  amends: optional(
    strokeId('An earlier edit of this tool, which this one replaces at its place in the order.'),
  ),
  removed: withDefault(boolean('With `amends`: takes that edit away.'), false),
  ...stripParameters,
};
export type Spline = Values<typeof splineParameters>;

export const courseOf = (spline: Spline): Station[] => courseThrough(spline.points, spacingOf(spline));

export function checkSpline({ points, heights, mirror, removed, amends }: Spline): void {
  if (removed && !amends) throw new InputError('removed needs amends, to say which edit to take away.');
  checkStrip(points, mirror);
  checkOneEach('heights', heights, points);
}

export function checkOneEach(
  name: string,
  values: readonly number[] | undefined,
  points: Spline['points'],
): void {
  if (values && values.length !== points.length)
    throw new InputError(
      `${name}: expected one for each of the ${points.length} points, but got ${values.length}.`,
    );
}

/** Each image follows the ground under it, as `follow` has it do, unless the heights are given. */
export function linesOf(
  canvas: Canvas,
  spline: Spline,
  follow: (ground: number[], smooth: (heights: number[]) => number[], stations: Station[]) => number[],
): StripLine[] {
  if (spline.removed) return [];
  const stations = courseOf(spline);
  const reach = Math.round((spline.smoothing ?? 3 * spline.width) / 2 / spacingOf(spline));
  return imagesOf(stations, spline.mirror).flatMap((course) => {
    if (spline.heights) return [{ course, heights: throughHeights(stations, spline.heights) }];
    const ground = groundAlong(canvas, course);
    return ground
      ? [{ course, heights: follow(ground, (heights) => smoothed(heights, reach), stations) }]
      : [];
  });
}

export const splineEffect = {
  areas: (spline: Spline) => stripAreas(courseOf(spline), spline),
  margin: () => 0,
};

export const road = defineTool({
  name: 'road',
  description: 'Cuts and fills a level road along a curve.',
  parameters: {
    paint: withDefault(stripPaint, 'dirt'),
    maxSlope: withDefault(
      number('The steepest that it gets, unless its ends need more.', {
        min: 0,
        max: 85,
        unit: '°',
        steps: 10,
      }),
      20,
    ),
    ...splineParameters,
  },
  example: {
    tool: 'road',
    points: [
      [40, 60],
      [120, 110],
      [200, 90],
    ],
    width: 6,
    shoulder: 5,
  },
  check: checkSpline,
  amends: ({ amends }) => amends,
  land: {
    ...splineEffect,
    apply(canvas, values) {
      const rise = riseOf(values.maxSlope, canvas.base.creation.cell);
      const lines = linesOf(canvas, values, (ground, smooth, stations) =>
        graded(smooth(graded(ground, stations, rise)), stations, rise),
      );
      layStrip(canvas, lines, values, levelSection(values));
    },
  },
});
