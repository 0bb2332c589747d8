import { ExportForm, type ExportHost } from '../../../editor/exchange/export-form.js';
import { startEngineWorker } from '../../../engine/worker/client.js';
import { exportSceneAtVersion, exportSceneOf } from '../../../exchange/export-scene.js';
import { FormatsClient, runExport } from '../../../exchange/worker/formats-client.js';
import { isPreset, type Target } from '../../../formats/export/options.js';
import { exportDialog, TARGETS } from '../../../ui/exchange/export-dialog.js';
import { JOB_DIALOG } from '../../../ui/exchange/job.js';
import { copyText, download, fileStem } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';

/** Gives the file's name. */
function save({ doc }: Page, target: Target, bytes: Uint8Array): string {
  const stem = fileStem(doc.settings.name) || 'terrain';
  const name = isPreset(target) ? `${stem}-${target}.zip` : `${stem}.${target}`;
  download(name, bytes);
  return name;
}

/** `version` is a named version's id. */
export function openExportDialog(page: Page, version?: string): Promise<void> {
  const { doc, world } = page;
  const host: ExportHost = {
    doc,
    mayEdit: () => page.mayEdit,
    sceneAt: (version, signal) =>
      version === undefined
        ? exportSceneOf(world)
        : exportSceneAtVersion(doc, version, startEngineWorker, signal),
    save: (target, bytes) => save(page, target, bytes),
    rememberTarget: (target) => writePreference('export', { target }),
  };
  const target = TARGETS.find(({ value }) => value === readPreference('export').target)?.value ?? 'unity';
  const form = new ExportForm(host, new FormatsClient(), target);
  const onCopy = async (steps: string) => (await copyText(steps)) && page.toast('Copied the steps.');
  const dialog = page.dialog({
    ...JOB_DIALOG,
    title: 'Export',
    render: ({ close }) => exportDialog(form, { onCopy, onCancel: close }),
  });
  form.changed.on(() => dialog.refresh());
  void dialog.closed.then(() => form.close());
  return form.load(version);
}

/** All the land as a 16-bit PNG, from its lowest point to its highest. */
export async function downloadHeightmap(page: Page): Promise<void> {
  const client = new FormatsClient();
  const done = await page.task('Making the heightmap', ({ signal }) => {
    signal.addEventListener('abort', () => client.cancel());
    return runExport(client, () => exportSceneOf(page.world), 'png', {});
  });
  client.cancel();
  if (!done) return;
  const name = save(page, 'png', done.bytes);
  page.toast(`${name}: ${done.instructions}`, { kind: 'success', sticky: true, id: 'heightmap' });
}
