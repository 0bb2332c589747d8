/**
 * Thins an export's chunks in other threads, while this one bakes their pictures.
 * This module is those threads' entry too, so import it only with `import()`, which bundles it by itself.
 */
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { entryOf } from '../base/collections.js';
import type { Thinning } from '../formats/export/mesh/chunks.js';
import { thin, type Triangulation } from '../formats/export/mesh/thin.js';

const ROLE = 'thinning';
/** More would wait for the pictures, and each takes about 100 MB. */
const MOST_THREADS = 6;

type Job = Parameters<typeof thin>;

/** One thread, which answers its jobs in order. */
class ThinningThread {
  private readonly worker = new Worker(new URL(import.meta.url), { workerData: ROLE });
  private readonly waiting: { resolve(mesh: Triangulation): void; reject(error: Error): void }[] = [];

  constructor() {
    this.worker.on('message', (mesh: Triangulation) => this.waiting.shift()?.resolve(mesh));
    this.worker.on('error', (error) => this.waiting.splice(0).forEach((job) => job.reject(error)));
  }

  run(job: Job): Promise<Triangulation> {
    this.worker.postMessage(job);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  stop(): void {
    void this.worker.terminate();
  }
}

/** Threads start when they are first needed. */
export function thinningThreads(): Thinning & { stop(): void } {
  const count = Math.min(MOST_THREADS, availableParallelism());
  const threads = new Map<number, ThinningThread>();
  let jobs = 0;
  return {
    ahead: count,
    thin: ({ width, height, values, holes }, part, error) =>
      entryOf(threads, jobs++ % count, () => new ThinningThread()).run([
        { width, height, values, holes },
        part,
        error,
      ]),
    stop: () => threads.forEach((thread) => thread.stop()),
  };
}

if (workerData === ROLE) parentPort?.on('message', (job: Job) => parentPort?.postMessage(thin(...job)));
