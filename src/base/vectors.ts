/**
 * Vectors in double precision, in two spellings: triples, as edits, meshes and files hold them, and points with
 * named axes, as the view uses them.
 */

export type Triple = readonly [x: number, y: number, z: number];

export const WORLD_AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** a + b·times */
export const plus = (a: Triple, b: Triple, times = 1): Triple => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const minus = (a: Triple, b: Triple): Triple => plus(a, b, -1);
export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const size = (a: Triple): number => Math.sqrt(dot(a, a));
export const unit = (a: Triple): Triple => plus([0, 0, 0], a, 1 / (size(a) || 1));

export const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const tripleAt = (values: ArrayLike<number>, start: number): Triple => [
  values[start],
  values[start + 1],
  values[start + 2],
];

/** A point or, with a `w` of 0, a direction through a column-major 4×4 matrix. */
export const transformed = (matrix: ArrayLike<number>, [x, y, z]: Triple, w = 1): Triple => [
  matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12] * w,
  matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13] * w,
  matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14] * w,
];

/** Of length 1, towards the side from which the corners run counter-clockwise. */
export const normalOf = (a: Triple, b: Triple, c: Triple): Triple => unit(cross(minus(b, a), minus(c, a)));

export interface Point3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Ray<Vector = Point3> {
  readonly origin: Vector;
  /** Of length 1. */
  readonly direction: Vector;
}

export const dotPoints = (a: Point3, b: Point3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const lengthOfPoint = (a: Point3): number => Math.sqrt(dotPoints(a, a));
export const scalePoint = (a: Point3, by: number): Point3 => ({ x: a.x * by, y: a.y * by, z: a.z * by });
export const normalize = (a: Point3): Point3 => scalePoint(a, 1 / lengthOfPoint(a));
/** a + b·times */
export const add = (a: Point3, b: Point3, times = 1): Point3 => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
});
export const subtract = (a: Point3, b: Point3): Point3 => add(a, b, -1);
