/** Lakes and rivers as triangles, for exports. */
import { entryOf } from '../../base/collections.js';
import { mix } from '../../base/interpolation.js';
import type { Bounds } from '../space.js';
import { columnsOf, type Flood, shoreCodeAt, WATERLINE } from './lake.js';
import { ACROSS, type RiverSurface } from './river.js';

/** Triangles that are counter-clockwise from above. */
export interface WaterMesh {
  /** x, y and z in world metres. */
  readonly positions: Float64Array;
  /** Metres: east and south on a lake, and across and downstream on a river. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

type Corner = readonly [x: number, y: number, z: number, u: number, v: number];

/** Cells by which a lake runs on under its shore, so that a thinned ground mesh leaves no gap. */
const TUCK = 0.25;

/** Joins the corners that lie in one place. */
class PolygonSoup {
  private readonly corners: Corner[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly indices: number[] = [];

  /** The polygon must be convex. */
  add(polygon: readonly Corner[]): void {
    const [first, ...others] = polygon.map((corner) =>
      entryOf(this.numbers, corner.join(), () => this.corners.push(corner) - 1),
    );
    for (let index = 1; index < others.length; index++) {
      const triangle = [first, others[index - 1], others[index]];
      if (new Set(triangle).size === 3) this.indices.push(...triangle);
    }
  }

  finish(): WaterMesh {
    return {
      positions: Float64Array.from(this.corners.flatMap((corner) => corner.slice(0, 3))),
      uvs: Float32Array.from(this.corners.flatMap((corner) => corner.slice(3))),
      indices: Uint32Array.from(this.indices),
    };
  }
}

/**
 * Each cell on the shore gets a polygon, and each run of open water in a row gets a strip, which shares its vertices with
 * its neighbours. A cell is left out if `isHidden` holds at all its wet corners, which are given in cells.
 */
export function lakeMesh(
  flood: Flood,
  level: number,
  cell: number,
  isHidden: (x: number, z: number) => boolean,
): WaterMesh {
  const { minX, minZ, maxX, maxZ } = flood.bounds;
  const soup = new PolygonSoup();
  const cornerAt = (x: number, z: number): Corner => [
    x * cell,
    level,
    z * cell,
    (x - minX) * cell,
    (z - minZ) * cell,
  ];
  const cornersOf = (x: number, z: number) => [
    [x, z],
    [x, z + 1],
    [x + 1, z + 1],
    [x + 1, z],
  ];
  const codeAt = ([x, z]: number[]) => shoreCodeAt(flood, x, z);
  const columns = columnsOf(flood.bounds) + 1;
  const covers = new Uint8Array(columns * (maxZ - minZ + 2));
  const indexOf = (x: number, z: number) => (z - minZ + 1) * columns + x - minX + 1;
  const isWhole = (x: number, z: number) => covers[indexOf(x, z)] === 1;

  for (let z = minZ; z < maxZ; z++) {
    for (let x = minX; x < maxX; x++) {
      const least = Math.min(
        shoreCodeAt(flood, x, z),
        shoreCodeAt(flood, x + 1, z),
        shoreCodeAt(flood, x, z + 1),
        shoreCodeAt(flood, x + 1, z + 1),
      );
      // Only a cell off the land, or away from the water, has a corner with no code.
      if (least === 0) continue;
      const shows =
        (least > WATERLINE && !isHidden(x, z)) ||
        cornersOf(x, z).some(([x, z]) => codeAt([x, z]) > WATERLINE && !isHidden(x, z));
      if (shows && least > WATERLINE) covers[indexOf(x, z)] = 1;
      else if (shows) soup.add(wetPart(cornersOf(x, z), codeAt).map(([x, z]) => cornerAt(x, z)));
    }
  }

  const isNeeded = (x: number, z: number) =>
    !(isWhole(x, z) && isWhole(x - 1, z) && isWhole(x, z - 1) && isWhole(x - 1, z - 1));
  for (let z = minZ; z < maxZ; z++) {
    for (let x = minX, north = x, south = x; x < maxX; x++) {
      if (!isWhole(x, z)) north = south = x + 1;
      if (north <= x && isNeeded(x + 1, z))
        soup.add([cornerAt(north, z), cornerAt(south, z + 1), cornerAt((north = x + 1), z)]);
      if (south <= x && isNeeded(x + 1, z + 1))
        soup.add([cornerAt(north, z), cornerAt(south, z + 1), cornerAt((south = x + 1), z + 1)]);
    }
  }
  return soup.finish();
}

/** The part of a cell that the water covers. */
function wetPart(corners: readonly number[][], codeAt: (corner: number[]) => number): number[][] {
  return corners.flatMap((corner, index) => {
    const next = corners[(index + 1) % corners.length];
    const isWet = codeAt(corner) > WATERLINE;
    if (isWet === codeAt(next) > WATERLINE) return isWet ? [corner] : [];
    const [wet, dry] = isWet ? [corner, next] : [next, corner];
    const share = Math.min(1, (codeAt(wet) - WATERLINE) / (codeAt(wet) - codeAt(dry)) + TUCK);
    const shore = [mix(wet[0], dry[0], share), mix(wet[1], dry[1], share)];
    return isWet ? [corner, shore] : [shore];
  });
}

/** A ribbon from bank to bank. */
export function riverMesh({ bounds, positions, flows, stretches }: RiverSurface): WaterMesh {
  const soup = new PolygonSoup();
  const cornerAt = (vertex: number): Corner => {
    const [x, y, z] = positions.subarray(3 * vertex);
    return [bounds.minX + x, y, bounds.minZ + z, flows[4 * vertex + 1], flows[4 * vertex + 2]];
  };
  for (const row of stretches)
    soup.add([0, ACROSS - 1, 2 * ACROSS - 1, ACROSS].map((offset) => cornerAt(row * ACROSS + offset)));
  return soup.finish();
}

/** The part of a mesh within a rectangle in metres. */
export function clipMesh(
  { positions, uvs, indices }: WaterMesh,
  { minX, minZ, maxX, maxZ }: Bounds,
): WaterMesh {
  const soup = new PolygonSoup();
  const sides: ((corner: Corner) => number)[] = [
    ([x]) => x - minX,
    ([x]) => maxX - x,
    ([, , z]) => z - minZ,
    ([, , z]) => maxZ - z,
  ];
  const cut = (polygon: Corner[], inward: (corner: Corner) => number) =>
    polygon.flatMap((corner, index): Corner[] => {
      const next = polygon[(index + 1) % polygon.length];
      const [here, there] = [inward(corner), inward(next)];
      const kept = here >= 0 ? [corner] : [];
      if (here * there >= 0) return kept;
      const at = (part: number) => mix(corner[part], next[part], here / (here - there));
      return [...kept, [at(0), at(1), at(2), at(3), at(4)]];
    });
  const cornerAt = (vertex: number): Corner => {
    const [x, y, z] = positions.subarray(3 * vertex);
    return [x, y, z, uvs[2 * vertex], uvs[2 * vertex + 1]];
  };
  for (let at = 0; at < indices.length; at += 3) {
    const polygon = sides.reduce(cut, Array.from(indices.subarray(at, at + 3), cornerAt));
    if (polygon.length >= 3) soup.add(polygon);
  }
  return soup.finish();
}
