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

export function countZeros(page: usize): i32 {
  let count = i32x4.splat(0);
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16)
    count = i32x4.sub(count, i32x4.eq(v128.load(page + offset), i32x4.splat(0)));
  return sumOfLanes(count);
}

/** The size of all the values whose sign is `sign`, 1 or −1. It is summed in halves, since it can pass 32 bits. */
export function sumOfSign(page: usize, sign: i32): f64 {
  let low = i32x4.splat(0);
  let high = i32x4.splat(0);
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    const size = i32x4.max_s(i32x4.mul(v128.load(page + offset), i32x4.splat(sign)), i32x4.splat(0));
    low = i32x4.add(low, v128.and(size, i32x4.splat(0xffff)));
    high = i32x4.add(high, i32x4.shr_u(size, 16));
  }
  return <f64>sumOfLanes(high) * 65536 + <f64>sumOfLanes(low);
}
