/** Bakes the sun's shadows and the openness of the ground from a grid of heights. */
import { clamp } from '../../base/clamp.js';
import type { Point3 } from '../../base/vectors.js';
import { measureOpenness, OPENNESS_REACH } from '../../terrain/paint/openness.js';
import { type Bounds, grow, intersection } from '../../terrain/space.js';

export interface ShadeInput {
  /** Metres, north row first; NaN where there is no land. */
  readonly heights: Float32Array;
  readonly columns: number;
  readonly rows: number;
  /** Metres between samples. */
  readonly spacing: number;
  /** Towards the sun. */
  readonly sun: Point3;
  /** Shadows fall on the sea's surface, not on its floor. −Infinity without a sea. */
  readonly seaLevel: number;
}

/** A shadow's edge is soft over this many samples' worth of height. */
const PENUMBRA = 1.2;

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
  for (let index = 0; index < heights.length; index++) if (heights[index] < lowest) lowest = heights[index];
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

/** Around the samples that differ. Inside out, and so empty, if none does. */
function differenceOf(before: Float32Array, after: Float32Array, columns: number): Bounds {
  const [a, b] = [before, after].map(
    ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length),
  );
  const area = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  for (let index = 0; index < a.length; index++) {
    if (a[index] === b[index]) continue;
    area.maxZ = Math.floor(index / columns);
    area.minZ = Math.min(area.minZ, area.maxZ);
    area.minX = Math.min(area.minX, index % columns);
    area.maxX = Math.max(area.maxX, index % columns);
  }
  return area;
}

export interface Baked {
  readonly input: ShadeInput;
  readonly texels: Uint8Array;
}

/**
 * Two bytes a sample: the sunlight, and the openness (128 on even ground, more on ridges, less in hollows).
 * Openness is most of the work, so it is taken from an `earlier` bake wherever the heights around are the same.
 */
export function bakeShade(input: ShadeInput, earlier?: Baked): Uint8Array {
  const { heights, columns, rows, spacing } = input;
  const texels = new Uint8Array(2 * heights.length);
  let area = { minX: 0, minZ: 0, maxX: columns - 1, maxZ: rows - 1 };
  if (
    earlier?.input.columns === columns &&
    earlier.input.rows === rows &&
    earlier.input.spacing === spacing
  ) {
    texels.set(earlier.texels);
    const changed = differenceOf(earlier.input.heights, heights, columns);
    area = intersection(area, grow(changed, OPENNESS_REACH));
  }
  castShadows(input, texels);
  measureOpenness(input, area, texels);
  return texels;
}
