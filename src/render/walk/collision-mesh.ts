/** Babylon meshes that are never drawn, for its rays and moving colliders. They are in world metres. */
import { Ray } from '@babylonjs/core/Culling/ray.core.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Vector2 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Triple } from '../../base/vectors.js';
import { type Scene, Vector3, VertexBuffer } from '../babylon.js';

/** A ray along a triangle's edge must hit a triangle on one side of it, whatever the rounding. */
const SLACK = 1e-7;

/** Triangles that lie close together. Babylon passes over the parts that a ray or a collider is not near. */
export interface MeshPart {
  /** Plain arrays keep double precision, which land far from the origin needs. */
  readonly positions: number[];
  /** A triangle stops colliders on the side from which its corners run counter-clockwise. It stops rays on both. */
  readonly indices: number[];
}

export interface MeshHit {
  readonly distance: number;
  /** Of length 1, on the side that the ray came from. */
  readonly normal: Triple;
  /** The index of the part that was hit. */
  readonly part: number;
}

/** Undefined if there are no parts. Each part must hold a triangle. */
export function collisionMesh(name: string, parts: readonly MeshPart[], scene: Scene): Mesh | undefined {
  if (parts.length === 0) return undefined;
  const [positions, indices]: number[][] = [[], []];
  const ranges = parts.map((part) => {
    const [firstVertex, firstIndex] = [positions.length / 3, indices.length];
    for (const value of part.positions) positions.push(value);
    for (const index of part.indices) indices.push(firstVertex + index);
    return [firstVertex, part.positions.length / 3, firstIndex, part.indices.length] as const;
  });

  const mesh = new Mesh(name, scene);
  // Babylon's rays take a mesh that has no material for its bounding box.
  mesh.material = scene.getMaterialByName('collision') ?? new Material('collision', scene);
  mesh.sideOrientation = Material.CounterClockWiseSideOrientation;
  mesh.checkCollisions = true;
  mesh.setVerticesData(VertexBuffer.PositionKind, positions);
  mesh.setIndices(indices);
  mesh.geometry!.boundingBias = new Vector2(0, 1e-3);
  mesh.releaseSubMeshes();
  // The bounds are found once for all parts; a submesh that finds its own updates all the others too.
  for (const range of ranges) new SubMesh(0, ...range, mesh, mesh, false).refreshBoundingInfo(positions);
  mesh.freezeWorldMatrix();
  return mesh;
}

/** The nearest hit within `length` metres. `direction` is of length 1. */
export function castAtMeshes(
  meshes: Mesh[],
  origin: Triple,
  direction: Triple,
  length = Infinity,
): MeshHit | undefined {
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction), length, SLACK);
  const hit = ray.intersectsMeshes(meshes).at(0);
  const normal = hit?.getNormal(false, false);
  if (!hit || !normal) return undefined;
  if (normal.dot(ray.direction) > 0) normal.negateInPlace();
  return { distance: hit.distance, normal: [normal.x, normal.y, normal.z], part: hit.subMeshId };
}

/** The highest surface under a point. Its height is rounded to a micrometre, so that a level floor is exactly level. */
export function surfaceUnder(meshes: Mesh[], point: Triple): (MeshHit & { height: number }) | undefined {
  const hit = castAtMeshes(meshes, point, [0, -1, 0]);
  return hit && { ...hit, height: Math.round((point[1] - hit.distance) * 2 ** 20) / 2 ** 20 || 0 };
}
