// The usual dabs of smooth: on gentle land that is one rectangle, and written in place.
import { ACROSS, DAB, DOWN, firstOf, lastOf } from './bands';
import { amountOn } from './common';

/** `sum` is that of the four neighbours. */
// @inline
function smoothed(centre: v128, sum: v128, amount: v128, rounder: v128): v128 {
  const step = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(sum, i32x4.shl(centre, 2))), amount);
  return i32x4.add(i32x4.sub(centre, rounder), f32x4.add(step, rounder));
}

/** Copies the row above each band to the grid `toSpare` bytes on, since the band before overwrites it. */
function saveNorth(row: usize, bands: usize, stride: usize, toSpare: usize): void {
  for (let index: usize = 0; index < bands; index++, row += stride << 2) {
    for (let at = row + firstOf(index), last = row + lastOf(index); at <= last; at += 16)
      v128.store(at + toSpare, v128.load(at));
  }
}

/** Each row's western neighbours are loaded one step ahead, before they are overwritten. */
export function smoothQuickly<Falloff>(band: usize, bands: usize, stride: usize, toSpare: usize): void {
  saveNorth(band - stride, bands, stride, toSpare);
  const edge = v128.load(DAB);
  const gain = v128.load(DAB, 16);
  const strength = v128.load(DAB, 32);
  const zero = v128.load(DAB, 48);
  const rounder = v128.load(DAB, 64);
  const toNorth = toSpare - stride;
  for (let index: usize = 0; index < bands; index++, band += stride << 2) {
    const down = DOWN + (index << 4);
    const toAcross = ACROSS - band;
    let a = band + firstOf(index);
    let westA = v128.load(a - 4);
    let westB = v128.load(a + stride - 4);
    let westC = v128.load(a + 2 * stride - 4);
    let westD = v128.load(a + 3 * stride - 4);
    for (const last = band + lastOf(index); a <= last; a += 16) {
      const b = a + stride;
      const c = b + stride;
      const d = c + stride;
      const oldA = v128.load(a);
      const oldB = v128.load(b);
      let sum = i32x4.add(i32x4.add(v128.load(a + toNorth), oldB), i32x4.add(westA, v128.load(a, 4)));
      let amount = amountOn<Falloff>(v128.load(a + toAcross), down, edge, gain, strength, zero);
      westA = v128.load(a, 12);
      v128.store(a, smoothed(oldA, sum, amount, rounder));

      const oldC = v128.load(c);
      sum = i32x4.add(i32x4.add(oldA, oldC), i32x4.add(westB, v128.load(b, 4)));
      amount = amountOn<Falloff>(v128.load(a + toAcross), down + 4, edge, gain, strength, zero);
      westB = v128.load(b, 12);
      v128.store(b, smoothed(oldB, sum, amount, rounder));

      const oldD = v128.load(d);
      sum = i32x4.add(i32x4.add(oldB, oldD), i32x4.add(westC, v128.load(c, 4)));
      amount = amountOn<Falloff>(v128.load(a + toAcross), down + 8, edge, gain, strength, zero);
      westC = v128.load(c, 12);
      v128.store(c, smoothed(oldC, sum, amount, rounder));

      sum = i32x4.add(i32x4.add(oldC, v128.load(d + stride)), i32x4.add(westD, v128.load(d, 4)));
      amount = amountOn<Falloff>(v128.load(a + toAcross), down + 12, edge, gain, strength, zero);
      westD = v128.load(d, 12);
      v128.store(d, smoothed(oldD, sum, amount, rounder));
    }
  }
}

// @inline
function drawFour(at: usize, toMeans: usize, amount: v128, rounder: v128): void {
  v128.store(at, smoothed(v128.load(at), i32x4.shl(v128.load(at + toMeans), 2), amount, rounder));
}

/** Draws the heights toward the means in the grid `toMeans` bytes on. Where the amount is zero, any mean will do. */
export function drawQuickly<Falloff>(band: usize, bands: usize, stride: usize, toMeans: usize): void {
  const edge = v128.load(DAB);
  const gain = v128.load(DAB, 16);
  const strength = v128.load(DAB, 32);
  const zero = v128.load(DAB, 48);
  const rounder = v128.load(DAB, 64);
  for (let index: usize = 0; index < bands; index++, band += stride << 2) {
    const down = DOWN + (index << 4);
    for (let offset = firstOf(index), last = lastOf(index); offset <= last; offset += 16) {
      const across = v128.load(ACROSS + offset);
      const at = band + offset;
      drawFour(at, toMeans, amountOn<Falloff>(across, down, edge, gain, strength, zero), rounder);
      drawFour(
        at + stride,
        toMeans,
        amountOn<Falloff>(across, down + 4, edge, gain, strength, zero),
        rounder,
      );
      drawFour(
        at + 2 * stride,
        toMeans,
        amountOn<Falloff>(across, down + 8, edge, gain, strength, zero),
        rounder,
      );
      drawFour(
        at + 3 * stride,
        toMeans,
        amountOn<Falloff>(across, down + 12, edge, gain, strength, zero),
        rounder,
      );
    }
  }
}
