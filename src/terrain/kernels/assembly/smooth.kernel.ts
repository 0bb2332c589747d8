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

const CONSTANTS = memory.data<f32>([0, ROUNDER, 0.25, 4]);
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
function pullOf(address: usize, north: v128, centre: v128, south: v128, gentle: bool): v128 {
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

// @inline
function smoothRow(
  address: usize,
  toNext: usize,
  north: v128,
  centre: v128,
  south: v128,
  squared: v128,
  edge: v128,
  gain: v128,
  strength: v128,
  zero: v128,
  rounder: v128,
  eased: bool,
  wide: bool,
  gentle: bool,
): void {
  const amount = eased
    ? easedAmountAt(squared, edge, gain, strength, zero)
    : amountAt(squared, edge, gain, strength, zero);
  const pull = wide
    ? i32x4.shl(i32x4.sub(v128.load(address + toNext), centre), 2)
    : pullOf(address, north, centre, south, gentle);
  const step = f32x4.mul(f32x4.convert_i32x4_s(pull), amount);
  const after = gentle
    ? i32x4.add(i32x4.sub(centre, rounder), f32x4.add(step, rounder))
    : v128.bitselect(centre, clamped(i32x4.add(centre, rounded(step))), isMissing(centre));
  v128.store(wide ? address : address + toNext, after);
}

/** Without `wide` the results go to the next grid, `toNext` bytes on; with it the means come from there. */
// @inline
function smoothBands(
  band: usize,
  bands: i32,
  stride: usize,
  toNext: usize,
  x: f32,
  firstDz: f32,
  dab: usize,
  edge: f32,
  slope: f32,
  eased: bool,
  wide: bool,
  gentle: bool,
): void {
  const zero = v128.load32_splat(CONSTANTS);
  const rounder = v128.load32_splat(CONSTANTS, 4);
  const quarter = v128.load32_splat(CONSTANTS, 8);
  const four = v128.load32_splat(CONSTANTS, 12);
  const edges = f32x4.splat(edge);
  const strength = f32x4.mul(v128.load32_splat(dab, 8), quarter);
  const gain = eased ? f32x4.splat(slope) : f32x4.mul(v128.load32_splat(dab, 12), quarter);
  let dz = f32x4.add(f32x4.splat(firstDz), f32x4(0, 1, 2, 3));
  for (let index = 0; index < bands; index++, band += stride << 2, dz = f32x4.add(dz, four)) {
    const first = <usize>load<i32>(SPANS + ((<usize>index) << 3));
    const last = band + <usize>load<i32>(SPANS + ((<usize>index) << 3), 4);
    const down = f32x4.mul(dz, dz);
    let dx = f32x4.add(f32x4.splat(<f32>(<i32>(first >> 2)) - x), f32x4(0, 1, 2, 3));
    for (let at = band + first; at <= last; at += 16, dx = f32x4.add(dx, four)) {
      const across = f32x4.mul(dx, dx);
      const a = v128.load(at);
      const b = v128.load(at + stride);
      smoothRow(
        at,
        toNext,
        v128.load(at - stride),
        a,
        b,
        f32x4.add(across, v128.shuffle<f32>(down, down, 0, 0, 0, 0)),
        edges,
        gain,
        strength,
        zero,
        rounder,
        eased,
        wide,
        gentle,
      );
      const c = v128.load(at + 2 * stride);
      smoothRow(
        at + stride,
        toNext,
        a,
        b,
        c,
        f32x4.add(across, v128.shuffle<f32>(down, down, 1, 1, 1, 1)),
        edges,
        gain,
        strength,
        zero,
        rounder,
        eased,
        wide,
        gentle,
      );
      const d = v128.load(at + 3 * stride);
      smoothRow(
        at + 2 * stride,
        toNext,
        b,
        c,
        d,
        f32x4.add(across, v128.shuffle<f32>(down, down, 2, 2, 2, 2)),
        edges,
        gain,
        strength,
        zero,
        rounder,
        eased,
        wide,
        gentle,
      );
      smoothRow(
        at + 3 * stride,
        toNext,
        c,
        d,
        v128.load(at + 4 * stride),
        f32x4.add(across, v128.shuffle<f32>(down, down, 3, 3, 3, 3)),
        edges,
        gain,
        strength,
        zero,
        rounder,
        eased,
        wide,
        gentle,
      );
    }
  }
}

function smoothGently(
  band: usize,
  bands: i32,
  stride: usize,
  toNext: usize,
  x: f32,
  firstDz: f32,
  dab: usize,
  edge: f32,
): void {
  smoothBands(band, bands, stride, toNext, x, firstDz, dab, edge, 0, false, false, true);
}

function smoothAnyhow(
  band: usize,
  bands: i32,
  stride: usize,
  toNext: usize,
  x: f32,
  firstDz: f32,
  dab: usize,
  edge: f32,
  slope: f32,
  eased: bool,
  wide: bool,
  gentle: bool,
): void {
  smoothBands(band, bands, stride, toNext, x, firstDz, dab, edge, slope, eased, wide, gentle);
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
    if (gentle && !eased && reach == 1) smoothGently(band, bands, stride, toNext, x, firstDz, dab, edge);
    else smoothAnyhow(band, bands, stride, toNext, x, firstDz, dab, edge, slope, eased, reach > 1, gentle);
    if (reach == 1) copyBack(band, bands, stride, toNext);
  }
}
