// What all kernels share. Arithmetic is in 32-bit integers and 32-bit floats, rounded to nearest, ties to even.

export const NO_LAND: i32 = i32.MIN_VALUE;
export const MAX_HEIGHT: i32 = 16000 * 4096;
export const DIAGONAL: f32 = 1.4142135;
export const TILE_SIZE: i32 = 32;
export const TILE_ROW_BYTES: usize = 128;
export const TILE_BYTES: usize = 4096;

/** A dab is four floats: x, z, its strength, and its strength times the slope of the falloff. */
export const DAB_BYTES: usize = 16;

/** Adding this to a float below SMALL_STEP leaves it rounded in the low bits, far faster than a conversion. */
export const ROUNDER: f32 = 12582912;
export const ROUNDER_BITS: i32 = 0x4b400000;
export const SMALL_STEP: i32 = 1 << 22;

/** Rounds floats of any size. */
// @inline
export function rounded(values: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(values));
}

// @inline
export function clamped(heights: v128): v128 {
  return i32x4.max_s(i32x4.min_s(heights, i32x4.splat(MAX_HEIGHT)), i32x4.splat(-MAX_HEIGHT));
}

// @inline
export function isMissing(heights: v128): v128 {
  return i32x4.eq(heights, i32x4.splat(NO_LAND));
}

/** A dab's strength times its weight, at four squared distances. `zero` is passed so that it stays in a register. */
// @inline
export function amountAt(squared: v128, edge: v128, gain: v128, strength: v128, zero: v128): v128 {
  // Floats that are not negative order like their bits, and integer comparisons are the quicker ones.
  return i32x4.min_s(i32x4.max_s(f32x4.mul(f32x4.sub(edge, f32x4.sqrt(squared)), gain), zero), strength);
}

/** The same with an S-shaped falloff. */
// @inline
export function easedAmountAt(squared: v128, edge: v128, slope: v128, strength: v128, zero: v128): v128 {
  const weight = amountAt(squared, edge, slope, f32x4.splat(1), zero);
  const eased = f32x4.mul(f32x4.mul(weight, weight), f32x4.sub(f32x4.splat(3), f32x4.add(weight, weight)));
  return f32x4.mul(eased, strength);
}

/** As type arguments these choose the falloff. With a flag, the compiler would fold both loops into a slower one. */
export type Linear = i32;
export type Eased = f32;

/** A dab's amounts on four vertices of a row. `down` is the address of the row's squared distance. */
// @inline
export function amountOn<Falloff>(
  across: v128,
  down: usize,
  edge: v128,
  gain: v128,
  strength: v128,
  zero: v128,
): v128 {
  const squared = f32x4.add(across, v128.load32_splat(down));
  return isFloat<Falloff>()
    ? easedAmountAt(squared, edge, gain, strength, zero)
    : amountAt(squared, edge, gain, strength, zero);
}
