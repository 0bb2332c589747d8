import type { KernelRuntime } from '../kernels/runtime.js';
import { type Bounds, keyX, keyZ, NO_LAND, TILE_SIZE, tilesIn, UNITS_PER_METRE } from '../space.js';
import { Plane, type TileLookup } from './tiles.js';

/** A copy of a rectangle of one plane, north row first, in the runtime's scratch memory. */
export class Window {
  readonly width: number;
  readonly height: number;
  readonly address: number;

  constructor(
    private readonly runtime: KernelRuntime,
    readonly bounds: Bounds,
    readonly plane: Plane,
  ) {
    this.width = bounds.maxX - bounds.minX + 1;
    this.height = bounds.maxZ - bounds.minZ + 1;
    this.address = runtime.scratch(4 * this.width * this.height);
  }

  /** Any allocation may invalidate this view, so get it again after reading or writing the canvas. */
  get values(): Int32Array {
    return this.runtime.ints(this.address, this.width * this.height);
  }

  indexOf(x: number, z: number): number {
    return (z - this.bounds.minZ) * this.width + x - this.bounds.minX;
  }

  fill(tileAt: TileLookup): this {
    for (const key of tilesIn(this.bounds)) this.transfer(key, tileAt(key).pages[this.plane], false);
    return this;
  }

  /** Copies the overlap of the window and a tile: from the tile's page, or to it if `toPage` is set. */
  transfer(key: number, page: number, toPage: boolean): void {
    const west = keyX(key) * TILE_SIZE;
    const north = keyZ(key) * TILE_SIZE;
    const x = Math.max(west, this.bounds.minX);
    const z = Math.max(north, this.bounds.minZ);
    const columns = Math.min(west + TILE_SIZE - 1, this.bounds.maxX) - x + 1;
    const rows = Math.min(north + TILE_SIZE - 1, this.bounds.maxZ) - z + 1;
    const inPage = page + 4 * ((z - north) * TILE_SIZE + x - west);
    const inWindow = this.address + 4 * this.indexOf(x, z);
    const { copyRows } = this.runtime.kernels;
    if (toPage) copyRows(inPage, 4 * TILE_SIZE, inWindow, 4 * this.width, columns, rows);
    else copyRows(inWindow, 4 * this.width, inPage, 4 * TILE_SIZE, columns, rows);
  }
}

/**
 * The height in metres at a position in cells, interpolated on the triangles that are drawn. Undefined off the land.
 */
export function heightOn(
  runtime: KernelRuntime,
  tileAt: TileLookup,
  x: number,
  z: number,
): number | undefined {
  const [minX, minZ] = [Math.floor(x), Math.floor(z)];
  const [east, south] = [x - minX, z - minZ];
  const weights = [
    1 - Math.max(east, south),
    Math.max(0, east - south),
    Math.max(0, south - east),
    Math.min(east, south),
  ];
  return runtime.withScratch(() => {
    const corners = new Window(runtime, { minX, minZ, maxX: minX + 1, maxZ: minZ + 1 }, Plane.heights).fill(
      tileAt,
    ).values;
    if (weights.some((weight, corner) => weight > 0 && corners[corner] === NO_LAND)) return undefined;
    return (
      corners[0] / UNITS_PER_METRE +
      weights.reduce((sum, weight, corner) => sum + weight * (corners[corner] - corners[0]), 0) /
        UNITS_PER_METRE
    );
  });
}
