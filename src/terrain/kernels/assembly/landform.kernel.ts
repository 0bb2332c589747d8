// The built-in stamps, two points at a time. tools/stamp-shapes.ts says the same more plainly, and a test compares them.
import { cutGullies, noteSlope } from './gullies';
import { both, fractal, linear, minus, noise, over, plus, smoothstep, squaredLength, times } from './pairs';

const MOUNTAIN = 0;
const RIDGE = 1;
const CRATER = 2;
const MESA = 3;
const DUNES = 4;

/** For each shape that has gullies: their spacing, their depth, and how many octaves of them. */
const GULLIES = memory.data<f64>([0.42, 0.115, 4, 0.28, 0.115, 4, 0.13, 0.06, 3, 0.15, 0.07, 2]);

// @inline
function radiusOf(x: v128, z: v128): v128 {
  return f64x2.sqrt(squaredLength(x, z));
}

// @inline
function flank(distance: v128): v128 {
  const left = f64x2.pmax(
    minus(both(1.04), f64x2.sqrt(plus(times(distance, distance), both(0.0016)))),
    both(0),
  );
  return times(times(left, left), linear(-0.35, left, 1.35));
}

function mountain(x: v128, z: v128, seed: i32): v128 {
  const bumps = noise(linear(2.2, x, 0.4), linear(2.2, z, 0.7), seed);
  return times(both(0.6), flank(times(radiusOf(x, z), linear(0.3, bumps, 1.08))));
}

function ridge(x: v128, z: v128, seed: i32): v128 {
  const across = minus(z, times(both(0.11), noise(linear(1.9, x, 0.3), both(0.5), seed)));
  const summits = linear(0.2, noise(linear(3.6, x, 0.6), both(2.5), seed + 1), 0.88);
  return times(
    both(0.6),
    times(summits, flank(radiusOf(times(times(x, x), both(1.05)), plus(across, across)))),
  );
}

function crater(x: v128, z: v128, seed: i32): v128 {
  const rim = 0.52;
  const distance = times(radiusOf(x, z), linear(0.06, noise(linear(3, x, 0.4), linear(3, z, 0.7), seed), 1));
  const width = v128.bitselect(both(0.3), both(1 - rim), f64x2.lt(distance, both(rim)));
  const outside = times(both(0.42), flank(over(f64x2.abs(minus(distance, both(rim))), width)));
  return times(both(0.25), minus(outside, times(both(0.75), smoothstep(rim, 0.14, distance))));
}

function intoMesa(x: v128, z: v128, seed: i32, octaves: i32): v128 {
  const bays = fractal(linear(2.6, x, 0.4), linear(2.6, z, 0.7), seed, octaves);
  return plus(minus(both(0.56), radiusOf(x, z)), times(both(0.17), bays));
}

function scree(x: v128, z: v128, seed: i32): v128 {
  const up = smoothstep(-0.42, 0.2, intoMesa(x, z, seed, 2));
  return times(times(both(0.3), up), up);
}

function dunes(x: v128, z: v128, seed: i32): v128 {
  const crestAt = 0.7;
  const bends = times(both(0.55), noise(linear(1.6, x, 0.4), linear(2.8, z, 0.7), seed));
  const ripples = times(both(0.12), noise(times(both(4), x), times(both(8), z), seed + 1));
  const phase = plus(plus(times(both(3.2), x), bends), ripples);
  const along = minus(phase, f64x2.floor(phase));
  const back = over(along, both(crestAt));
  const face = over(minus(both(1), along), both(1 - crestAt));
  const up = v128.bitselect(back, face, f64x2.lt(along, both(crestAt)));
  const size = linear(0.33, noise(linear(3, x, 0.2), linear(3, z, 0.5), seed + 2), 0.85);
  return times(times(times(times(size, up), up), minus(both(2), up)), smoothstep(1, 0.55, radiusOf(x, z)));
}

/** The shape before its gullies are cut. */
// @inline
function smoothShape(shape: i32, x: v128, z: v128, seed: i32): v128 {
  if (shape == MOUNTAIN) return mountain(x, z, seed);
  if (shape == RIDGE) return ridge(x, z, seed);
  return shape == CRATER ? crater(x, z, seed) : scree(x, z, seed);
}

/** The shape once its gullies are cut. */
function finished(shape: i32, x: v128, z: v128, seed: i32, rough: v128): v128 {
  const rim = smoothstep(1, 0.85, radiusOf(x, z));
  if (shape == CRATER) return times(times(both(4), rough), rim);
  if (shape != MESA) return times(over(rough, both(0.6)), rim);
  const depth = intoMesa(x, z, seed, 5);
  const foot = times(over(rough, both(0.45)), rim);
  const ledge = plus(foot, times(minus(both(0.74), foot), smoothstep(-0.035, 0.025, depth)));
  return plus(ledge, times(both(0.26), smoothstep(0.05, 0.1, depth)));
}

/**
 * Writes a shape's height at up to 1,024 points of the unit disc. The three lists hold 64-bit floats, and have room for
 * an even count. `shape` is an index into `STAMP_SHAPES`.
 */
export function sampleLandform(
  heights: usize,
  xs: usize,
  zs: usize,
  count: usize,
  shape: i32,
  seed: i32,
): void {
  const bytes = count << 3;
  if (shape == DUNES) {
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(heights + at, dunes(v128.load(xs + at), v128.load(zs + at), seed));
    return;
  }
  const gullies = GULLIES + 24 * <usize>shape;
  const spacing = load<f64>(gullies);
  const nudge = both(spacing / 16);
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(xs + at);
    const z = v128.load(zs + at);
    const height = smoothShape(shape, x, z, seed);
    const east = smoothShape(shape, plus(x, nudge), z, seed);
    const south = smoothShape(shape, x, plus(z, nudge), seed);
    noteSlope(heights, at, height, east, south, nudge, load<f64>(gullies, 8));
  }
  cutGullies(heights, xs, zs, bytes, spacing, <i32>load<f64>(gullies, 16), seed);
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(
      heights + at,
      finished(shape, v128.load(xs + at), v128.load(zs + at), seed, v128.load(heights + at)),
    );
}
