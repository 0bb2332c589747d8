/** Milliseconds on the wall clock. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
export const median = (values) => quantile(values, 0.5);
export const percent = (share) => `${(100 * share).toPrecision(2)}%`;
export const report = (what, figure) => console.log(`${what.padEnd(64)} ${figure}`);
