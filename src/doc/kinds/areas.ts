/**
 * The edits that move, copy and clear an area. A script leaves out their `ground`, and the engine then makes a stroke
 * of each: the edit with its ground, followed by edits for the things that go along. See engine/clips/.
 */
import { InputError } from '../../base/input-error.js';
import { spot } from '../../objects/parameters.js';
import { areaFields, checkArea } from '../../terrain/area/index.js';
import { type Cutting, decodeCutting, MAX_CUTTING_CELLS } from '../../terrain/clip/cutting.js';
import { healUnder, landingOf, layCutting } from '../../terrain/clip/lay.js';
import { FLIPS, Motion } from '../../terrain/clip/motion.js';
import {
  asset,
  boolean,
  choice,
  height,
  list,
  number,
  optional,
  pair,
  record,
  type ValueOf,
  type Values,
  withDefault,
} from '../../terrain/parameters/index.js';
import type { Canvas } from '../../terrain/replay/canvas.js';
import { type Bounds, CELL_LIMIT, grow, intersection, toUnits } from '../../terrain/space.js';
import { defineTool, type EditJson, isVersionOf, type Tool } from '../../terrain/tool.js';

export const CARGO = [
  ...(['heights', 'paint', 'holes', 'objects', 'forests', 'markers'] as const),
  ...(['zones', 'paths', 'lakes', 'roads', 'rivers'] as const),
];
export type Cargo = (typeof CARGO)[number];

const groundParameter = record('Filled in: the ground that was taken.', {
  asset: asset('Its heights, paint and holes.'),
  corner: pair('Its north-west vertex, in cells.', { min: -CELL_LIMIT, max: CELL_LIMIT }),
  size: pair('Its vertices east and south.', { min: 1, max: MAX_CUTTING_CELLS + 1 }),
  pivot: list(
    'What it turns about, in cells.',
    number('', { min: -CELL_LIMIT, max: CELL_LIMIT, steps: 32 }),
    { min: 2, max: 2 },
  ),
});
export type Ground = ValueOf<typeof groundParameter>;

const taking = {
  ...areaFields,
  outline: {
    ...areaFields.outline,
    info: { ...areaFields.outline.info, description: 'Its edge: [[x, z], …].' },
  },
  carry: optional(list('What is taken. Everything if omitted.', choice('', CARGO), { max: CARGO.length })),
  ground: optional(groundParameter),
};

const placing = {
  by: withDefault(spot('How far it goes: [east, south].'), [0, 0]),
  turn: withDefault(
    number('Clockwise from above, about the middle of its outline.', {
      min: -360,
      max: 360,
      unit: '°',
      steps: 100,
    }),
    0,
  ),
  mirror: withDefault(choice('Which sides swap, before it turns.', FLIPS), 'none'),
  lift: withDefault(height('How much higher it lands.'), 0),
  sit: withDefault(boolean('First lifts it until its rim best meets the ground where it lands.'), false),
  pastEdge: withDefault(
    choice('What happens if it reaches past the land.', ['refuse', 'add-blocks', 'crop']),
    'refuse',
  ),
};

const parameters = { ...taking, ...placing };
export type Taking = Values<typeof taking>;
export type Placing = Values<typeof placing>;
export type Carrying = Taking & Placing;

export const boundsOfGround = ({ corner: [minX, minZ], size }: Pick<Ground, 'corner' | 'size'>): Bounds => ({
  ...{ minX, minZ },
  ...{ maxX: minX + size[0] - 1, maxZ: minZ + size[1] - 1 },
});

const motionOf = ({ pivot: [x, z] }: Ground, values: Placing, cell: number) =>
  new Motion({ x, z }, values, cell);

const REACH = grow({ minX: 0, minZ: 0, maxX: 0, maxZ: 0 }, CELL_LIMIT);

function landingAreas(values: Carrying, cell: number): Bounds[] {
  const { ground } = values;
  const area =
    ground && intersection(landingOf(boundsOfGround(ground), motionOf(ground, values, cell)), REACH);
  return area && area.minX <= area.maxX && area.minZ <= area.maxZ ? [area] : [];
}

const sourceAreas = ({ ground }: Taking): Bounds[] => (ground ? [boundsOfGround(ground)] : []);

/** A drag draws the same cutting again and again. */
let lastDecoded: { bytes: Uint8Array; cutting: Cutting } | undefined;

function cuttingOf(canvas: Canvas, { asset, size }: Ground): Cutting {
  const bytes = canvas.base.assets.get(asset) ?? new Uint8Array();
  if (lastDecoded?.bytes !== bytes) lastDecoded = { bytes, cutting: decodeCutting(bytes) };
  const { cutting } = lastDecoded;
  if (cutting.columns !== size[0] || cutting.rows !== size[1])
    throw new InputError('The asset has another size.');
  return cutting;
}

function lay(canvas: Canvas, values: Carrying): void {
  const { ground, lift } = values;
  if (!ground) return;
  const motion = motionOf(ground, values, canvas.base.creation.cell);
  layCutting(canvas, cuttingOf(canvas, ground), boundsOfGround(ground), motion, toUnits(lift));
}

function heal(canvas: Canvas, { ground }: Taking): void {
  if (ground) healUnder(canvas, cuttingOf(canvas, ground), boundsOfGround(ground));
}

function lackingGround(): never {
  throw new InputError('its ground has not been taken yet.');
}

const shared = {
  check: checkArea,
  completion: ({ ground }: Taking) => (ground ? undefined : lackingGround),
  assets: ({ ground }: Taking) => (ground ? [ground.asset] : []),
  assetKind: () => 'a piece of ground' as const,
};

const exampleOf = (tool: string, more?: object): EditJson => ({
  tool,
  outline: [20, 100, 100, 20].map((x, index) => [x, index < 2 ? 20 : 100]),
  feather: 8,
  ...more,
});

export const moveArea = defineTool<typeof parameters>({
  ...shared,
  name: 'move-area',
  description: 'Moves an area with all that is on it, and leaves a smooth skin over its rim.',
  parameters,
  example: exampleOf('move-area', { by: [100, 0], turn: 0 }),
  land: {
    areas: (values, { cell }) => [...sourceAreas(values), ...landingAreas(values, cell)],
    margin: () => 1,
    apply(canvas, values) {
      // An area that is only lifted keeps the detail in its feather.
      if (values.ground && !motionOf(values.ground, values, 1).isStill) heal(canvas, values);
      lay(canvas, values);
    },
  },
});

export const copyArea = defineTool<typeof parameters>({
  ...shared,
  name: 'copy-area',
  description: 'Copies an area with all that is on it.',
  parameters,
  example: exampleOf('copy-area', { by: [0, 120] }),
  land: { areas: (values, { cell }) => landingAreas(values, cell), apply: lay },
});

export const clearArea = defineTool<typeof taking>({
  ...shared,
  name: 'clear-area',
  description: 'Takes an area away with all that is on it, and leaves a smooth skin over its rim.',
  parameters: taking,
  example: exampleOf('clear-area'),
  land: { areas: sourceAreas, margin: () => 1, apply: heal },
});

export const carryingTools: readonly Tool[] = [moveArea, copyArea, clearArea];

export const isCarryingTool = (kind: Tool | undefined): boolean =>
  carryingTools.some((tool) => isVersionOf(kind, tool));

/** Whether the engine has yet to make a stroke of this edit. */
export const needsGround = ({ kind, values }: { kind: Tool; values: unknown }): boolean =>
  isCarryingTool(kind) && !(values as Taking).ground;
