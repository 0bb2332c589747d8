/** The edits that place, change and delete one object or marker. */
import { InputError } from '../base/input-error.js';
import type { Creation } from '../terrain/creation.js';
import {
  boolean,
  color,
  list,
  number,
  optional,
  type Parameter,
  text,
  type Values,
} from '../terrain/parameters/index.js';
import { MAX_HEIGHT_METRES } from '../terrain/space.js';
import { defineTool } from '../terrain/tool.js';
import { PLACEABLE_MODELS } from './models.js';
import {
  assetsAmong,
  boundsAt,
  MAX_OBJECT_NAME_LENGTH,
  model,
  properties,
  scale,
  spot,
} from './parameters.js';
import type { Pose } from './types.js';

const metres = (description: string) =>
  number(description, { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, unit: 'm', steps: 1000 });
const degrees = (description: string) => number(description, { min: -360, max: 360, unit: '°', steps: 100 });

const shared = {
  id: optional(text('Any text by which later edits can change it.', { min: 1, max: 64 })),
  name: optional(text('Its name, in the editor and in exports.', { max: MAX_OBJECT_NAME_LENGTH })),
  at: optional(spot('Where it stands: [x, z].')),
  above: optional(metres('Its height above the ground, which it then rides.')),
  y: optional(metres('A fixed height, which sculpting leaves alone.')),
  turn: optional(degrees('Its turn, clockwise from above.')),
  tilt: optional(
    list('Degrees about its own x and z axes.', degrees(''), { min: 2, max: 2 }) as Parameter<Pose['tilt']>,
  ),
  delete: optional(boolean('Deletes it.')),
  near: optional(spot('Where a change without `at` is listed in review.')),
};
export type SharedValues = Values<typeof shared>;

function checkShared(values: SharedValues, places: boolean, needed: string): void {
  if (values.above !== undefined && values.y !== undefined)
    throw new InputError('give above or y, not both.');
  if (!places && values.id === undefined) {
    throw new InputError(`give ${needed} and at to place a new one, or the id of the one to change.`);
  }
}

function place({ at, near }: SharedValues, { cell }: Creation) {
  const where = at ?? near;
  return where && boundsAt(where, cell);
}

const MODEL_WORDS = 'A built-in model, or the hash of an imported one.';

const firstParameters = {
  ...shared,
  model: optional(model(MODEL_WORDS)),
  scale: optional(
    scale("[x, y, z] or one number. A box's, ramp's or cylinder's scale is its size in metres."),
  ),
  color: optional(color("Multiplies the model's colours.")),
  solid: optional(boolean('Whether it stops a walker.')),
};

const firstObject = defineTool({
  name: 'object',
  description:
    'Places a model, or changes or deletes the object with this id. Omitted fields stay as they are.',
  parameters: firstParameters,
  example: { tool: 'object', id: 'tower', model: 'cylinder', at: [128, 128], scale: [4, 10, 4] },
  check: (values) => checkShared(values, values.model !== undefined && values.at !== undefined, 'model'),
  assets: (values) => assetsAmong([values.model]),
  assetKind: () => 'a model',
  maskable: true,
  place,
});

export const objectTool = defineTool<typeof firstParameters>({
  ...firstObject,
  previous: firstObject,
  parameters: { ...firstParameters, model: optional(model(MODEL_WORDS, PLACEABLE_MODELS)) },
});

export const markerTool = defineTool({
  name: 'marker',
  description:
    'Places a named marker, or changes or deletes the one with this id. Omitted fields stay as they are.',
  parameters: {
    ...shared,
    properties: optional(properties('Text, numbers and booleans for the game. null removes a property.')),
    private: optional(boolean('Keeps it from watchers, and out of the feed for games.')),
  },
  example: { tool: 'marker', id: 'start', name: 'spawn', at: [120, 128], properties: { team: 'red' } },
  check: (values) => checkShared(values, values.name !== undefined && values.at !== undefined, 'name'),
  maskable: true,
  place,
});

export type ObjectValues = ReturnType<typeof objectTool.codec.parse>;
export type MarkerValues = ReturnType<typeof markerTool.codec.parse>;
