/** How open the ground is to the sky, which shades hollows and dries ridges in the view and in engines. */
import type { Bounds } from '../space.js';

interface HeightGrid {
  /** Metres, north row first; NaN where there is no land. */
  readonly heights: Float32Array;
  readonly columns: number;
  readonly rows: number;
  /** Metres between samples. */
  readonly spacing: number;
}

/** How many samples away the ground still counts. */
export const OPENNESS_REACH = 9;
const REACHES = [1, 3, OPENNESS_REACH];

/**
 * How far each sample stands above the middle of the pairs around it, so that an even slope counts as level. It is
 * written to the second of each sample's two bytes: 128 on even ground, more on ridges, and less in hollows.
 */
export function measureOpenness(
  { heights, columns, rows, spacing }: HeightGrid,
  area: Bounds,
  texels: Uint8Array,
): void {
  const bulges = new Float32Array(columns);
  const pairs = REACHES.flatMap((reach) => {
    const slant = Math.ceil(reach * 0.7);
    return [
      [reach, 0],
      [0, reach],
      [slant, slant],
      [-slant, slant],
    ];
  });
  for (let z = area.minZ; z <= area.maxZ; z++) {
    const row = z * columns;
    bulges.fill(0);
    for (const [dx, dz] of pairs) {
      if (z < dz || z >= rows - dz) continue;
      const offset = dz * columns + dx;
      const weight = 1 / (spacing * Math.sqrt(dx * dx + dz * dz));
      const last = Math.min(area.maxX, columns - 1 - Math.abs(dx));
      for (let x = Math.max(area.minX, Math.abs(dx)); x <= last; x++) {
        const index = row + x;
        bulges[x] += (heights[index] - (heights[index - offset] + heights[index + offset]) / 2) * weight || 0;
      }
    }
    for (let x = area.minX; x <= area.maxX; x++)
      texels[2 * (row + x) + 1] = 128 + (127 * bulges[x]) / (1.6 + Math.abs(bulges[x]));
  }
}
