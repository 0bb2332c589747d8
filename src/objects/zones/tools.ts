/** The edits of zones and paths, and the one that gives a road what a path has. The last one wins, field by field. */
import { InputError } from '../../base/input-error.js';
import { boundsOfCorners, outline } from '../../terrain/area/outline.js';
import {
  boolean,
  choice,
  color,
  list,
  number,
  optional,
  strokeId,
  text,
  type Values,
} from '../../terrain/parameters/index.js';
import { MAX_HEIGHT_METRES, union } from '../../terrain/space.js';
import { defineTool } from '../../terrain/tool.js';
import { BUILT_IN_MODELS, ROW_MODELS } from '../models.js';
import {
  assetsAmong,
  boundsAt,
  MAX_OBJECT_NAME_LENGTH,
  model,
  properties,
  scale,
  spot,
} from '../parameters.js';
import { type PropertyValue, UNTINTED } from '../types.js';
import { NO_MODEL } from './rows.js';
import { type Described, type Path, type Repeat, type RoadDetails, SIDES, type Zone } from './types.js';

export const MAX_PATH_POINTS = 2000;
export const DEFAULT_ZONE_HEIGHT = 4;

export const NO_REPEAT: Repeat = {
  ...{ model: NO_MODEL, spacing: 4, side: 'middle', offset: 0 },
  ...{ scale: [1, 1, 1], turn: 0, above: 0, color: UNTINTED, solid: true },
};

const metres = (description: string, min: number, max = MAX_HEIGHT_METRES) =>
  number(description, { min, max, unit: 'm', steps: 1000 });

const described = {
  name: optional(text('Its name, in the editor and in exports.', { max: MAX_OBJECT_NAME_LENGTH })),
  properties: optional(properties('Text, numbers and booleans for the game. null removes a property.')),
  private: optional(boolean('Keeps it from watchers, and out of the feed for games.')),
  near: optional(spot('Marks a change, which never makes a new one, and says where review lists it.')),
};

const identified = {
  id: optional(text('Any text by which later edits can change it.', { min: 1, max: 64 })),
  delete: optional(boolean('Deletes it.')),
};

const repeating = {
  model: optional(
    model('A model to repeat along it, built in or imported. `none` repeats nothing.', [
      NO_MODEL,
      ...ROW_MODELS,
      ...BUILT_IN_MODELS,
    ]),
  ),
  spacing: optional(metres('From one piece to the next. 4 m at first.', 0.1)),
  side: optional(choice('Where the pieces stand, seen from its start.', SIDES)),
  offset: optional(
    metres("How far out from a path or a road's edge. In the middle, how far to the right.", -1000, 1000),
  ),
  joined: optional(
    boolean('Stretches and tilts the pieces until they meet. At first only fence and wall do.'),
  ),
  scale: optional(scale("Each piece's scale: [x, y, z] or one number.")),
  turn: optional(
    number('The turn of pieces that are not joined, clockwise from above.', {
      ...{ min: -360, max: 360, unit: '°', steps: 100 },
    }),
  ),
  above: optional(metres("The pieces' height above the ground.", -MAX_HEIGHT_METRES)),
  color: optional(color("Multiplies the model's colours.")),
  solid: optional(boolean('Whether the pieces stop a walker.')),
};

const repeatedAssets = {
  assets: ({ model }: { readonly model?: string }) => (model === NO_MODEL ? [] : assetsAmong([model])),
  assetKind: () => 'a model' as const,
};

export const zoneTool = defineTool({
  name: 'zone',
  description:
    'Marks out a named zone for the game, or changes or deletes the one with this id. Omitted fields stay as they are.',
  parameters: {
    ...identified,
    ...described,
    outline: optional(outline('Its corners: [[x, z], …].')),
    height: optional(metres(`How far it reaches above the ground. ${DEFAULT_ZONE_HEIGHT} m at first.`, 0.01)),
  },
  example: {
    ...{ tool: 'zone', id: 'gate', name: 'gate' },
    outline: [
      [110, 110],
      [130, 110],
      [130, 120],
    ],
    ...{ height: 6, properties: { event: 'ambush' } },
  },
  check({ id, outline, near }) {
    if (id === undefined && (!outline || near))
      throw new InputError('give an outline and no near to make a new one, or the id of the one to change.');
  },
  place: ({ outline, near }, { cell }) => (outline ? boundsOfCorners(outline) : near && boundsAt(near, cell)),
});

