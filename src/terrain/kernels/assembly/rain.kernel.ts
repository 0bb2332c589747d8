// Hydraulic erosion. Drops run downhill over a square basin of samples, taking up ground and laying it down again.
// The basin is turned with the dab's mirror image, so that every image computes the same numbers.
import { clamped, isMissing, MAX_HEIGHT, NO_LAND } from './common';
import { amounts, heights, north, stride, west } from './sheet';

const LIFE = 28;
const INERTIA: f32 = 0.3;
/** The load that a drop can hold, as a multiple of its fall in one step. */
const CAPACITY: f32 = 4;
const TAKEN: f32 = 0.15;
const LAID: f32 = 0.25;

let side: i32 = 0;
let spacing: i32 = 1;
/** The sheet's offset of the first sample, and the offsets of one cell along and down the basin. */
let origin: isize = 0;
let along: isize = 0;
let down: isize = 0;

/** A basin of 2·`half` + 1 samples a side around vertex (x, z). Its rows run along (xx, zx), its columns along (xz, zz). */
export function useBasin(x: i32, z: i32, half: i32, cells: i32, xx: i32, zx: i32, xz: i32, zz: i32): void {
  side = 2 * half + 1;
  spacing = cells;
  along = xx * 4 + zx * <isize>stride;
  down = xz * 4 + zz * <isize>stride;
  origin = (x - west) * 4 + (z - north) * <isize>stride - half * cells * (along + down);
}

/** Reads the basin's heights, and for each the least amount among the vertices that it stands for. Returns a hash. */
function readBasin(ground: usize, shares: usize, radius: f32): u32 {
  const half = side >> 1;
  const falling = (spacing - 1) * (along + down);
  const rising = (spacing - 1) * (along - down);
  const step = spacing * along;
  const toAmounts = amounts - heights;
  let bits: u32 = 0;
  for (let row = 0; row < side; row++) {
    const first = (<usize>(row * side)) << 2;
    // Beyond the radius the sheet's amounts are not the dab's.
    let reach = half;
    while (
      reach >= 0 &&
      <f32>(((row - half) * (row - half) + reach * reach) * spacing * spacing) > radius * radius
    )
      reach--;
    for (let to = first, end = first + ((<usize>side) << 2); to < end; to += 4)
      store<i32>(ground + to, NO_LAND);
    memory.fill(shares + first, 0, (<usize>side) << 2);
    let at = heights + origin + row * spacing * down + (half - reach) * step;
    let to = first + ((<usize>(half - reach)) << 2);
    for (let column = -reach; column <= reach; column++, to += 4, at += step) {
      const centre = at + toAmounts;
      let share = min(load<u32>(centre - falling), load<u32>(centre + falling));
      share = min(share, min(load<u32>(centre - rising), load<u32>(centre + rising)));
      bits = bits * 31 + load<i32>(at);
      store<i32>(ground + to, load<i32>(at));
      store<u32>(shares + to, min(share, load<u32>(centre)));
    }
  }
  return bits;
}

// @inline
function lesser(a: f32, b: f32): f32 {
  return a < b ? a : b;
}

/** The cubic B-spline's four weights. */
// @inline
function spread(t: f32): v128 {
  const ts = f32x4.splat(t);
  let sum = f32x4.add(f32x4.mul(f32x4(-0.1666666, 0.5, -0.5, 0.1666666), ts), f32x4(0.5, -1, 0.5, 0));
  sum = f32x4.add(f32x4.mul(sum, ts), f32x4(-0.5, 0, 0.5, 0));
  return f32x4.add(f32x4.mul(sum, ts), f32x4(0.1666666, 0.6666666, 0.1666666, 0));
}

/** Rounds toward zero, so that a drop never lays down more than it holds. */
// @inline
function shiftRow(at: usize, toShares: usize, change: v128, weight: v128): v128 {
  const moved = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.mul(change, weight), v128.load(at + toShares)));
  v128.store(at, i32x4.add(v128.load(at), moved));
  return moved;
}

