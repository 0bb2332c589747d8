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

/** The heights, the two planes of paint and the holes, with one vertex more than the cutting on each side. */
type Planes = readonly Int32Array[];
const HEALED_PLANES = [Plane.heights, Plane.paintLow, Plane.paintHigh, Plane.holes];

/** A plane that stays as it is comes back as the same array. */
function healed(cutting: Cutting, before: Planes): Planes {
  let [ground, low, high, holes] = before;
  const width = cutting.columns + 2;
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

  if (cutting.heights) {
    const skin = kept((index) => ground[index]);
    const lower = (least: number, height: number) => (height === NO_LAND ? least : Math.min(least, height));
    // With no rim, all of the land was taken, and its lowest level is left.
    if (ground.some((_, index) => isKept(index))) stretchSlopingSkin(skin, width);
    else skin.fill(ground.reduce(lower, Infinity));
    ground = ground.slice();
    forEachTaken((index, share) => {
      ground[index] = clampHeight(Math.round(ground[index] + (skin[index] - ground[index]) * share));
    });
  }
  if (cutting.paint && (low.some(Boolean) || high.some(Boolean))) {
    const paint = [(low = low.slice()), (high = high.slice())];
    const around = paint.map((plane) =>
      Int32Array.of(plane.reduce((bits, value, index) => (isKept(index) ? bits | value : bits), 0)),
    );
    const skins = cutting.paint.map((_, layer) => {
      if (layerWeightAt(around, layer, 0) === 0) return undefined;
      const skin = kept((index) => layerWeightAt(paint, layer, index));
      stretchSkin(skin, width);
      return skin;
    });
    const goal = new Float64Array(PAINT_LAYERS);
    forEachTaken((index, share) => {
      for (let layer = 0; layer < PAINT_LAYERS; layer++) goal[layer] = skins[layer]?.[index] ?? 0;
      blendPaint(paint, index, goal, share);
    });
  }
  if (cutting.holes && holes.includes(1))
    holes = holes.map((hole, index) => (2 * weights[index] >= FULL_WEIGHT ? 0 : hole));
  return [ground, low, high, holes];
}

/** A drag heals the same land again and again. */
const lastHealed = new WeakMap<Cutting, { readonly before: Planes; readonly after: Planes }>();

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Covers the place that a cutting was taken from with a smooth skin over its rim. It reads one vertex around `source`. */
export function healUnder(canvas: Canvas, cutting: Cutting, source: Bounds): void {
  const windows = HEALED_PLANES.map((plane) => canvas.read(grow(source, 1), plane));
  let last = lastHealed.get(cutting);
  if (!last?.before.every((plane, index) => areEqual(plane, windows[index].values))) {
    const before = windows.map(({ values }) => values.slice());
    lastHealed.set(cutting, (last = { before, after: healed(cutting, before) }));
  }
  for (const [index, window] of windows.entries()) {
    if (last.after[index] === last.before[index]) continue;
    window.values.set(last.after[index]);
    canvas.write(window);
  }
}
