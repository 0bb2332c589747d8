// Raise, lower and flatten: each vertex's result depends on that vertex alone.
import {
  ENTRIES,
  ENTRY_BYTES,
  fillBatch,
  GAIN_OFFSET,
  REACHED,
  reachedEnd,
  ROWS_OFFSET,
  STRENGTH_OFFSET,
} from './batch';
import {
  amountOn,
  DAB_BYTES,
  Eased,
  Linear,
  MAX_HEIGHT,
  NO_LAND,
  rounded,
  ROUNDER_BITS,
  SMALL_STEP,
  TILE_ROW_BYTES,
} from './common';

const RAISE = 0;
const FLATTEN = 2;

/** Constants read from memory cost one instruction; as literals they are rebuilt at every use. */
const ZERO = memory.data<i32>([0]);
const ROUNDING = memory.data<i32>([ROUNDER_BITS]);
const MISSING = memory.data<i32>([NO_LAND]);
const HIGHEST = memory.data<i32>([MAX_HEIGHT]);
const LOWEST = memory.data<i32>([-MAX_HEIGHT]);
/** The brush's edge and slope. */
const FALLOFF = memory.data(8, 4);

// @inline
function patchAt(tile: usize, patch: usize): usize {
  return tile + (patch >> 3) * 4 * TILE_ROW_BYTES + ((patch & 7) << 4);
}

/** What the falloff multiplies the way to the edge by. */
// @inline
function gainOf<Falloff>(entry: usize): v128 {
  return v128.load32_splat(isFloat<Falloff>() ? FALLOFF + 4 : entry + GAIN_OFFSET);
}

// @inline
function storeLand(address: usize, heights: v128): void {
  const before = v128.load(address);
  const clamped = i32x4.max_s(i32x4.min_s(heights, v128.load32_splat(HIGHEST)), v128.load32_splat(LOWEST));
  v128.store(address, v128.bitselect(before, clamped, i32x4.eq(before, v128.load32_splat(MISSING))));
}

