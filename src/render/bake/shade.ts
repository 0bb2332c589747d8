/** Bakes the sun's shadows and the openness of the ground from a grid of heights. */
import { clamp } from '../../terrain/clamp.js';
import type { Point } from '../geometry.js';

export interface ShadeInput {
  /** Metres, north row first; NaN where there is no land. */
  readonly heights: Float32Array;
  readonly columns: number;
  readonly rows: number;
  /** Metres between samples. */
  readonly spacing: number;
  /** Towards the sun. */
  readonly sun: Point;
  /** Shadows fall on the sea's surface, not on its floor. −Infinity without a sea. */
  readonly seaLevel: number;
}

/** A shadow's edge is soft over this many samples' worth of height. */
const PENUMBRA = 1.2;
const OPENNESS_REACHES = [1, 3, 9];

/** Sweeps away from the sun, carrying the height of the shadow's top from one line of samples to the next. */
function castShadows(
  { heights, columns, rows, spacing, sun, seaLevel }: ShadeInput,
  texels: Uint8Array,
): void {
  const sweepsX = Math.abs(sun.x) > Math.abs(sun.z);
  const [lines, lineStride, count, stride] = sweepsX
    ? [columns, 1, rows, columns]
    : [rows, columns, columns, 1];
  const [main, side] = sweepsX ? [sun.x, sun.z] : [sun.z, sun.x];
  const reach = Math.max(Math.abs(main), 1e-3);
  const [drift, towards, drop] = [Math.abs(side) / reach, Math.sign(side), (spacing * sun.y) / reach];
  let lowest = Infinity;
  for (const height of heights) if (height < lowest) lowest = height;
  let [tops, next] = [new Float32Array(count + 2).fill(lowest), new Float32Array(count + 2).fill(lowest)];
  for (let line = 0; line < lines; line++) {
    const first = (main > 0 ? lines - 1 - line : line) * lineStride;
    for (let i = 0; i < count; i++) {
      const index = first + i * stride;
      const height = Math.max(Number.isNaN(heights[index]) ? lowest : heights[index], seaLevel);
      const top = tops[i + 1] + (tops[i + 1 + towards] - tops[i + 1]) * drift - drop;
      texels[2 * index] = 255 * clamp(1 - (top - height) / (PENUMBRA * spacing), 0, 1);
      next[i + 1] = Math.max(top, height);
    }
    [tops, next] = [next, tops];
  }
}

/** How far each sample stands above the middle of the pairs around it, so that an even slope counts as level. */
function measureOpenness({ heights, columns, rows, spacing }: ShadeInput, texels: Uint8Array): void {
  const bulges = new Float32Array(heights.length);
  for (const reach of OPENNESS_REACHES) {
    const slant = Math.ceil(reach * 0.7);
    for (const [dx, dz] of [
      [reach, 0],
      [0, reach],
      [slant, slant],
      [-slant, slant],
    ]) {
      const [offset, weight] = [dz * columns + dx, 1 / (spacing * Math.hypot(dx, dz))];
      for (let z = dz; z < rows - dz; z++) {
        for (let index = z * columns + Math.abs(dx); index < (z + 1) * columns - Math.abs(dx); index++) {
          bulges[index] +=
            (heights[index] - (heights[index - offset] + heights[index + offset]) / 2) * weight || 0;
        }
      }
    }
  }
  for (let index = 0; index < bulges.length; index++) {
    texels[2 * index + 1] = 128 + (127 * bulges[index]) / (1.6 + Math.abs(bulges[index]));
  }
}

/** Two bytes a sample: the sunlight, and the openness (128 on even ground, more on ridges, less in hollows). */
export function bakeShade(input: ShadeInput): Uint8Array {
  const texels = new Uint8Array(2 * input.heights.length);
  castShadows(input, texels);
  measureOpenness(input, texels);
  return texels;
}
