/** Confines any work on a canvas to where its weights allow: keep the tiles, do the work, blend the two. */
import { FULL_TILE, type TileWeights } from '../area/index.js';
import { NO_LAND, TILE_VERTICES } from '../space.js';
import type { Canvas } from './canvas.js';
import { Plane, PLANES, type Tile } from './tiles.js';

/** Gives a vertex's value in one plane, for a weight between 0 and 1. */
type Mix = (before: number, after: number, weight: number) => number;

export const mixHeights: Mix = (before, after, weight) =>
  before === NO_LAND ? after : before + Math.round((after - before) * weight);

/** Mixes four layers' weights. Rounding down keeps the sum of all eight within 255. */
export const mixPaint: Mix = (before, after, weight) => {
  const share = Math.round(256 * weight);
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8)
    mixed |= ((((before >>> shift) & 255) * (256 - share) + ((after >>> shift) & 255) * share) >> 8) << shift;
  return mixed;
};

const mixWhole: Mix = (before, after, weight) => (weight < 0.5 ? before : after);

const MIXES: Record<Plane, Mix> = {
  [Plane.heights]: mixHeights,
  [Plane.paintLow]: mixPaint,
  [Plane.paintHigh]: mixPaint,
  [Plane.holes]: mixWhole,
  [Plane.hex]: mixWhole,
  [Plane.lift]: mixHeights,
};

/** Takes a tile of the canvas back toward `before`, all the way where its weight is 0. The caller must hold `before`. */
export function blendTile(canvas: Canvas, key: number, before: Tile, weights: TileWeights): void {
  if (weights === FULL_TILE) return;
  if (!weights) return canvas.base.pool.put(canvas.written, key, before);
  const changed = PLANES.filter((plane) => canvas.tileAt(key).pages[plane] !== before.pages[plane]);
  // A vertex's height must agree with its record of hex levels, so it takes a level wholly or not at all.
  const isHex = changed.includes(Plane.hex);
  for (const plane of changed) {
    const after = canvas.runtime.ints(canvas.page(key, plane), TILE_VERTICES);
    const was = canvas.runtime.ints(before.pages[plane], TILE_VERTICES);
    const mix = isHex ? mixWhole : MIXES[plane];
    for (let index = 0; index < TILE_VERTICES; index++)
      if (after[index] !== was[index]) after[index] = mix(was[index], after[index], weights[index]);
  }
}

/** Runs `work` for the running edit, and keeps of its result at each vertex only that vertex's weight. */
export function withWeights(canvas: Canvas, weightsOf: (key: number) => TileWeights, work: () => void): void {
  const { pool } = canvas.base;
  const kept = new Map<number, Tile>();
  for (const key of canvas.tiles) pool.put(kept, key, canvas.tileAt(key));
  try {
    work();
  } finally {
    for (const [key, before] of kept) {
      const after = canvas.written.get(key);
      if (after && after !== before) blendTile(canvas, key, before, weightsOf(key));
    }
    pool.releaseAll(kept);
  }
}
