/**
 * Exports from a copy of the world in another thread, since peers drop a keeper that is silent for a few seconds.
 * This module is that thread's entry too, so import it only with `import()`, which bundles it by itself.
 */
import { isMainThread, type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { messageOf } from '../../base/input-error.js';
import { WorldDoc } from '../../doc/world-doc.js';
import type { Activity } from '../../exchange/live/follower.js';
import { addPart, partsOf, sendNewParts, type WorldPart } from '../../exchange/live/world-copy.js';
import type { FolderExport } from './exports.js';
import { warn } from './room-log.js';

interface Start {
  readonly worldId: string;
  readonly job: FolderExport;
}

type Message = WorldPart | { readonly activity: Activity } | 'stop';

export interface ExportThread {
  readonly setActivity: (activity: Activity) => void;
  /** Finishes an export that is due, and stops. */
  readonly stop: () => Promise<void>;
}

export function exportInThread(doc: WorldDoc, job: FolderExport): ExportThread {
  const start: Start = { worldId: doc.id, job };
  const thread = new Worker(new URL(import.meta.url), { workerData: start });
  thread.on('error', (error) => warn(`Exporting has stopped: ${messageOf(error)}`));
  const ended = new Promise<void>((resolve) => thread.once('exit', () => resolve()));
  const send = (message: Message) => thread.postMessage(message);
  partsOf(doc).forEach(send);
  const stopSending = sendNewParts(doc, send);
  return {
    setActivity: (activity) => send({ activity }),
    stop() {
      stopSending();
      send('stop');
      return ended;
    },
  };
}

async function run(port: MessagePort, { worldId, job }: Start): Promise<void> {
  const { keepExporting } = await import('./exports.js');
  const doc = new WorldDoc(worldId);
  const live = keepExporting(doc, job);
  port.on('message', (message: Message) => {
    // In a thread, `exit` ends only the thread.
    if (message === 'stop') void live.stop().then(() => process.exit());
    else if ('activity' in message) live.setActivity(message.activity);
    else addPart(doc, message);
  });
}

if (!isMainThread) void run(parentPort!, workerData as Start);
