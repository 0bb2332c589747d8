// Arithmetic on two 64-bit floats at a time. Each function gives exactly what its namesake in presets/noise.ts does.

// @inline
export function both(value: f64): v128 {
  return f64x2.splat(value);
}

// @inline
export function plus(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

// @inline
export function minus(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

// @inline
export function times(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

// @inline
export function over(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

/** `factor`·`value` + `offset`. */
// @inline
export function linear(factor: f64, value: v128, offset: f64): v128 {
  return plus(times(both(factor), value), both(offset));
}

// @inline
export function squaredLength(x: v128, z: v128): v128 {
  return plus(times(x, x), times(z, z));
}

// @inline
export function ease(t: v128): v128 {
  return times(times(t, t), minus(both(3), plus(t, t)));
}

// @inline
export function smoothstep(from: f64, to: f64, value: v128): v128 {
  return ease(f64x2.pmin(f64x2.pmax(over(minus(value, both(from)), both(to - from)), both(0)), both(1)));
}

/** Two whole numbers as the integers a, b, a, b. Adding 1.5·2⁵² leaves each in its low bits. */
// @inline
export function twice(whole: v128): v128 {
  const bits = plus(whole, both(6755399441055744));
  return v128.shuffle<i32>(bits, bits, 0, 2, 0, 2);
}

/** The first two of four integers, as floats. */
// @inline
export function westPair(integers: v128): v128 {
  return f64x2.convert_low_i32x4_s(integers);
}

// @inline
export function eastPair(integers: v128): v128 {
  return f64x2.convert_low_i32x4_s(v128.shuffle<i32>(integers, integers, 2, 3, 2, 3));
}

/** What the western corners of two cells, and then their eastern corners, add to their hashes. */
// @inline
export function columnBits(west: v128, seed: i32): v128 {
  const columns = i32x4.add(twice(west), i32x4(0, 0, 1, 1));
  return v128.xor(i32x4.mul(columns, i32x4.splat(0x27d4eb2d)), i32x4.splat(seed * 0x9e3779b1));
}

/** The hashes of those four corners in the given rows. */
// @inline
export function hashes(columns: v128, rows: v128): v128 {
  let bits = v128.xor(columns, i32x4.mul(rows, i32x4.splat(0x165667b1)));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

// @inline
function mix(from: v128, to: v128, share: v128): v128 {
  return plus(from, times(minus(to, from), share));
}

// @inline
function fade(t: v128): v128 {
  return times(times(times(t, t), t), plus(times(t, linear(6, t, -15)), both(10)));
}

/** The noise along a cell's northern or southern side. */
// @inline
function alongSide(bits: v128, dx: v128, dz: v128, across: v128): v128 {
  const east = i32x4.shr_s(bits, 16);
  const south = i32x4.shr_s(i32x4.shl(bits, 16), 16);
  const atWest = plus(times(westPair(east), dx), times(westPair(south), dz));
  const atEast = plus(times(eastPair(east), minus(dx, both(1))), times(eastPair(south), dz));
  return mix(over(atWest, both(20000)), over(atEast, both(20000)), across);
}

// @inline
export function noise(x: v128, z: v128, seed: i32): v128 {
  const west = f64x2.floor(x);
  const north = f64x2.floor(z);
  const dx = minus(x, west);
  const dz = minus(z, north);
  const across = fade(dx);
  const columns = columnBits(west, seed);
  const rows = twice(north);
  return mix(
    alongSide(hashes(columns, rows), dx, dz, across),
    alongSide(hashes(columns, i32x4.add(rows, i32x4.splat(1))), dx, minus(dz, both(1)), across),
    fade(dz),
  );
}

export function fractal(x: v128, z: v128, seed: i32, octaves: i32): v128 {
  let sum = both(0);
  for (let octave = 0, strength = 0.6; octave < octaves; octave++, strength /= 2) {
    sum = plus(sum, times(both(strength), noise(x, z, seed + octave)));
    const turnedX = plus(minus(times(both(1.6), x), times(both(1.2), z)), both(17.3));
    z = plus(plus(times(both(1.2), x), times(both(1.6), z)), both(5.7));
    x = turnedX;
  }
  return sum;
}