/** Spreads a change over the 4×4 samples from `at`. Returns how much ground it added. */
// @inline
function shiftGround(at: usize, rowBytes: usize, toShares: usize, east: f32, south: f32, change: f32): i32 {
  const across = f32x4.mul(spread(east), f32x4.splat(change));
  const rows = spread(south);
  let sum = shiftRow(at, toShares, across, v128.shuffle<f32>(rows, rows, 0, 0, 0, 0));
  sum = i32x4.add(sum, shiftRow(at + rowBytes, toShares, across, v128.shuffle<f32>(rows, rows, 1, 1, 1, 1)));
  sum = i32x4.add(
    sum,
    shiftRow(at + 2 * rowBytes, toShares, across, v128.shuffle<f32>(rows, rows, 2, 2, 2, 2)),
  );
  sum = i32x4.add(
    sum,
    shiftRow(at + 3 * rowBytes, toShares, across, v128.shuffle<f32>(rows, rows, 3, 3, 3, 3)),
  );
  sum = i32x4.add(sum, v128.shuffle<i32>(sum, sum, 2, 3, 0, 1));
  return i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
}

/** `steep` is the fall in one step past which a drop gains no more strength. */
function runDrop(ground: usize, toShares: usize, x: f32, z: f32, sediment: f32, steep: f32): void {
  const rowBytes = (<usize>side) << 2;
  let headingX: f32 = 0;
  let headingZ: f32 = 0;
  let carried = 0;
  let last: usize = 0;
  let lastEast: f32 = 0;
  let lastSouth: f32 = 0;
  let lastCorner = 0;
  let lastRise: f32 = 0;
  let pace: f32 = 0;
  for (let age = 0; age < LIFE; age++) {
    const column = <i32>x;
    const row = <i32>z;
    if (column < 1 || row < 1 || column > side - 3 || row > side - 3) return;
    const at = ground + <usize>row * rowBytes + ((<usize>column) << 2);
    const northWest = load<i32>(at);
    const northEast = load<i32>(at, 4);
    const southWest = load<i32>(at + rowBytes);
    const southEast = load<i32>(at + rowBytes, 4);
    if (min(min(northWest, northEast), min(southWest, southEast)) == NO_LAND) return;
    const east = x - <f32>column;
    const south = z - <f32>row;
    const twist = <f32>(southEast - southWest - northEast + northWest);
    const riseX = <f32>(northEast - northWest) + twist * south;
    const riseZ = <f32>(southWest - northWest) + twist * east;
    const rise = riseX * east + <f32>(southWest - northWest) * south;

    if (last) {
      const fall = <f32>(lastCorner - northWest) + lastRise - rise;
      pace += (lesser(fall, steep) - pace) * 0.3;
      const room = pace * CAPACITY * lesser(1, <f32>age * 0.11) - <f32>carried;
      let change: f32;
      // It never digs below where it is going, and fills a pit barely past its rim, so it leaves no spikes.
      if (fall <= 0)
        change = lesser(<f32>carried, lesser(<f32>carried * LAID * sediment, 0.1 * steep) - fall);
      else if (room > 0) change = -lesser(room * TAKEN, 0.6 * lesser(fall, steep));
      else change = lesser(lesser(-room, <f32>carried) * LAID * sediment, 0.3 * steep);
      carried -= shiftGround(last - rowBytes - 4, rowBytes, toShares, lastEast, lastSouth, change);
    }
    last = at;
    lastEast = east;
    lastSouth = south;
    lastCorner = northWest;
    lastRise = rise;

    headingX = headingX * steep * INERTIA - riseX;
    headingZ = headingZ * steep * INERTIA - riseZ;
    const speed = sqrt(headingX * headingX + headingZ * headingZ);
    if (speed == 0) return;
    headingX /= speed;
    headingZ /= speed;
    x += headingX;
    z += headingZ;
  }
}

/**
 * Rains on the basin and leaves in `changes` what each sample gained. That and `shares` hold a word a sample, and
 * lie in the sheet's memory. `radius` is in cells: the dab's amounts must be set that far from the centre.
 */
