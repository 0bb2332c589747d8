// Moving and comparing tiles.
import { TILE_BYTES } from './common';

export function pagesEqual(a: usize, b: usize): bool {
  for (let offset: usize = 0; offset < TILE_BYTES; offset += 16) {
    if (v128.any_true(v128.xor(v128.load(a + offset), v128.load(b + offset)))) return false;
  }
  return true;
}

/** Copies `rows` rows of `columns` 32-bit values. Strides are in bytes. */
export function copyRows(
  to: usize,
  toStride: usize,
  from: usize,
  fromStride: usize,
  columns: i32,
  rows: i32,
): void {
  const bytes = (<usize>columns) << 2;
  for (let row = 0; row < rows; row++, to += toStride, from += fromStride) {
    let offset: usize = 0;
    for (; offset + 16 <= bytes; offset += 16) v128.store(to + offset, v128.load(from + offset));
    for (; offset < bytes; offset += 4) store<i32>(to + offset, load<i32>(from + offset));
  }
}
