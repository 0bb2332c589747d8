/** The scatter brush: its edit, the limits that it settles against the ground, and what it plants and erases. */
import { cosDegrees, sinDegrees } from '../base/angles.js';
import { firstIndexWhere } from '../base/collections.js';
import { InputError } from '../base/input-error.js';
import { dot, unit } from '../base/vectors.js';
import { MATERIALS } from '../terrain/paint/layers.js';
import {
  boolean,
  choice,
  color,
  height,
  integer,
  length,
  list,
  number,
  optional,
  quantise,
  type Values,
  withDefault,
} from '../terrain/parameters/index.js';
import { type Bounds, union } from '../terrain/space.js';
import { defineTool, type GroundProbe, type Surroundings } from '../terrain/tool.js';
import { brushAreas, brushParameters } from '../terrain/tools/brush.js';
import { assetsAmong, MAX_SCALE, MIN_SCALE, model } from './parameters.js';
import { axesOfPose } from './pose.js';
import { chance, gridOf, type Site, siteAlong, sitesOf, spacingOf, turnOf } from './sites.js';
import { type Pose, UNTINTED, UPRIGHT, type WorldObject } from './types.js';

/** Bounds one edit's memory. */
export const MAX_SITES = 100_000;
/** Bounds one edit's time: the sites around its dabs, counted once for each dab. */
const MAX_VISITS = 2 ** 21;
const MAX_DABS = 1024;

const factor = (description: string) => number(description, { min: MIN_SCALE, max: MAX_SCALE, steps: 1000 });

const firstParameters = {
  inner: withDefault(brushParameters.inner, 0),
  outer: brushParameters.outer,
  points: brushParameters.points,
  models: optional(
    list('The models to mix. An eraser without them takes any.', model(''), { min: 1, max: 16 }),
  ),
  spacing: optional(
    length('The distance between neighbours; 6 cells if omitted.', { min: 1 / 16, max: 256 }),
  ),
  power: withDefault(number('The share of the sites that are filled.', { min: 0, max: 1, steps: 1000 }), 1),
  minScale: withDefault(factor('The smallest scale.'), 0.75),
  maxScale: withDefault(factor('The largest scale.'), 1.25),
  seed: withDefault(
    integer('Strokes of one seed and spacing share their sites.', { min: 0, max: 2 ** 31 - 1 }),
    0,
  ),
  erase: withDefault(boolean('Removes the scattered objects within `outer` instead.'), false),
  maxSlope: optional(number('Plants nothing on steeper ground.', { min: 0, max: 90, unit: '°', steps: 10 })),
  minHeight: optional(height('Plants nothing on lower ground.')),
  maxHeight: optional(height('Plants nothing on higher ground.')),
  runs: optional(
    list(
      'Filled in from the limits: how many sites are kept and left out, by turns.',
      integer('', { min: 0, max: MAX_SITES }),
      {
        max: MAX_SITES + 1,
      },
    ),
  ),
};

export const scatterParameters = {
  ...firstParameters,
  layers: optional(
    list('Plants only where these layers make up most of the ground.', choice('', MATERIALS), {
      min: 1,
      max: MATERIALS.length,
    }),
  ),
  avoidRoads: withDefault(boolean('Plants nothing on a road, or within a metre of one.'), false),
  avoidWater: withDefault(boolean('Plants nothing in the sea, a lake or a river.'), false),
  avoidObjects: withDefault(
    boolean('Plants nothing within a metre of an object that was placed by hand.'),
    false,
  ),
  lean: withDefault(
    number('How far they lean with the slope: 1 is square to the ground.', { min: 0, max: 1, steps: 100 }),
    0,
  ),
  color: withDefault(color("Multiplies the models' colours."), UNTINTED),
  tilts: optional(
    list(
      'Filled in from the lean: degrees about x and z, for each site that is kept.',
      integer('', { min: -90, max: 90 }),
      { max: 2 * MAX_SITES },
    ),
  ),
};
type FirstScatter = Values<typeof firstParameters>;
export type Scatter = Values<typeof scatterParameters>;
/** The values of either version. */
type AnyScatter = FirstScatter & Partial<Scatter>;

/** The cells that the dabs reach. */
export const reachOf = (values: FirstScatter): Bounds =>
  brushAreas({ ...values, falloff: 'linear' }).reduce(union);

