/** Plain double-precision geometry in metres: x runs east, y up and z south. */
import { clamp } from '../base/clamp.js';
import type { Bounds } from '../terrain/space.js';

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Ray {
  readonly origin: Point;
  /** Of length 1. */
  readonly direction: Point;
}

export interface Box {
  minX: number;
  minY: number;
  minZ: number;
  maxX: number;
  maxY: number;
  maxZ: number;
}

export const RADIANS = Math.PI / 180;

export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;
/** 0 at `from`, 1 at `to`, and linear between them. */
export const ramp = (from: number, to: number, value: number): number =>
  clamp((value - from) / (to - from), 0, 1);
export const ease = (t: number): number => t * t * (3 - 2 * t);

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Point): number => Math.sqrt(dot(a, a));
export const scale = (a: Point, by: number): Point => ({ x: a.x * by, y: a.y * by, z: a.z * by });
export const normalize = (a: Point): Point => scale(a, 1 / length(a));
/** a + b·times */
export const add = (a: Point, b: Point, times = 1): Point => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
});
export const subtract = (a: Point, b: Point): Point => add(a, b, -1);

/** Where a ray meets the horizontal plane at `height`. */
export function hitLevel({ origin, direction }: Ray, height: number): Point | undefined {
  const distance = (height - origin.y) / direction.y;
  return distance > 0 && distance < Infinity ? { ...add(origin, direction, distance), y: height } : undefined;
}

export function distanceToBox({ x, y, z }: Point, box: Box): number {
  return length({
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
