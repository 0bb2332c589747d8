/** Stretches a smooth skin over a gap in a grid. Replays run this, so its arithmetic must never change. */

const SWEEPS = 20;

/** Half the size: each value is the mean of those of its 2×2 that are known. */
function halved(values: Float64Array, width: number): Float64Array {
  const [across, down] = [(width + 1) >> 1, (values.length / width + 1) >> 1];
  const sums = new Float64Array(across * down);
  const counts = new Uint8Array(sums.length);
  for (let z = 0, index = 0; index < values.length; z++) {
    for (let x = 0; x < width; x++, index++) {
      if (Number.isNaN(values[index])) continue;
      sums[(z >> 1) * across + (x >> 1)] += values[index];
      counts[(z >> 1) * across + (x >> 1)]++;
    }
  }
  return sums.map((sum, index) => sum / counts[index]);
}

/**
 * Replaces each NaN, in place: first by a guess from a coarser copy, and then by the mean of its neighbours, again and
 * again. No result lies beyond the range of the known values, of which there must be one.
 */
export function stretchSkin(values: Float64Array, width: number): void {
  const gaps = new Int32Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) if (Number.isNaN(values[index])) gaps[count++] = index;
  if (count === 0) return;
  const across = (width + 1) >> 1;
  const coarse = halved(values, width);
  stretchSkin(coarse, across);
  for (const index of gaps.subarray(0, count))
    values[index] = coarse[(Math.floor(index / width) >> 1) * across + ((index % width) >> 1)];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let next = 0; next < count; next++) {
      const index = gaps[sweep & 1 ? count - 1 - next : next];
      const x = index % width;
      const along = values[x > 0 ? index - 1 : index] + values[x < width - 1 ? index + 1 : index];
      const north = values[index >= width ? index - width : index];
      values[index] = (along + north + values[index < values.length - width ? index + width : index]) / 4;
    }
  }
}

/** The rise for each step east and south of the plane that best fits the values beside the gap. */
function slopeOfRim(values: Float64Array, width: number): [east: number, south: number] {
  const rim: { x: number; z: number; value: number }[] = [];
  const isGap = (index: number) => Number.isNaN(values[index]);
  for (let index = 0; index < values.length; index++) {
    if (isGap(index)) continue;
    const x = index % width;
    const isBeside = (x > 0 && isGap(index - 1)) || (x < width - 1 && isGap(index + 1));
    if (isBeside || isGap(index - width) || isGap(index + width))
      rim.push({ x, z: (index - x) / width, value: values[index] });
  }
  const mean = (of: (point: (typeof rim)[number]) => number) =>
    rim.reduce((sum, point) => sum + of(point), 0) / (rim.length || 1);
  const [midX, midZ, level] = [mean(({ x }) => x), mean(({ z }) => z), mean(({ value }) => value)];
  // The small addition keeps the plane level across a rim that is one straight line.
  const xx = mean(({ x }) => (x - midX) * (x - midX)) + 2 ** -10;
  const zz = mean(({ z }) => (z - midZ) * (z - midZ)) + 2 ** -10;
  const xz = mean(({ x, z }) => (x - midX) * (z - midZ));
  const alongX = mean(({ x, value }) => (x - midX) * (value - level));
  const alongZ = mean(({ z, value }) => (z - midZ) * (value - level));
  const determinant = xx * zz - xz * xz;
  return [(alongX * zz - alongZ * xz) / determinant, (alongZ * xx - alongX * xz) / determinant];
}

/** Like `stretchSkin`, and an even slope stays even across the gap. */
export function stretchSlopingSkin(values: Float64Array, width: number): void {
  const [east, south] = slopeOfRim(values, width);
  const tilt = (sign: number) => {
    for (let z = 0, index = 0; index < values.length; z++)
      for (let x = 0; x < width; x++, index++) values[index] += sign * (east * x + south * z);
  };
  tilt(-1);
  stretchSkin(values, width);
  tilt(1);
}
