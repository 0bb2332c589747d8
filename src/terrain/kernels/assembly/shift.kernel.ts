// Raise, lower and flatten: each vertex's result depends on that vertex alone.
import {
  batchSize,
  dabsOver,
  ENTRIES,
  ENTRY_BYTES,
  fillBatch,
  GAIN_OFFSET,
  ROWS_OFFSET,
  STRENGTH_OFFSET,
} from './batch';
import {
  amountAt,
  clamped,
  DAB_BYTES,
  easedAmountAt,
  isMissing,
  rounded,
  ROUNDER,
  ROUNDER_BITS,
  SMALL_STEP,
  TILE_ROW_BYTES,
} from './common';

const RAISE = 0;
const FLATTEN = 2;

// @inline
function amountIn(
  entry: usize,
  across: v128,
  row: usize,
  edge: v128,
  zero: v128,
  eased: bool,
  slope: v128,
): v128 {
  const squared = f32x4.add(across, v128.load32_splat(entry + row, ROWS_OFFSET));
  const strength = v128.load32_splat(entry, STRENGTH_OFFSET);
  return eased
    ? easedAmountAt(squared, edge, slope, strength, zero)
    : amountAt(squared, edge, v128.load32_splat(entry, GAIN_OFFSET), strength, zero);
}

// @inline
function storeLand(address: usize, heights: v128): void {
  const before = v128.load(address);
  v128.store(address, v128.bitselect(before, clamped(heights), isMissing(before)));
}

/** The plain way, for steps too large for ROUNDER. */
function shiftTall(
  patch: usize,
  column: usize,
  row: usize,
  dabs: u32,
  mode: i32,
  target: i32,
  edge: f32,
  slope: f32,
  eased: bool,
): void {
  const goal = i32x4.splat(target);
  for (; dabs; dabs &= dabs - 1) {
    const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
    const across = v128.load(entry + (column << 4));
    for (let line: usize = 0; line < 4; line++) {
      const address = patch + line * TILE_ROW_BYTES;
      const heights = v128.load(address);
      const amount = amountIn(
        entry,
        across,
        (row << 4) + (line << 2),
        f32x4.splat(edge),
        i32x4.splat(0),
        eased,
        f32x4.splat(slope),
      );
      if (mode == FLATTEN) {
        const step = rounded(f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(goal, heights)), amount));
        storeLand(address, v128.bitselect(goal, i32x4.add(heights, step), f32x4.ge(amount, f32x4.splat(1))));
      } else {
        storeLand(
          address,
          mode == RAISE ? i32x4.add(heights, rounded(amount)) : i32x4.sub(heights, rounded(amount)),
        );
      }
    }
  }
}

// @inline
function addTo(address: usize, sum: v128, mode: i32): void {
  storeLand(address, mode == RAISE ? i32x4.add(v128.load(address), sum) : i32x4.sub(v128.load(address), sum));
}

// @inline
function liftPatch(
  patch: usize,
  column: usize,
  row: usize,
  dabs: u32,
  mode: i32,
  edge: v128,
  slope: v128,
  eased: bool,
  zero: v128,
  rounder: v128,
): void {
  let a = i32x4.splat(-ROUNDER_BITS * <i32>popcnt(dabs));
  let b = a;
  let c = a;
  let d = a;
  const first = row << 4;
  do {
    const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
    const across = v128.load(entry + (column << 4));
    a = i32x4.add(a, f32x4.add(amountIn(entry, across, first, edge, zero, eased, slope), rounder));
    b = i32x4.add(b, f32x4.add(amountIn(entry, across, first + 4, edge, zero, eased, slope), rounder));
    c = i32x4.add(c, f32x4.add(amountIn(entry, across, first + 8, edge, zero, eased, slope), rounder));
    d = i32x4.add(d, f32x4.add(amountIn(entry, across, first + 12, edge, zero, eased, slope), rounder));
  } while ((dabs &= dabs - 1));
  addTo(patch, a, mode);
  addTo(patch + TILE_ROW_BYTES, b, mode);
  addTo(patch + 2 * TILE_ROW_BYTES, c, mode);
  addTo(patch + 3 * TILE_ROW_BYTES, d, mode);
}

// @inline
function gapAt(address: usize, goal: v128): v128 {
  const heights = v128.load(address);
  return v128.andnot(i32x4.sub(goal, heights), isMissing(heights));
}

