// Finds which dabs reach each 4×4 patch of a tile, so that a kernel can keep the patch in registers across them.
import { DAB_BYTES, TILE_SIZE } from './common';

const BATCH_DABS: i32 = 32;
/** For each dab of the batch: the squared distance to each column, then to each row, then the dab itself. */
export const ENTRY_BYTES: usize = 272;
export const ROWS_OFFSET: usize = 128;
export const STRENGTH_OFFSET: usize = 264;
export const GAIN_OFFSET: usize = 268;
export const ENTRIES: usize = memory.data(32 * 272, 16);

/**
 * For each of the eight columns of patches, then each row of them, a byte a dab: its least squared distance, rounded
 * down, on a scale where 255 is past the dab's edge. As bytes, one instruction tests sixteen dabs.
 */
const NEAREST: usize = memory.data(16 * 32, 16);
/** The patches that any dab reaches: eight bytes each, for the patch's number and one bit a dab. */
export const REACHED: usize = memory.data(65 * 8, 16);

/** The end of the list that starts at REACHED. */
export let reachedEnd: usize = 0;

/** Vectors read from memory cost one instruction; as literals they are rebuilt at every use. */
const STEPS = memory.data<f32>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 16);
const MIDDLES = memory.data<f32>([1.5, 5.5, 9.5, 13.5], 16);
/** Added to a whole number, this leaves it in the lowest byte. */
const TO_BYTE = memory.data<f32>([8388608]);
const PAST_EDGE = memory.data<f32>([255]);

// @inline
function storeSquares(squares: usize, first: v128, offset: usize): void {
  const distances = f32x4.add(first, v128.load(STEPS + offset));
  v128.store(squares + offset, f32x4.mul(distances, distances));
}

/** Stores the squares of `first` + 0…15, and gives the least of each four of them, or something less. */
// @inline
function tabulate(squares: usize, first: v128, scale: v128): v128 {
  storeSquares(squares, first, 0);
  storeSquares(squares, first, 16);
  storeSquares(squares, first, 32);
  storeSquares(squares, first, 48);
  const toMiddles = f32x4.abs(f32x4.add(first, v128.load(MIDDLES)));
  const least = i32x4.max_s(f32x4.sub(toMiddles, v128.load32_splat(MIDDLES)), i32x4.splat(0));
  const scaled = i32x4.min_s(f32x4.mul(f32x4.mul(least, least), scale), v128.load32_splat(PAST_EDGE));
  return f32x4.add(f32x4.floor(scaled), v128.load32_splat(TO_BYTE));
}

// @inline
function tabulateAxis(squares: usize, nearest: usize, first: f32, scale: v128): void {
  const low = tabulate(squares, f32x4.splat(first), scale);
  const high = tabulate(squares + 64, f32x4.splat(first + 16), scale);
  v128.store8_lane(nearest, low, 0);
  v128.store8_lane(nearest, low, 4, 32);
  v128.store8_lane(nearest, low, 8, 64);
  v128.store8_lane(nearest, low, 12, 96);
  v128.store8_lane(nearest, high, 0, 128);
  v128.store8_lane(nearest, high, 4, 160);
  v128.store8_lane(nearest, high, 8, 192);
  v128.store8_lane(nearest, high, 12, 224);
}

/** One bit for each of sixteen dabs that is too far from a patch. */
// @inline
function misses(across: v128, down: v128): u32 {
  return i8x16.bitmask(i8x16.eq(i8x16.add_sat_u(across, down), i8x16.splat(-1)));
}

function listReached(batch: u32): void {
  let end = REACHED;
  for (let row: usize = 0; row < 8; row++) {
    const low = v128.load(NEAREST + (row << 5), 256);
    const high = v128.load(NEAREST + (row << 5), 272);
    if (!(batch & ~(misses(low, i8x16.splat(0)) | (misses(high, i8x16.splat(0)) << 16)))) continue;
    for (let column: usize = 0; column < 8; column++) {
      const across = NEAREST + (column << 5);
      const dabs = batch & ~(misses(v128.load(across), low) | (misses(v128.load(across, 16), high) << 16));
      store<u32>(end, <u32>((row << 3) | column));
      store<u32>(end, dabs, 4);
      // A branch here would often be guessed wrong.
      end += (<usize>(dabs != 0)) << 3;
    }
  }
  reachedEnd = end;
}

/** Takes the next dabs that reach the tile into the batch, and lists REACHED. Returns the first dab left. */
export function fillBatch(dab: usize, end: usize, west: f32, north: f32, edge: f32): usize {
  const half = <f32>(TILE_SIZE - 1) / 2;
  const scale = f32x4.splat(254.9 / (edge * edge));
  let size = 0;
  for (; dab < end && size < BATCH_DABS; dab += DAB_BYTES) {
    const toWest = west - load<f32>(dab);
    const toNorth = north - load<f32>(dab, 4);
    if (abs(toWest + half) - half > edge || abs(toNorth + half) - half > edge) continue;
    const entry = ENTRIES + <usize>size * ENTRY_BYTES;
    tabulateAxis(entry, NEAREST + <usize>size, toWest, scale);
    tabulateAxis(entry + ROWS_OFFSET, NEAREST + 256 + <usize>size, toNorth, scale);
    v128.store(entry + 256, v128.load(dab));
    size++;
  }
  if (size > 0) listReached(u32.MAX_VALUE >> (<u32>(BATCH_DABS - size)));
  else reachedEnd = REACHED;
  return dab;
}
