import type { Triple } from '../base/vectors.js';
import type { PlainMesh } from './types.js';

export interface ModelBounds {
  readonly min: Triple;
  readonly max: Triple;
  /** How far the model can reach from its origin. */
  readonly radius: number;
}

export function boundsOfParts(parts: readonly PlainMesh[]): ModelBounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of parts) {
    for (let index = 0; index < positions.length; index++) {
      min[index % 3] = Math.min(min[index % 3], positions[index]);
      max[index % 3] = Math.max(max[index % 3], positions[index]);
    }
  }
  const reaches = min.map((low, axis) => Math.max(-low, max[axis]));
  return { min, max, radius: Math.sqrt(reaches.reduce((sum, reach) => sum + reach * reach, 0)) };
}
