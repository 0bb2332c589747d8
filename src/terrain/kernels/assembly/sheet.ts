// The grid that the general brushes work on (a tile or a window), and the patch of it under the current dab.
// All of a sheet's planes have one layout, so one byte offset names a vertex in each.
import { clamped, isMissing, rounded } from './common';

export let heights: usize = 0;
/** A float for each vertex of the patch: the dab's strength times its weight. Zero where there is no land. */
export let amounts: usize = 0;
export let stride: usize = 0;
export let west: i32 = 0;
export let north: i32 = 0;
export let width: i32 = 0;
export let depth: i32 = 0;

export let firstColumn: i32 = 0;
export let firstRow: i32 = 0;
export let patchStart: usize = 0;
export let patchEnd: usize = 0;
export let patchRowBytes: usize = 0;

/** The sheet's first vertex is (x, z). Both x and `columns` are multiples of four. */
export function useSheet(heightsAt: usize, amountsAt: usize, x: i32, z: i32, columns: i32, rows: i32): void {
  heights = heightsAt;
  amounts = amountsAt;
  west = x;
  north = z;
  width = columns;
  depth = rows;
  stride = (<usize>columns) << 2;
}

/** Makes these vertices the patch, widened to whole groups of four. Returns whether any is on the sheet. */
export function usePatch(minX: i32, minZ: i32, maxX: i32, maxZ: i32): bool {
  firstColumn = max(minX - west, 0) & ~3;
  firstRow = max(minZ - north, 0);
  const lastColumn = min(maxX - west, width - 1) | 3;
  const lastRow = min(maxZ - north, depth - 1);
  if (lastColumn < firstColumn || lastRow < firstRow) return false;
  patchStart = <usize>firstRow * stride + ((<usize>firstColumn) << 2);
  patchEnd = patchStart + <usize>(lastRow - firstRow + 1) * stride;
  patchRowBytes = (<usize>(lastColumn - firstColumn + 1)) << 2;
  return true;
}

/** The x of the first four vertices of the patch's rows. */
// @inline
export function firstXs(): v128 {
  return f32x4.add(f32x4.splat(<f32>(west + firstColumn)), f32x4(0, 1, 2, 3));
}

/** Adds a step, given in floats, to four heights. */
// @inline
export function stepped(before: v128, step: v128): v128 {
  return v128.bitselect(before, clamped(i32x4.add(before, rounded(step))), isMissing(before));
}

/** Copies the patch from one plane to another. */
export function copyPatch(to: usize, from: usize): void {
  for (let row = patchStart; row < patchEnd; row += stride) {
    for (let at = row; at < row + patchRowBytes; at += 16) v128.store(to + at, v128.load(from + at));
  }
}
