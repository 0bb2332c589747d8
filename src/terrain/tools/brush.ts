/** What round brushes share: their shape, their limits, and their dabs in the form that kernels read. */
import { InputError } from '../../base/input-error.js';
import type { KernelRuntime } from '../kernels/runtime.js';
import { choice, length, number, type Point, points, type Values, withDefault } from '../parameters/index.js';
import { type Bounds, TILE_SIZE, tilesUnder, union } from '../space.js';
import { checkLimits, limitsParameter } from './limits.js';
import { checkMirror, mirrorParameter, type Position, reflectionsOf, withImages } from './mirror.js';

export const MAX_RADIUS = 1024;
export const MAX_POINTS = 16_384;
/** Bounds one edit's time: the vertices in the squares around its dabs, counted once for each dab. */
export const MAX_BRUSH_VERTICES = 2 ** 30;
/** Bounds one edit's memory. */
const MAX_BRUSH_TILES = 70_000;

export const FALLOFFS = ['linear', 'smooth', 'dome', 'spike'] as const;

export const shareOfTheWay = number('The share of the way that one dab goes.', { min: 0, max: 1 });

export const brushParameters = {
  inner: length('The radius of full strength.', { min: 0, max: MAX_RADIUS }),
  outer: length('The radius at which the strength reaches zero.', { min: 1 / 16, max: MAX_RADIUS }),
  falloff: withDefault(choice('How the strength falls between the radii.', FALLOFFS), 'linear'),
  limits: limitsParameter,
  mirror: mirrorParameter,
  points: points('One dab each: [x, z] or [x, z, pressure].', { max: MAX_POINTS }),
};
export type Brush = Values<typeof brushParameters>;
/** All that a brush's place and cost depend on. */
type Extent = Pick<Brush, 'inner' | 'outer' | 'points'> & Partial<Brush>;

/** `| 0` turns −0 into 0. A single −0 would make V8 store all bounds as boxed floats, and convert each later one. */
export function dabArea({ x, z }: Position, radius: number): Bounds {
  return {
    minX: Math.floor(x - radius),
    minZ: Math.floor(z - radius),
    maxX: Math.ceil(x + radius) | 0,
    maxZ: Math.ceil(z + radius) | 0,
  };
}

export const brushAreas = ({ points, outer, mirror }: Extent): Bounds[] =>
  withImages(points, mirror).map((point) => dabArea(point, outer));

/** Whether the basic brushes' own kernels can run it. They are several times faster than `runDabs`. */
export const isBasic = ({ falloff, limits, mirror }: Brush): boolean =>
  !limits && !mirror && (falloff === 'linear' || falloff === 'smooth');

/** `cost` is a dab's work against a raise dab's, and `margin` how far beyond its radius it works. */
export function checkBrush(brush: Extent, { cost = 1, margin = 0 } = {}): void {
  if (brush.inner > brush.outer) throw new InputError('inner must not be above outer.');
  checkLimits(brush.limits);
  checkMirror(brush.points, brush.mirror);
  const images = reflectionsOf(brush.mirror).length;
  const side = 2 * (brush.outer + margin) + 1;
  const most = Math.floor(MAX_BRUSH_VERTICES / (cost * images * side * side));
  const count = brush.points.length;
  if (count > most)
    throw new InputError(
      `${count} points are past the limit of ${most} for a brush this wide. Split the edit.`,
    );
  const tilesAcross = side / TILE_SIZE + 2;
  if (
    count * images * tilesAcross * tilesAcross > MAX_BRUSH_TILES &&
    tilesUnder(brushAreas(brush)).length > MAX_BRUSH_TILES
  ) {
    throw new InputError(
      `The edit covers more than the limit of ${MAX_BRUSH_TILES} tiles of 32×32 cells. Split it.`,
    );
  }
}

/** The weight at distance d is (edge − d)·slope, held between 0 and 1. Both are 32-bit floats. */
export function falloffOf({ inner, outer }: Brush): { edge: number; slope: number } {
  // A hard edge lies just past the radius, so that it takes in the vertices on it.
  if (inner === outer) return { edge: Math.fround(outer * (1 + 2 ** -23)), slope: 2 ** 30 };
  // A hair steeper than exact, so that rounding never leaves the inner circle short of full strength.
  return { edge: outer, slope: Math.fround((1 + 2 ** -21) / (outer - inner)) };
}

export const DAB_BYTES = 16;

/** Puts the dabs in scratch memory, as four floats each: x, z, strength, strength·slope. Returns their address. */
export function loadDabs(runtime: KernelRuntime, brush: Brush, power: number): number {
  const { slope } = falloffOf(brush);
  const address = runtime.scratch(DAB_BYTES * brush.points.length);
  const floats = runtime.floats(address, 4 * brush.points.length);
  let index = 0;
  for (const { x, z, pressure } of brush.points) {
    const strength = Math.fround(power * pressure);
    floats[index++] = x;
    floats[index++] = z;
    floats[index++] = strength;
    floats[index++] = strength * slope;
  }
  return address;
}

export interface DabRun {
  readonly first: number;
  readonly count: number;
  /** Covers `radius` around each dab. Its west edge and its width are multiples of four, for the SIMD kernels. */
  readonly bounds: Bounds;
}

/** Groups consecutive dabs that lie close enough together to share one window. */
export function dabRuns(points: readonly Point[], radius: number): DabRun[] {
  const longestSide = 2 * radius + Math.min(256, 2 * radius + 64);
  const runs: DabRun[] = [];
  for (let first = 0, end = 1; first < points.length; first = end++) {
    let bounds = dabArea(points[first], radius);
    for (; end < points.length; end++) {
      const wider = union(bounds, dabArea(points[end], radius));
      if (Math.max(wider.maxX - wider.minX, wider.maxZ - wider.minZ) > longestSide) break;
      bounds = wider;
    }
    runs.push({
      first,
      count: end - first,
      bounds: { ...bounds, minX: bounds.minX & ~3, maxX: bounds.maxX | 3 },
    });
  }
  return runs;
}
