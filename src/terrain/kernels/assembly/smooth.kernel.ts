// Smooth, on a window of heights. Each dab reads only what was there before it.
import { blur, orCentre } from './blur';
import {
  amountAt,
  clamped,
  DAB_BYTES,
  easedAmountAt,
  isMissing,
  NO_LAND,
  rounded,
  ROUNDER,
  SMALL_STEP,
} from './common';

const EASED = 1;
const WIDE = 2;
/** The window is not gentle. */
const ROUGH = 4;

/** The current dab's edge, gain and strength, then zero and ROUNDER, each four times. Loads leave registers free. */
const DAB = memory.data(80, 16);
/** The squared distance from the dab to each of the window's columns, and to each row under it. */
const ACROSS = memory.data(4 * 4096, 16);
const DOWN = memory.data(16 * 520, 16);
/** The first and last byte offsets of each band of four rows under a dab. */
const SPANS = memory.data(8 * 520, 16);

/** Whether the window has no missing vertex and no step too large for ROUNDER. Smoothing keeps it so. */
function isGentle(window: usize, bytes: usize): bool {
  let low = v128.load32_splat(window);
  let high = low;
  for (let offset: usize = 0; offset < bytes; offset += 16) {
    low = i32x4.min_s(low, v128.load(window + offset));
    high = i32x4.max_s(high, v128.load(window + offset));
  }
  const first = v128.load32_splat(window);
  const spread = i32x4.max_s(i32x4.sub(high, first), i32x4.sub(first, low));
  return (
    load<i32>(window) != NO_LAND &&
    !v128.any_true(v128.or(isMissing(low), i32x4.ge_s(spread, i32x4.splat(SMALL_STEP / 4))))
  );
}

/** Four times the way from each vertex to the mean of its four neighbours. */
// @inline
function pullOf(address: usize, stride: usize, centre: v128, gentle: bool): v128 {
  const north = v128.load(address - stride);
  const south = v128.load(address + stride);
  const west = v128.load(address - 4);
  const east = v128.load(address, 4);
  const sum = gentle
    ? i32x4.add(i32x4.add(north, south), i32x4.add(west, east))
    : i32x4.add(
        i32x4.add(orCentre(north, centre), orCentre(south, centre)),
        i32x4.add(orCentre(west, centre), orCentre(east, centre)),
      );
  return i32x4.sub(sum, i32x4.shl(centre, 2));
}

/** Without `wide` the result goes to the next grid, `toNext` bytes on; with it the mean comes from there. */
// @inline
function smoothRow(at: usize, stride: usize, toNext: usize, squared: v128, style: i32): void {
  const edge = v128.load(DAB);
  const gain = v128.load(DAB, 16);
  const strength = v128.load(DAB, 32);
  const zero = v128.load(DAB, 48);
  const rounder = v128.load(DAB, 64);
  const amount =
    style & EASED
      ? easedAmountAt(squared, edge, gain, strength, zero)
      : amountAt(squared, edge, gain, strength, zero);
  const centre = v128.load(at);
  const pull =
    style & WIDE
      ? i32x4.shl(i32x4.sub(v128.load(at + toNext), centre), 2)
      : pullOf(at, stride, centre, !(style & ROUGH));
  const step = f32x4.mul(f32x4.convert_i32x4_s(pull), amount);
  const after =
    style & ROUGH
      ? v128.bitselect(centre, clamped(i32x4.add(centre, rounded(step))), isMissing(centre))
      : i32x4.add(i32x4.sub(centre, rounder), f32x4.add(step, rounder));
  v128.store(style & WIDE ? at : at + toNext, after);
}

// @inline
function smoothBands(band: usize, bands: i32, stride: usize, toNext: usize, style: i32): void {
  for (let index: usize = 0; index < <usize>bands; index++, band += stride << 2) {
    const down = DOWN + (index << 4);
    const last = <usize>load<i32>(SPANS + (index << 3), 4);
    for (let offset = <usize>load<i32>(SPANS + (index << 3)); offset <= last; offset += 16) {
      const at = band + offset;
      const across = v128.load(ACROSS + offset);
      smoothRow(at, stride, toNext, f32x4.add(across, v128.load32_splat(down)), style);
      smoothRow(at + stride, stride, toNext, f32x4.add(across, v128.load32_splat(down, 4)), style);
      smoothRow(at + 2 * stride, stride, toNext, f32x4.add(across, v128.load32_splat(down, 8)), style);
      smoothRow(at + 3 * stride, stride, toNext, f32x4.add(across, v128.load32_splat(down, 12)), style);
    }
  }
}

