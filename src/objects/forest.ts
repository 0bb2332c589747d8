/** Plants a forest on an area. It is written as a heading and scatters, so the eraser and the rest treat it as any other. */
import { InputError } from '../base/input-error.js';
import {
  areaFields,
  boundsOfExtent,
  checkArea,
  checkExtent,
  extentField,
  fitted,
  MaskShape,
  Partition,
  shapeOf,
} from '../terrain/area/index.js';
import {
  integer,
  length,
  list,
  number,
  optional,
  type Values,
  withDefault,
} from '../terrain/parameters/index.js';
import { centreOf, grow } from '../terrain/space.js';
import { defineTool, type GroundProbe, type Surroundings } from '../terrain/tool.js';
import { assetsAmong, model } from './parameters.js';
import { MAX_SITES, plant, type Scatter, scatterParameters, scatterTool } from './scatter.js';

/** Each scatter covers a square of this many sites a side, with dabs that cover `DAB_SITES` a side. */
const SCATTER_SITES = 128;
const DAB_SITES = 8;
const MAX_SCATTERS = 64;

const parameters = {
  ...areaFields,
  extent: extentField,
  models: withDefault(list('The models to mix.', model(''), { min: 1, max: 16 }), ['pine', 'oak']),
  spacing: optional(length('The distance between neighbours; 6 cells if omitted.', { min: 1, max: 128 })),
  power: scatterParameters.power,
  minScale: scatterParameters.minScale,
  maxScale: scatterParameters.maxScale,
  seed: scatterParameters.seed,
  maxSlope: withDefault(
    number('Plants nothing on steeper ground.', { min: 0, max: 90, unit: '°', steps: 10 }),
    40,
  ),
  minHeight: scatterParameters.minHeight,
  maxHeight: scatterParameters.maxHeight,
  avoidRoads: withDefault(scatterParameters.avoidRoads, true),
  avoidWater: withDefault(scatterParameters.avoidWater, true),
  avoidObjects: withDefault(scatterParameters.avoidObjects, true),
  runs: optional(
    list(
      'Filled in: the `runs` of each scatter. Empty once those are written.',
      list('', integer('', { min: 0, max: MAX_SITES }), { max: MAX_SITES + 1 }),
      { max: MAX_SCATTERS },
    ),
  ),
};
type Forest = Values<typeof parameters>;

const spacingOf = ({ spacing = 6 }: Forest): number => spacing;

/** Scatters with no limits, whose dabs together cover the area. */
function scattersOver(forest: Forest): Scatter[] {
  const [bounds, shape, spacing] = [boundsOfExtent(forest), shapeOf(forest), spacingOf(forest)];
  const { models, power, minScale, maxScale, seed, feather } = forest;
  return (bounds ? new Partition(bounds, SCATTER_SITES * spacing).parts() : []).flatMap((part) => {
    const squares = new Partition(part, DAB_SITES * spacing).parts();
    const points = squares.filter((square) => shape.touches(grow(square, feather + 1))).map(centreOf);
    const outer = 0.71 * (DAB_SITES * spacing + 2);
    const fields = { inner: outer, outer, points, models, spacing, power, minScale, maxScale, seed };
    return points.length > 0 ? scatterTool.codec.parse(fields, 1) : [];
  });
}

/** For each scatter, how many sites are kept and left out, by turns. The forest thins out over the area's feather. */
function runsOf(forest: Forest, ground: GroundProbe, cell?: number, around?: Surroundings): number[][] {
  const { maxSlope, minHeight, maxHeight, avoidRoads, avoidWater, avoidObjects } = forest;
  const mask = new MaskShape({ inside: forest });
  return scattersOver(forest).map((scatter) => {
    const limited = { ...scatter, maxSlope, minHeight, maxHeight, avoidRoads, avoidWater, avoidObjects };
    const suited = plant(scatterTool.completion?.(limited)?.(ground, cell, around) ?? limited, '', 1);
    const kept = new Set(suited.filter(({ x, z }) => mask.allowsByChance(x, z)).map(({ id }) => id));
    const runs = [0];
    for (const { id } of plant(scatter, '', 1)) {
      if (kept.has(id) === (runs.length % 2 === 1)) runs[runs.length - 1]++;
      else runs.push(1);
    }
    return runs;
  });
}

const plantsAny = (runs: readonly number[] = []): boolean => runs.length > 2 || runs[0] > 0;

export const plantArea = defineTool({
  name: 'plant-area',
  description: 'Plants a forest on an area, or on the whole map.',
  parameters,
  example: {
    tool: 'plant-area',
    outline: [
      [90, 90],
      [170, 90],
      [170, 170],
      [90, 170],
    ],
    feather: 8,
    models: ['pine', 'oak'],
    spacing: 12,
  },
  maskable: true,
  check(forest) {
    checkArea(forest);
    if (forest.minScale > forest.maxScale) throw new InputError('minScale must not be above maxScale.');
    const advice = 'Widen the spacing, or select a smaller area.';
    checkExtent(forest, SCATTER_SITES * spacingOf(forest), MAX_SCATTERS, advice);
  },
  assets: ({ models }) => assetsAmong(models),
  assetKind: () => 'a model',
  place: boundsOfExtent,
  fitted,
  needsSurroundings: ({ runs }) => !runs,
  completion(forest) {
    if (forest.runs) return undefined;
    return (ground, cell, around) => {
      const runs = runsOf(forest, ground, cell, around);
      if (runs.some(plantsAny)) return { ...forest, runs };
      throw new InputError(
        'no ground there suits a tree. It may be too steep, under water, or taken by roads.',
      );
    };
  },
  pieces(forest) {
    const { runs } = forest;
    if (!runs?.length) return undefined;
    // The first version of a scatter says all that is left to say.
    const scatters = scattersOver(forest).flatMap((scatter, index) =>
      plantsAny(runs.at(index))
        ? { kind: scatterTool.previous, values: { ...scatter, runs: runs[index] } }
        : [],
    );
    return [{ values: { ...forest, runs: [] } }, ...scatters];
  },
});
