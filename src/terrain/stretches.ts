/** The ground that roads and rivers take up, as straight pieces. Grass and scatter keep off it. */
import { clamp } from '../base/clamp.js';
import { type Bounds, grow } from './space.js';
import type { Position } from './tools/mirror.js';

/** A piece of a course, with round ends. In cells. */
export interface CourseStretch {
  readonly from: Position;
  readonly to: Position;
  readonly halfWidth: number;
}

export const boundsOfStretch = ({ from, to, halfWidth }: CourseStretch): Bounds =>
  grow(
    {
      minX: Math.min(from.x, to.x),
      minZ: Math.min(from.z, to.z),
      maxX: Math.max(from.x, to.x),
      maxZ: Math.max(from.z, to.z),
    },
    halfWidth,
  );

/** How far a place lies outside a stretch. It is negative on it. */
export function distanceFromStretch({ from, to, halfWidth }: CourseStretch, x: number, z: number): number {
  const east = to.x - from.x;
  const south = to.z - from.z;
  const along = ((x - from.x) * east + (z - from.z) * south) / (east * east + south * south || 1);
  const dx = x - from.x - clamp(along, 0, 1) * east;
  const dz = z - from.z - clamp(along, 0, 1) * south;
  return Math.sqrt(dx * dx + dz * dz) - halfWidth;
}
