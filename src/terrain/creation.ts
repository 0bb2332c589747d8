import { PRESET_NAMES } from './base/presets.js';
import { choice, integer, number, pair, type Values, withDefault } from './parameters/index.js';
import { MAX_WORLD_BLOCKS } from './space.js';
import { defineTool } from './tool.js';

const parameters = {
  blocks: pair('Blocks east and south from block (0, 0).', { min: 1, max: MAX_WORLD_BLOCKS }),
  cell: withDefault(number("A cell's side.", { min: 0.01, max: 1_000_000, unit: 'm', steps: 1_000_000 }), 1),
  preset: withDefault(choice('The land to start from.', PRESET_NAMES), 'flat'),
  seed: withDefault(integer('Varies the land.', { min: 0, max: 2 ** 32 - 1 }), 0),
};

/** What is fixed when a world is made. */
export type Creation = Values<typeof parameters>;

export const create = defineTool({
  name: 'create',
  description: 'Makes the world.',
  role: 'internal',
  parameters,
});
