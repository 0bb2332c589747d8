// What a weighed dab does to the heights of its patch.
import { blur, blurWithin, orCentre } from './blur';
import { DIAGONAL, rounded } from './common';
import {
  amounts,
  copyPatch,
  firstColumn,
  firstRow,
  heights,
  patchEnd,
  patchRowBytes,
  patchStart,
  stepped,
  stride,
} from './sheet';

/** Adds the amounts times `scale`, and times a plane of integers if `field` is not 0. */
export function addDab(scale: f32, field: usize): void {
  const scales = f32x4.splat(scale);
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      let step = f32x4.mul(v128.load(amounts + at), scales);
      if (field) step = f32x4.mul(step, f32x4.convert_i32x4_s(v128.load(field + at)));
      v128.store(heights + at, stepped(v128.load(heights + at), step));
    }
  }
}

/** Draws the heights toward the plane `goals`, or toward `level` if that is 0. An amount of 1 arrives exactly. */
export function drawToward(goals: usize, level: i32, mayRaise: bool, mayLower: bool): void {
  const one = f32x4.splat(1);
  const most = i32x4.splat(mayRaise ? i32.MAX_VALUE : 0);
  const least = i32x4.splat(mayLower ? i32.MIN_VALUE : 0);
  const levels = i32x4.splat(level);
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      const before = v128.load(heights + at);
      const amount = v128.load(amounts + at);
      const gap = i32x4.max_s(
        i32x4.min_s(i32x4.sub(goals ? v128.load(goals + at) : levels, before), most),
        least,
      );
      const step = rounded(f32x4.mul(f32x4.convert_i32x4_s(gap), amount));
      v128.store(heights + at, i32x4.add(before, v128.bitselect(gap, step, i32x4.ge_s(amount, one))));
    }
  }
}

/** Writes the mean around each vertex of the patch to `means`. The sheet extends `reach` + 4 beyond the patch. */
export function findMeans(means: usize, spare: usize, reach: i32): void {
  if (reach > 1) {
    const rows = <i32>((patchEnd - patchStart) / stride);
    const columns = <i32>(patchRowBytes >> 2);
    blurWithin(firstColumn, firstRow, firstColumn + columns - 1, firstRow + rows - 1, 0, 0, 1e6);
    blur(means, spare, heights, stride, reach, false);
    return;
  }
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      const here = heights + at;
      const centre = v128.load(here);
      const across = i32x4.add(orCentre(v128.load(here - 4), centre), orCentre(v128.load(here, 4), centre));
      const down = i32x4.add(
        orCentre(v128.load(here - stride), centre),
        orCentre(v128.load(here + stride), centre),
      );
      v128.store(means + at, i32x4.shr_s(i32x4.add(i32x4.add(across, down), i32x4.splat(2)), 2));
    }
  }
}

/** A missing neighbour is too low to be the highest, and one less than it too high to be the lowest. */
// @inline
function lowestOf(a: v128, b: v128, c: v128, d: v128, ones: v128): v128 {
  const first = i32x4.min_s(i32x4.add(a, ones), i32x4.add(b, ones));
  return i32x4.min_s(first, i32x4.min_s(i32x4.add(c, ones), i32x4.add(d, ones)));
}

// @inline
function highestOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.max_s(i32x4.max_s(a, b), i32x4.max_s(c, d));
}

/**
 * Draws each vertex toward the nearest level, `offset` + n·`step`, but no further than leaves a rise of `riser` a
 * cell to its neighbours. Risers therefore end as even banks, where plain rounding would leave the grid's jags.
 */
export function terraceDab(next: usize, step: f32, offset: f32, riser: f32): void {
  const zero = f32x4.splat(0);
  const half = f32x4.splat(0.5);
  const ones = i32x4.splat(-1);
  const steps = f32x4.splat(step);
  const perStep = f32x4.splat(1 / step);
  const offsets = f32x4.splat(offset);
  const straight = f32x4.splat(riser);
  const diagonal = f32x4.splat(riser * DIAGONAL);
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      const here = heights + at;
      if (!v128.any_true(v128.load(amounts + at))) {
        v128.store(next + at, v128.load(here));
        continue;
      }
      let a = v128.load(here - 4);
      let b = v128.load(here, 4);
      let c = v128.load(here - stride);
      let d = v128.load(here + stride);
      let ceiling = f32x4.add(f32x4.convert_i32x4_s(lowestOf(a, b, c, d, ones)), straight);
      let bottom = f32x4.sub(f32x4.convert_i32x4_s(highestOf(a, b, c, d)), straight);
      a = v128.load(here - stride - 4);
      b = v128.load(here - stride, 4);
      c = v128.load(here + stride - 4);
      d = v128.load(here + stride, 4);
      ceiling = f32x4.pmin(ceiling, f32x4.add(f32x4.convert_i32x4_s(lowestOf(a, b, c, d, ones)), diagonal));
      bottom = f32x4.pmax(bottom, f32x4.sub(f32x4.convert_i32x4_s(highestOf(a, b, c, d)), diagonal));

      const before = v128.load(here);
      const height = f32x4.convert_i32x4_s(before);
      const above = f32x4.sub(height, offsets);
      const gap = f32x4.sub(f32x4.mul(f32x4.nearest(f32x4.mul(above, perStep)), steps), above);
      // Half of the room, since the neighbour may take the other half.
      const up = f32x4.pmax(f32x4.mul(f32x4.sub(ceiling, height), half), zero);
      const down = f32x4.pmin(f32x4.mul(f32x4.sub(bottom, height), half), zero);
      const move = f32x4.mul(f32x4.pmax(f32x4.pmin(gap, up), down), v128.load(amounts + at));
      v128.store(next + at, stepped(before, move));
    }
  }
  copyPatch(heights, next);
}
