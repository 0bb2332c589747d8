/** Raise, lower and flatten. */
import { boolean, height, number, optional, withDefault } from '../parameters/index.js';
import type { Canvas } from '../replay/canvas.js';
import { Aspect, Plane } from '../replay/tiles.js';
import { heightOn } from '../replay/window.js';
import { keyX, keyZ, MAX_HEIGHT_METRES, TILE_SIZE, tilesIn, toUnits, UNITS_PER_METRE } from '../space.js';
import { defineTool } from '../tool.js';
import {
  type Brush,
  brushAreas,
  brushParameters,
  checkBrush,
  dabArea,
  falloffOf,
  isBasic,
  loadDabs,
  shareOfTheWay,
} from './brush.js';
import { type DabWork, marginOf, runDabs } from './dabs.js';

const MODES = { raise: 0, lower: 1, flatten: 2 };

function workOf(mode: keyof typeof MODES, strength: number, level: number): DabWork {
  return {
    planes: [Plane.heights],
    strength,
    start: ({ kernels }) =>
      mode === 'flatten'
        ? () => kernels.drawToward(0, level, true, true)
        : () => kernels.addDab(mode === 'raise' ? 1 : -1, 0),
  };
}

function shift(
  canvas: Canvas,
  brush: Brush,
  mode: keyof typeof MODES,
  power: number,
  level: number,
  keys = canvas.landTiles(),
): void {
  if (!isBasic(brush)) return runDabs(canvas, brush, workOf(mode, power, level));
  const dabs = loadDabs(canvas.runtime, brush, power);
  const { edge, slope } = falloffOf(brush);
  const { shiftTile } = canvas.runtime.kernels;
  const eased = brush.falloff === 'smooth';
  for (const key of keys) {
    const [west, north] = [keyX(key) * TILE_SIZE, keyZ(key) * TILE_SIZE];
    shiftTile(
      canvas.page(key),
      west,
      north,
      dabs,
      brush.points.length,
      edge,
      slope,
      eased,
      MODES[mode],
      level,
    );
  }
}

const lifter = (name: 'raise' | 'lower', description: string) =>
  defineTool({
    name,
    description,
    parameters: {
      power: number('How far one dab moves the ground.', { min: 0, max: 2 * MAX_HEIGHT_METRES, unit: 'm' }),
      ...brushParameters,
    },
    example: {
      tool: name,
      inner: 4,
      outer: 12,
      power: 0.5,
      points: [
        [64, 64],
        [65.5, 64],
      ],
    },
    check: (values) => checkBrush(values),
    land: {
      areas: brushAreas,
      margin: (values) => marginOf(values),
      changes: Aspect.shape,
      dabwise: true,
      apply(canvas, values) {
        const units = values.power * UNITS_PER_METRE;
        shift(canvas, values, name, units, Math.ceil(units));
      },
    },
  });

export const raise = lifter('raise', 'Lifts the ground.');
export const lower = lifter('lower', 'Sinks the ground.');

function flattenFollowing(canvas: Canvas, brush: Brush, power: number): void {
  const land = new Set(canvas.landTiles());
  for (const point of brush.points) {
    const target = heightOn(canvas.runtime, canvas.tileAt, point.x, point.z);
    const keys = tilesIn(dabArea(point, brush.outer)).filter((key) => land.has(key));
    if (target !== undefined)
      shift(canvas, { ...brush, points: [point] }, 'flatten', power, toUnits(target), keys);
  }
}

export const flatten = defineTool({
  name: 'flatten',
  description: 'Draws the ground toward one height.',
  parameters: {
    power: shareOfTheWay,
    target: optional(height('The height to reach. If omitted, the height under the first point.')),
    follow: withDefault(
      boolean('Each dab takes the height under its own point in place of the target.'),
      false,
    ),
    ...brushParameters,
  },
  example: { tool: 'flatten', inner: 8, outer: 16, power: 1, target: 3, points: [[64, 64]] },
  check: (values) => checkBrush(values),
  completion(values) {
    if (values.target !== undefined || values.follow) return undefined;
    const [{ x, z }] = values.points;
    return (ground) => ({ ...values, target: toUnits(ground(x, z)) / UNITS_PER_METRE });
  },
  land: {
    areas: brushAreas,
    margin: (values) => marginOf(values, values.follow ? 0 : undefined),
    changes: Aspect.shape,
    dabwise: true,
    apply(canvas, values) {
      if (values.follow) flattenFollowing(canvas, values, values.power);
      else shift(canvas, values, 'flatten', values.power, toUnits(values.target ?? 0));
    },
  },
});
