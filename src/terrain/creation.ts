import { InputError } from '../base/input-error.js';
import { creationParameters } from './creation-parameters.js';
import { type Block, BLOCK_CELLS, MAX_WORLD_BLOCKS } from './space.js';
import { defineTool } from './tool.js';

export type { Creation } from './creation-parameters.js';

/** A hexagon's size, centre to corner, in cells. Below the least its terraces would not fit between vertices; the most bounds an edit's cost. */
export const HEX_CELLS = { min: 4, max: 64 };

export const create = defineTool({
  name: 'create',
  description: 'Makes the world.',
  role: 'internal',
  parameters: creationParameters,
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
