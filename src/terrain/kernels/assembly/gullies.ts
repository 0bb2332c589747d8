// What presets/gullies.ts does, for up to 1,024 points, two at a time.
// Each stage runs over all the points before the next starts, so that the processor can overlap their divisions.
import {
  both,
  columnBits,
  ease,
  eastPair,
  hashes,
  minus,
  over,
  plus,
  squaredLength,
  times,
  twice,
  westPair,
} from './pairs';

const PHASE_SPREAD: f64 = 4294967296.0 / 0.7;

/** A float for each of up to 1,024 points. */
const SLOPES_X = memory.data(8192, 16);
const SLOPES_Z = memory.data(8192, 16);
const STRENGTHS = memory.data(8192, 16);

/** Stores a smooth shape's height at byte `at` of the list. `east` and `south` are its heights a `nudge` away. */
// @inline
export function noteSlope(
  heights: usize,
  at: usize,
  height: v128,
  east: v128,
  south: v128,
  nudge: v128,
  depth: f64,
): void {
  const slopeX = over(minus(east, height), nudge);
  const slopeZ = over(minus(south, height), nudge);
  const overall = squaredLength(slopeX, slopeZ);
  v128.store(heights + at, height);
  v128.store(SLOPES_X + at, slopeX);
  v128.store(SLOPES_Z + at, slopeZ);
  v128.store(STRENGTHS + at, over(times(both(depth), overall), plus(overall, both(0.09))));
}

/** At a half turn this is zero whichever way that is rounded. */
// @inline
function wave(turns: v128): v128 {
  const offset = minus(turns, f64x2.nearest(turns));
  return times(times(both(16), offset), minus(both(0.5), f64x2.abs(offset)));
}

function cutOctave(heights: usize, xs: usize, zs: usize, bytes: usize, size: f64, seed: i32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const slopeX = v128.load(SLOPES_X + at);
    const slopeZ = v128.load(SLOPES_Z + at);
    const squared = squaredLength(slopeX, slopeZ);
    const steepness = f64x2.sqrt(plus(squared, both(0.02)));
    const acrossX = over(f64x2.neg(slopeZ), steepness);
    const acrossZ = over(slopeX, steepness);
    const x = over(v128.load(xs + at), both(size));
    const z = over(v128.load(zs + at), both(size));
    const dx = minus(x, f64x2.floor(x));
    const dz = minus(z, f64x2.floor(z));
    const east = ease(dx);
    const columns = columnBits(f64x2.floor(x), seed);
    let crest = both(0);
    let flanks = both(0);
    for (let isSouth = 0; isSouth < 2; isSouth++) {
      const bits = hashes(columns, i32x4.add(twice(f64x2.floor(z)), i32x4.splat(isSouth)));
      const share = isSouth ? ease(dz) : minus(both(1), ease(dz));
      const down = times(minus(dz, both(isSouth)), acrossZ);
      const westPhase = plus(plus(times(dx, acrossX), down), over(westPair(bits), both(PHASE_SPREAD)));
      const eastPhase = plus(
        plus(times(minus(dx, both(1)), acrossX), down),
        over(eastPair(bits), both(PHASE_SPREAD)),
      );
      const westWeight = times(minus(both(1), east), share);
      const eastWeight = times(east, share);
      crest = plus(plus(crest, times(westWeight, wave(westPhase))), times(eastWeight, wave(eastPhase)));
      flanks = plus(flanks, times(westWeight, wave(plus(westPhase, both(0.25)))));
      flanks = plus(flanks, times(eastWeight, wave(plus(eastPhase, both(0.25)))));
    }
    const gain = plus(both(0.35), over(times(both(0.65), squared), plus(squared, both(0.02))));
    const strength = times(v128.load(STRENGTHS + at), gain);
    const tilt = times(times(both(6.3), strength), flanks);
    v128.store(heights + at, plus(v128.load(heights + at), times(times(strength, both(size)), crest)));
    v128.store(SLOPES_X + at, plus(slopeX, times(tilt, acrossX)));
    v128.store(SLOPES_Z + at, plus(slopeZ, times(tilt, acrossZ)));
    v128.store(STRENGTHS + at, times(strength, both(0.8)));
  }
}

/** Cuts gullies into the heights, once `noteSlope` has seen every point. */
export function cutGullies(
  heights: usize,
  xs: usize,
  zs: usize,
  bytes: usize,
  spacing: f64,
  octaves: i32,
  seed: i32,
): void {
  for (let octave = 0, size = spacing; octave < octaves; octave++, size *= 0.47)
    cutOctave(heights, xs, zs, bytes, size, seed + octave);
}
