// Smooth, on a window of heights. Each dab reads only what was there before it.
import { ACROSS, DAB, DOWN, findBands, firstOf, lastOf } from './bands';
import { blur, blurWithin, orCentre } from './blur';
import { amountOn, clamped, DAB_BYTES, Eased, isMissing, Linear, rounded, ROUNDER } from './common';
import {
  clearOutside,
  copyRim,
  findLand,
  hasGaps,
  isGentle,
  landEast,
  landNorth,
  landSouth,
  landWest,
} from './shore';
import { drawQuickly, smoothQuickly } from './smooth-quick';

/** Four times the way from each vertex to the mean of its four neighbours. */
// @inline
function pullOf(at: usize, stride: usize, centre: v128): v128 {
  const sum = i32x4.add(
    i32x4.add(orCentre(v128.load(at - stride), centre), orCentre(v128.load(at + stride), centre)),
    i32x4.add(orCentre(v128.load(at - 4), centre), orCentre(v128.load(at, 4), centre)),
  );
  return i32x4.sub(sum, i32x4.shl(centre, 2));
}

/** For any land. With `isWide` the means come from the next grid, `toNext` bytes on; otherwise the result goes there. */
function smoothPlainly<Falloff>(band: usize, bands: usize, stride: usize, toNext: usize, isWide: bool): void {
  const edge = v128.load(DAB);
  const gain = v128.load(DAB, 16);
  const strength = v128.load(DAB, 32);
  const zero = v128.load(DAB, 48);
  for (let row: usize = 0; row < bands << 2; row++, band += stride) {
    for (let offset = firstOf(row >> 2), last = lastOf(row >> 2); offset <= last; offset += 16) {
      const at = band + offset;
      const amount = amountOn<Falloff>(
        v128.load(ACROSS + offset),
        DOWN + (row << 2),
        edge,
        gain,
        strength,
        zero,
      );
      const centre = v128.load(at);
      const pull = isWide
        ? i32x4.shl(i32x4.sub(v128.load(at + toNext), centre), 2)
        : pullOf(at, stride, centre);
      const after = clamped(i32x4.add(centre, rounded(f32x4.mul(f32x4.convert_i32x4_s(pull), amount))));
      v128.store(isWide ? at : at + toNext, v128.bitselect(centre, after, isMissing(centre)));
    }
  }
}

function copyBack(band: usize, bands: usize, stride: usize, toNext: usize): void {
  for (let row: usize = 0; row < bands << 2; row++, band += stride) {
    for (let at = band + firstOf(row >> 2), last = band + lastOf(row >> 2); at <= last; at += 16)
      v128.store(at, v128.load(at + toNext));
  }
}

/**
 * Applies `count` dabs to a window whose first vertex is (west, north), whose width is a multiple of four, and which
 * extends `reach` + 8 vertices beyond every dab. `next` and `spare` are scratch grids of its size.
 */
export function smoothWindow(
  window: usize,
  next: usize,
  spare: usize,
  width: i32,
  height: i32,
  west: f32,
  north: f32,
  dab: usize,
  count: i32,
  edge: f32,
  slope: f32,
  eased: bool,
  reach: i32,
): void {
  const stride = (<usize>width) << 2;
  const toNext = next - window;
  const isQuick = isGentle(window, stride * <usize>height) && findLand(window, width, height);
  v128.store(DAB, f32x4.splat(edge));
  v128.store(DAB, f32x4.splat(ROUNDER), 64);
  for (const end = dab + <usize>count * DAB_BYTES; dab < end; dab += DAB_BYTES) {
    const x = load<f32>(dab) - west;
    const z = load<f32>(dab, 4) - north;
    const firstRow = max(isQuick ? landNorth : 0, <i32>ceil(z - edge));
    const lastRow = min(isQuick ? landSouth : height, <i32>(z + edge));
    if (firstRow > lastRow) continue;
    const bands = (lastRow - firstRow + 4) >> 2;
    const band = window + <usize>firstRow * stride;
    findBands(bands, x, <f32>firstRow - z, edge, isQuick ? landWest : 0, isQuick ? landEast : width);
    // A quarter of the strength, since the pull is four times the way to the mean.
    v128.store(DAB, f32x4.splat(eased ? slope : load<f32>(dab, 12) / 4), 16);
    v128.store(DAB, f32x4.splat(load<f32>(dab, 8) / 4), 32);
    if (reach > 1) {
      // A quick draw covers whole groups of four, and needs the missing vertices in them to have missing means.
      const minX = max(isQuick ? landWest & ~3 : 0, <i32>ceil(x - edge));
      const maxX = min(isQuick ? landEast | 3 : width, <i32>(x + edge));
      blurWithin(minX, firstRow, maxX, firstRow + (bands << 2) - 1, x, z, edge + 1);
      blur(next, spare, window, stride, reach, isQuick);
    }
    if (isQuick && reach > 1) {
      if (eased) drawQuickly<Eased>(band, bands, stride, toNext);
      else drawQuickly<Linear>(band, bands, stride, toNext);
      continue;
    }
    if (isQuick) {
      if (hasGaps) copyRim(window, width, height, firstRow, lastRow);
      if (eased) smoothQuickly<Eased>(band, bands, stride, toNext);
      else smoothQuickly<Linear>(band, bands, stride, toNext);
      continue;
    }
    if (eased) smoothPlainly<Eased>(band, bands, stride, toNext, reach > 1);
    else smoothPlainly<Linear>(band, bands, stride, toNext, reach > 1);
    if (reach == 1) copyBack(band, bands, stride, toNext);
  }
  if (isQuick && hasGaps && reach == 1) clearOutside(window, width, height);
}
