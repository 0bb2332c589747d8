/** A ledger as a top-down grid, small enough to drape over the land. */
import { Plane, type Tile } from '../../terrain/engine/tiles.js';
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
/** Paint, holes, objects and new land have no height of their own, and weigh as much as a metre. */
const MARK_UNITS = UNITS_PER_METRE;
const NO_MARKS = new Uint8Array(TILE_VERTICES);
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

/** For each vertex of one tile, the two authors who changed it most. Sizes are in the heights' units. */
class Ranking {
  private readonly most = new Int32Array(TILE_VERTICES);
  private readonly next = new Int32Array(TILE_VERTICES);
  private readonly sum = new Int32Array(TILE_VERTICES);
  private readonly leader = new Uint16Array(TILE_VERTICES);
  private readonly runnerUp = new Uint16Array(TILE_VERTICES);

  clear(): void {
    for (const values of [this.most, this.next, this.sum, this.leader, this.runnerUp]) values.fill(0);
  }

  add(author: number, rise: Int32Array, marks: Uint8Array = NO_MARKS): void {
    const { most, next, sum, leader, runnerUp } = this;
    for (let index = 0; index < TILE_VERTICES; index++) {
      const size = Math.max(Math.abs(rise[index]), marks[index] * MARK_UNITS);
      sum[index] += rise[index];
      if (size <= next[index]) continue;
      const isFirst = size > most[index];
      next[index] = isFirst ? most[index] : size;
      runnerUp[index] = isFirst ? leader[index] : author;
      if (!isFirst) continue;
      most[index] = size;
      leader[index] = author;
    }
  }

  drawInto(map: ChangeMap, { minX, minZ }: Bounds, was: Int32Array, now: Int32Array): void {
    const { most, next, sum, leader, runnerUp } = this;
    const { x, z, stride, width, amount, first, second, rise } = map;
    for (let row = 0, index = 0; row < TILE_SIZE; row++) {
      const rowStart = Math.floor((minZ - z + row) / stride) * width;
      for (let column = 0; column < TILE_SIZE; column++, index++) {
        const pixel = rowStart + (((minX - x + column) / stride) | 0);
        if (most[index] / UNITS_PER_METRE <= amount[pixel]) continue;
        amount[pixel] = most[index] / UNITS_PER_METRE;
        first[pixel] = leader[index];
        second[pixel] = next[index] >= SHARE * most[index] ? runnerUp[index] : 0;
        const isOldLand = was[index] !== NO_LAND && now[index] !== NO_LAND;
        rise[pixel] = (isOldLand ? now[index] - was[index] : sum[index]) / UNITS_PER_METRE;
      }
    }
  }
}

/** Undefined if no ground changed. It can be paused. */
export function* mapOf(
  ledger: Ledger,
  { before, after }: Ends,
): Generator<void, ChangeMap | undefined, void> {
  if (ledger.tiles.size === 0) return undefined;
  const { minX: x, minZ: z, maxX, maxZ } = [...ledger.tiles.keys()].map(tileBounds).reduce(union);
  const stride = Math.ceil((Math.max(maxX - x, maxZ - z) + 1) / LONGEST_SIDE);
  const [width, height] = [Math.ceil((maxX - x + 1) / stride), Math.ceil((maxZ - z + 1) / stride)];
  const [first, second] = [new Uint16Array(width * height), new Uint16Array(width * height)];
  const [amount, rise] = [new Float32Array(width * height), new Float32Array(width * height)];
  const authors = [...new Set(ledger.changes.map(({ author }) => author))];
  const map = { x, z, stride, width, height, authors, first, second, amount, rise };
  const { pool, machine } = after.ground;
  const heightsOf = ({ pages }: Tile) => machine.ints(pages[Plane.heights], TILE_VERTICES);
  const ranking = new Ranking();

  for (const [key, accounts] of ledger.tiles) {
    ranking.clear();
    for (const [author, { rise, marks }] of accounts)
      ranking.add(authors.indexOf(author) + 1, machine.ints(rise, TILE_VERTICES), marks);
    const was = pool.keep(before.tileAt(key));
    const now = after.tileAt(key);
    ranking.drawInto(map, tileBounds(key), heightsOf(was), heightsOf(now));
    yield pool.release(was);
  }
  return map;
}
