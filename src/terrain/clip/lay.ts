/** What a cutting does to the land: where it is laid, and where it was taken from. */
import type { Canvas } from '../replay/canvas.js';
import { Plane } from '../replay/tiles.js';
import { PAINT_LAYERS } from '../source.js';
import {
  type Bounds,
  clampHeight,
  grow,
  intersection,
  NO_LAND,
  overlaps,
  TILE_SIZE,
  TILE_VERTICES,
  tileBounds,
} from '../space.js';
import { cellIndexAt, type Cutting, CuttingReader, FULL_WEIGHT } from './cutting.js';
import type { Motion } from './motion.js';
import { stretchSkin, stretchSlopingSkin } from './skin.js';

export const layerWeightAt = (paint: readonly Int32Array[], layer: number, index: number): number =>
  (paint[layer >> 2][index] >>> (8 * (layer & 3))) & 255;

/** Takes a vertex's paint `share` of the way to `goal`. The weights still sum to at most 255. */
function blendPaint(paint: readonly Int32Array[], index: number, goal: Float64Array, share: number): void {
  for (let layer = 0, left = 255; layer < PAINT_LAYERS; layer++) {
    const before = layerWeightAt(paint, layer, index);
    const weight = Math.min(left, Math.round(before + (goal[layer] - before) * share));
    left -= weight;
    paint[layer >> 2][index] ^= (before ^ weight) << (8 * (layer & 3));
  }
}

/** The vertices that a cutting from `source` can change where it lands. */
export const landingOf = (source: Bounds, motion: Motion): Bounds => motion.boundsOf(grow(source, 1));

/** Lays a cutting that was taken from the vertices `source`. `lift` is in stored units. Each tile depends on no other. */
export function layCutting(
  canvas: Canvas,
  cutting: Cutting,
  source: Bounds,
  motion: Motion,
  lift: number,
): void {
  const landing = landingOf(source, motion);
  const reader = new CuttingReader(cutting);
  const goal = new Float64Array(PAINT_LAYERS);
  const { heights, rises, paint, holes } = cutting;
  const [hasPaint, hasHoles] = [paint?.some(Boolean), holes?.includes(1)];

  for (const key of canvas.landTiles()) {
    const tile = tileBounds(key);
    if (!overlaps(tile, landing)) continue;
    // A plane that is blank, and stays so, gets no memory.
    const isUsed = (plane: Plane) => canvas.tileAt(key).pages[plane] !== canvas.base.pool.zeroPage;
    const paints = paint && (hasPaint || isUsed(Plane.paintLow) || isUsed(Plane.paintHigh));
    const cuts = holes && (hasHoles || isUsed(Plane.holes));
    const planes = [
      Plane.heights,
      ...(paints ? [Plane.paintLow, Plane.paintHigh] : []),
      ...(cuts ? [Plane.holes] : []),
    ];
    const [ground, ...surface] = planes
      .map((plane) => canvas.page(key, plane))
      .map((page) => canvas.runtime.ints(page, TILE_VERTICES));

    const { minX, minZ, maxX, maxZ } = intersection(tile, landing);
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX, index = (z - tile.minZ) * TILE_SIZE + x - tile.minX; x <= maxX; x++, index++) {
        let height = ground[index];
        if (height === NO_LAND) continue;
        const from = motion.back(x, z);
        reader.moveTo(from.x - source.minX, from.z - source.minZ);
        const { weight } = reader;
        if (heights && weight > 0) height += (reader.weighted(heights) + lift - height) * weight;
        ground[index] = clampHeight(Math.round(rises ? height + reader.blended(rises) : height));
        if (paints && weight > 0) {
          for (let layer = 0; layer < PAINT_LAYERS; layer++) {
            const plane = paint[layer];
            goal[layer] = plane ? reader.weighted(plane) : 0;
          }
          blendPaint(surface, index, goal, weight);
        }
        if (!cuts) continue;
        const middle = motion.back(x + 0.5, z + 0.5);
        const cell = cellIndexAt(cutting, middle.x - source.minX, middle.z - source.minZ);
        if (cell >= 0 && 2 * cutting.weights[cell] >= FULL_WEIGHT)
          surface[surface.length - 1][index] = holes[cell];
      }
    }
  }
}

/** Covers the place that a cutting was taken from with a smooth skin over its rim. It reads one vertex around `source`. */
export function healUnder(canvas: Canvas, cutting: Cutting, source: Bounds): void {
  const bounds = grow(source, 1);
  const windows = [Plane.heights, Plane.paintLow, Plane.paintHigh, Plane.holes].map((plane) =>
    canvas.read(bounds, plane),
  );
  const [ground, low, high, holes] = windows.map(({ values }) => values);
  const { width } = windows[0];
  const weights = new Int32Array(ground.length);
  for (let row = 0; row < cutting.rows; row++) {
    const start = row * cutting.columns;
    weights.set(cutting.weights.subarray(start, start + cutting.columns), (row + 1) * width + 1);
  }
  const isKept = (index: number) => weights[index] === 0 && ground[index] !== NO_LAND;
  const kept = (valueAt: (index: number) => number) =>
    new Float64Array(ground.length).map((_, index) => (isKept(index) ? valueAt(index) : NaN));
  /** The skin takes over sooner than the cutting did, or a hill would leave a ring where the feather was. */
  const forEachTaken = (change: (index: number, share: number) => void) =>
    weights.forEach((weight, index) => {
      const left = 1 - weight / FULL_WEIGHT;
      if (weight > 0 && ground[index] !== NO_LAND) change(index, 1 - left * left * left);
    });
  const changed = [];

  if (cutting.heights) {
    const skin = kept((index) => ground[index]);
    // With no rim, all of the land was taken, and its lowest level is left.
    if (ground.some((_, index) => isKept(index))) stretchSlopingSkin(skin, width);
    else
      skin.fill(
        ground.reduce((least, height) => (height === NO_LAND ? least : Math.min(least, height)), Infinity),
      );
    forEachTaken((index, share) => {
      ground[index] = clampHeight(Math.round(ground[index] + (skin[index] - ground[index]) * share));
    });
    changed.push(windows[0]);
  }
  const paint = [low, high];
  if (cutting.paint && paint.some((plane) => plane.some(Boolean))) {
    const skins = cutting.paint.map((_, layer) => {
      if (!ground.some((_, index) => isKept(index) && layerWeightAt(paint, layer, index) > 0))
        return undefined;
      const skin = kept((index) => layerWeightAt(paint, layer, index));
      stretchSkin(skin, width);
      return skin;
    });
    const goal = new Float64Array(PAINT_LAYERS);
    forEachTaken((index, share) => {
      for (let layer = 0; layer < PAINT_LAYERS; layer++) goal[layer] = skins[layer]?.[index] ?? 0;
      blendPaint(paint, index, goal, share);
    });
    changed.push(windows[1], windows[2]);
  }
  if (cutting.holes && holes.includes(1)) {
    weights.forEach((weight, index) => 2 * weight >= FULL_WEIGHT && (holes[index] = 0));
    changed.push(windows[3]);
  }
  for (const window of changed) canvas.write(window);
}