/** The common styles each get a loop of their own. */
function smoothDab(band: usize, bands: i32, stride: usize, toNext: usize, style: i32): void {
  if (style == 0) smoothBands(band, bands, stride, toNext, 0);
  else if (style == ROUGH) smoothBands(band, bands, stride, toNext, ROUGH);
  else smoothBands(band, bands, stride, toNext, style);
}

/** Stores the squares of `first`, `first` + 1, … from `table` up to `last`. */
function tabulateSquares(table: usize, last: usize, first: f32): void {
  for (let distances = f32x4.add(f32x4.splat(first), f32x4(0, 1, 2, 3)); table <= last; table += 16) {
    v128.store(table, f32x4.mul(distances, distances));
    distances = f32x4.add(distances, f32x4.splat(4));
  }
}

function copyBack(band: usize, bands: i32, stride: usize, toNext: usize): void {
  for (let index = 0; index < bands; index++, band += stride << 2) {
    const last = band + <usize>load<i32>(SPANS + ((<usize>index) << 3), 4);
    for (let at = band + <usize>load<i32>(SPANS + ((<usize>index) << 3)); at <= last; at += 16) {
      v128.store(at, v128.load(at + toNext));
      v128.store(at + stride, v128.load(at + stride + toNext));
      v128.store(at + 2 * stride, v128.load(at + 2 * stride + toNext));
      v128.store(at + 3 * stride, v128.load(at + 3 * stride + toNext));
    }
  }
}

function findSpans(bands: i32, x: f32, firstDz: f32, edge: f32): void {
  for (let index = 0; index < bands; index++) {
    const nearest = max<f32>(0, abs(firstDz + <f32>(index << 2) + 1.5) - 1.5);
    const half = sqrt(max<f32>(0, edge * edge - nearest * nearest)) + 0.5;
    store<i32>(SPANS + ((<usize>index) << 3), ((<i32>(x - half) + 1) & ~3) << 2);
    store<i32>(SPANS + ((<usize>index) << 3), ((<i32>(x + half)) & ~3) << 2, 4);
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
  const gentle = isGentle(window, stride * <usize>height);
  const toNext = next - window;
  const style = (eased ? EASED : 0) | (reach > 1 ? WIDE : 0) | (gentle ? 0 : ROUGH);
  v128.store(DAB, f32x4.splat(edge));
  v128.store(DAB, f32x4.splat(ROUNDER), 64);
  for (const end = dab + <usize>count * DAB_BYTES; dab < end; dab += DAB_BYTES) {
    const x = load<f32>(dab) - west;
    const z = load<f32>(dab, 4) - north;
    const firstRow = <i32>ceil(z - edge);
    const bands = (<i32>(z + edge) - firstRow + 4) >> 2;
    const band = window + <usize>firstRow * stride;
    const firstDz = <f32>firstRow - z;
    findSpans(bands, x, firstDz, edge);
    if (reach > 1) {
      const firstColumn = <i32>ceil(x - edge);
      const corner = <usize>firstRow * stride + ((<usize>firstColumn) << 2);
      blur(
        next + corner,
        spare + corner,
        window + corner,
        stride,
        <i32>(x + edge) - firstColumn + 1,
        bands << 2,
        reach,
        !gentle,
      );
    }
    const leftmost = (<i32>(x - edge) - 1) & ~3;
    tabulateSquares(
      ACROSS + ((<usize>leftmost) << 2),
      ACROSS + ((<usize>(x + edge + 1)) << 2),
      <f32>leftmost - x,
    );
    tabulateSquares(DOWN, DOWN + ((<usize>(bands - 1)) << 4), firstDz);
    // A quarter of the strength, since the pull is four times the way to the mean.
    v128.store(DAB, f32x4.splat(eased ? slope : load<f32>(dab, 12) / 4), 16);
    v128.store(DAB, f32x4.splat(load<f32>(dab, 8) / 4), 32);
    smoothDab(band, bands, stride, toNext, style);
    if (reach == 1) copyBack(band, bands, stride, toNext);
  }
}