function check(values: FirstScatter): void {
  const { inner, outer, points, erase } = values;
  if (inner > outer) throw new InputError('inner must not be above outer.');
  if (values.minScale > values.maxScale) throw new InputError('minScale must not be above maxScale.');
  if (!erase && !values.models) throw new InputError('models is missing.');
  const spacing = spacingOf(values);
  const across = (2 * outer) / spacing + 2;
  const most = erase ? MAX_DABS : Math.min(MAX_DABS, Math.floor(MAX_VISITS / (across * across)));
  const { minX, minZ, maxX, maxZ } = reachOf(values);
  const boxed = ((maxX - minX) / spacing + 2) * ((maxZ - minZ) / spacing + 2);
  if (!erase && Math.min(boxed, points.length * across * across) > MAX_SITES) {
    throw new InputError(
      `the edit covers more than the limit of ${MAX_SITES} sites. Widen the spacing, or split it.`,
    );
  }
  if (points.length > most) {
    throw new InputError(
      `${points.length} points are past the limit of ${most} for this brush. Split the edit.`,
    );
  }
}

/** The height at a site, and the rise for each metre to the east and to the south. Undefined off the land. */
function groundOf({ x, z }: Site, ground: GroundProbe, cell: number) {
  try {
    const east = (ground(x + 0.5, z) - ground(x - 0.5, z)) / cell;
    const south = (ground(x, z + 0.5) - ground(x, z - 0.5)) / cell;
    return { here: ground(x, z), east, south };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
type SiteGround = NonNullable<ReturnType<typeof groundOf>>;

function suits(
  { x, z }: Site,
  { here, east, south }: SiteGround,
  values: AnyScatter,
  around?: Surroundings,
): boolean {
  const { maxSlope = 90, minHeight = -Infinity, maxHeight = Infinity, layers } = values;
  const upness = 1 / Math.sqrt(1 + east * east + south * south);
  if (!(here >= minHeight && here <= maxHeight && upness >= cosDegrees(maxSlope) - 1e-9)) return false;
  if (!needsSurroundings(values)) return true;
  if (!around) throw new Error('A scatter with these limits needs its surroundings.');
  if (values.avoidRoads && around.isByRoad(x, z)) return false;
  if (values.avoidWater && around.isUnderWater(x, z, here)) return false;
  if (values.avoidObjects && around.isByObject(x, z)) return false;
  if (!layers) return true;
  const weights = around.weightsAt(x, z, here, upness);
  return (
    MATERIALS.reduce((sum, layer, index) => sum + (layers.includes(layer) ? weights[index] : 0), 0) > 127
  );
}

/** The sines of the half degrees from 0.5° to 89.5°. */
const HALFWAY_SINES = Array.from({ length: 90 }, (_, degrees) => sinDegrees(degrees + 0.5));
/** The arc sine in whole degrees, the same on every machine. */
const degreesOfSine = (sine: number): number =>
  Math.sign(sine) * firstIndexWhere(HALFWAY_SINES, (halfway) => halfway > Math.abs(sine)) + 0;

/** The tilt that stands a turned model square to ground that rises `lean` times as steeply as this does. */
function tiltOn({ east, south }: SiteGround, lean: number, turn: number): number[] {
  const normal = unit([-lean * east, 1, -lean * south]);
  const [x, y, z] = axesOfPose({ turn, tilt: UPRIGHT }).map((axis) => dot(axis, normal));
  return [degreesOfSine(z / Math.sqrt(y * y + z * z)), degreesOfSine(-x)];
}

function needsSurroundings({
  layers,
  avoidRoads,
  avoidWater,
  avoidObjects,
  erase,
  runs,
}: AnyScatter): boolean {
  return !erase && !runs && Boolean(layers ?? [avoidRoads, avoidWater, avoidObjects].includes(true));
}

/**
 * The limits and the lean look at the ground once, when the edit is made, and their outcome is written into it. So
 * every peer plants the same, and from then on what was planted rides the ground.
 */
function completion<V extends AnyScatter>(values: V) {
  const { lean = 0, seed } = values;
  const hasLimits = (values.maxSlope ?? values.minHeight ?? values.maxHeight) !== undefined;
  const lacksRuns = (hasLimits && !values.runs) || needsSurroundings(values);
  const lacksTilts = lean > 0 && !values.tilts;
  if (values.erase || !(lacksRuns || lacksTilts)) return undefined;
  return (ground: GroundProbe, cell = 1, around?: Surroundings): V => {
    const sites = sitesOf(values);
    const completed: { runs?: readonly number[]; tilts?: readonly number[] } = {};
    if (lacksRuns) {
      const runs = (completed.runs = [0]);
      for (const site of sites) {
        const under = groundOf(site, ground, cell);
        const isKept = under !== undefined && suits(site, under, values, around);
        if (isKept === (runs.length % 2 === 1)) runs[runs.length - 1]++;
        else runs.push(1);
      }
    }
    if (lacksTilts) {
      completed.tilts = withoutSkipped(sites, completed.runs ?? values.runs).flatMap((site) => {
        const under = groundOf(site, ground, cell);
        return under ? tiltOn(under, lean, turnOf(site, seed)) : UPRIGHT;
      });
    }
    return { ...values, ...completed };
  };
}

const firstScatter = defineTool({
  name: 'scatter',
  description: 'Plants trees, rocks or any other models under its dabs, or erases them.',
  parameters: firstParameters,
  example: {
    tool: 'scatter',
    models: ['pine', 'oak'],
    inner: 12,
    outer: 20,
    spacing: 6,
    points: [[128, 128]],
  },
  check,
  completion,
  assets: ({ models = [] }) => assetsAmong(models),
  assetKind: () => 'a model',
  maskable: true,
  place: reachOf,
});

export const scatterTool = defineTool<typeof scatterParameters>({
  ...firstScatter,
  previous: firstScatter,
  parameters: scatterParameters,
  completion,
  needsSurroundings,
});

function withoutSkipped(sites: Site[], runs: readonly number[] = []): Site[] {
  const isSkipped = new Uint8Array(sites.length);
  let start = 0;
  for (const [index, run] of runs.entries()) isSkipped.fill(index % 2, start, (start += run));
  return sites.filter((_, index) => !isSkipped[index]);
}

/** The sites that an edit fills, in the order of its `tilts`. */
export const plantedSites = (values: Scatter): Site[] => withoutSkipped(sitesOf(values), values.runs);

/** All that an edit's objects depend on, besides their sites and their tilts. */
export function plantingOf(values: Scatter, author: string, cell: number) {
  const { models = [], seed, minScale, maxScale, color } = values;
  return { ...gridOf(values), models, seed, minScale, maxScale, color, author, cell };
}
export type Planting = ReturnType<typeof plantingOf>;

export function objectOnSite(
  planting: Planting,
  column: number,
  row: number,
  tilt: Pose['tilt'],
): WorldObject {
  const { grid, spacing, models, seed, minScale, maxScale, cell } = planting;
  const size = quantise(minScale + (maxScale - minScale) * chance(column, row, seed, 3), 1000);
  return {
    kind: 'object',
    id: `${grid}/${column},${row}`,
    name: '',
    author: planting.author,
    model: models[Math.floor(models.length * chance(column, row, seed, 4))],
    x: quantise(siteAlong(column, row, seed, 0) * spacing * cell, 1000),
    z: quantise(siteAlong(column, row, seed, 1) * spacing * cell, 1000),
    height: 0,
    fixed: false,
    turn: turnOf({ column, row }, seed),
    tilt,
    scale: [size, size, size],
    color: planting.color,
    solid: true,
    scattered: true,
  };
}

export function plant(values: Scatter, author: string, cell: number): WorldObject[] {
  const [planting, { tilts = [] }] = [plantingOf(values, author, cell), values];
  return plantedSites(values).map(({ column, row }, index) =>
    objectOnSite(
      planting,
      column,
      row,
      2 * index + 1 < tilts.length ? [tilts[2 * index], tilts[2 * index + 1]] : UPRIGHT,
    ),
  );
}

/** Tells which objects an eraser takes. */
export function eraserOf(values: Scatter, cell: number): (object: WorldObject) => boolean {
  const { points, outer, models } = values;
  const { minX, minZ, maxX, maxZ } = reachOf(values);
  return (object) => {
    const [x, z] = [object.x / cell, object.z / cell];
    if (!object.scattered || x < minX || x > maxX || z < minZ || z > maxZ) return false;
    if (models && !models.includes(object.model)) return false;
    return points.some((dab) => (x - dab.x) * (x - dab.x) + (z - dab.z) * (z - dab.z) <= outer * outer);
  };
}
