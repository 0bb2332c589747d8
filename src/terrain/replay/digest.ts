import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { createSha256 } from '../../base/native.js';
import type { Layout } from '../source.js';
import { type Block, blockBounds, type Bounds, UNITS_PER_METRE } from '../space.js';
import { Plane } from './tiles.js';

/**
 * Reads one plane over a rectangle, north row first. The result need only stay valid until the next read, and may be
 * empty if it would be all zeros.
 */
export type PlaneReader = (bounds: Bounds, plane: Plane) => Int32Array;

export interface BlockDigest {
  readonly hash: Uint8Array;
  readonly lowest: number;
  readonly highest: number;
}

export interface LandDigest {
  readonly minHeight: number;
  readonly maxHeight: number;
  readonly fingerprint: string;
}

const bytesOf = (values: Int32Array) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** Hashes the visible content of a block: its heights, and its paint and holes if it has any. */
export function digestBlock(block: Block, read: PlaneReader): BlockDigest {
  const vertices = blockBounds(block);
  const heights = read(vertices, Plane.heights);
  const hash = createSha256().update(bytesOf(heights));
  const range = rangeOf(heights);
  const cells = { ...vertices, maxX: vertices.maxX - 1, maxZ: vertices.maxZ - 1 };
  for (const plane of [Plane.paintLow, Plane.paintHigh, Plane.holes]) {
    const values = read(plane === Plane.holes ? cells : vertices, plane);
    if (!isBlank(values)) hash.update(Uint8Array.of(plane)).update(bytesOf(values));
  }
  return { hash: hash.digest(), ...range };
}

function rangeOf(heights: Int32Array): { lowest: number; highest: number } {
  let lowest = heights[0];
  let highest = lowest;
  for (let index = 1; index < heights.length; index++) {
    if (heights[index] < lowest) lowest = heights[index];
    if (heights[index] > highest) highest = heights[index];
  }
  return { lowest, highest };
}

function isBlank(values: Int32Array): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] !== 0) return false;
  return true;
}

/** Combines the digests of the visible blocks into the land's fingerprint and range of heights. */
export function digestLand({ cell, blocks }: Layout, digestOf: (block: Block) => BlockDigest): LandDigest {
  const hash = createSha256().update(utf8ToBytes(`${cell};`));
  let [lowest, highest] = blocks.length > 0 ? [Infinity, -Infinity] : [0, 0];
  for (const block of blocks) {
    const digest = digestOf(block);
    hash.update(utf8ToBytes(`${block.join()};`)).update(digest.hash);
    lowest = Math.min(lowest, digest.lowest);
    highest = Math.max(highest, digest.highest);
  }
  return {
    minHeight: lowest / UNITS_PER_METRE,
    maxHeight: highest / UNITS_PER_METRE,
    fingerprint: bytesToHex(hash.digest()),
  };
}
