// Where the land in a window is one rectangle, a copy of its rim just outside stands in for the missing neighbours,
// and a kernel needs no test for them. A window's width is a multiple of four.
import { isMissing, NO_LAND, SMALL_STEP } from './common';

/** The rectangle's first and last column and row. */
export let landWest: i32 = 0;
export let landEast: i32 = 0;
export let landNorth: i32 = 0;
export let landSouth: i32 = 0;
export let hasGaps = false;

/** Whether the land has no step too large for ROUNDER. Smoothing keeps it so. Sets `hasGaps`. */
export function isGentle(window: usize, bytes: usize): bool {
  const one = i32x4.splat(1);
  let lowest = i32x4.splat(i32.MAX_VALUE);
  // Subtracting one turns a missing height into the greatest.
  let belowLand = lowest;
  let highest = i32x4.splat(NO_LAND);
  for (let at = window; at < window + bytes; at += 16) {
    const heights = v128.load(at);
    lowest = i32x4.min_s(lowest, heights);
    belowLand = i32x4.min_s(belowLand, i32x4.sub(heights, one));
    highest = i32x4.max_s(highest, heights);
  }
  hasGaps = v128.any_true(isMissing(lowest));
  const top = ~leastOf(v128.not(highest));
  return top != NO_LAND && top - leastOf(belowLand) < SMALL_STEP / 2;
}

function leastOf(values: v128): i32 {
  const pairs = i32x4.min_s(values, v128.shuffle<i32>(values, values, 2, 3, 0, 1));
  return min(i32x4.extract_lane(pairs, 0), i32x4.extract_lane(pairs, 1));
}

/** Which of four vertices from `column` on lie outside the rectangle. */
// @inline
function isOutside(column: i32, row: i32): v128 {
  const columns = i32x4.add(i32x4.splat(column), i32x4(0, 1, 2, 3));
  const last = row < landNorth || row > landSouth ? -1 : landEast;
  return v128.or(i32x4.lt_s(columns, i32x4.splat(landWest)), i32x4.gt_s(columns, i32x4.splat(last)));
}

/** Takes the rectangle from the first vertex with land to the last. Returns whether that is exactly the land. */
export function findLand(window: usize, width: i32, height: i32): bool {
  let first = 0;
  let last = width * height - 1;
  while (load<i32>(window + ((<usize>first) << 2)) == NO_LAND) first++;
  while (load<i32>(window + ((<usize>last) << 2)) == NO_LAND) last--;
  landWest = first % width;
  landNorth = first / width;
  landEast = last % width;
  landSouth = last / width;
  if (!hasGaps) return true;
  let wrong = i32x4.splat(0);
  for (let row = 0, at = window; row < height; row++) {
    for (let column = 0; column < width; column += 4, at += 16)
      wrong = v128.or(wrong, v128.xor(isMissing(v128.load(at)), isOutside(column, row)));
  }
  return !v128.any_true(wrong);
}

/** Copies the rectangle's rim outward, as far as the window allows and these rows need it. */
export function copyRim(window: usize, width: i32, height: i32, firstRow: i32, lastRow: i32): void {
  const stride = (<usize>width) << 2;
  for (let row = firstRow; row <= lastRow; row++) {
    const west = window + <usize>row * stride + ((<usize>landWest) << 2);
    const east = window + <usize>row * stride + ((<usize>landEast) << 2);
    if (landWest > 0) store<i32>(west - 4, load<i32>(west));
    if (landEast < width - 1) store<i32>(east + 4, load<i32>(east));
  }
  const north = window + <usize>landNorth * stride;
  const south = window + <usize>landSouth * stride;
  if (firstRow == landNorth && landNorth > 0) memory.copy(north - stride, north, stride);
  if (lastRow == landSouth && landSouth < height - 1) memory.copy(south + stride, south, stride);
}

/** Makes all that lies outside the rectangle missing again. */
export function clearOutside(window: usize, width: i32, height: i32): void {
  for (let row = 0, at = window; row < height; row++) {
    for (let column = 0; column < width; column += 4, at += 16)
      v128.store(at, v128.bitselect(i32x4.splat(NO_LAND), v128.load(at), isOutside(column, row)));
  }
}
