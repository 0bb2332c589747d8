// One dab on a window, as bands of four rows, each with the span of columns that the dab may reach.

/** The dab's edge, gain and strength, then zero and ROUNDER, each four times. */
export const DAB = memory.data(80, 16);
/** The squared distance from the dab to each of the window's columns, and to each row under it. */
export const ACROSS = memory.data(4 * 4096, 16);
export const DOWN = memory.data(16 * 520, 16);
/** The first and last byte offsets of each band. */
const SPANS = memory.data(8 * 520, 16);

// @inline
export function firstOf(band: usize): usize {
  return <usize>load<i32>(SPANS + (band << 3));
}

// @inline
export function lastOf(band: usize): usize {
  return <usize>load<i32>(SPANS + (band << 3), 4);
}

/** Stores the squares of `first`, `first` + 1, … from `table` up to `last`. */
function tabulateSquares(table: usize, last: usize, first: f32): void {
  for (let distances = f32x4.add(f32x4.splat(first), f32x4(0, 1, 2, 3)); table <= last; table += 16) {
    v128.store(table, f32x4.mul(distances, distances));
    distances = f32x4.add(distances, f32x4.splat(4));
  }
}

/** For a dab at column `x`, whose first row is `firstDz` south of it. Spans keep to the columns `west` to `east`. */
export function findBands(bands: i32, x: f32, firstDz: f32, edge: f32, west: i32, east: i32): void {
  for (let index = 0; index < bands; index++) {
    const nearest = abs(firstDz + <f32>(index << 2) + 1.5) - 1.5;
    const room = edge * edge - (nearest > 0 ? nearest * nearest : 0);
    const half = sqrt(room > 0 ? room : 0) + 0.5;
    store<i32>(SPANS + ((<usize>index) << 3), (max(west, <i32>(x - half) + 1) & ~3) << 2);
    store<i32>(SPANS + ((<usize>index) << 3), (min(east, <i32>(x + half)) & ~3) << 2, 4);
  }
  const leftmost = (<i32>(x - edge) - 1) & ~3;
  tabulateSquares(
    ACROSS + ((<usize>leftmost) << 2),
    ACROSS + ((<usize>(x + edge + 1)) << 2),
    <f32>leftmost - x,
  );
  tabulateSquares(DOWN, DOWN + ((<usize>(bands - 1)) << 4), firstDz);
}
