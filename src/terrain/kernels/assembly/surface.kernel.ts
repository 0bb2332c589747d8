// What a weighed dab does to the paint and the holes of its patch.
import { ROUNDER } from './common';
import { amounts, patchEnd, patchRowBytes, patchStart, stride } from './sheet';

/** Each of a word's four bytes times `kept` / 256, rounded down. `kept` is in both halves of its word. */
// @inline
function faded(weights: v128, kept: v128, evenBytes: v128): v128 {
  const even = i16x8.shr_u(i16x8.mul(v128.and(weights, evenBytes), kept), 8);
  return v128.or(even, v128.andnot(i16x8.mul(i16x8.shr_u(weights, 8), kept), evenBytes));
}

/** The weights sum to at most 255, so no byte carries. */
// @inline
function sumOf(low: v128, high: v128): v128 {
  const pairs = i32x4.add(low, high);
  const halves = i32x4.add(pairs, i32x4.shl(pairs, 16));
  return i32x4.shr_u(i32x4.add(halves, i32x4.shl(halves, 8)), 24);
}

/** Every layer, and the automatic texturing, gives the amount's share of its weight to `layer`. 8 is the automatic one. */
export function paintDab(lows: usize, highs: usize, layer: i32): void {
  const evenBytes = i32x4.splat(0x00ff00ff);
  const whole = i32x4.splat(255);
  const scale = f32x4.splat(256);
  const rounder = f32x4.splat(ROUNDER);
  const all = i32x4.add(rounder, i32x4.splat(256));
  const shift = (layer & 3) << 3;
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      if (!v128.any_true(v128.load(amounts + at))) continue;
      const kept = i32x4.sub(all, f32x4.add(f32x4.mul(v128.load(amounts + at), scale), rounder));
      const keptTwice = v128.or(kept, i32x4.shl(kept, 16));
      const lowBefore = v128.load(lows + at);
      const highBefore = v128.load(highs + at);
      let low = faded(lowBefore, keptTwice, evenBytes);
      let high = faded(highBefore, keptTwice, evenBytes);
      const automatic = i32x4.shr_u(i16x8.mul(i32x4.sub(whole, sumOf(lowBefore, highBefore)), kept), 8);
      const gain = i32x4.shl(i32x4.sub(i32x4.sub(whole, automatic), sumOf(low, high)), shift);
      if (layer < 4) low = i32x4.add(low, gain);
      else if (layer < 8) high = i32x4.add(high, gain);
      v128.store(lows + at, low);
      v128.store(highs + at, high);
    }
  }
}

/** Sets `holes` to `value` wherever the amount is at least `threshold`, which is above zero. */
export function cutDab(holes: usize, threshold: f32, value: i32): void {
  const thresholds = f32x4.splat(threshold);
  const values = i32x4.splat(value);
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      const isUnder = i32x4.ge_s(v128.load(amounts + at), thresholds);
      v128.store(holes + at, v128.bitselect(values, v128.load(holes + at), isUnder));
    }
  }
}