/** Small gaps are whole numbers that floats hold exactly, so they need no conversion between dabs. */
// @inline
function narrowed(gap: v128, amount: v128, rounder: v128): v128 {
  return f32x4.sub(gap, f32x4.sub(f32x4.add(f32x4.mul(gap, amount), rounder), rounder));
}

// @inline
function storeGap(address: usize, gap: v128, goal: v128, rounder: v128): void {
  storeLand(address, i32x4.sub(goal, i32x4.sub(f32x4.add(gap, rounder), rounder)));
}

/** Returns false, having done nothing, if the patch is too far from the target for ROUNDER. */
// @inline
function flattenPatch(
  patch: usize,
  column: usize,
  row: usize,
  dabs: u32,
  target: i32,
  edge: v128,
  slope: v128,
  eased: bool,
  zero: v128,
  rounder: v128,
): bool {
  const goal = i32x4.splat(target);
  let a = gapAt(patch, goal);
  let b = gapAt(patch + TILE_ROW_BYTES, goal);
  let c = gapAt(patch + 2 * TILE_ROW_BYTES, goal);
  let d = gapAt(patch + 3 * TILE_ROW_BYTES, goal);
  const widest = v128.or(v128.or(i32x4.abs(a), i32x4.abs(b)), v128.or(i32x4.abs(c), i32x4.abs(d)));
  if (v128.any_true(i32x4.ge_s(widest, i32x4.splat(SMALL_STEP / 2)))) return false;
  a = f32x4.convert_i32x4_s(a);
  b = f32x4.convert_i32x4_s(b);
  c = f32x4.convert_i32x4_s(c);
  d = f32x4.convert_i32x4_s(d);
  const first = row << 4;
  do {
    const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
    const across = v128.load(entry + (column << 4));
    a = narrowed(a, amountIn(entry, across, first, edge, zero, eased, slope), rounder);
    b = narrowed(b, amountIn(entry, across, first + 4, edge, zero, eased, slope), rounder);
    c = narrowed(c, amountIn(entry, across, first + 8, edge, zero, eased, slope), rounder);
    d = narrowed(d, amountIn(entry, across, first + 12, edge, zero, eased, slope), rounder);
  } while ((dabs &= dabs - 1));
  storeGap(patch, a, goal, rounder);
  storeGap(patch + TILE_ROW_BYTES, b, goal, rounder);
  storeGap(patch + 2 * TILE_ROW_BYTES, c, goal, rounder);
  storeGap(patch + 3 * TILE_ROW_BYTES, d, goal, rounder);
  return true;
}

/** Constants read from memory stay in registers; as literals they would be rebuilt at every use. */
const CONSTANTS = memory.data<f32>([0, ROUNDER]);

/**
 * Applies `count` dabs to the tile whose first vertex is (west, north). `mode` is 0 to raise, 1 to lower and 2 to
 * flatten. `level` is flatten's target, or the greatest strength of a raise or lower.
 */
export function shiftTile(
  tile: usize,
  west: f32,
  north: f32,
  dab: usize,
  count: i32,
  edge: f32,
  slope: f32,
  eased: bool,
  mode: i32,
  level: i32,
): void {
  const end = dab + <usize>count * DAB_BYTES;
  const edges = f32x4.splat(edge);
  const slopes = f32x4.splat(slope);
  const reachSquared = f32x4.splat(edge * edge * 1.0001);
  const zero = v128.load32_splat(CONSTANTS);
  const rounder = v128.load32_splat(CONSTANTS, 4);
  while (dab < end) {
    dab = fillBatch(dab, end, west, north, edge);
    if (batchSize == 0) return;
    for (let row: usize = 0; row < 8; row++) {
      for (let column: usize = 0; column < 8; column++) {
        const dabs = dabsOver(column, row, reachSquared);
        if (!dabs) continue;
        const patch = tile + row * 4 * TILE_ROW_BYTES + (column << 4);
        if (mode == FLATTEN) {
          const isDone = eased
            ? flattenPatch(patch, column, row, dabs, level, edges, slopes, true, zero, rounder)
            : flattenPatch(patch, column, row, dabs, level, edges, slopes, false, zero, rounder);
          if (!isDone) shiftTall(patch, column, row, dabs, mode, level, edge, slope, eased);
        } else if (level >= SMALL_STEP / 2)
          shiftTall(patch, column, row, dabs, mode, level, edge, slope, eased);
        else if (eased) liftPatch(patch, column, row, dabs, mode, edges, slopes, true, zero, rounder);
        else liftPatch(patch, column, row, dabs, mode, edges, slopes, false, zero, rounder);
      }
    }
  }
}
