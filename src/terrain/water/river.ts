/** The water in a river's bed. It rests on the ground as it is now, and ends where it meets a lake or the sea. */
import { clamp } from '../../base/clamp.js';
import { mix } from '../../base/interpolation.js';
import { type Bounds, grow, union } from '../space.js';
import type { Station } from '../tools/course.js';
import type { WaterLook } from './look.js';
import type { TileHeights } from './tile-heights.js';

/** A place on a river's course. Positions and the width are in cells, and the depth is in metres. */
export interface RiverStation extends Station {
  readonly width: number;
  readonly depth: number;
}

export interface River extends Partial<WaterLook> {
  readonly id: string;
  readonly name: string;
  readonly course: readonly RiverStation[];
}

/** A lake's surface or the sea's. */
export interface StillWater {
  readonly level: number;
  /** Absent for the sea. */
  readonly lake?: string;
}

/** Vertices from bank to bank. */
export const ACROSS = 9;

/** A row of `ACROSS` vertices for each station, and one more beyond each end. In metres. */
export interface RiverSurface {
  readonly bounds: Bounds;
  /** x, y and z. x and z count from the north-west corner of `bounds`. */
  readonly positions: Float32Array;
  /** The depth, which is negative under the banks; the distances across and downstream; and the fall for each metre. */
  readonly flows: Float32Array;
  /** The first row of each stretch that shows. The others lie under still water, or are dry. */
  readonly stretches: Uint16Array;
  /** The row of each control point, with the bed's width and depth there. */
  readonly knots: readonly { readonly row: number; readonly width: number; readonly depth: number }[];
  /** The lowest still water that it meets. */
  readonly mouth?: StillWater;
}

/** The share of a bed's depth that the water fills. */
const FILL = 0.75;
/** Metres. A river this close above still water has joined it. */
const JOINED = 0.04;

interface Row {
  x: number;
  z: number;
  y: number;
  /** From the middle to the right bank. */
  readonly sideX: number;
  readonly sideZ: number;
  readonly along: number;
  /** The depth in the middle. */
  readonly depth: number;
  readonly still?: StillWater;
}

/** Off the land and where the bed has been filled in, a row has no depth. */
function rowsOf(course: readonly RiverStation[], ground: TileHeights): Row[] {
  let lastBed = 0;
  const rows = course.map((station, index): Row => {
    const { x, z, width, along } = station;
    const [from, to] = [course[index - 1] ?? station, course[index + 1] ?? station];
    const [east, south] = [to.x - from.x, to.z - from.z];
    const scale = width / 2 / (Math.sqrt(east * east + south * south) || 1);
    const [sideX, sideZ] = [-south * scale, east * scale];
    const [bed, left, right] = [0, -1, 1].map((side) => ground.between(x + side * sideX, z + side * sideZ));
    const depth = FILL * clamp(Math.min(left, right) - bed, 0, station.depth) || 0;
    if (!Number.isNaN(bed)) lastBed = bed;
    return { x, z, y: lastBed + depth, sideX, sideZ, along, depth };
  });
  // A bed has a round end, half a width beyond its last station.
  const beyond = (row: Row, way: number): Row => ({
    ...row,
    x: row.x + way * row.sideZ,
    z: row.z - way * row.sideX,
    along: row.along + way * Math.sqrt(row.sideX * row.sideX + row.sideZ * row.sideZ),
  });
  const all = [beyond(rows[0], -1), ...rows, beyond(rows[rows.length - 1], 1)];
  // The grid leaves small steps in a bed, which water does not follow.
  return all.map((row, index) => {
    const [before, after] = [all[index - 1] ?? row, all[index + 1] ?? row];
    return before.depth * row.depth * after.depth > 0
      ? { ...row, y: (before.y + 2 * row.y + after.y) / 4 }
      : row;
  });
}

const hasJoined = ({ y, still }: Row): boolean => still !== undefined && y <= still.level + JOINED;

