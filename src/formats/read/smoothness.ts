/** Estimates, from a spread of places, of how much a run of numbers looks like ground. */

export type SampleAt = (index: number) => number;

const PROBES = 60_000;
const GOLDEN_RATIO = 0.618033988749895;

/** The mean of `measure` over indices below `count`, leaving out voids. */
export function meanOver(count: number, measure: SampleAt, probes = PROBES): number {
  let [sum, used] = [0, 0];
  for (let probe = 0; probe < Math.min(count, probes); probe++) {
    const value = measure(count <= probes ? probe : Math.floor(((probe * GOLDEN_RATIO) % 1) * count));
    if (value < 1e20) {
      sum += value;
      used++;
    }
  }
  return used > 0 ? sum / used : 0;
}

/** How unlike neighbours are, beside how unlike distant samples are: near 0 for ground, near 1 for noise. */
export function roughness(at: SampleAt, count: number): number {
  const near = meanOver(count - 1, (i) => Math.abs(at(i) - at(i + 1)));
  const far = meanOver(count, (i) => Math.abs(at(i) - at((i * 7919 + (count >> 1)) % count)));
  return far > 0 ? near / far : 0;
}

/** How far a sample is from the mean of those a row above and below, if rows are `width` long. */
export const bendAcrossRows = (at: SampleAt, count: number, width: number): number =>
  count < 3 * width
    ? Infinity
    : meanOver(count - 2 * width, (i) => Math.abs(at(i) - 2 * at(i + width) + at(i + 2 * width)));

/** Other bytes read as floats are mostly tiny or huge. Voids are all one such value, or NaN. */
export function isPlausibleAsFloats(at: SampleAt, count: number): boolean {
  const isOdd = (size: number) => (size > 1e5 && size < 3e38) || (size > 0 && size < 1e-20);
  const numbers = meanOver(count, (i) => Number(Math.abs(at(i)) > 0 && Math.abs(at(i)) < 3e38));
  return meanOver(count, (i) => Number(isOdd(Math.abs(at(i))))) <= 0.02 * numbers;
}

const SRTM_VOID = -32_768;

/** Whether 16-bit samples, read as signed, are heights on Earth that run smoothly from above zero to below it. */
export function crossesSeaLevel(at: SampleAt, count: number): boolean {
  const depths = new Set<number>();
  const unearthly = meanOver(count - 1, (i) => {
    if (at(i) < 0 && at(i + 1) >= 0 && at(i + 1) - at(i) < 500) depths.add(at(i));
    return Number(Math.abs(at(i)) > 11_000 && at(i) !== SRTM_VOID);
  });
  return unearthly === 0 && depths.size > 1;
}
