import { copyViewing } from '../../../doc/draft-copy.js';
import { draftById } from '../../../doc/review/drafts.js';
import { findVersion, versionOfFilter } from '../../../doc/review/versions.js';
import { ExportForm, type ExportHost } from '../../../editor/exchange/export-form.js';
import { startEngineWorker } from '../../../engine/worker/client.js';
import { exportSceneAtVersion, exportSceneOf, exportSceneOfCopy } from '../../../exchange/export-scene.js';
import { FormatsClient, runExport } from '../../../exchange/worker/formats-client.js';
import { isPreset, type Target } from '../../../formats/export/options.js';
import { exportDialog, NOT_THE_PREVIEW, TARGETS } from '../../../ui/exchange/export-dialog.js';
import { JOB_DIALOG } from '../../../ui/exchange/job.js';
import { copyText, download, fileStem } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';

/** Gives the file's name. */
function save({ doc }: Page, target: Target, bytes: Uint8Array, version: string | undefined): string {
  const versionStem =
    version &&
    (fileStem(draftById(doc.log, version)?.title ?? findVersion(doc.log, version).name) || 'version');
  const stem = [fileStem(doc.settings.name) || 'terrain', versionStem].filter(Boolean).join('-');
  const name = isPreset(target) ? `${stem}-${target}.zip` : `${stem}.${target}`;
  download(name, bytes);
  return name;
}

const shownVersion = ({ doc, shownFilter }: Page) => versionOfFilter(doc.log, shownFilter.value)?.id;
/** Whether the view shows a draft, a moment of the timeline or a preview of review's, and not what is exported. */
const isPreviewing = (page: Page) =>
  (page.shownFilter.value ?? page.doc.log.draft) !== undefined && !shownVersion(page);

/** The team's world unless `version` names a version or a draft, whatever draft the user is in. */
async function sceneAt({ doc, world }: Page, version: string | undefined, signal: AbortSignal) {
  const { log } = doc;
  if (version !== undefined && !draftById(log, version))
    return exportSceneAtVersion(doc, version, startEngineWorker, signal);
  const { force } = log;
  const scene = log.draft === version ? await exportSceneOf(world) : undefined;
  if (scene && log.force === force) return scene;
  return exportSceneOfCopy(copyViewing(doc, version), startEngineWorker, signal);
}

/** `version` is the id of a named version or of a draft. */
export function openExportDialog(page: Page, version = shownVersion(page)): Promise<void> {
  const host: ExportHost = {
    doc: page.doc,
    mayEdit: () => page.mayEdit,
    sceneAt: (...moment) => sceneAt(page, ...moment),
    save: (...file) => save(page, ...file),
    rememberTarget: (target) => writePreference('export', { target }),
  };
  const target = TARGETS.find(({ value }) => value === readPreference('export').target)?.value ?? 'unity';
  const form = new ExportForm(host, new FormatsClient(), target);
  const onCopy = async (steps: string) => (await copyText(steps)) && page.toast('Copied the steps.');
  const onLink = () => {
    host.rememberTarget(form.target);
    dialog.close();
    return page.commands.run('link-folder');
  };
  const dialog = page.dialog({
    ...JOB_DIALOG,
    title: 'Export',
    render: ({ close }) =>
      exportDialog(form, { isPreviewing: isPreviewing(page), onCopy, onLink, onCancel: close }),
  });
  form.changed.on(() => dialog.refresh());
  void dialog.closed.then(() => form.close());
  return form.load(version);
}

/** All the land, or the version in view, as a 16-bit PNG, from its lowest point to its highest. */
export async function downloadHeightmap(page: Page): Promise<void> {
  const client = new FormatsClient();
  const version = shownVersion(page);
  const done = await page.task('Making the heightmap', ({ signal }) => {
    signal.addEventListener('abort', () => client.cancel());
    return runExport(client, () => sceneAt(page, version, signal), 'png', {});
  });
  client.cancel();
  if (!done) return;
  const name = save(page, 'png', done.bytes, version);
  const notes = [done.instructions, ...done.warnings, ...(isPreviewing(page) ? [NOT_THE_PREVIEW] : [])];
  page.toast(`${name}: ${notes.join(' ')}`, { kind: 'success', sticky: true, id: 'heightmap' });
}
