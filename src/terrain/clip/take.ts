/** Makes cuttings: from the land, and from other cuttings. */
import { InputError } from '../../base/input-error.js';
import type { AreaShape } from '../area/index.js';
import type { BaseTerrain } from '../replay/base-terrain.js';
import { isShown } from '../replay/sampler.js';
import { Plane, type TileLookup } from '../replay/tiles.js';
import { Window } from '../replay/window.js';
import { PAINT_LAYERS } from '../source.js';
import { type Bounds, intersection, NO_LAND, TILE_SIZE, tileBounds, tilesIn } from '../space.js';
import { cellIndexAt, type Cutting, CuttingReader, FULL_WEIGHT, MAX_CUTTING_CELLS } from './cutting.js';
import { layerWeightAt } from './lay.js';

export function checkCuttingSize({ minX, minZ, maxX, maxZ }: Bounds, cell: number): void {
  if (Math.max(maxX - minX, maxZ - minZ) <= MAX_CUTTING_CELLS) return;
  const [across, down, limit] = [maxX - minX, maxZ - minZ, MAX_CUTTING_CELLS].map((cells) =>
    Math.round(cells * cell),
  );
  throw new InputError(
    `the area is ${across} × ${down} m with its feather, past the limit of ${limit} m (${MAX_CUTTING_CELLS} cells) a side. Take it in parts.`,
  );
}

const unlessBlank = (plane: Int32Array): Int32Array | undefined => (plane.some(Boolean) ? plane : undefined);

/** Takes the chosen planes of an area that lies within `bounds`. Only the `visible` blocks count. */
export function takeCutting(
  { runtime }: BaseTerrain,
  tileAt: TileLookup,
  visible: ReadonlySet<number>,
  bounds: Bounds,
  shape: AreaShape,
  planes: { readonly heights: boolean; readonly paint: boolean; readonly holes: boolean },
): Cutting {
  const read = (plane: Plane) =>
    runtime.withScratch(() => new Window(runtime, bounds, plane).fill(tileAt).values.slice());
  const heights = read(Plane.heights);
  const columns = bounds.maxX - bounds.minX + 1;
  const weights = new Int32Array(heights.length);
  for (const key of tilesIn(bounds)) {
    const [tile, ofTile] = [tileBounds(key), shape.tileWeights(key)];
    const { minX, minZ, maxX, maxZ } = intersection(tile, bounds);
    const isWhole = isShown(visible, tile.maxX, tile.maxZ);
    for (let z = minZ; ofTile && z <= maxZ; z++) {
      for (let x = minX, index = (z - bounds.minZ) * columns + x - bounds.minX; x <= maxX; x++, index++) {
        if (heights[index] === NO_LAND || !(isWhole || isShown(visible, x, z))) continue;
        weights[index] = Math.round(FULL_WEIGHT * ofTile[(z - tile.minZ) * TILE_SIZE + x - tile.minX]);
      }
    }
  }
  const taken = (plane: Int32Array) => plane.map((value, index) => (weights[index] > 0 ? value : 0));
  const paint = planes.paint
    ? [Plane.paintLow, Plane.paintHigh].map((plane) => taken(read(plane)))
    : undefined;
  const used = paint?.map((plane) => Int32Array.of(plane.reduce((bits, value) => bits | value)));
  return {
    columns,
    rows: heights.length / columns,
    weights,
    heights: planes.heights ? taken(heights) : undefined,
    holes: planes.holes ? taken(read(Plane.holes)) : undefined,
    paint:
      paint &&
      Array.from({ length: PAINT_LAYERS }, (_, layer) =>
        layerWeightAt(used!, layer, 0) > 0
          ? weights.map((_, index) => layerWeightAt(paint, layer, index))
          : undefined,
      ),
  };
}

/** The cutting that makes `from` into `to` when it is laid on top, if they differ. They must have the same weights. */
export function differenceOf(from: Cutting, to: Cutting): Cutting | undefined {
  const rises = to.heights?.map((height, index) =>
    Math.round(((height - from.heights![index]) * to.weights[index]) / FULL_WEIGHT),
  );
  const weights = new Int32Array(to.weights.length);
  to.paint?.forEach((plane, layer) => {
    const before = from.paint![layer];
    for (let index = 0; (plane ?? before) && index < weights.length; index++)
      if ((plane?.[index] ?? 0) !== (before?.[index] ?? 0)) weights[index] = to.weights[index];
  });
  const paint = to.paint?.map(
    (plane) => plane && unlessBlank(plane.map((value, index) => weights[index] && value)),
  );
  const difference = {
    columns: to.columns,
    rows: to.rows,
    weights,
    rises: rises && unlessBlank(rises),
    paint,
  };
  return (difference.rises ?? unlessBlank(weights)) && difference;
}

/** The cutting on another grid, whose vertex (column, row) lies at `(x, z) + step × (column, row)` on this one. */
export function resampled(
  cutting: Cutting,
  { x, z, step, columns, rows }: { x: number; z: number; step: number; columns: number; rows: number },
): Cutting {
  const reader = new CuttingReader(cutting);
  const planeOf = (valueAt: (east: number, south: number) => number) =>
    new Int32Array(columns * rows).map((_, index) => {
      const [east, south] = [x + step * (index % columns), z + step * Math.floor(index / columns)];
      reader.moveTo(east, south);
      return Math.round(valueAt(east, south));
    });
  const weighted = (plane: Int32Array | undefined) =>
    plane && planeOf(() => (reader.weight > 0 ? reader.weighted(plane) : 0));
  const { heights, rises, holes, paint } = cutting;
  return {
    columns,
    rows,
    weights: planeOf(() => FULL_WEIGHT * reader.weight),
    heights: weighted(heights),
    rises: rises && planeOf(() => reader.blended(rises)),
    holes:
      holes && planeOf((east, south) => holes[cellIndexAt(cutting, east + step / 2, south + step / 2)] ?? 0),
    paint: paint?.map(weighted),
  };
}
