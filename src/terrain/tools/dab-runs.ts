import type { Point } from '../parameters/index.js';
import { type Bounds, union } from '../space.js';
import { dabArea } from './brush.js';

export interface DabRun {
  readonly first: number;
  readonly count: number;
  /** Reaches `radius` around each dab. It starts at a multiple of four, and its width is one. */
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
