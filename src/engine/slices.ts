/** Runs long jobs in short slices, so that the thread can answer messages in between. */
import type { Signal } from '../base/signal.js';
import type { Job } from '../terrain/replay/replay.js';

const SLICE_MS = 12;
/** A pass reports its progress once it has worked for this long. */
const REPORT_AFTER_MS = 100;

/** Yields to the event loop. A timer would be delayed by milliseconds, or by seconds in a hidden tab. */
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

export interface ReplayProgress {
  readonly done: number;
  readonly total: number;
}

/** One update of a replay, run a slice at a time. It reports its progress if it turns out to be long. */
export class Pass {
  /** The time spent in slices so far. */
  workedMs = 0;
  /** Whether progress has been reported, and the report that ends it has not. */
  isReporting = false;

  constructor(
    private readonly job: Job<Set<number>>,
    private readonly total: number,
    private readonly progress: Signal<ReplayProgress>,
  ) {}

  /**
   * Runs one slice. After the last, returns the tiles that may have changed. Progress is reported only while the
   * result `isAwaited`: a pass that merely verifies what already shows is silent.
   */
  advance(isAwaited: boolean): Set<number> | undefined {
    const { total } = this;
    const start = performance.now();
    const result = runSlice(this.job);
    this.workedMs += performance.now() - start;
    if (!result.done && isAwaited && this.workedMs > REPORT_AFTER_MS) {
      this.isReporting = true;
      this.progress.emit({ done: Math.min(result.value, total - 1), total });
    } else if (this.isReporting) {
      this.isReporting = false;
      this.progress.emit({ done: total, total });
    }
    return result.done ? result.value : undefined;
  }
}
