// Ground that slides to its neighbours: thermal erosion, and the creep after rain.
import { DIAGONAL, ROUNDER, SMALL_STEP } from './common';
import { amounts, heights, patchEnd, patchRowBytes, patchStart, stride } from './sheet';

/** As type arguments these say whether some slope holds, or all ground creeps. */
type Resting = i32;
type Creeping = f32;

/** The straight and diagonal rises that hold, the greatest step, each of those negated, the share, and ROUNDER. */
const RULES = memory.data(8 * 16, 16);
const STRAIGHT = 0;
const SLANTED = 32;
const GREATEST = 64;
const SHARE = 96;
const ROUNDING = 112;

// @inline
function limited(values: v128, rule: usize): v128 {
  return i32x4.max_s(i32x4.min_s(values, v128.load(RULES + rule)), v128.load(RULES + rule + 16));
}

/** What slides to a vertex from a neighbour. The neighbour loses exactly that. */
// @inline
function slide<Ground>(height: v128, amount: v128, other: v128, otherAmount: v128, rest: usize): v128 {
  const rise = i32x4.sub(other, height);
  const excess = isFloat<Ground>() ? rise : i32x4.sub(rise, limited(rise, rest));
  const share = f32x4.mul(i32x4.min_u(amount, otherAmount), v128.load(RULES + SHARE));
  const moved = f32x4.mul(f32x4.convert_i32x4_s(limited(excess, GREATEST)), share);
  return i32x4.sub(f32x4.add(moved, v128.load(RULES + ROUNDING)), v128.load(RULES + ROUNDING));
}

/** The values one vertex to the west, given those of the group of four before. */
// @inline
function fromWest(before: v128, values: v128): v128 {
  return v128.shuffle<i32>(before, values, 3, 4, 5, 6);
}

/**
 * Each square of four vertices works out its northern and western sides and its diagonals, so that every slide is
 * computed once. `owed` holds what each vertex of the next row has lost to this one.
 */
function slumpOnce<Ground>(owed: usize): void {
  const toAmounts = amounts - heights;
  const down = stride;
  const rowBytes = patchRowBytes;
  const zero = i32x4.splat(0);
  memory.fill(owed, 0, rowBytes);
  for (let row = heights + patchStart, end = heights + patchEnd; row < end; row += down) {
    let toEast = zero;
    let toSouthEast = zero;
    for (let offset: usize = 0; offset < rowBytes; offset += 16) {
      const here = row + offset;
      const amount = v128.load(here + toAmounts);
      const eastAmount = v128.load(here + toAmounts, 4);
      if (!v128.any_true(v128.or(amount, eastAmount))) {
        v128.store(owed + offset, fromWest(toSouthEast, zero));
        toEast = toSouthEast = zero;
        continue;
      }
      const height = v128.load(here);
      const eastHeight = v128.load(here, 4);
      const below = v128.load(here + down);
      const belowAmount = v128.load(here + down + toAmounts);
      const east = slide<Ground>(height, amount, eastHeight, eastAmount, STRAIGHT);
      const south = slide<Ground>(height, amount, below, belowAmount, STRAIGHT);
      const falling = slide<Ground>(
        height,
        amount,
        v128.load(here + down, 4),
        v128.load(here + down + toAmounts, 4),
        SLANTED,
      );
      const rising = slide<Ground>(eastHeight, eastAmount, below, belowAmount, SLANTED);
      const passed = i32x4.sub(rising, east);
      const gained = i32x4.add(i32x4.add(east, south), i32x4.add(falling, fromWest(toEast, passed)));
      v128.store(here, i32x4.add(height, i32x4.sub(gained, v128.load(owed + offset))));
      v128.store(owed + offset, i32x4.add(i32x4.add(south, rising), fromWest(toSouthEast, falling)));
      toEast = passed;
      toSouthEast = falling;
    }
  }
}

function setLimit(rule: usize, most: i32): void {
  v128.store(RULES + rule, i32x4.splat(most));
  v128.store(RULES + rule + 16, i32x4.splat(-most));
}

/**
 * Lets ground that rises by more than `rest` a cell slide to its eight neighbours, `rounds` times. None is lost.
 * Each takes `part` of the excess, which must be under an eighth so that together they never overshoot. The amounts on
 * the patch's rim must be zero, and `spare` holds at least a row.
 */
export function slumpDab(spare: usize, rest: f32, part: f32, rounds: i32): void {
  setLimit(STRAIGHT, <i32>min<f32>(rest, 1e9));
  setLimit(SLANTED, <i32>min<f32>(rest * DIAGONAL, 1e9));
  setLimit(GREATEST, SMALL_STEP);
  v128.store(RULES + SHARE, f32x4.splat(part));
  v128.store(RULES + ROUNDING, f32x4.splat(ROUNDER));
  for (let round = 0; round < rounds; round++) {
    if (rest == 0) slumpOnce<Creeping>(spare);
    else slumpOnce<Resting>(spare);
  }
}
