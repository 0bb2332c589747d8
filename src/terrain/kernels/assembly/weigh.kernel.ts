// How strongly a dab acts on each vertex: its falloff, its mirror images and its limits.
import { orCentre } from './blur';
import { isMissing } from './common';
import {
  amounts,
  depth,
  firstRow,
  firstXs,
  heights,
  north,
  patchEnd,
  patchRowBytes,
  patchStart,
  stride,
  usePatch,
  west,
  width,
} from './sheet';

export { usePatch, useSheet } from './sheet';

const SMOOTH = 1;
const DOME = 2;
const SPIKE = 3;

/** The x and z of up to four images of the dab. */
const IMAGES = memory.data(32, 8);

let edge: f32 = 0;
let slope: f32 = 0;
let curve: i32 = 0;

export function useFalloff(edgeAt: f32, slopeOf: f32, curveIndex: i32): void {
  edge = edgeAt;
  slope = slopeOf;
  curve = curveIndex;
}

export function placeImage(index: usize, x: f32, z: f32): void {
  store<f32>(IMAGES + (index << 3), x);
  store<f32>(IMAGES + (index << 3), z, 4);
}

// @inline
function between(value: v128, zero: v128, one: v128): v128 {
  return i32x4.min_s(i32x4.max_s(value, zero), one);
}

/** The patch reaches one vertex past the dab, so that its rim is at zero. */
function coverImages(count: usize): bool {
  let minX = i32.MAX_VALUE;
  let minZ = i32.MAX_VALUE;
  let maxX = i32.MIN_VALUE;
  let maxZ = i32.MIN_VALUE;
  const reach = <i32>edge + 2;
  for (let image = IMAGES; image < IMAGES + (count << 3); image += 8) {
    const x = <i32>floor(load<f32>(image));
    const z = <i32>floor(load<f32>(image, 4));
    if (x + reach < west || x - reach >= west + width || z + reach < north || z - reach >= north + depth)
      continue;
    minX = min(minX, x - reach + 1);
    minZ = min(minZ, z - reach + 1);
    maxX = max(maxX, x + reach);
    maxZ = max(maxZ, z + reach);
  }
  return minX <= maxX && usePatch(minX, minZ, maxX, maxZ);
}

/** Sets the patch and its amounts. Where images overlap, the nearest counts. Returns whether the dab is on the sheet. */
export function weighDab(count: usize, strength: f32): bool {
  if (!coverImages(count)) return false;
  const zero = i32x4.splat(0);
  const one = f32x4.splat(1);
  const four = f32x4.splat(4);
  const edges = f32x4.splat(edge);
  const slopes = f32x4.splat(slope);
  const strengths = f32x4.splat(strength);
  const firstX = v128.load32_splat(IMAGES);
  const shape = curve;
  const ground = heights;
  const out = amounts;
  let z = <f32>(north + firstRow);
  for (let row = patchStart; row < patchEnd; row += stride, z += 1) {
    const dz = z - load<f32>(IMAGES, 4);
    const down = f32x4.splat(dz * dz);
    let x = firstXs();
    for (let at = row, end = row + patchRowBytes; at < end; at += 16, x = f32x4.add(x, four)) {
      const dx = f32x4.sub(x, firstX);
      let squared = f32x4.add(f32x4.mul(dx, dx), down);
      for (let image: usize = 1; image < count; image++) {
        const east = f32x4.sub(x, v128.load32_splat(IMAGES + (image << 3)));
        const south = z - load<f32>(IMAGES + (image << 3), 4);
        squared = i32x4.min_s(squared, f32x4.add(f32x4.mul(east, east), f32x4.splat(south * south)));
      }
      let weight = between(f32x4.mul(f32x4.sub(edges, f32x4.sqrt(squared)), slopes), zero, one);
      const rest = f32x4.sub(one, weight);
      if (shape == SMOOTH)
        weight = f32x4.mul(f32x4.mul(weight, weight), f32x4.add(one, f32x4.add(rest, rest)));
      else if (shape == DOME) weight = f32x4.sqrt(f32x4.sub(one, f32x4.mul(rest, rest)));
      else if (shape == SPIKE) weight = f32x4.mul(weight, weight);
      v128.store(out + at, v128.andnot(f32x4.mul(weight, strengths), isMissing(v128.load(ground + at))));
    }
  }
  return true;
}

/** The rise across a vertex, doubled where a neighbour is missing so that it stays that of two cells. */
// @inline
function riseAcross(before: v128, centre: v128, after: v128): v128 {
  const rise = i32x4.sub(orCentre(after, centre), orCentre(before, centre));
  return f32x4.convert_i32x4_s(i32x4.add(rise, v128.and(rise, v128.or(isMissing(before), isMissing(after)))));
}

/**
 * Fades the amounts to zero at `low` and `high`, at the rates given. They are heights, or with `bySlope` the rise
 * over two cells, which reads one vertex around the patch.
 */
export function limitDab(bySlope: bool, low: f32, lowRate: f32, high: f32, highRate: f32): void {
  const zero = i32x4.splat(0);
  const one = f32x4.splat(1);
  const lows = f32x4.splat(low);
  const highs = f32x4.splat(high);
  const lowRates = f32x4.splat(lowRate);
  const highRates = f32x4.splat(highRate);
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row, end = row + patchRowBytes; at < end; at += 16) {
      if (!v128.any_true(v128.load(amounts + at))) continue;
      const here = heights + at;
      const centre = v128.load(here);
      let value = f32x4.convert_i32x4_s(centre);
      if (bySlope) {
        const east = riseAcross(v128.load(here - 4), centre, v128.load(here, 4));
        const south = riseAcross(v128.load(here - stride), centre, v128.load(here + stride));
        value = f32x4.sqrt(f32x4.add(f32x4.mul(east, east), f32x4.mul(south, south)));
      }
      const above = between(f32x4.mul(f32x4.sub(value, lows), lowRates), zero, one);
      const below = between(f32x4.mul(f32x4.sub(highs, value), highRates), zero, one);
      v128.store(amounts + at, f32x4.mul(v128.load(amounts + at), i32x4.min_s(above, below)));
    }
  }
}