export const pathTool = defineTool({
  name: 'path',
  description:
    'Draws a path, which may repeat a model, or changes or deletes the one with this id. Omitted fields stay as they are.',
  parameters: {
    ...identified,
    ...described,
    points: optional(list('Its points, in order.', spot('[x, z]'), { min: 2, max: MAX_PATH_POINTS })),
    closed: optional(boolean('Joins its last point to its first.')),
    ...repeating,
  },
  example: {
    ...{ tool: 'path', id: 'paddock' },
    points: [
      [40, 90],
      [140, 90],
    ],
    ...{ model: 'fence', spacing: 4 },
  },
  check({ id, points, near }) {
    if (id === undefined && (!points || near))
      throw new InputError('give points and no near to make a new one, or the id of the one to change.');
    if (points?.every(([x, z]) => x === points[0][0] && z === points[0][1]))
      throw new InputError('the points must not all lie in one place.');
  },
  ...repeatedAssets,
  place: ({ points, near }, { cell }) =>
    (points ?? (near && [near]))?.map((point) => boundsAt(point, cell)).reduce(union),
});

/** It carries none of the road's own values, so it merges with a teammate's change to them. */
export const roadDetailsTool = defineTool({
  name: 'road-details',
  description: 'Gives a road a name, properties or a model to repeat. Omitted fields stay as they are.',
  parameters: { road: strokeId('The stroke that made the road.'), ...described, ...repeating },
  ...repeatedAssets,
  place: ({ near }, { cell }) => near && boundsAt(near, cell),
});

export type ZoneValues = ReturnType<typeof zoneTool.codec.parse>;
export type PathValues = ReturnType<typeof pathTool.codec.parse>;
export type RoadDetailsValues = ReturnType<typeof roadDetailsTool.codec.parse>;

/** Whose edit it is, and of what. */
type Signed = Pick<Described, 'id' | 'author'>;

function describedAfter(
  before: Described | undefined,
  values: Values<typeof described>,
  { id, author }: Signed,
): Described {
  const entries = Object.entries({ ...before?.properties, ...values.properties });
  return {
    id,
    author,
    name: values.name ?? before?.name ?? '',
    properties: Object.fromEntries(
      entries.filter((entry): entry is [string, PropertyValue] => entry[1] !== null),
    ),
    private: values.private ?? before?.private ?? false,
  };
}

/** The fields of an edit that say how a model is repeated. */
export const repeatFieldsIn = (values: object): Partial<Repeat> =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in repeating));

/** A new shape for one that a teammate has deleted meanwhile must not bring it back without its name and properties. */
const isGone = (before: Described | undefined, values: ZoneValues | PathValues): boolean =>
  values.delete === true || (!before && values.near !== undefined);

/** Undefined if the edit deletes it, or changes one that is not there. */
export function zoneAfter(
  before: Zone | undefined,
  values: ZoneValues,
  by: Signed,
  cell: number,
): Zone | undefined {
  const outline = values.outline?.map(({ x, z }) => [x * cell, z * cell] as const) ?? before?.outline;
  if (!outline || isGone(before, values)) return undefined;
  const height = values.height ?? before?.height ?? DEFAULT_ZONE_HEIGHT;
  return { kind: 'zone', ...describedAfter(before, values, by), outline, height };
}

/** Undefined if the edit deletes it, or changes one that is not there. */
export function pathAfter(before: Path | undefined, values: PathValues, by: Signed): Path | undefined {
  const { points = before?.points, closed = before?.closed ?? false } = values;
  if (!points || isGone(before, values)) return undefined;
  const repeat = { ...NO_REPEAT, ...before?.repeat, ...repeatFieldsIn(values) };
  return { kind: 'path', ...describedAfter(before, values, by), points, closed, repeat };
}

export const roadDetailsAfter = (
  before: RoadDetails | undefined,
  values: RoadDetailsValues,
  by: Signed,
): RoadDetails => ({
  ...describedAfter(before, values, by),
  repeat: { ...NO_REPEAT, ...before?.repeat, ...repeatFieldsIn(values) },
});

/** The fields of a `zone` edit that makes this zone, in metres as a script gives them. */
export const fieldsOfZone = ({ name, properties, outline, height, ...zone }: Zone) => ({
  ...{ name, properties, private: zone.private, outline, height },
});

/** Likewise for a `path` edit. */
export const fieldsOfPath = ({ name, properties, points, closed, repeat, ...path }: Path) => ({
  ...{ name, properties, private: path.private, points, closed, ...repeat },
});

/** Likewise for a `road-details` edit, but for its `road`. */
export const fieldsOfRoadDetails = ({ name, properties, repeat, ...details }: RoadDetails) => ({
  ...{ name, properties, private: details.private, ...repeat },
});
