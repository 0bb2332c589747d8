import { InputError } from './input-error.js';
import { type Block, BLOCK_CELLS, MAX_WORLD_BLOCKS } from './space.js';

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
