/**
 * The scatter brush. A seed and a spacing define one site in each square of a grid that covers the world, and dabs
 * only choose among the sites. So neither the cuts between pieces nor painting twice changes a forest.
 */
import { cosDegrees } from '../base/angles.js';
import { InputError } from '../base/input-error.js';
import {
  boolean,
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
import { hash } from '../terrain/presets/noise.js';
import { union } from '../terrain/space.js';
import { defineTool, type GroundProbe } from '../terrain/tool.js';
import { brushAreas, brushParameters } from '../terrain/tools/brush.js';
import { assetsAmong, MAX_SCALE, MIN_SCALE, model } from './parameters.js';
import { UNTINTED, UPRIGHT, type WorldObject } from './types.js';

/** Bounds one edit's memory. */
export const MAX_SITES = 100_000;
/** Bounds one edit's time: the sites around its dabs, counted once for each dab. */
const MAX_VISITS = 2 ** 21;
const MAX_DABS = 1024;
/** The share of its square in which a site may lie. The rest keeps neighbours apart. */
const JITTER = 0.8;

const factor = (description: string) => number(description, { min: MIN_SCALE, max: MAX_SCALE, steps: 1000 });

const parameters = {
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
export type Scatter = Values<typeof parameters>;

/** In cells. */
interface Site {
  readonly column: number;
  readonly row: number;
  readonly x: number;
  readonly z: number;
}

const spacingOf = ({ spacing = 6 }: Scatter): number => spacing;
/** From 0 to 1; each `aspect` of a site has its own. */
const chance = (column: number, row: number, seed: number, aspect: number): number =>
  (hash(column, row, hash(seed, aspect, 1)) >>> 0) / 2 ** 32;

/** The sites that the dabs fill, north to south, then west to east. */
function sitesOf(values: Scatter): Site[] {
  const { inner, outer, power, seed } = values;
  const spacing = spacingOf(values);
  const sites = new Map<number, Site>();
  for (const dab of values.points) {
    for (let row = Math.floor((dab.z - outer) / spacing); row * spacing <= dab.z + outer; row++) {
      for (let column = Math.floor((dab.x - outer) / spacing); column * spacing <= dab.x + outer; column++) {
        const x = (column + 0.5 + JITTER * (chance(column, row, seed, 0) - 0.5)) * spacing;
        const z = (row + 0.5 + JITTER * (chance(column, row, seed, 1) - 0.5)) * spacing;
        const distance = Math.sqrt((x - dab.x) * (x - dab.x) + (z - dab.z) * (z - dab.z));
        const weight = distance > outer ? 0 : distance <= inner ? 1 : (outer - distance) / (outer - inner);
        if (chance(column, row, seed, 2) < power * dab.pressure * weight) {
          sites.set(row * 2 ** 23 + column, { column, row, x, z });
        }
      }
    }
  }
  return [...sites.values()].sort((a, b) => a.row - b.row || a.column - b.column);
}

function check(values: Scatter): void {
  const { inner, outer, points, erase } = values;
  if (inner > outer) throw new InputError('inner must not be above outer.');
  if (values.minScale > values.maxScale) throw new InputError('minScale must not be above maxScale.');
  if (!erase && !values.models) throw new InputError('models is missing.');
  const spacing = spacingOf(values);
  const across = (2 * outer) / spacing + 2;
  const most = erase ? MAX_DABS : Math.min(MAX_DABS, Math.floor(MAX_VISITS / (across * across)));
  const { minX, minZ, maxX, maxZ } = brushAreas({ ...values, falloff: 'linear' }).reduce(union);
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

function suits({ x, z }: Site, values: Scatter, ground: GroundProbe, cell: number): boolean {
  const { maxSlope = 90, minHeight = -Infinity, maxHeight = Infinity } = values;
  try {
    const here = ground(x, z);
    const east = (ground(x + 0.5, z) - ground(x - 0.5, z)) / cell;
    const south = (ground(x, z + 0.5) - ground(x, z - 0.5)) / cell;
    const upness = 1 / Math.sqrt(1 + east * east + south * south);
    return here >= minHeight && here <= maxHeight && upness >= cosDegrees(maxSlope) - 1e-9;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The limits look at the ground once, when the edit is made. From then on what was planted rides it. */
function completion(values: Scatter) {
  const hasLimits = (values.maxSlope ?? values.minHeight ?? values.maxHeight) !== undefined;
  if (!hasLimits || values.erase || values.runs) return undefined;
  return (ground: GroundProbe, cell = 1): Scatter => {
    const runs = [0];
    for (const site of sitesOf(values)) {
      if (suits(site, values, ground, cell) === (runs.length % 2 === 1)) runs[runs.length - 1]++;
      else runs.push(1);
    }
    return { ...values, runs };
  };
}

export const scatterTool = defineTool({
  name: 'scatter',
  description: 'Plants trees, rocks or any other models under its dabs, or erases them.',
  parameters,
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
  place: (values) => brushAreas({ ...values, falloff: 'linear' }).reduce(union),
});

function withoutSkipped(sites: Site[], runs: readonly number[] = []): Site[] {
  const isSkipped = new Uint8Array(sites.length);
  let start = 0;
  for (const [index, run] of runs.entries()) isSkipped.fill(index % 2, start, (start += run));
  return sites.filter((_, index) => !isSkipped[index]);
}

export function plant(values: Scatter, author: string, cell: number): WorldObject[] {
  const { models = [], seed, minScale, maxScale } = values;
  return withoutSkipped(sitesOf(values), values.runs).map(({ column, row, x, z }) => {
    const size = quantise(minScale + (maxScale - minScale) * chance(column, row, seed, 3), 1000);
    return {
      kind: 'object',
      id: `${seed}/${spacingOf(values)}/${column},${row}`,
      name: '',
      author,
      model: models[Math.floor(models.length * chance(column, row, seed, 4))],
      x: quantise(x * cell, 1000),
      z: quantise(z * cell, 1000),
      height: 0,
      fixed: false,
      turn: Math.floor(360 * chance(column, row, seed, 5)),
      tilt: UPRIGHT,
      scale: [size, size, size],
      color: UNTINTED,
      solid: true,
      scattered: true,
    };
  });
}

/** Tells which objects an eraser takes. */
export function eraserOf(values: Scatter, cell: number): (object: WorldObject) => boolean {
  const { points, outer, models } = values;
  const { minX, minZ, maxX, maxZ } = brushAreas({ ...values, falloff: 'linear' }).reduce(union);
  return (object) => {
    const [x, z] = [object.x / cell, object.z / cell];
    if (!object.scattered || x < minX || x > maxX || z < minZ || z > maxZ) return false;
    if (models && !models.includes(object.model)) return false;
    return points.some((dab) => (x - dab.x) * (x - dab.x) + (z - dab.z) * (z - dab.z) <= outer * outer);
  };
}
