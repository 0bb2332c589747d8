import { docAtVersion } from '../../../doc/review/versions.js';
import { LiveWorld } from '../../../engine/live-world.js';
import { startEngineWorker } from '../../../engine/worker/client.js';
import { exportSceneOf } from '../../../exchange/export-scene.js';
import { FormatsClient, handOver } from '../../../exchange/worker/formats-client.js';
import type { ExportScene } from '../../../formats/export-scene.js';
import { type ExportOptions, isPreset, type Target } from '../../../formats/export/options.js';
import { download, fileStem } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';

function fileNameOf({ doc }: Page, target: Target): string {
  const stem = fileStem(doc.settings.name) || 'terrain';
  return isPreset(target) ? `${stem}-${target}.zip` : `${stem}.${target}`;
}

/** A named version, whose replay ends when the signal aborts. */
export interface Past {
  readonly version: string;
  readonly signal: AbortSignal;
}

/** The world as it is now, or as it was. */
export async function sceneAt({ world, doc }: Page, past?: Past): Promise<ExportScene> {
  if (!past) return exportSceneOf(world);
  const then = new LiveWorld(docAtVersion(doc, past.version), startEngineWorker());
  return new Promise<ExportScene>((resolve, reject) => {
    past.signal.addEventListener('abort', () => reject(new Error('Cancelled.')));
    exportSceneOf(then).then(resolve, reject);
  }).finally(() => then.close());
}

/** Gives undefined if the client was cancelled. */
export async function downloadExport(
  page: Page,
  client: FormatsClient,
  target: Target,
  options: ExportOptions,
  past?: Past,
) {
  const result = await client.run(async (service, progress) => {
    await handOver(service, await sceneAt(page, past));
    return service.exportFiles(target, options, progress);
  });
  const name = fileNameOf(page, target);
  if (result) download(name, result.bytes);
  return result && { name, instructions: result.instructions };
}

/** All the land as a 16-bit PNG, from its lowest point to its highest. */
export async function downloadHeightmap(page: Page): Promise<void> {
  const client = new FormatsClient();
  const done = await page.task('Making the heightmap', ({ signal }) => {
    signal.addEventListener('abort', () => client.cancel());
    return downloadExport(page, client, 'png', {});
  });
  client.cancel();
  if (done)
    page.toast(`${done.name}: ${done.instructions}`, { kind: 'success', sticky: true, id: 'heightmap' });
}
