/** The edits that reshape a whole area, or the whole map, at once. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import { boundsOfExtent, type FittedArea, FULL_TILE, Partition, shapeOf } from '../area/index.js';
import { MATERIALS } from '../paint/layers.js';
import {
  boolean,
  choice,
  height,
  length,
  list,
  number,
  optional,
  point,
  quantise,
  record,
  seed,
  STEPS_PER_CELL,
  withDefault,
} from '../parameters/index.js';
import { mixHeights, mixPaint } from '../replay/blend.js';
import type { Canvas } from '../replay/canvas.js';
import { Plane } from '../replay/tiles.js';
import {
  type Bounds,
  centreOf,
  clampHeight,
  grow,
  intersection,
  NO_LAND,
  overlaps,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  toUnits,
  UNITS_PER_METRE,
} from '../space.js';
import { boundsOfStretch, type CourseStretch, distanceFromStretch } from '../stretches.js';
import type { GroundProbe } from '../tool.js';
import { coveringDab, defineAreaTool } from './area-tool.js';
import { hydraulicErosion } from './erosion.js';
import { PAINTS } from './paint.js';
import { smooth } from './smooth.js';

/** The side of a piece for a tool that works vertex by vertex. */
const PLAIN_SIDE = 1024;
const EXAMPLE_AREA = {
  outline: [
    [20, 20],
    [100, 20],
    [100, 100],
    [20, 100],
  ],
  feather: 8,
};

const amount = (description: string, usual: number) =>
  withDefault(number(description, { min: 0, max: 1, steps: 1000 }), usual);

/** Replaces each height, in stored units. */
function mapHeights(canvas: Canvas, change: (height: number) => number): void {
  canvas.forEachTile([Plane.heights], (_, heights) => {
    for (let index = 0; index < TILE_VERTICES; index++)
      if (heights[index] !== NO_LAND) heights[index] = clampHeight(Math.round(change(heights[index])));
  });
}

export const scaleArea = defineAreaTool({
  name: 'scale-area',
  description: 'Makes an area, or the whole map, taller or flatter, and keeps its detail.',
  parameters: {
    factor: number('What each height above or below the base is multiplied by.', { min: -100, max: 100 }),
    base: withDefault(height('The height that stays as it is.'), 0),
  },
  example: { tool: 'scale-area', ...EXAMPLE_AREA, factor: 0.7, base: 0 },
  side: PLAIN_SIDE,
  work(canvas, { factor, base }) {
    const units = toUnits(base);
    mapHeights(canvas, (height) => units + (height - units) * factor);
  },
});

