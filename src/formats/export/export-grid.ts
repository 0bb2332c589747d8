/** Any rectangle of a scene's land, put together from its blocks. */
import { PAINT_LAYERS } from '../../terrain/source.js';
import { BLOCK_CELLS, blockOf, type Bounds, gridKey, intersection } from '../../terrain/space.js';
import type { ExportScene, EngineVector } from '../export-scene.js';
import type { Grid } from '../grid.js';

/** Heights are NaN where there is no land. */
export interface ExportGrid extends Grid {
  readonly paint?: Uint8Array;
  /** 1 where the cell south-east of the vertex is cut out. */
  readonly holes?: Uint8Array;
}

export const BLOCK_VERTICES = BLOCK_CELLS + 1;

export const sizeOf = ({ minX, minZ, maxX, maxZ }: Bounds): [width: number, height: number] => [
  maxX - minX + 1,
  maxZ - minZ + 1,
];

export function groundIn({ samples }: Pick<ExportScene, 'samples'>, bounds: Bounds): ExportGrid {
  const [width, height] = sizeOf(bounds);
  const values = new Float32Array(width * height).fill(NaN);
  let paint: Uint8Array | undefined;
  let holes: Uint8Array | undefined;
  for (let blockZ = blockOf(bounds.minZ - 1); blockZ <= blockOf(bounds.maxZ); blockZ++) {
    for (let blockX = blockOf(bounds.minX - 1); blockX <= blockOf(bounds.maxX); blockX++) {
      const block = samples.get(gridKey(blockX, blockZ));
      if (!block) continue;
      const [west, north] = [blockX * BLOCK_CELLS, blockZ * BLOCK_CELLS];
      const part = intersection(bounds, {
        minX: west,
        minZ: north,
        maxX: west + BLOCK_CELLS,
        maxZ: north + BLOCK_CELLS,
      });
      const [count] = sizeOf(part);
      for (let z = part.minZ; z <= part.maxZ; z++) {
        const from = (z - north) * BLOCK_VERTICES + part.minX - west;
        const to = (z - bounds.minZ) * width + part.minX - bounds.minX;
        values.set(block.heights.subarray(from, from + count), to);
        if (block.holes)
          (holes ??= new Uint8Array(values.length)).set(block.holes.subarray(from, from + count), to);
        if (!block.paint) continue;
        paint ??= new Uint8Array(values.length * PAINT_LAYERS);
        paint.set(
          block.paint.subarray(from * PAINT_LAYERS, (from + count) * PAINT_LAYERS),
          to * PAINT_LAYERS,
        );
      }
    }
  }
  return { width, height, values, paint, holes };
}

/** Whether the cell south-east of vertex (x, z) is missing: cut out, off the land or off the rectangle. */
export function isOpen({ width, height, values, holes }: ExportGrid, x: number, z: number): boolean {
  if (x < 0 || z < 0 || x >= width - 1 || z >= height - 1) return true;
  const i = z * width + x;
  return (
    holes?.[i] === 1 || Number.isNaN(values[i] + values[i + 1] + values[i + width] + values[i + width + 1])
  );
}

/** The rise per vertex at `index`, from the neighbours `stride` entries away that exist. */
function rise(
  values: Float32Array,
  index: number,
  stride: number,
  hasBefore: boolean,
  hasAfter: boolean,
): number {
  const before = hasBefore ? values[index - stride] : NaN;
  const after = hasAfter ? values[index + stride] : NaN;
  if (Number.isNaN(before)) return after - values[index] || 0;
  return Number.isNaN(after) ? values[index] - before || 0 : (after - before) / 2;
}

/** The unit normal at a vertex, from the vertices `reach` away. */
export function normalAt(
  { width, height, values }: Grid,
  x: number,
  z: number,
  cell: number,
  reach = 1,
): EngineVector {
  const index = z * width + x;
  const east = rise(values, index, reach, x >= reach, x + reach < width) / (cell * reach);
  const south = rise(values, index, reach * width, z >= reach, z + reach < height) / (cell * reach);
  const length = Math.sqrt(east * east + 1 + south * south);
  return [-east / length + 0, 1 / length, -south / length + 0];
}

export const withoutGaps = (values: Float32Array, filler: number): Float32Array =>
  values.map((value) => (Number.isNaN(value) ? filler : value));
