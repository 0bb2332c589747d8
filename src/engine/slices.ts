/** Long work in short slices, so that the thread goes on answering. */

const SLICE_MS = 12;

/** Lets waiting messages through. A timer would be held back for milliseconds, or for seconds in a hidden tab. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Runs a job for one slice. The result is the last thing that it yielded or returned. */
export function runSlice<Progress, Result>(
  job: Generator<Progress, Result, void>,
): IteratorResult<Progress, Result> {
  const deadline = performance.now() + SLICE_MS;
  for (;;) {
    const state = job.next();
    if (state.done || performance.now() > deadline) return state;
  }
}

export async function runSliced<Progress, Result>(
  job: Generator<Progress, Result, void>,
  onPause?: (progress: Progress) => void,
): Promise<Result> {
  for (;;) {
    const state = runSlice(job);
    if (state.done) return state.value;
    onPause?.(state.value);
    await pause();
  }
}
