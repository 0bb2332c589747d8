/** What a world is made with. Tools are given these values, so they stand apart from the `create` tool. */
import {
  choice,
  number,
  optional,
  pair,
  record,
  seed,
  type Values,
  withDefault,
} from './parameters/index.js';
import { PRESET_NAMES } from './presets/index.js';
import { MAX_WORLD_BLOCKS } from './space.js';

export const creationParameters = {
  blocks: pair('Blocks east and south from block (0, 0).', { min: 1, max: MAX_WORLD_BLOCKS }),
  cell: withDefault(number("A cell's side.", { min: 0.01, max: 1_000_000, unit: 'm', steps: 1_000_000 }), 1),
  preset: withDefault(choice('The land to start from.', PRESET_NAMES), 'flat'),
  seed: seed('Varies the land.'),
  hex: optional(
    record('Makes a hex map.', {
      size: number("From a hexagon's centre to a corner.", { min: 0.04, max: 640_000, unit: 'm' }),
      step: withDefault(number('The height of one level.', { min: 0.01, max: 60, unit: 'm' }), 2),
      irregularity: withDefault(number('How far the seed bends the grid.', { min: 0, max: 1 }), 0),
    }),
  ),
};

/** What is fixed when a world is made. */
export type Creation = Values<typeof creationParameters>;
