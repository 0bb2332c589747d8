import { RADIANS } from '../../base/angles.js';
import { add, dotPoints, normalize, type Point3, type Ray, subtract } from '../../base/vectors.js';
import type { Box } from '../geometry.js';

/** Where the camera is: `distance` metres from the point it looks at. */
export interface Viewpoint extends Point3 {
  /** Degrees: 0 looks north and 90 east. */
  readonly yaw: number;
  /** Degrees: 0 looks at the horizon and 90 straight down. */
  readonly pitch: number;
  readonly distance: number;
}

export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
  readonly onScreen: boolean;
  /** Behind the camera. `x` and `y` then lie off the screen, on the side to turn to. */
  readonly behind: boolean;
}

export const FIELD_OF_VIEW = 45 * RADIANS;

export function axesOf(yaw: number, pitch: number): { right: Point3; up: Point3; forward: Point3 } {
  const [sinYaw, cosYaw] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const [sinPitch, cosPitch] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  return {
    right: { x: cosYaw, y: 0, z: sinYaw },
    up: { x: sinYaw * sinPitch, y: cosPitch, z: -cosYaw * sinPitch },
    forward: { x: sinYaw * cosPitch, y: -sinPitch, z: -cosYaw * cosPitch },
  };
}

export const eyeOf = (viewpoint: Viewpoint): Point3 =>
  add(viewpoint, axesOf(viewpoint.yaw, viewpoint.pitch).forward, -viewpoint.distance);

/** A viewpoint on a screen of a given size: it turns pixels into rays, and points into pixels. */
export class Lens {
  readonly eye: Point3;
  readonly right: Point3;
  readonly up: Point3;
  readonly forward: Point3;
  /** The pixels that one metre covers, one metre from the eye. */
  readonly focalLength: number;
  /** The inward normals of the frustum's four sides, which all pass through the eye. */
  private readonly sides: Point3[];

  constructor(
    readonly viewpoint: Viewpoint,
    readonly width: number,
    readonly height: number,
  ) {
    const { right, up, forward } = axesOf(viewpoint.yaw, viewpoint.pitch);
    [this.right, this.up, this.forward] = [right, up, forward];
    this.eye = eyeOf(viewpoint);
    this.focalLength = height / 2 / Math.tan(FIELD_OF_VIEW / 2);
    const slope = 2 * this.focalLength;
    this.sides = [1, -1].flatMap((sign) => [
      add(forward, right, (sign * slope) / width),
      add(forward, up, (sign * slope) / height),
    ]);
  }

  rayAt(x: number, y: number): Ray {
    const across = add(this.forward, this.right, (x - this.width / 2) / this.focalLength);
    const direction = normalize(add(across, this.up, (this.height / 2 - y) / this.focalLength));
    return { origin: this.eye, direction };
  }

  /** How far a point lies in front of the eye. */
  depthOf(point: Point3): number {
    return dotPoints(subtract(point, this.eye), this.forward);
  }

  project(point: Point3): ScreenPoint {
    const offset = subtract(point, this.eye);
    const depth = this.depthOf(point);
    const pixelsPerMetre = this.focalLength / Math.max(depth, 1e-3);
    const x = this.width / 2 + dotPoints(offset, this.right) * pixelsPerMetre;
    const y = this.height / 2 - dotPoints(offset, this.up) * pixelsPerMetre;
    const behind = depth <= 0;
    return { x, y, behind, onScreen: !behind && x >= 0 && x <= this.width && y >= 0 && y <= this.height };
  }

  /** False only if no part of the box is in view. */
  maySee(box: Box): boolean {
    const { eye } = this;
    return this.sides.every(
      ({ x, y, z }) =>
        x * ((x > 0 ? box.maxX : box.minX) - eye.x) +
          y * ((y > 0 ? box.maxY : box.minY) - eye.y) +
          z * ((z > 0 ? box.maxZ : box.minZ) - eye.z) >=
        0,
    );
  }

  /** The column-major matrix from offsets from the eye to clip space. */
  clipMatrix(near: number, far: number): number[] {
    const [scaleX, scaleY] = [(2 * this.focalLength) / this.width, (2 * this.focalLength) / this.height];
    const scaleZ = (far + near) / (far - near);
    const { right, up, forward } = this;
    const columns = (['x', 'y', 'z'] as const).flatMap((axis) => [
      right[axis] * scaleX,
      up[axis] * scaleY,
      forward[axis] * scaleZ,
      forward[axis],
    ]);
    return [...columns, 0, 0, (-2 * far * near) / (far - near), 0];
  }
}
