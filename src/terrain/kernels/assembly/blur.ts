// The wide mean of the smooth brush: [1 2 1] / 4 across and then down, with the taps 1, 2, 4, … vertices apart.
import { isMissing } from './common';

/** A missing neighbour counts as the vertex itself. */
// @inline
export function orCentre(neighbour: v128, centre: v128): v128 {
  return v128.bitselect(centre, neighbour, isMissing(neighbour));
}

// @inline
function blurRows(
  to: usize,
  from: usize,
  stride: usize,
  tap: usize,
  bytes: usize,
  rows: i32,
  gaps: bool,
): void {
  const two = i32x4.splat(2);
  for (let row = 0; row < rows; row++, to += stride, from += stride) {
    for (let offset: usize = 0; offset < bytes; offset += 16) {
      const centre = v128.load(from + offset);
      const before = v128.load(from + offset - tap);
      const after = v128.load(from + offset + tap);
      const sides = gaps
        ? i32x4.add(orCentre(before, centre), orCentre(after, centre))
        : i32x4.add(before, after);
      const mean = i32x4.shr_s(i32x4.add(i32x4.add(sides, two), i32x4.add(centre, centre)), 2);
      v128.store(to + offset, gaps ? v128.bitselect(centre, mean, isMissing(centre)) : mean);
    }
  }
}

function blurPass(
  to: usize,
  from: usize,
  stride: usize,
  tap: usize,
  columns: i32,
  rows: i32,
  gaps: bool,
): void {
  if (gaps) blurRows(to, from, stride, tap, (<usize>columns) << 2, rows, true);
  else blurRows(to, from, stride, tap, (<usize>columns) << 2, rows, false);
}

/**
 * Writes the means of `columns` × `rows` heights to `means`. All three addresses name the rectangle's corner in
 * grids of one stride, which extend `reach` rows and `reach` + 4 columns beyond it.
 */
export function blur(
  means: usize,
  spare: usize,
  heights: usize,
  stride: usize,
  columns: i32,
  rows: i32,
  reach: i32,
  gaps: bool,
): void {
  // The widest taps go first, so that the rim that later passes need shrinks quickly.
  for (let tap = reach >> 1; tap > 0; tap >>= 1) {
    const rim = tap - 1;
    const corner = <usize>rim * stride + ((<usize>rim) << 2);
    const above = corner + <usize>tap * stride;
    blurPass(
      spare - above,
      heights - above,
      stride,
      (<usize>tap) << 2,
      columns + 2 * rim,
      rows + 2 * (rim + tap),
      gaps,
    );
    blurPass(
      means - corner,
      spare - corner,
      stride,
      <usize>tap * stride,
      columns + 2 * rim,
      rows + 2 * rim,
      gaps,
    );
    heights = means;
  }
}
