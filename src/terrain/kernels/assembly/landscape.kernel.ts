// The hills and the mountains, two points at a time. presets/landscapes.ts says the same more plainly, and a test compares them.
import { cutGullies, noteSlope } from './gullies';
import { both, fractal, linear, minus, noise, over, plus, smoothstep, times } from './pairs';

// @inline
function noiseOver(x: v128, z: v128, size: f64, east: f64, south: f64, seed: i32): v128 {
  return noise(plus(over(x, both(size)), both(east)), plus(over(z, both(size)), both(south)), seed);
}

function downs(x: v128, z: v128, seed: i32): v128 {
  const broad = noiseOver(x, z, 210, 0.3, 0.6, seed);
  const turnedX = minus(times(both(0.8), x), times(both(0.6), z));
  const turnedZ = plus(times(both(0.6), x), times(both(0.8), z));
  const knolls = noise(over(turnedX, both(85)), over(turnedZ, both(85)), seed + 1);
  return plus(linear(24, broad, 30), times(linear(6, broad, 15), knolls));
}

function ranges(x: v128, z: v128, seed: i32): v128 {
  const knolls = noiseOver(x, z, 95, 0.2, 0.6, seed + 1);
  const fold = plus(noiseOver(x, z, 290, 0.4, 0.7, seed), times(both(0.2), knolls));
  const fromValley = f64x2.sqrt(plus(times(fold, fold), both(0.006)));
  const foot = times(smoothstep(0, 1.1, plus(fromValley, both(0.06))), both(0.6));
  return plus(both(4), times(plus(foot, times(both(0.5), fromValley)), linear(26, knolls, 150)));
}

// @inline
function smoothLand(isHills: bool, x: v128, z: v128, seed: i32): v128 {
  return isHills ? downs(x, z, seed) : ranges(x, z, seed);
}

/** Writes the heights, in cells, at up to 1,024 points. The lists hold 64-bit floats, and have room for an even count. */
export function sampleLandscape(
  heights: usize,
  xs: usize,
  zs: usize,
  count: usize,
  isHills: bool,
  seed: i32,
): void {
  const bytes = count << 3;
  const spacing: f64 = isHills ? 48 : 64;
  const nudge = both(spacing / 16);
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(xs + at);
    const z = v128.load(zs + at);
    const height = smoothLand(isHills, x, z, seed);
    const east = smoothLand(isHills, plus(x, nudge), z, seed);
    const south = smoothLand(isHills, x, plus(z, nudge), seed);
    noteSlope(heights, at, height, east, south, nudge, isHills ? 0.06 : 0.125);
  }
  cutGullies(heights, xs, zs, bytes, spacing, isHills ? 2 : 4, seed + 30);
  const bumpSize = both(isHills ? 28 : 30);
  const bumpHeight = both(isHills ? 1.1 : 1.6);
  for (let at: usize = 0; at < bytes; at += 16) {
    const bumps = fractal(
      over(v128.load(xs + at), bumpSize),
      over(v128.load(zs + at), bumpSize),
      seed + 10,
      3,
    );
    v128.store(heights + at, plus(v128.load(heights + at), times(bumpHeight, bumps)));
  }
}
