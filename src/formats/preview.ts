/** Small shaded maps, north up, for the dialogs. */
import { DEFAULT_LAYERS } from '../terrain/paint/layers.js';
import { PAINT_LAYERS } from '../terrain/source.js';
import { extentOf, gridKey, BLOCK_CELLS } from '../terrain/space.js';
import { type ExportScene, layersFromAfar } from './export-scene.js';
import { BLOCK_VERTICES, type ExportGrid, normalAt, sizeOf } from './export/export-grid.js';
import { exportFrameOf } from './export/frame.js';
import { bakeColours, bakeWeights, type ExportClimate } from './export/surface.js';
import { rangeOf, resample } from './grid.js';
import type { ImportPlan } from './import/index.js';

export interface PreviewPicture {
  readonly width: number;
  readonly height: number;
  /** RGBA; transparent where there is no land. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

const SIDE = 384;
const WATER = [38, 92, 128];
/** Towards a sun in the north-west, as on maps. */
const LIGHT = [-0.5, 0.707, -0.5];

function shade(
  grid: ExportGrid,
  cell: number,
  climate: ExportClimate,
  layers: ExportScene['layers'],
  corner = { x: 0, z: 0 },
): PreviewPicture {
  const { width, height, values, holes } = grid;
  const colours = bakeColours(bakeWeights(grid, cell, climate, corner), layers);
  const [min, max] = climate.landRange;
  // Flat land is shaded as if it were steeper, or a country would show no relief.
  const shadingCell = Math.min(cell, (12 * (max - min)) / SIDE || cell);
  const data = new Uint8ClampedArray(4 * values.length);
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i]) || holes?.[i]) continue;
    const normal = normalAt(grid, i % width, Math.floor(i / width), shadingCell);
    const light =
      0.3 + 0.95 * Math.max(0, normal[0] * LIGHT[0] + normal[1] * LIGHT[1] + normal[2] * LIGHT[2]);
    const depth = climate.scene.sea ? climate.scene.seaLevel - values[i] : 0;
    const water = depth > 0 ? Math.min(0.9, 0.55 + depth / 30) : 0;
    for (let c = 0; c < 3; c++) data[4 * i + c] = colours[3 * i + c] * light * (1 - water) + WATER[c] * water;
    data[4 * i + 3] = 255;
  }
  return { width, height, data };
}

function previewSize(vertices: readonly number[]): { width: number; height: number; stride: number } {
  const stride = (Math.max(...vertices) - 1) / (SIDE - 1);
  const [width, height] = vertices.map((count) => Math.max(2, Math.round((count - 1) / stride) + 1));
  return { width, height, stride };
}

export function previewImport({ fit, elevation, splat, summary }: ImportPlan): PreviewPicture {
  const { width, height, stride } = previewSize(summary.vertices);
  const lattice = {
    ...fit.lattice,
    width,
    height,
    stepX: fit.lattice.stepX * stride,
    stepZ: fit.lattice.stepZ * stride,
  };
  const values = elevation
    ? resample(elevation, lattice).values.map((value) => elevation.offset + value * elevation.scale)
    : new Float32Array(width * height);
  const planes = splat?.weights(lattice);
  const paint =
    planes &&
    new Uint8Array(values.length * PAINT_LAYERS).map(
      (_, i) => planes[i % PAINT_LAYERS][Math.floor(i / PAINT_LAYERS)],
    );
  const climate = { scene: { sea: false, seaLevel: -Infinity }, landRange: rangeOf(values) };
  return shade({ width, height, values, paint }, fit.cell * stride, climate, DEFAULT_LAYERS);
}

/** All the land, corner to corner. */
export function previewScene(scene: ExportScene): PreviewPicture {
  const frame = exportFrameOf(scene, {});
  const { minX, minZ } = extentOf(scene.blocks)!;
  const vertices = sizeOf(frame.bounds);
  const { width, height, stride } = previewSize(vertices);
  const values = new Float32Array(width * height).fill(NaN);
  const [paint, holes] = [new Uint8Array(values.length * PAINT_LAYERS), new Uint8Array(values.length)];
  for (let i = 0; i < values.length; i++) {
    const x = minX + Math.min((i % width) * stride, vertices[0] - 1.001);
    const z = minZ + Math.min(Math.floor(i / width) * stride, vertices[1] - 1.001);
    const [blockX, blockZ] = [Math.floor(x / BLOCK_CELLS), Math.floor(z / BLOCK_CELLS)];
    const block = scene.samples.get(gridKey(blockX, blockZ));
    if (!block) continue;
    const [column, row] = [x - blockX * BLOCK_CELLS, z - blockZ * BLOCK_CELLS];
    const from = Math.floor(row) * BLOCK_VERTICES + Math.floor(column);
    const along = (at: number) =>
      block.heights[at] + (block.heights[at + 1] - block.heights[at]) * (column % 1);
    values[i] = along(from) + (along(from + BLOCK_VERTICES) - along(from)) * (row % 1);
    holes[i] = block.holes?.[from] ?? 0;
    if (block.paint)
      paint.set(block.paint.subarray(from * PAINT_LAYERS, (from + 1) * PAINT_LAYERS), i * PAINT_LAYERS);
  }
  return shade({ width, height, values, paint, holes }, scene.cell * stride, frame, layersFromAfar(scene), {
    x: minX * scene.cell,
    z: minZ * scene.cell,
  });
}
