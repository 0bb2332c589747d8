/** Where rising water would first leave a basin. */
import FlatQueue from 'flatqueue';
import { entryOf } from '../../base/collections.js';
import { TILE_VERTICES } from '../space.js';
import { type Lake, sourceOf } from './lake.js';
import { indexInTile, TileHeights, tileKeyAt, type TileReader } from './tile-heights.js';

/** The lowest pass in a basin's rim, in metres. */
export interface Spill {
  readonly x: number;
  readonly z: number;
  readonly level: number;
  /** Whether the water meets the land's edge there, and not lower ground. */
  readonly isEdge: boolean;
}

/** The search gives up on a basin with more vertices than this. */
const MOST_VERTICES = 1 << 20;
/** A hollow with fewer vertices, or shallower than this many cells' lengths, is only a dent in a basin's floor. */
const FEWEST_VERTICES = 30;
const LEAST_DEPTH = 0.5;
/** A pass counts once the ground beyond it adds this share to the water's area. */
const OVERFLOW = 0.5;
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Floods from a point, always at the lowest vertex next. Undefined off the land, or if the basin is too large. */
export function* findSpill(
  at: Lake['at'],
  cell: number,
  read: TileReader,
): Generator<void, Spill | undefined, void> {
  const ground = new TileHeights(read);
  const seen = new Map<number, Uint8Array>();
  const queue = new FlatQueue<readonly [x: number, z: number]>();
  /** Returns whether the vertex is on the land. */
  const reach = (x: number, z: number): boolean => {
    const height = ground.at(x, z);
    if (Number.isNaN(height)) return false;
    const marks = entryOf(seen, tileKeyAt(x, z), () => new Uint8Array(TILE_VERTICES));
    if (!marks[indexInTile(x, z)]) queue.push([x, z], height);
    marks[indexInTile(x, z)] = 1;
    return true;
  };
  const source = sourceOf(at, cell);
  const floor = ground.at(...source);
  let pass = { x: at[0], z: at[1], level: floor, before: 0 };
  reach(...source);
  for (let count = 0, next = queue.pop(); next && count < MOST_VERTICES; count++, next = queue.pop()) {
    const [x, z] = next;
    const height = ground.at(x, z);
    if (height > pass.level) pass = { x: x * cell, z: z * cell, level: height, before: count };
    const { before, ...place } = pass;
    const isEdge = STEPS.filter(([east, south]) => !reach(x + east, z + south)).length > 0;
    const isBasin = before >= FEWEST_VERTICES && pass.level - floor >= LEAST_DEPTH * cell;
    if (isEdge || (isBasin && count > before * (1 + OVERFLOW)))
      return { ...place, isEdge: isEdge && count === before };
    if (count % TILE_VERTICES === 0) yield;
  }
  return undefined;
}
