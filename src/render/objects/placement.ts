/** An object's matrix, and rays against its triangles. No Babylon.js, so the walker runs in Node too. */
import { cross, dot, minus, normalOf, transformed, type Triple, tripleAt, unit } from '../../base/vectors.js';
import type { ModelBounds } from '../../objects/models.js';
import { axesOfPose } from '../../objects/pose.js';
import type { ModelPart, PlainMesh, WorldObject } from '../../objects/types.js';

export interface Model {
  readonly parts: readonly ModelPart[];
  /** A simpler form, for when it is a few pixels high. */
  readonly far?: PlainMesh;
  readonly bounds: ModelBounds;
  /** What stops a walker. */
  readonly hull: readonly PlainMesh[];
  /** Whether its leaves take the mood's foliage colour. */
  readonly isPlant?: boolean;
  /** How dark the patch that stands in for its shadow is. With 0 it casts no shadow of any kind. */
  readonly shadow: number;
  /** A `shape` is convex and ruled in metres. An `imported` model may be open or mirrored, so both sides are drawn. */
  readonly style?: 'shape' | 'imported';
}

/** An object where it stands now. */
export interface Standing {
  readonly object: WorldObject;
  readonly model: Model;
  /** Column-major, from the model's space to world metres. */
  readonly matrix: ArrayLike<number>;
}

export type MeshTriangle = readonly [Triple, Triple, Triple];

export function matrixOf(object: WorldObject, y: number): number[] {
  const [a, b, c] = axesOfPose(object);
  const [sx, sy, sz] = object.scale;
  // prettier-ignore
  return [
    a[0] * sx, a[1] * sx, a[2] * sx, 0,
    b[0] * sy, b[1] * sy, b[2] * sy, 0,
    c[0] * sz, c[1] * sz, c[2] * sz, 0,
    object.x, y, object.z, 1,
  ];
}

/**
 * The triangles, in world metres, that come within `reach` of `centre` along each of `axes`. The test runs in the
 * model's own space and allocates nothing, so the many that fail it cost little.
 */
export function trianglesNear(
  meshes: readonly PlainMesh[],
  matrix: ArrayLike<number>,
  centre: Triple,
  axes: readonly Triple[],
  reach: number,
): MeshTriangle[] {
  const slabs = axes.map((axis) => {
    const [x, y, z, offset] = [0, 4, 8, 12].map((column) => dot(tripleAt(matrix, column), axis));
    return { x, y, z, offset: offset - dot(centre, axis) };
  });
  const triangles: MeshTriangle[] = [];
  for (const { positions, indices } of meshes) {
    const corner = (index: number) => transformed(matrix, tripleAt(positions, 3 * indices[index]));
    const crosses = (first: number, { x, y, z, offset }: (typeof slabs)[number]) => {
      let low = Infinity;
      let high = -Infinity;
      for (let index = first; index < first + 3; index++) {
        const at = 3 * indices[index];
        const along = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + offset;
        low = Math.min(low, along);
        high = Math.max(high, along);
      }
      return low <= reach && high >= -reach;
    };
    for (let first = 0; first < indices.length; first += 3) {
      let passed = 0;
      while (passed < slabs.length && crosses(first, slabs[passed])) passed++;
      if (passed === slabs.length) triangles.push([corner(first), corner(first + 1), corner(first + 2)]);
    }
  }
  return triangles;
}

/** How far along the ray it meets the triangle, from either side, or Infinity. */
function distanceTo([a, b, c]: MeshTriangle, origin: Triple, direction: Triple): number {
  const [ab, ac, offset] = [minus(b, a), minus(c, a), minus(origin, a)];
  const [across, up] = [cross(direction, ac), cross(offset, ab)];
  const area = dot(ab, across);
  const [u, v, distance] = [dot(offset, across) / area, dot(direction, up) / area, dot(ac, up) / area];
  return u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && distance >= 0 ? distance : Infinity;
}

export function castAt({ model, matrix }: Standing, origin: Triple, direction: Triple) {
  let [nearest, hit]: [number, MeshTriangle | undefined] = [Infinity, undefined];
  const across = unit(cross(direction, Math.abs(direction[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
  for (const triangle of trianglesNear(
    model.parts,
    matrix,
    origin,
    [across, cross(direction, across)],
    1e-6,
  )) {
    const distance = distanceTo(triangle, origin, direction);
    if (distance < nearest) [nearest, hit] = [distance, triangle];
  }
  return hit && { distance: nearest, normal: normalOf(...hit) };
}
