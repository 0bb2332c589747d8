// Finds which dabs reach each 4×4 patch of a tile, so that a kernel can keep the patch in registers across them.
import { DAB_BYTES, TILE_SIZE } from './common';

export const BATCH_DABS: i32 = 32;
/** For each dab of the batch: the squared distance to each column, then to each row, then the dab itself. */
export const ENTRY_BYTES: usize = 272;
export const ROWS_OFFSET: usize = 128;
export const STRENGTH_OFFSET: usize = 264;
export const GAIN_OFFSET: usize = 268;
export const ENTRIES: usize = memory.data(32 * 272, 16);

/** For each of the eight columns of patches, then each row of them: the least squared distance from each dab. */
const NEAREST: usize = memory.data(16 * 32 * 4, 16);

export let batchSize: i32 = 0;

// @inline
function tabulate(squares: usize, nearest: usize, start: f32): void {
  let distances = f32x4.add(f32x4.splat(start), f32x4(0, 1, 2, 3));
  for (let patch: usize = 0; patch < 8; patch++) {
    const squared = f32x4.mul(distances, distances);
    v128.store(squares + (patch << 4), squared);
    const pairs = i32x4.min_s(squared, v128.shuffle<i32>(squared, squared, 2, 3, 0, 1));
    v128.store32_lane(
      nearest + (patch << 7),
      i32x4.min_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2)),
      0,
    );
    distances = f32x4.add(distances, f32x4.splat(4));
  }
}

/** Takes the next dabs that reach the tile into the batch. Returns the address of the first one left. */
export function fillBatch(dab: usize, end: usize, west: f32, north: f32, edge: f32): usize {
  const half = <f32>(TILE_SIZE - 1) / 2;
  let size = 0;
  for (; dab < end && size < BATCH_DABS; dab += DAB_BYTES) {
    const toWest = west - load<f32>(dab);
    const toNorth = north - load<f32>(dab, 4);
    if (abs(toWest + half) - half > edge || abs(toNorth + half) - half > edge) continue;
    const entry = ENTRIES + <usize>size * ENTRY_BYTES;
    tabulate(entry, NEAREST + ((<usize>size) << 2), toWest);
    tabulate(entry + ROWS_OFFSET, NEAREST + 1024 + ((<usize>size) << 2), toNorth);
    v128.store(entry + 256, v128.load(dab));
    size++;
  }
  batchSize = size;
  return dab;
}

/** One bit for each dab of the batch that may reach the patch. */
// @inline
export function dabsOver(column: usize, row: usize, reachSquared: v128): u32 {
  const across = NEAREST + (column << 7);
  const down = NEAREST + 1024 + (row << 7);
  let bits: u32 = 0;
  for (let first: usize = 0; first < <usize>batchSize; first += 4) {
    const squared = f32x4.add(v128.load(across + (first << 2)), v128.load(down + (first << 2)));
    bits |= (<u32>i32x4.bitmask(f32x4.le(squared, reachSquared))) << (<u32>first);
  }
  return bits & (u32.MAX_VALUE >> (<u32>(BATCH_DABS - batchSize)));
}
