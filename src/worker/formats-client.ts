import { proxy, type Remote, transfer, wrap } from 'comlink';
import type { Progress } from '../formats/files.js';
import type { Level } from '../formats/level.js';
import { Signal } from '../terrain/signal.js';
import type { FormatsDesk } from './formats-desk.js';

export type Desk = Remote<FormatsDesk>;

/** A Worker for imports and exports. It starts when first needed, and cancelling ends it, whatever it is doing. */
export class FormatsClient {
  readonly progress = new Signal<{ fraction: number; doing: string }>();
  private running?: { worker: Worker; desk: Desk; ended: Promise<undefined>; end: () => void };

  /** Gives undefined if the work was cancelled. */
  run<T>(work: (desk: Desk, progress: Progress) => Promise<T>): Promise<T | undefined> {
    const { desk, ended } = (this.running ??= this.start());
    const progress: Progress = (fraction, doing) => this.progress.emit({ fraction, doing });
    return Promise.race([work(desk, proxy(progress)), ended]);
  }

  /** The next job starts a new Worker, which remembers nothing. */
  cancel(): void {
    this.running?.worker.terminate();
    this.running?.end();
    this.running = undefined;
  }

  private start() {
    const worker = new Worker(new URL('./formats.worker.js', import.meta.url), { type: 'module' });
    let end = () => {};
    const ended = new Promise<undefined>((resolve, reject) => {
      end = () => resolve(undefined);
      worker.onerror = ({ message }) => {
        reject(
          new Error(
            `The code for files could not be loaded${message ? `: ${message}` : ''}. Reload the page.`,
          ),
        );
        this.cancel();
      };
    });
    return { worker, desk: wrap<FormatsDesk>(worker), ended, end };
  }
}

/** Moves the level's samples to the Worker. They are empty here afterwards. */
export function handOver(desk: Desk, level: Level): Promise<void> {
  const buffers = new Set(
    [...level.samples.values()].flatMap(({ heights, paint }) => [
      heights.buffer,
      paint?.buffer ?? heights.buffer,
    ]),
  );
  return desk.setLevel(transfer(level, [...buffers]));
}
