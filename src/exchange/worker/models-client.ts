import { type Remote, wrap } from 'comlink';
import { InputError, messageOf } from '../../base/input-error.js';
import type { ModelService } from './models.worker.js';

/** Runs one job in a Worker of its own, which ends with the job or when the signal aborts. */
export function withModelService<T>(
  work: (service: Remote<ModelService>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL('./models.worker.js', import.meta.url), { type: 'module' });
  return new Promise<T>((resolve, reject) => {
    worker.onerror = () => reject(new Error('The code for models could not be loaded. Reload the page.'));
    signal?.addEventListener('abort', () => reject(new Error('Cancelled.')));
    work(wrap<ModelService>(worker)).then(resolve, (error: Error) =>
      reject(error.name === 'InputError' ? new InputError(messageOf(error)) : error),
    );
  }).finally(() => worker.terminate());
}
