/** The one square of grass that is drawn again and again. It has no positions: the shader works them out. */
import type { DrawCall } from '../gpu.js';
import { HEAD_TUFTS } from '../shaders/grass.js';

export type BladeMesh = Required<Pick<DrawCall, 'attributes' | 'indices'>>;

export interface BladeDetail {
  /** How many of a square's blades, in the order in which they last as the distance grows. */
  readonly count: number;
  /** The pieces in which a blade bends. */
  readonly segments: number;
  /** The corners around a blossom or a reed's head, or 0 for none. */
  readonly headCorners: number;
}

/**
 * A vertex has its blade's number, and then either −1 to 1 across the blade, 0 to 1 up it, and 0; or a place in the
 * unit circle of a head, and 1.
 */
export function bladeMesh({ count, segments, headCorners }: BladeDetail): BladeMesh {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let blade = 0; blade < count; blade++) {
    const first = vertices.length / 4;
    for (let row = 0; row < segments; row++) {
      // The rows crowd towards the tip, where a blade bends most.
      const up = 1 - (1 - row / segments) ** 1.4;
      vertices.push(blade, -1, up, 0, blade, 1, up, 0);
    }
    vertices.push(blade, 0, 1, 0);
    for (let corner = first; corner < first + 2 * segments - 1; corner++)
      indices.push(corner, corner + 1, corner + 2);
  }
  for (let blade = 0; blade < Math.min(count, HEAD_TUFTS) && headCorners > 0; blade++) {
    const middle = vertices.length / 4;
    vertices.push(blade, 0, 0, 1);
    for (let corner = 0; corner < headCorners; corner++) {
      const angle = (2 * Math.PI * corner) / headCorners;
      // With corners to spare, every third is the notch between two petals.
      const radius = headCorners > 12 && corner % 3 === 0 ? 0.55 : 1;
      vertices.push(blade, radius * Math.sin(angle), radius * Math.cos(angle), 1);
      indices.push(middle, middle + 1 + corner, middle + 1 + ((corner + 1) % headCorners));
    }
  }
  return {
    attributes: { vertex: { data: Float32Array.from(vertices), size: 4 } },
    indices: Uint16Array.from(indices),
  };
}
