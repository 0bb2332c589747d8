import { cosDegrees, sinDegrees } from '../base/angles.js';
import type { Triple } from '../base/vectors.js';
import type { Pose, Quaternion } from './types.js';

export function rotationOf({ turn, tilt }: Pick<Pose, 'turn' | 'tilt'>): Quaternion {
  const [sx, sy, sz] = [sinDegrees(tilt[0] / 2), sinDegrees(-turn / 2), sinDegrees(tilt[1] / 2)];
  const [cx, cy, cz] = [cosDegrees(tilt[0] / 2), cosDegrees(-turn / 2), cosDegrees(tilt[1] / 2)];
  return [
    cy * sx * cz + sy * cx * sz,
    sy * cx * cz - cy * sx * sz,
    cy * cx * sz - sy * sx * cz,
    cy * cx * cz + sy * sx * sz,
  ];
}

/** Where a thing's own x, y and z axes point. */
export const axesOfPose = (pose: Pick<Pose, 'turn' | 'tilt'>) => axesOfRotation(rotationOf(pose));

export function axesOfRotation([x, y, z, w]: Quaternion): readonly [Triple, Triple, Triple] {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/** Undefined for a thing that rides the ground and has none under it: such a thing does not show. */
export function positionOf(pose: Pose, ground: number | null | undefined): Triple | undefined {
  const base = pose.fixed ? 0 : ground;
  return base === null || base === undefined ? undefined : [pose.x, base + pose.height, pose.z];
}
