/** A ledger as a top-down grid, small enough to drape over the land. */
import { Plane } from '../../terrain/engine/tiles.js';
import {
  type Bounds,
  NO_LAND,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
  union,
  UNITS_PER_METRE,
} from '../../terrain/space.js';
import type { Ends } from './attribution.js';
import type { Ledger } from './ledger.js';

const LONGEST_SIDE = 1280;
/** Paint, holes, objects and new land have no height of their own, and weigh as much as this many metres. */
export const MARK_METRES = 0.25;
/** An author shares a spot with the one who changed it most if they did at least this much of that. */
const SHARE = 0.25;

/** North row first. A pixel stands for `stride` × `stride` vertices, and shows the one that changed most. */
export interface ChangeMap {
  /** The north-west vertex. */
  readonly x: number;
  readonly z: number;
  readonly stride: number;
  readonly width: number;
  readonly height: number;
  readonly authors: readonly string[];
  /** One more than the place in `authors` of who changed it most, or 0. */
  readonly first: Uint16Array;
  /** The same for who shares it with them. */
  readonly second: Uint16Array;
  /** By how many metres the first changed it. */
  readonly amount: Float32Array;
  /** How many metres higher it is at the range's end than at its start. */
  readonly rise: Float32Array;
}

/** The ground that a map covers, in metres. A vertex lies in the middle of its pixel. */
export function mapBounds({ x, z, stride, width, height }: ChangeMap, cell: number): Bounds {
  const [minX, minZ] = [(x - 0.5) * cell, (z - 0.5) * cell];
  return { minX, minZ, maxX: minX + width * stride * cell, maxZ: minZ + height * stride * cell };
}

/** Undefined if no ground changed. It can be paused. */
export function* mapOf(ledger: Ledger, { before, after }: Ends): Generator<void, ChangeMap | undefined> {
  if (ledger.tiles.size === 0) return undefined;
  const { minX, minZ, maxX, maxZ } = [...ledger.tiles.keys()].map(tileBounds).reduce(union);
  const stride = Math.ceil((Math.max(maxX - minX, maxZ - minZ) + 1) / LONGEST_SIDE);
  const [width, height] = [Math.ceil((maxX - minX + 1) / stride), Math.ceil((maxZ - minZ + 1) / stride)];
  const [first, second] = [new Uint16Array(width * height), new Uint16Array(width * height)];
  const [amount, rise] = [new Float32Array(width * height), new Float32Array(width * height)];
  const authors = [...new Set(ledger.changes.map(({ author }) => author))];
  const { pool, machine } = after.ground;

  for (const [key, accounts] of ledger.tiles) {
    const tile = tileBounds(key);
    const parts = [...accounts].map(([author, { rise, marks }]) => ({
      number: authors.indexOf(author) + 1,
      start: rise >>> 2,
      marks,
    }));
    const was = pool.keep(before.tileAt(key));
    const [from, to] = [was, after.tileAt(key)].map(({ pages }) => pages[Plane.heights] >>> 2);
    const { words } = machine;
    for (let index = 0; index < TILE_VERTICES; index++) {
      let most = 0;
      let next = 0;
      let leader = 0;
      let runnerUp = 0;
      let sum = 0;
      for (let part = 0; part < parts.length; part++) {
        const { number, start, marks } = parts[part];
        sum += words[start + index];
        let metres = Math.abs(words[start + index]) / UNITS_PER_METRE;
        if (marks !== undefined && marks[index] && metres < MARK_METRES) metres = MARK_METRES;
        if (metres > most) {
          next = most;
          runnerUp = leader;
          most = metres;
          leader = number;
        } else if (metres > next) {
          next = metres;
          runnerUp = number;
        }
      }
      const column = Math.floor((tile.minX - minX + (index % TILE_SIZE)) / stride);
      const pixel = Math.floor((tile.minZ - minZ + Math.floor(index / TILE_SIZE)) / stride) * width + column;
      if (most <= amount[pixel]) continue;
      amount[pixel] = most;
      first[pixel] = leader;
      second[pixel] = next >= SHARE * most ? runnerUp : 0;
      const isOldLand = words[from + index] !== NO_LAND && words[to + index] !== NO_LAND;
      rise[pixel] = (isOldLand ? words[to + index] - words[from + index] : sum) / UNITS_PER_METRE;
    }
    yield pool.release(was);
  }
  return { x: minX, z: minZ, stride, width, height, authors, first, second, amount, rise };
}
