/**
 * How a live export does only what changed. Its scenes share every object that has not changed, and work is remembered
 * with the object that it was made from, for as long as that lives. A single export shares nothing with another, so
 * its caller owns the files.
 */
import { bytesToHex } from '@noble/hashes/utils.js';
import { createSha256 } from '../../base/native.js';
import { keepUnchanged } from '../../base/unchanged.js';
import type { Samples } from '../../terrain/source.js';
import { blockOf, type Bounds, gridKey } from '../../terrain/space.js';
import type { ExportScene } from '../export-scene.js';

const results = new WeakMap<object, Map<string, { inputs: unknown; result: unknown }>>();

/**
 * Runs `make` unless its last result for this `source` and `purpose` came from equal `inputs`. Those are plain data,
 * and must hold all that `make` reads beside the source.
 */
export function memoized<T>(source: object, purpose: string, inputs: unknown, make: () => T): T {
  const byPurpose = results.get(source) ?? new Map<string, { inputs: unknown; result: unknown }>();
  results.set(source, byPurpose);
  const last = byPurpose.get(purpose);
  if (last && keepUnchanged(last.inputs, inputs) === last.inputs) {
    // Equal inputs take the place of the earlier ones, which can then be freed.
    last.inputs = inputs;
    return last.result as T;
  }
  const result = make();
  byPurpose.set(purpose, { inputs, result });
  if (result instanceof Promise) result.catch(() => byPurpose.delete(purpose));
  return result;
}

/** The same for work that reads the land within `bounds`. It is redone when a block that holds any of it changes. */
export function memoizedOnLand<T>(
  { samples }: Pick<ExportScene, 'samples'>,
  bounds: Bounds,
  purpose: string,
  inputs: unknown,
  make: () => T,
): T {
  const blocks = new Map<number, Samples>();
  for (let z = blockOf(bounds.minZ - 1); z <= blockOf(bounds.maxZ); z++) {
    for (let x = blockOf(bounds.minX - 1); x <= blockOf(bounds.maxX); x++) {
      const block = samples.get(gridKey(x, z));
      if (block) blocks.set(gridKey(x, z), block);
    }
  }
  const [first] = blocks.values();
  return first ? memoized(first, purpose, [bounds, blocks, inputs], make) : make();
}

/** The first 16 hex digits of the bytes' SHA-256. Nobody may change the bytes afterwards. */
export const fileHashOf = (bytes: Uint8Array): string =>
  memoized(bytes, 'hash', undefined, () => bytesToHex(createSha256().update(bytes).digest()).slice(0, 16));
