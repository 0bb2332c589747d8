/** Rays and heights on exactly the triangles that are drawn. */
import { clamp } from '../../base/clamp.js';
import { add, dotPoints, normalize, type Point3, type Ray } from '../../base/vectors.js';
import { clipRay } from '../geometry.js';
import type { ShownPatch } from './patch.js';
import { PATCH_CELLS } from './topology.js';

export type Surface = Pick<ShownPatch, 'patch' | 'data' | 'step' | 'morph'>;

export interface GroundHit extends Point3 {
  /** Of the triangle, pointing up. */
  readonly normal: Point3;
  readonly distance: number;
  readonly fromBelow: boolean;
}

/** In cells: a ray along a triangle's edge must hit one of the two triangles, whatever the rounding. */
const SLACK = 1e-7;

/** A triangle's plane: the height at its cell's north-west corner, and the rise across the cell each way. */
function planeOf({ data, step, morph }: Surface, x: number, z: number, isNorthEast: boolean) {
  const base = data.heightOf(x, z, step, morph);
  const opposite = data.heightOf(x + step, z + step, step, morph);
  const third = isNorthEast
    ? data.heightOf(x + step, z, step, morph)
    : data.heightOf(x, z + step, step, morph);
  const near = third - base;
  const far = opposite - third;
  return isNorthEast ? { base, east: near, south: far } : { base, east: far, south: near };
}

const normalOf = ({ east, south }: { east: number; south: number }, metres: number): Point3 =>
  normalize({ x: -east, y: metres, z: -south });

const cellOf = (position: number, step: number): number =>
  clamp(Math.floor(position / step) * step, 0, PATCH_CELLS - step);

/** The height of one patch at a place in metres; undefined off its land. */
export function heightOn(surface: Surface, xMetres: number, zMetres: number): number | undefined {
  const { patch, data, step } = surface;
  const u = (xMetres - patch.box.minX) / patch.spacing;
  const v = (zMetres - patch.box.minZ) / patch.spacing;
  if (!(u >= 0 && v >= 0 && u <= PATCH_CELLS && v <= PATCH_CELLS)) return undefined;
  const x = cellOf(u, step);
  const z = cellOf(v, step);
  if (!data.topology.hasCell(x, z)) return undefined;
  const plane = planeOf(surface, x, z, u - x >= v - z);
  return plane.base + (plane.east * (u - x) + plane.south * (v - z)) / step;
}

/** Walks the cells under the ray from the distance `enter` to `leave`. */
function castOn(
  surface: Surface,
  ray: Ray,
  enter: number,
  leave: number,
  coversHoles: boolean,
): GroundHit | undefined {
  const { patch, data, step } = surface;
  const { origin, direction } = ray;
  const [u0, v0] = [(origin.x - patch.box.minX) / patch.spacing, (origin.z - patch.box.minZ) / patch.spacing];
  const [du, dv] = [direction.x / patch.spacing, direction.z / patch.spacing];

  function hitTriangle(x: number, z: number, isNorthEast: boolean): GroundHit | undefined {
    const plane = planeOf(surface, x, z, isNorthEast);
    const above = origin.y - plane.base - (plane.east * (u0 - x) + plane.south * (v0 - z)) / step;
    const distance = above / ((plane.east * du + plane.south * dv) / step - direction.y);
    const [u, v] = [u0 + du * distance - x, v0 + dv * distance - z];
    const [major, minor] = isNorthEast ? [u, v] : [v, u];
    if (!(distance >= 0 && minor >= -SLACK && major >= minor - SLACK && major <= step + SLACK))
      return undefined;
    if (!coversHoles && data.isHole(cellOf(x + u, 1), cellOf(z + v, 1))) return undefined;
    const normal = normalOf(plane, step * patch.spacing);
    return {
      ...add(origin, direction, distance),
      normal,
      distance,
      fromBelow: dotPoints(normal, direction) > 0,
    };
  }

  let [x, z] = [cellOf(u0 + du * enter, step), cellOf(v0 + dv * enter, step)];
  while (x >= 0 && z >= 0 && x < PATCH_CELLS && z < PATCH_CELLS) {
    if (data.topology.hasCell(x, z)) {
      const [a, b] = [hitTriangle(x, z, true), hitTriangle(x, z, false)];
      if (a ?? b) return a && (!b || a.distance <= b.distance) ? a : b;
    }
    const nextX = du === 0 ? Infinity : (x + (du > 0 ? step : 0) - u0) / du;
    const nextZ = dv === 0 ? Infinity : (z + (dv > 0 ? step : 0) - v0) / dv;
    if (Math.min(nextX, nextZ) > leave) break;
    if (nextX < nextZ) x += Math.sign(du) * step;
    else z += Math.sign(dv) * step;
  }
  return undefined;
}

/** The nearest hit, from above or below. Rays pass through holes, unless those are taken as covered. */
export function raycast(surfaces: Iterable<Surface>, ray: Ray, coversHoles = false): GroundHit | undefined {
  let nearest: GroundHit | undefined;
  for (const surface of surfaces) {
    const { patch, data } = surface;
    const span = clipRay(ray, { ...patch.box, minY: data.minHeight - 0.01, maxY: data.maxHeight + 0.01 });
    if (!span || (nearest && span[0] > nearest.distance)) continue;
    const hit = castOn(surface, ray, ...span, coversHoles);
    if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
  }
  return nearest;
}
