import { InputError } from '../base/input-error.js';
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
import { type Block, BLOCK_CELLS, MAX_WORLD_BLOCKS } from './space.js';
import { defineTool } from './tool.js';

/** A hexagon's size, centre to corner, in cells. Below the least its terraces would not fit between vertices; the most bounds an edit's cost. */
export const HEX_CELLS = { min: 4, max: 64 };

const parameters = {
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
export type Creation = Values<typeof parameters>;

export const create = defineTool({
  name: 'create',
  description: 'Makes the world.',
  role: 'internal',
  parameters,
  check({ hex, cell }) {
    const [min, max] = [HEX_CELLS.min * cell, HEX_CELLS.max * cell];
    if (hex && (hex.size < min || hex.size > max))
      throw new InputError(
        `hex: size: expected ${min} to ${max} m with cells of ${cell} m, but got ${hex.size}.`,
      );
  },
});

/** Reads a size like `4x4`: blocks east, then south. */
export function parseBlockCount(text: string): Block {
  const [, east, south] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.map(Number) ?? [];
  if (!(east >= 1 && south >= 1))
    throw new InputError(`"${text}" is not a size in blocks. Write east × south, like 4x4.`);
  if (Math.max(east, south) > MAX_WORLD_BLOCKS) {
    const limit = `${MAX_WORLD_BLOCKS}x${MAX_WORLD_BLOCKS} blocks (${MAX_WORLD_BLOCKS * BLOCK_CELLS + 1} vertices a side)`;
    throw new InputError(`A world of ${text.trim()} blocks is past the limit of ${limit}.`);
  }
  return [east, south];
}
