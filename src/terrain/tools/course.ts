/** Curves through control points, as ramps, roads and rivers follow them. */
import type { Position } from './mirror.js';

/** A point of a course. */
export interface Station extends Position {
  /** The distance from the start, along the course. */
  readonly along: number;
  /** 0 at the first control point, 1 at the second, and so on. */
  readonly progress: number;
}

export const distanceBetween = (a: Position, b: Position): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));

/** The unit direction of the curve at a control point: halfway between the ways in and out. */
function headingAt(points: readonly Position[], index: number): Position {
  const unit = (from: Position | undefined, to: Position | undefined) => {
    const length = from && to ? distanceBetween(from, to) : 0;
    return from && to && length > 0
      ? { x: (to.x - from.x) / length, z: (to.z - from.z) / length }
      : undefined;
  };
  const [before, after] = [unit(points[index - 1], points[index]), unit(points[index], points[index + 1])];
  if (!before || !after) return before ?? after ?? { x: 0, z: 0 };
  return unit({ x: -before.x, z: -before.z }, after) ?? { x: 0, z: 0 };
}

/** A smooth curve through the points, as stations about `spacing` apart. */
export function courseThrough(points: readonly Position[], spacing: number): Station[] {
  const stations: Station[] = [{ x: points[0].x, z: points[0].z, along: 0, progress: 0 }];
  for (let index = 0; index + 1 < points.length; index++) {
    const [from, to] = [points[index], points[index + 1]];
    const length = distanceBetween(from, to);
    const [leaving, arriving] = [headingAt(points, index), headingAt(points, index + 1)];
    const count = Math.ceil(length / spacing);
    for (let step = 1; step <= count; step++) {
      const t = step / count;
      const eased = t * t * (3 - 2 * t);
      const [early, late] = [length * t * (1 - t) * (1 - t), length * t * t * (t - 1)];
      const x = from.x + (to.x - from.x) * eased + leaving.x * early + arriving.x * late;
      const z = from.z + (to.z - from.z) * eased + leaving.z * early + arriving.z * late;
      const last = stations[stations.length - 1];
      stations.push({ x, z, along: last.along + distanceBetween(last, { x, z }), progress: index + t });
    }
  }
  return stations;
}

/** A value for each station, which eases from that of one control point to that of the next. */
export const easedAlong = (stations: readonly Station[], values: readonly number[]): number[] =>
  stations.map(({ progress }) => {
    const index = Math.min(Math.floor(progress), values.length - 2);
    const t = progress - index;
    return values[index] + (values[index + 1] - values[index]) * t * t * (3 - 2 * t);
  });

export const chordLength = (points: readonly Position[]): number =>
  points.slice(1).reduce((sum, point, index) => sum + distanceBetween(points[index], point), 0);
