/** The engine as a world sees it, whether it runs in a Worker or in the same thread. */
import { wrap } from 'comlink';
import { Signal } from '../../base/signal.js';
import type { Edit } from '../../doc/log/edit.js';
import type { Engine, EngineEvent } from '../engine.js';

type Promised<T> = {
  [Name in keyof T as T[Name] extends (...args: never[]) => unknown ? Name : never]: T[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Result | Promise<Awaited<Result>>
    : never;
};

/** Calls take effect in the order made, and an event arrives before the answer of any call that follows it. */
export interface EngineClient {
  readonly calls: Promised<Omit<Engine, 'addEdits' | 'require' | 'close'>>;
  readonly events: Signal<EngineEvent>;
  addEdits(edits: readonly Edit[]): void;
  close(): void;
}

export function startEngineWorker(): EngineClient {
  const worker = new Worker(new URL('./engine.worker.js', import.meta.url), { type: 'module' });
  const events = new Signal<EngineEvent>();
  worker.addEventListener(
    'message',
    ({ data }: MessageEvent<{ event?: EngineEvent }>) => data.event && events.emit(data.event),
  );
  worker.addEventListener('error', ({ message }) => {
    events.emit({
      type: 'failure',
      message: `The terrain's engine stopped: ${message ?? 'its script did not load'}.`,
    });
  });
  return {
    calls: wrap<Engine>(worker),
    events,
    addEdits(edits) {
      const packed = packEdits(edits);
      worker.postMessage({ packed }, [packed.bytes.buffer, packed.ends.buffer]);
    },
    close: () => worker.terminate(),
  };
}

/** Many edits in two buffers, which pass to a Worker without a copy. */
export interface PackedEdits {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly ends: Uint32Array<ArrayBuffer>;
}

function packEdits(edits: readonly Edit[]): PackedEdits {
  let end = 0;
  const ends = Uint32Array.from(edits, ({ bytes }) => (end += bytes.length));
  const bytes = new Uint8Array(end);
  edits.forEach((edit, index) => bytes.set(edit.bytes, ends[index] - edit.bytes.length));
  return { bytes, ends };
}