export function rainOn(
  changes: usize,
  shares: usize,
  radius: f32,
  drops: i32,
  sediment: f32,
  steep: f32,
  seed: u32,
): void {
  // The ground takes part in the seed, so that dabs on one spot differ.
  let bits = readBasin(changes, shares, radius) ^ (seed * 0x9e3779b1);
  const scale = <f32>(side - 1) / 65536;
  for (let drop = 0; drop < drops; drop++) {
    bits += 0x9e3779b9;
    let mixed = (bits ^ (bits >> 16)) * 0x85ebca6b;
    mixed = (mixed ^ (mixed >> 13)) * 0xc2b2ae35;
    mixed ^= mixed >> 16;
    runDrop(
      changes,
      shares - changes,
      <f32>(mixed >> 16) * scale,
      <f32>(mixed & 0xffff) * scale,
      sediment,
      steep,
    );
  }
  for (let row = 0, to: usize = 0; row < side; row++) {
    let at = origin + row * spacing * down;
    for (let column = 0; column < side; column++, to += 4, at += spacing * along) {
      store<i32>(
        changes + to,
        load<u32>(shares + to) ? load<i32>(changes + to) - load<i32>(heights + at) : 0,
      );
    }
  }
}

/** Changes below this can be blended in 32 bits. */
const SMALL_CHANGE = 1 << 24;

// @inline
function settleFour(at: usize, change: v128): void {
  const before = v128.load(at);
  const isKept = v128.or(isMissing(before), i32x4.eq(change, i32x4.splat(0)));
  v128.store(at, v128.bitselect(before, clamped(i32x4.add(before, change)), isKept));
}

/** Blends four squares of samples, two cells wide each, onto one row of vertices that runs east. */
// @inline
function settleEight(at: usize, left: v128, right: v128): void {
  const even = i32x4.shr_s(left, 1);
  const odd = i32x4.shr_s(i32x4.add(left, right), 2);
  settleFour(at, v128.shuffle<i32>(even, odd, 0, 4, 1, 5));
  settleFour(at + 16, v128.shuffle<i32>(even, odd, 2, 6, 3, 7));
}

/** Settles four squares at once in the usual basin, which is unturned and at scale 2. Returns whether it could. */
// @inline
function settleQuickly(from: usize, rowBytes: usize, corner: usize): bool {
  const northWest = v128.load(from);
  const northEast = v128.load(from, 4);
  const southWest = v128.load(from + rowBytes);
  const southEast = v128.load(from + rowBytes, 4);
  const sizes = v128.or(
    v128.or(i32x4.abs(northWest), i32x4.abs(northEast)),
    v128.or(i32x4.abs(southWest), i32x4.abs(southEast)),
  );
  if (!v128.any_true(sizes)) return true;
  if (v128.any_true(i32x4.ge_u(sizes, i32x4.splat(SMALL_CHANGE)))) return false;
  settleEight(corner, i32x4.shl(northWest, 1), i32x4.shl(northEast, 1));
  settleEight(corner + down, i32x4.add(northWest, southWest), i32x4.add(northEast, southEast));
  return true;
}

/** Adds the basin's changes to the sheet, blended between samples and rounded down. */
export function settleBasin(changes: usize): void {
  const rowBytes = (<usize>side) << 2;
  const bits = 2 * ctz(spacing);
  const lastQuick = spacing == 2 && along == 4 ? side - 5 : -1;
  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      const from = changes + <usize>row * rowBytes + ((<usize>column) << 2);
      const corner = heights + origin + spacing * (row * down + column * along);
      if (column <= lastQuick && settleQuickly(from, rowBytes, corner)) {
        column += 3;
        continue;
      }
      const northWest = <i64>load<i32>(from);
      const northEast = <i64>load<i32>(from, 4);
      const southWest = <i64>load<i32>(from + rowBytes);
      const southEast = <i64>load<i32>(from + rowBytes, 4);
      if (!(northWest | northEast | southWest | southEast)) continue;
      for (let south = 0; south < spacing; south++) {
        const left = northWest * (spacing - south) + southWest * south;
        const right = northEast * (spacing - south) + southEast * south;
        for (let east = 0; east < spacing; east++) {
          const at = corner + south * down + east * along;
          const height = load<i32>(at);
          const after = height + <i32>((left * (spacing - east) + right * east) >> bits);
          if (height != NO_LAND) store<i32>(at, max(min(after, MAX_HEIGHT), -MAX_HEIGHT));
        }
      }
    }
  }
}
