import { proxy, wrap } from 'comlink';
import { messageOf } from '../../base/input-error.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { Activity } from './follower.js';
import type { LinkedFolder, LinkJob, LinkStatus } from './linked-folder.js';
import { addPart, partsOf, sendNewParts, type WorldPart } from './world-copy.js';

export interface FolderWorker {
  readonly setActivity: (activity: Activity) => void;
  /** Finishes what is due, and ends the Worker. */
  readonly stop: () => Promise<void>;
}

/** Runs a `LinkedFolder` in a Worker, on a copy of `doc`. */
export function startFolderWorker(
  doc: WorldDoc,
  job: Omit<LinkJob, 'worldId' | 'parts'>,
  onStatus: (status: LinkStatus) => void,
): FolderWorker {
  const worker = new Worker(new URL('./folder.worker.js', import.meta.url), { type: 'module' });
  const RemoteFolder = wrap<typeof LinkedFolder>(worker);
  const died = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? 'its code could not be loaded'));
  });
  const started = new RemoteFolder(
    { ...job, worldId: doc.id, parts: partsOf(doc) },
    proxy(onStatus),
    proxy((part: WorldPart) => addPart(doc, part)),
  );
  const fail = (error: unknown) =>
    onStatus({
      state: 'failed',
      problem: { message: `Writing to the folder has stopped: ${messageOf(error)}` },
    });
  died.catch(fail);
  const send = (call: (folder: Awaited<typeof started>) => Promise<void>) => started.then(call).catch(fail);
  const stopSending = sendNewParts(doc, (part) => void send((folder) => folder.add(part)));
  return {
    setActivity: (activity) => void send((folder) => folder.setActivity(activity)),
    async stop() {
      stopSending();
      await Promise.race([send((folder) => folder.stop()), died.catch(() => undefined)]);
      worker.terminate();
    },
  };
}
