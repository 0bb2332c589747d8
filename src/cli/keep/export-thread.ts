/**
 * Exports from a copy of the world in another thread, since peers drop a keeper that is silent for a few seconds.
 * This module is that thread's entry too, so import it only with `import()`, which bundles it by itself.
 */
import { isMainThread, type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { messageOf } from '../../base/input-error.js';
import type { Asset } from '../../doc/assets.js';
import type { Edit } from '../../doc/log/edit.js';
import { WorldDoc } from '../../doc/world-doc.js';
import { LiveWorld } from '../../engine/live-world.js';
import type { FolderExport } from './exports.js';
import { warn } from './room-log.js';

interface Start {
  readonly worldId: string;
  readonly job: FolderExport;
}

type Message = { readonly edits: Uint8Array[] } | { readonly asset: Asset } | 'stop';

/** A view would be sent with the whole buffer that it looks at. */
const alone = (bytes: Uint8Array) => new Uint8Array(bytes);

/** The function that it returns finishes an export that is due, and stops. */
export function exportInThread(doc: WorldDoc, job: FolderExport): () => Promise<void> {
  const start: Start = { worldId: doc.id, job };
  const thread = new Worker(new URL(import.meta.url), { workerData: start });
  thread.on('error', (error) => warn(`Exporting has stopped: ${messageOf(error)}`));
  const ended = new Promise<void>((resolve) => thread.once('exit', () => resolve()));
  const send = (message: Message) => thread.postMessage(message);
  const sendAsset = ({ hash, bytes }: Asset) => send({ asset: { hash, bytes: alone(bytes) } });
  const sendEdits = (edits: readonly Edit[]) => send({ edits: edits.map(({ bytes }) => alone(bytes)) });

  doc.assets.all().forEach(sendAsset);
  sendEdits(doc.log.edits);
  const subscriptions = [doc.assets.added.on(sendAsset), doc.changed.on(({ added }) => sendEdits(added))];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    send('stop');
    return ended;
  };
}

async function run(port: MessagePort, { worldId, job }: Start): Promise<void> {
  const { keepExporting } = await import('./exports.js');
  const doc = new WorldDoc(worldId);
  const stop = keepExporting(new LiveWorld(doc), job);
  port.on('message', (message: Message) => {
    // In a thread, `exit` ends only the thread.
    if (message === 'stop') void stop().then(() => process.exit());
    else if ('asset' in message) doc.assets.addChecked(message.asset);
    else doc.recover(message.edits);
  });
}

if (!isMainThread) void run(parentPort!, workerData as Start);