/** The mean height in metres, from an even grid of up to 64×64 samples and the corners of the rim. */
function meanHeightIn(area: FittedArea, ground: GroundProbe): number {
  const [shape, bounds] = [shapeOf(area), boundsOfExtent(area)];
  const side = bounds ? Math.max(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ, 64) / 64 : 1;
  const grid = bounds ? new Partition(bounds, side).parts().map(centreOf) : [];
  const inside = grid.filter(([x, z]) => shape.contains(x, z));
  const heights = (inside.length > 0 ? inside : shape.rim.map(({ from }) => [from.x, from.z])).flatMap(
    ([x, z]) => {
      try {
        return ground(x, z);
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    },
  );
  if (heights.length === 0) throw new InputError('the area has no land to take the height from.');
  return quantise(heights.reduce((sum, height) => sum + height) / heights.length, UNITS_PER_METRE);
}

export const flattenArea = defineAreaTool({
  name: 'flatten-area',
  description: 'Levels an area, or the whole map.',
  parameters: {
    height: optional(height("The height to reach; the area's mean height if omitted.")),
    amount: amount('The share of the way that the ground goes.', 1),
  },
  example: { tool: 'flatten-area', ...EXAMPLE_AREA, height: 12 },
  side: PLAIN_SIDE,
  completion: (values) =>
    values.height === undefined
      ? (ground) => ({ ...values, height: meanHeightIn(values, ground) })
      : undefined,
  work(canvas, { height = 0, amount }) {
    const level = toUnits(height);
    mapHeights(canvas, (before) => mixHeights(before, level, amount));
  },
});

export const terraceArea = defineAreaTool({
  name: 'terrace-area',
  description: 'Cuts the slopes of an area, or of the whole map, into level steps.',
  parameters: {
    step: withDefault(
      number('The height from one terrace to the next.', { min: 0.01, max: 2000, unit: 'm' }),
      4,
    ),
    offset: withDefault(height('The height of one of the terraces.'), 0),
    bank: withDefault(
      number('The share of each step that stays a slope.', { min: 0.01, max: 1, steps: 1000 }),
      0.35,
    ),
  },
  example: { tool: 'terrace-area', ...EXAMPLE_AREA, step: 4, offset: 1 },
  side: PLAIN_SIDE,
  work(canvas, values) {
    const [step, offset] = [toUnits(values.step), toUnits(values.offset)];
    mapHeights(canvas, (height) => {
      const steps = (height - offset) / step;
      const below = Math.floor(steps);
      const climbed = clamp((steps - below - 0.5) / values.bank + 0.5, 0, 1);
      return offset + step * (below + climbed * climbed * (3 - 2 * climbed));
    });
  },
});

export const fillArea = defineAreaTool({
  name: 'fill-area',
  description: 'Paints an area, or the whole map, with one layer, or brings the automatic texturing back.',
  parameters: {
    layer: choice('The layer, by the name of its material.', PAINTS),
    amount: amount('How much of the paint beneath it covers.', 1),
  },
  example: { tool: 'fill-area', ...EXAMPLE_AREA, layer: 'paving' },
  side: PLAIN_SIDE,
  work(canvas, { layer, amount }) {
    const index = (MATERIALS as readonly string[]).indexOf(layer);
    const [low, high] = [0, 1].map((plane) => (index >> 2 === plane ? 255 << (8 * (index & 3)) : 0));
    canvas.forEachTile([Plane.heights, Plane.paintLow, Plane.paintHigh], (_, heights, lows, highs) => {
      for (let vertex = 0; vertex < TILE_VERTICES; vertex++) {
        if (heights[vertex] === NO_LAND) continue;
        lows[vertex] = mixPaint(lows[vertex], low, amount);
        highs[vertex] = mixPaint(highs[vertex], high, amount);
      }
    });
  },
});

const SMOOTHING_PASSES = 2;

export const smoothArea = defineAreaTool({
  name: 'smooth-area',
  description: 'Smooths an area, or the whole map.',
  parameters: {
    reach: withDefault(choice('How many cells around a vertex count.', [1, 2, 4, 8, 16, 32, 64]), 4),
    amount: amount('How strongly it smooths.', 1),
  },
  example: { tool: 'smooth-area', ...EXAMPLE_AREA, reach: 4 },
  side: 512,
  reach: ({ reach }) => reach,
  work: (canvas, { reach, amount }, piece) =>
    smooth.land?.apply(canvas, { ...coveringDab(piece, SMOOTHING_PASSES), reach, power: amount }),
});

/** The showers that an amount of 1 stands for. */
const MOST_SHOWERS = 32;
/** Beside a spared road or river, erosion comes to full strength over this many cells. */
const SPARED_FADE = 8;
const MAX_SPARED = 65_536;

const sparedStretch = record('A straight piece of a course.', {
  from: point('Its start.'),
  to: point('Its end.'),
  halfWidth: length('How far to each side it reaches.', { min: 0, max: 4096 }),
});

const reachOfStretch = (stretch: CourseStretch): Bounds => grow(boundsOfStretch(stretch), SPARED_FADE + 1);
const near = <S extends CourseStretch>(stretches: readonly S[], bounds: Bounds | undefined): S[] =>
  stretches.filter((stretch) => bounds && overlaps(reachOfStretch(stretch), bounds));

function weightsBeside(stretches: readonly CourseStretch[], tile: Bounds): Float32Array {
  const weights = stretches.length > 0 ? FULL_TILE.slice() : FULL_TILE;
  for (const stretch of stretches) {
    const { minX, minZ, maxX, maxZ } = intersection(reachOfStretch(stretch), tile);
    for (let z = Math.ceil(minZ); z <= maxZ; z++) {
      for (let x = Math.ceil(minX); x <= maxX; x++) {
        const share = clamp((distanceFromStretch(stretch, x, z) - 1) / SPARED_FADE, 0, 1);
        const index = (z - tile.minZ) * TILE_SIZE + x - tile.minX;
        weights[index] = Math.min(weights[index], share * share * (3 - 2 * share));
      }
    }
  }
  return weights;
}

export const erodeArea = defineAreaTool({
  name: 'erode-area',
  description: 'Rains on an area, or on the whole map. The water cuts gullies and lays sediment down.',
  parameters: {
    amount: amount('How much it erodes.', 0.5),
    scale: withDefault(choice('The width of the gullies, as a multiple of the finest.', [1, 2, 4]), 2),
    seed: seed('Varies where the rain falls.'),
    spare: withDefault(boolean('Leaves the roads and rivers as they are.'), false),
    spared: optional(list('Filled in: where those ran.', sparedStretch, { max: MAX_SPARED })),
  },
  example: { tool: 'erode-area', ...EXAMPLE_AREA, amount: 0.1 },
  side: 256,
  mostPieces: 256,
  reach: () => 1,
  needsSurroundings: ({ spare, spared }) => spare && !spared,
  completion(values) {
    if (!values.spare || values.spared) return undefined;
    const stored = ({ x, z }: CourseStretch['to']) => ({
      ...{ x: quantise(x, STEPS_PER_CELL), z: quantise(z, STEPS_PER_CELL) },
      pressure: 1,
    });
    return (_ground, _cell, around) => ({
      ...values,
      spared: near(around?.courses() ?? [], boundsOfExtent(values)).map(({ from, to, halfWidth }) => ({
        from: stored(from),
        to: stored(to),
        halfWidth: quantise(halfWidth, STEPS_PER_CELL),
      })),
    });
  },
  trimmed: (values, piece) => (values.spared ? { ...values, spared: near(values.spared, piece) } : values),
  weights: ({ spared = [] }, key) => weightsBeside(near(spared, tileBounds(key)), tileBounds(key)),
  work(canvas, { amount, scale, seed }, piece) {
    const showers = Math.ceil(amount * MOST_SHOWERS);
    if (showers === 0) return;
    const power = (amount * MOST_SHOWERS) / showers;
    hydraulicErosion.land?.apply(canvas, {
      ...coveringDab(piece, showers),
      scale,
      seed,
      sediment: 0.7,
      power,
    });
  },
});

export const reshapeTools = [scaleArea, flattenArea, smoothArea, terraceArea, erodeArea, fillArea] as const;
