// Adding up who changed which heights, for review. The terrain does not depend on these.
import { NO_LAND, TILE_BYTES } from './common';

/** Adds `after` − `before` to `sum` wherever both have land. Returns whether land came or went. */
export function addDifference(sum: usize, before: usize, after: usize): bool {
  const noLand = i32x4.splat(NO_LAND);
  let toggled = i32x4.splat(0);
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    const was = v128.load(before + offset);
    const now = v128.load(after + offset);
    const wasNone = i32x4.eq(was, noLand);
    const isNone = i32x4.eq(now, noLand);
    const rise = v128.andnot(i32x4.sub(now, was), v128.or(wasNone, isNone));
    v128.store(sum + offset, i32x4.add(v128.load(sum + offset), rise));
    toggled = v128.or(toggled, v128.xor(wasNone, isNone));
  }
  return v128.any_true(toggled);
}

/** Adds `rise` to `sum`, and writes `stamp` to `stamps` wherever it is not zero. */
export function addStamped(sum: usize, stamps: usize, rise: usize, stamp: i32): void {
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    const value = v128.load(rise + offset);
    const isZero = i32x4.eq(value, i32x4.splat(0));
    v128.store(sum + offset, i32x4.add(v128.load(sum + offset), value));
    v128.store(stamps + offset, v128.bitselect(v128.load(stamps + offset), i32x4.splat(stamp), isZero));
  }
}

function sumOfLanes(lanes: v128): i32 {
  return (
    i32x4.extract_lane(lanes, 0) +
    i32x4.extract_lane(lanes, 1) +
    i32x4.extract_lane(lanes, 2) +
    i32x4.extract_lane(lanes, 3)
  );
}

/** Stores three 64-bit floats at `result`: how many values are not zero, their sum, and the sum of their sizes. */
export function addUpPage(page: usize, result: usize): void {
  const lowBits = i32x4.splat(0xffff);
  let zeros = i32x4.splat(0);
  // Each sum is kept in halves, since it can pass 32 bits.
  let netLow = zeros;
  let netHigh = zeros;
  let sizeLow = zeros;
  let sizeHigh = zeros;
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    const value = v128.load(page + offset);
    const size = i32x4.abs(value);
    zeros = i32x4.sub(zeros, i32x4.eq(value, i32x4.splat(0)));
    netLow = i32x4.add(netLow, v128.and(value, lowBits));
    netHigh = i32x4.add(netHigh, i32x4.shr_s(value, 16));
    sizeLow = i32x4.add(sizeLow, v128.and(size, lowBits));
    sizeHigh = i32x4.add(sizeHigh, i32x4.shr_u(size, 16));
  }
  store<f64>(result, <f64>(<i32>TILE_BYTES / 4 - sumOfLanes(zeros)));
  store<f64>(result + 8, <f64>sumOfLanes(netHigh) * 65536 + <f64>sumOfLanes(netLow));
  store<f64>(result + 16, <f64>sumOfLanes(sizeHigh) * 65536 + <f64>sumOfLanes(sizeLow));
}

/**
 * Enters one author in a ranking of five pages: the largest size at each vertex, the next largest, whose each is, and
 * the sum of everyone's `rise`. The sizes are those of the values in `weights`.
 */
export function rankAuthor(ranking: usize, rise: usize, weights: usize, author: i32): void {
  const who = i32x4.splat(author);
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    const at = ranking + offset;
    const size = i32x4.abs(v128.load(weights + offset));
    const most = v128.load(at);
    const next = v128.load(at + TILE_BYTES);
    const leader = v128.load(at + 2 * TILE_BYTES);
    const isFirst = i32x4.gt_s(size, most);
    const runnerUp = v128.bitselect(who, v128.load(at + 3 * TILE_BYTES), i32x4.gt_s(size, next));
    v128.store(at, i32x4.max_s(most, size));
    v128.store(at + TILE_BYTES, i32x4.max_s(next, i32x4.min_s(most, size)));
    v128.store(at + 2 * TILE_BYTES, v128.bitselect(who, leader, isFirst));
    v128.store(at + 3 * TILE_BYTES, v128.bitselect(leader, runnerUp, isFirst));
    v128.store(at + 4 * TILE_BYTES, i32x4.add(v128.load(at + 4 * TILE_BYTES), v128.load(rise + offset)));
  }
}
