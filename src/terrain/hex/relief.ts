/** The ground that hex levels make: flat tops, and a riser, a tread and a riser between neighbours. */
import type { Creation } from '../creation-parameters.js';
import { landOf } from '../presets/index.js';
import { type BaseShape, smoothstep } from '../presets/noise.js';
import { HexGrid, hexKey, type Triangle } from './grid.js';

export const MAX_LEVEL = 250;
/** The share of the way from a hexagon's edge to its centre that the terraces take. */
export const TERRACE_SHARE = 0.3;
/** A strategy map wants a few levels, so the starting land is pressed flatter before it is rounded to them. */
const LEVELS_PER_CELL = 1 / 11;
const CACHED_LEVELS = 1 << 16;

const stairs = (share: number): number => (smoothstep(0, 0.42, share) + smoothstep(0.58, 1, share)) / 2;

/** A hexagon's part in the relief: 1 on its top, a half on its edge, and 0 past its terraces. */
export function claimOf({ shares }: Triangle, corner: number): number {
  const lead = shares[corner] - Math.max(shares[(corner + 1) % 3], shares[(corner + 2) % 3]);
  return Math.min(1, Math.max(0, 0.5 + lead / (2 * TERRACE_SHARE)));
}

/** The height, in levels, at a position in a triangle of hexagons of these three levels. */
export function levelIn(triangle: Triangle, a: number, b: number, c: number): number {
  if (a === b && b === c) return a;
  const ofA = claimOf(triangle, 0);
  const ofB = claimOf(triangle, 1);
  const ofC = claimOf(triangle, 2);
  const lowest = Math.min(a, b, c);
  const highest = Math.max(a, b, c);
  const middle = a + b + c - lowest - highest;
  const reaching = (level: number) =>
    stairs(((a >= level ? ofA : 0) + (b >= level ? ofB : 0) + (c >= level ? ofC : 0)) / (ofA + ofB + ofC));
  return lowest + (middle - lowest) * reaching(middle) + (highest - middle) * reaching(highest);
}

/** The level that each hexagon starts with. */
export function startingLevels(creation: Creation, land: BaseShape): (q: number, r: number) => number {
  if (!creation.hex || creation.preset === 'flat') return () => 0;
  const grid = new HexGrid(creation);
  const known = new Map<number, number>();
  return (q, r) => {
    let level = known.get(hexKey(q, r));
    if (level === undefined) {
      const { x, z } = grid.centreOf(q, r);
      const cells = land(x, z) / creation.cell;
      // Whatever lies under the sea stays under it: wide shallows, then deep water.
      level = cells < 0 ? Math.floor((-cells * cells) / 70) : Math.round(cells * LEVELS_PER_CELL + 0.1);
      level = Math.max(-MAX_LEVEL, Math.min(MAX_LEVEL, level));
      if (known.size >= CACHED_LEVELS) known.clear();
      known.set(hexKey(q, r), level);
    }
    return level;
  };
}

/** A starting land, rounded to hex levels. */
function terraced(creation: Creation, land: BaseShape): BaseShape {
  const grid = new HexGrid(creation);
  const levelOf = startingLevels(creation, land);
  return (x, z) => {
    const triangle = grid.triangleAt(x, z);
    const { q, r } = triangle;
    return grid.step * levelIn(triangle, levelOf(q[0], r[0]), levelOf(q[1], r[1]), levelOf(q[2], r[2]));
  };
}

/** The land that a world starts with: its preset, which a hex map rounds to levels. */
export const baseShapeOf = (creation: Creation): BaseShape =>
  creation.hex && creation.preset !== 'flat' ? terraced(creation, landOf(creation)) : landOf(creation);
