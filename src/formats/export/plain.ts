/** One file of heights, a sample a vertex, north row first. Absent blocks are written as the lowest height. */
import { InputError } from '../../base/input-error.js';
import { bytesOf, rounded } from '../files.js';
import { MAX_SIDE } from '../read/heightmap.js';
import { fromOrigin } from './contents.js';
import { groundIn, sizeOf } from './export-grid.js';
import { type ExportFrame, warnOfClipping } from './frame.js';
import { codesOf, exrRgb, geoTiff, png16, raw16 } from './rasters.js';

const RASTER_FORMATS = ['png', 'r16', 'r32', 'exr', 'tif'] as const;
export type RasterFormat = (typeof RASTER_FORMATS)[number];

export const isRaster = (target: string): boolean => RASTER_FORMATS.some((format) => format === target);

const hasCodes = (format: RasterFormat) => format === 'png' || format === 'r16';

/** What a reader must be told. Also checks the size, and warns of clipping. */
export function describeRaster(frame: ExportFrame, format: RasterFormat): string {
  const [width, height] = sizeOf(frame.bounds);
  if (width * height > MAX_SIDE ** 2) {
    throw new InputError(
      `${width}×${height} samples are too many for one file. Pass --region, or use a preset, which makes tiles.`,
    );
  }
  const size = `${width} x ${height} samples, ${frame.scene.cell} m apart, north row first`;
  if (!hasCodes(format)) return `${size}, in metres.`;
  warnOfClipping(frame);
  const [min, max] = frame.range.map((metres) => rounded(metres, 6));
  return `${size}. Code 0 is ${min} m and 65535 is ${max} m.`;
}

export async function raster(frame: ExportFrame, format: RasterFormat): Promise<Uint8Array> {
  const { scene, bounds, range, landRange } = frame;
  const grid = groundIn(scene, bounds);
  const lowest = hasCodes(format) ? range[0] : landRange[0];
  for (let i = 0; i < grid.values.length; i++) if (Number.isNaN(grid.values[i])) grid.values[i] = lowest;
  const [x, , z] = fromOrigin(frame, [bounds.minX * scene.cell, 0, bounds.minZ * scene.cell]);
  switch (format) {
    case 'png':
      return png16(grid.width, codesOf(grid.values, range), range, scene.cell);
    case 'r16':
      return raw16(grid.width, codesOf(grid.values, range), 'north-first');
    case 'r32':
      return bytesOf(grid.values);
    case 'exr':
      return exrRgb(grid, 3);
    case 'tif':
      return geoTiff(grid, scene.cell, x, -z);
  }
}