/** A river that ends over still water, and above it, falls to it over the rows that they share. */
function lowerEnd(towardsEnd: readonly Row[]): void {
  const shared = towardsEnd.slice(towardsEnd.findLastIndex(({ still }) => !still) + 1);
  if (shared.some(hasJoined)) return;
  shared.forEach(
    (row, index) => (row.y = mix(row.y, row.still?.level ?? row.y, (index + 1) / shared.length)),
  );
}

/** `stillAt` takes a position in cells, and gives the still water that covers the ground there. */
export function riverSurface(
  { course }: Pick<River, 'course'>,
  cell: number,
  ground: TileHeights,
  stillAt: (x: number, z: number) => StillWater | undefined,
): RiverSurface {
  const rows = rowsOf(course, ground).map((row) => ({ ...row, still: stillAt(row.x, row.z) }));
  const last = rows.length - 1;
  const downstream = rows[0].y >= rows[last].y ? 1 : -1;
  lowerEnd(downstream > 0 ? rows : rows.toReversed());
  const joined = rows.map(hasJoined);
  for (const row of rows) if (row.still && hasJoined(row)) row.y = row.still.level;

  const { minX, minZ, maxX, maxZ } = course
    .map(({ x, z, width }) => grow({ minX: x, minZ: z, maxX: x, maxZ: z }, width))
    .reduce(union);
  const positions = new Float32Array(3 * ACROSS * rows.length);
  const flows = new Float32Array(4 * ACROSS * rows.length);
  rows.forEach((row, index) => {
    const [before, after] = [rows[index - 1] ?? row, rows[index + 1] ?? row];
    const fall = Math.abs(after.y - before.y) / ((after.along - before.along) * cell) || 0;
    const halfWidth = Math.sqrt(row.sideX * row.sideX + row.sideZ * row.sideZ) * cell;
    for (let column = 0; column < ACROSS; column++) {
      const side = (2 * column) / (ACROSS - 1) - 1;
      const [x, z] = [row.x + side * row.sideX, row.z + side * row.sideZ];
      const isRim = Math.abs(side) === 1 || index === 0 || index === last;
      // Water that no bank holds ends softly, except where still water takes over.
      const most = joined[index] ? Infinity : isRim ? 0 : 2 * row.depth;
      const vertex = index * ACROSS + column;
      positions.set([(x - minX) * cell, row.y, (z - minZ) * cell], 3 * vertex);
      const depth = Math.min(row.y - ground.between(x, z), most) || 0;
      flows.set([depth, side * halfWidth, downstream * row.along * cell, fall], 4 * vertex);
    }
  });
  const shows = (index: number) =>
    !(joined[index] && joined[index + 1]) && rows[index].depth + rows[index + 1].depth > 0;
  const met = rows.flatMap(({ still }, index) => (still && joined[index] ? [still] : []));
  return {
    bounds: { minX: minX * cell, minZ: minZ * cell, maxX: maxX * cell, maxZ: maxZ * cell },
    positions,
    flows,
    stretches: Uint16Array.from([...Array(last).keys()].filter(shows)),
    knots: course.flatMap(({ progress, width, depth }, index) =>
      Number.isInteger(progress) ? [{ row: index + 1, width: width * cell, depth }] : [],
    ),
    mouth: met.sort((a, b) => a.level - b.level).at(0),
  };
}

/** Counter-clockwise from above. */
export function riverTriangles({ stretches }: RiverSurface): Uint16Array {
  const indices = new Uint16Array(6 * (ACROSS - 1) * stretches.length);
  let at = 0;
  for (const row of stretches) {
    for (let left = row * ACROSS; left < (row + 1) * ACROSS - 1; left++, at += 6)
      indices.set([left, left + 1, left + ACROSS, left + ACROSS, left + 1, left + ACROSS + 1], at);
  }
  return indices;
}

/** The middle of a row, in world metres, with the distance from there to the banks. */
export function middleOf({ bounds, positions, flows }: RiverSurface, row: number) {
  const middle = row * ACROSS + (ACROSS - 1) / 2;
  return {
    x: bounds.minX + positions[3 * middle],
    y: positions[3 * middle + 1],
    z: bounds.minZ + positions[3 * middle + 2],
    halfWidth: -flows[4 * row * ACROSS + 1],
  };
}
