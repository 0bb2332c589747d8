import { proxy, type Remote, transfer, wrap } from 'comlink';
import { Signal } from '../../base/signal.js';
import type { ExportScene } from '../../formats/export-scene.js';
import type { ExportOptions, Target } from '../../formats/export/options.js';
import type { Progress } from '../../formats/files.js';
import type { FormatsService } from './formats-service.js';

export type RemoteFormats = Remote<FormatsService>;

/** A Worker for imports and exports. It starts when first needed, and cancelling ends it, whatever it is doing. */
export class FormatsClient {
  readonly progress = new Signal<{ fraction: number; doing: string }>();
  private running?: { worker: Worker; service: RemoteFormats; ended: Promise<undefined>; end: () => void };

  /** Gives undefined if the work was cancelled. */
  run<T>(work: (service: RemoteFormats, progress: Progress) => Promise<T>): Promise<T | undefined> {
    const { service, ended } = (this.running ??= this.start());
    const progress: Progress = (fraction, doing) => this.progress.emit({ fraction, doing });
    return Promise.race([work(service, proxy(progress)), ended]);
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
    return { worker, service: wrap<FormatsService>(worker), ended, end };
  }
}

/** What runs jobs on a `FormatsService`, in a Worker or not. */
export type FormatsRunner = Pick<FormatsClient, 'run' | 'cancel' | 'progress'>;

/** Moves the scene's samples to the Worker. They are empty here afterwards. */
export async function handOver(service: RemoteFormats, scene: ExportScene): Promise<void> {
  const buffers = new Set(
    [...scene.samples.values()].flatMap(({ heights, paint }) => [
      heights.buffer,
      paint?.buffer ?? heights.buffer,
    ]),
  );
  await service.setScene(transfer(scene, [...buffers]));
}

/** An export as one file. Gives undefined if the client was cancelled, even while it waited for the scene. */
export const runExport = (
  client: FormatsRunner,
  readScene: () => Promise<ExportScene>,
  target: Target,
  options: ExportOptions,
) =>
  client.run(async (service, progress) => {
    await handOver(service, await readScene());
    return service.exportFiles(target, options, progress);
  });

/** Lets the page leave behind the files of a folder that the Worker would not read. */
export { bearingOnHeights } from '../../formats/read/choose.js';
export { isSidecarName } from '../../formats/read/sidecars.js';