/** The plain way, for steps too large for ROUNDER. */
function shiftTall<Falloff>(tile: usize, reached: usize, mode: i32, target: i32): void {
  const patch = <usize>load<u32>(reached);
  const goal = i32x4.splat(target);
  const edge = v128.load32_splat(FALLOFF);
  for (let dabs = load<u32>(reached, 4); dabs; dabs &= dabs - 1) {
    const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
    const across = v128.load(entry + ((patch & 7) << 4));
    for (let line: usize = 0; line < 4; line++) {
      const address = patchAt(tile, patch) + line * TILE_ROW_BYTES;
      const heights = v128.load(address);
      const down = entry + ROWS_OFFSET + ((patch >> 3) << 4) + (line << 2);
      const strength = v128.load32_splat(entry + STRENGTH_OFFSET);
      const amount = amountOn<Falloff>(
        across,
        down,
        edge,
        gainOf<Falloff>(entry),
        strength,
        v128.load32_splat(ZERO),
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

function liftPatches<Falloff>(tile: usize, mode: i32): void {
  const edge = v128.load32_splat(FALLOFF);
  const zero = v128.load32_splat(ZERO);
  const rounder = v128.load32_splat(ROUNDING);
  for (let reached = REACHED, end = reachedEnd; reached < end; reached += 8) {
    const patch = <usize>load<u32>(reached);
    let dabs = load<u32>(reached, 4);
    let a = i32x4.splat(-ROUNDER_BITS * <i32>popcnt(dabs));
    let b = a;
    let c = a;
    let d = a;
    const columns = (patch & 7) << 4;
    const rows = ROWS_OFFSET + ((patch >> 3) << 4);
    do {
      const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
      const across = v128.load(entry + columns);
      const down = entry + rows;
      const gain = gainOf<Falloff>(entry);
      const strength = v128.load32_splat(entry + STRENGTH_OFFSET);
      a = i32x4.add(a, f32x4.add(amountOn<Falloff>(across, down, edge, gain, strength, zero), rounder));
      b = i32x4.add(b, f32x4.add(amountOn<Falloff>(across, down + 4, edge, gain, strength, zero), rounder));
      c = i32x4.add(c, f32x4.add(amountOn<Falloff>(across, down + 8, edge, gain, strength, zero), rounder));
      d = i32x4.add(d, f32x4.add(amountOn<Falloff>(across, down + 12, edge, gain, strength, zero), rounder));
    } while ((dabs &= dabs - 1));
    const address = patchAt(tile, patch);
    addTo(address, a, mode);
    addTo(address + TILE_ROW_BYTES, b, mode);
    addTo(address + 2 * TILE_ROW_BYTES, c, mode);
    addTo(address + 3 * TILE_ROW_BYTES, d, mode);
  }
}

// @inline
function gapAt(address: usize, goal: v128): v128 {
  const heights = v128.load(address);
  return v128.andnot(i32x4.sub(goal, heights), i32x4.eq(heights, v128.load32_splat(MISSING)));
}

/** Small gaps are whole numbers that floats hold exactly, so they need no conversion between dabs. */
// @inline
function narrowed(gap: v128, share: v128, rounder: v128): v128 {
  return f32x4.sub(gap, f32x4.sub(f32x4.add(f32x4.mul(gap, share), rounder), rounder));
}

// @inline
function storeGap(address: usize, gap: v128, goal: v128, rounder: v128): void {
  storeLand(address, i32x4.sub(goal, i32x4.sub(f32x4.add(gap, rounder), rounder)));
}

/** Stops at a patch that is too far from the target for ROUNDER, and returns its place in the list. */
function flattenPatches<Falloff>(tile: usize, reached: usize, target: i32): usize {
  const edge = v128.load32_splat(FALLOFF);
  const zero = v128.load32_splat(ZERO);
  const rounder = v128.load32_splat(ROUNDING);
  for (const end = reachedEnd; reached < end; reached += 8) {
    const patch = <usize>load<u32>(reached);
    const address = patchAt(tile, patch);
    const goal = i32x4.splat(target);
    let a = gapAt(address, goal);
    let b = gapAt(address + TILE_ROW_BYTES, goal);
    let c = gapAt(address + 2 * TILE_ROW_BYTES, goal);
    let d = gapAt(address + 3 * TILE_ROW_BYTES, goal);
    const widest = v128.or(v128.or(i32x4.abs(a), i32x4.abs(b)), v128.or(i32x4.abs(c), i32x4.abs(d)));
    if (v128.any_true(i32x4.ge_s(widest, i32x4.splat(SMALL_STEP / 2)))) break;
    a = f32x4.convert_i32x4_s(a);
    b = f32x4.convert_i32x4_s(b);
    c = f32x4.convert_i32x4_s(c);
    d = f32x4.convert_i32x4_s(d);
    let dabs = load<u32>(reached, 4);
    const columns = (patch & 7) << 4;
    const rows = ROWS_OFFSET + ((patch >> 3) << 4);
    do {
      const entry = ENTRIES + <usize>ctz(dabs) * ENTRY_BYTES;
      const across = v128.load(entry + columns);
      const down = entry + rows;
      const gain = gainOf<Falloff>(entry);
      const strength = v128.load32_splat(entry + STRENGTH_OFFSET);
      a = narrowed(a, amountOn<Falloff>(across, down, edge, gain, strength, zero), rounder);
      b = narrowed(b, amountOn<Falloff>(across, down + 4, edge, gain, strength, zero), rounder);
      c = narrowed(c, amountOn<Falloff>(across, down + 8, edge, gain, strength, zero), rounder);
      d = narrowed(d, amountOn<Falloff>(across, down + 12, edge, gain, strength, zero), rounder);
    } while ((dabs &= dabs - 1));
    storeGap(address, a, goal, rounder);
    storeGap(address + TILE_ROW_BYTES, b, goal, rounder);
    storeGap(address + 2 * TILE_ROW_BYTES, c, goal, rounder);
    storeGap(address + 3 * TILE_ROW_BYTES, d, goal, rounder);
  }
  return reached;
}

function shiftReached<Falloff>(tile: usize, mode: i32, level: i32): void {
  if (mode != FLATTEN && level < SMALL_STEP / 2) return liftPatches<Falloff>(tile, mode);
  for (let reached = REACHED; reached < reachedEnd; reached += 8) {
    if (mode == FLATTEN) reached = flattenPatches<Falloff>(tile, reached, level);
    if (reached < reachedEnd) shiftTall<Falloff>(tile, reached, mode, level);
  }
}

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
  store<f32>(FALLOFF, edge);
  store<f32>(FALLOFF, slope, 4);
  for (const end = dab + <usize>count * DAB_BYTES; dab < end;) {
    dab = fillBatch(dab, end, west, north, edge);
    if (eased) shiftReached<Eased>(tile, mode, level);
    else shiftReached<Linear>(tile, mode, level);
  }
}
