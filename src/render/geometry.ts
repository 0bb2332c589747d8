/** Rays against boxes and planes, and rectangles on the ground, in metres: x runs east, y up and z south. */
import { clamp } from '../base/clamp.js';
import { add, lengthOfPoint, type Point3, type Ray } from '../base/vectors.js';
import type { Bounds } from '../terrain/space.js';

export interface Box {
  minX: number;
  minY: number;
  minZ: number;
  maxX: number;
  maxY: number;
  maxZ: number;
}

/** Where a ray meets the horizontal plane at `height`. */
export function hitLevel({ origin, direction }: Ray, height: number): Point3 | undefined {
  const distance = (height - origin.y) / direction.y;
  return distance > 0 && distance < Infinity ? { ...add(origin, direction, distance), y: height } : undefined;
}

export function distanceToBox({ x, y, z }: Point3, box: Box): number {
  return lengthOfPoint({
    x: x - clamp(x, box.minX, box.maxX),
    y: y - clamp(y, box.minY, box.maxY),
    z: z - clamp(z, box.minZ, box.maxZ),
  });
}

/** The distances at which a ray enters and leaves a box. */
export function clipRay({ origin, direction }: Ray, box: Box): [enter: number, leave: number] | undefined {
  let [enter, leave] = [0, Infinity];
  const clip = (start: number, speed: number, min: number, max: number): boolean => {
    if (speed === 0) return start >= min && start <= max;
    const [a, b] = [(min - start) / speed, (max - start) / speed];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
    return enter <= leave;
  };
  const isHit =
    clip(origin.x, direction.x, box.minX, box.maxX) &&
    clip(origin.z, direction.z, box.minZ, box.maxZ) &&
    clip(origin.y, direction.y, box.minY, box.maxY);
  return isHit ? [enter, leave] : undefined;
}

/** The square that holds a circle. */
export function around(x: number, z: number, radius: number): Bounds {
  return { minX: x - radius, minZ: z - radius, maxX: x + radius, maxZ: z + radius };
}

export function toMetres({ minX, minZ, maxX, maxZ }: Bounds, cell: number): Bounds {
  return { minX: minX * cell, minZ: minZ * cell, maxX: maxX * cell, maxZ: maxZ * cell };
}
