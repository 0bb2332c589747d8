/** Where grass does not grow: on roads, and under lakes and rivers. */
import { clamp } from '../../../base/clamp.js';
import { entryOf } from '../../../base/collections.js';
import { blockOf, type Bounds, gridKey, grow, intersection } from '../../../terrain/space.js';
import { boundsOfStretch, type CourseStretch, distanceFromStretch } from '../../../terrain/stretches.js';
import type { WaterMesh } from '../../../terrain/water/mesh.js';
import type { ExportScene, SceneRoad } from '../../export-scene.js';
import type { Grid } from '../../grid.js';
import { memoized } from '../memo.js';

/** A code is 128 plus the distance from a road, in these steps for each cell. As in grass.gdshader. */
const CODES_A_CELL = 32;
const FARTHEST = 128 / CODES_A_CELL;

/** The roads and the water in one block. x and z are in cells, and a triangle is x, height and z three times. */
export interface Bare {
  readonly stretches: CourseStretch[];
  readonly triangles: Float64Array[];
}

function byBlock<T>(pieces: readonly T[], boundsOf: (piece: T) => Bounds): Map<number, T[]> {
  const blocks = new Map<number, T[]>();
  for (const piece of pieces) {
    const { minX, minZ, maxX, maxZ } = boundsOf(piece);
    for (let z = blockOf(minZ - 1); z <= blockOf(maxZ); z++)
      for (let x = blockOf(minX - 1); x <= blockOf(maxX); x++)
        entryOf(blocks, gridKey(x, z), () => []).push(piece);
  }
  return blocks;
}

const reachOf = (stretch: CourseStretch): Bounds => grow(boundsOfStretch(stretch), FARTHEST);

const boundsOfTriangle = ([ax, , az, bx, , bz, cx, , cz]: Float64Array): Bounds => ({
  minX: Math.min(ax, bx, cx),
  minZ: Math.min(az, bz, cz),
  maxX: Math.max(ax, bx, cx),
  maxZ: Math.max(az, bz, cz),
});

function stretchesOf({ course, width }: SceneRoad, cell: number): CourseStretch[] {
  const points = course.map(([x, , z]) => ({ x: x / cell, z: z / cell }));
  const halfWidth = width / cell / 2;
  return points.slice(1).map((to, index) => ({ from: points[index], to, halfWidth }));
}

function trianglesOf({ positions, indices }: WaterMesh, cell: number): Float64Array[] {
  const corners = new Float64Array(3 * indices.length).map(
    (_, at) => positions[3 * indices[Math.floor(at / 3)] + (at % 3)] / (at % 3 === 1 ? 1 : cell),
  );
  return Array.from({ length: indices.length / 3 }, (_, index) => corners.subarray(9 * index, 9 * index + 9));
}

/** By the block's `gridKey`. Only blocks with a road or water have an entry. */
export function bareByBlock({ roads, water, cell }: ExportScene): Map<number, Bare> {
  const blocks = new Map<number, Bare>();
  const bareOf = (key: number) => entryOf(blocks, key, () => ({ stretches: [], triangles: [] }));
  for (const road of roads) {
    const pieces = memoized(road, 'godot bare', cell, () => byBlock(stretchesOf(road, cell), reachOf));
    for (const [key, stretches] of pieces)
      for (const stretch of stretches) bareOf(key).stretches.push(stretch);
  }
  for (const { mesh } of water) {
    const pieces = memoized(mesh, 'godot bare', cell, () =>
      byBlock(trianglesOf(mesh, cell), boundsOfTriangle),
    );
    for (const [key, triangles] of pieces)
      for (const triangle of triangles) bareOf(key).triangles.push(triangle);
  }
  return blocks;
}

/** The height of a triangle at a place, or NaN outside it. */
function heightOnTriangle([ax, ay, az, bx, by, bz, cx, cy, cz]: Float64Array, x: number, z: number): number {
  const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az);
  const towardsB = ((x - ax) * (cz - az) - (cx - ax) * (z - az)) / area;
  const towardsC = ((bx - ax) * (z - az) - (x - ax) * (bz - az)) / area;
  const isInside = Math.min(towardsB, towardsC, 1 - towardsB - towardsC) > -1e-6;
  return isInside ? ay + towardsB * (by - ay) + towardsC * (cy - ay) : NaN;
}

/** A code from 1 to 255 for each vertex of `ground`, which covers `bounds`. It is 1 under water. */
export function bareCodes(ground: Grid, bounds: Bounds, bare?: Bare): Uint8Array {
  const codes = new Uint8Array(ground.values.length).fill(255);
  const lower = (area: Bounds, codeAt: (x: number, z: number, height: number) => number) => {
    const { minX, minZ, maxX, maxZ } = intersection(bounds, area);
    for (let z = Math.ceil(minZ); z <= maxZ; z++) {
      for (let x = Math.ceil(minX); x <= maxX; x++) {
        const at = (z - bounds.minZ) * ground.width + x - bounds.minX;
        codes[at] = clamp(codeAt(x, z, ground.values[at]), 1, codes[at]);
      }
    }
  };
  for (const stretch of bare?.stretches ?? [])
    lower(reachOf(stretch), (x, z) => 128 + CODES_A_CELL * distanceFromStretch(stretch, x, z));
  for (const triangle of bare?.triangles ?? [])
    lower(boundsOfTriangle(triangle), (x, z, height) =>
      heightOnTriangle(triangle, x, z) > height ? 1 : 255,
    );
  return codes;
}
