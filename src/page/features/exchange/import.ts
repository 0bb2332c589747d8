import { plural } from '../../../base/plural.js';
import { ImportForm, type ImportHost } from '../../../editor/exchange/import-form.js';
import { FormatsClient } from '../../../exchange/worker/formats-client.js';
import { importDialog, leftOutWarning } from '../../../ui/exchange/import-dialog.js';
import { JOB_DIALOG } from '../../../ui/exchange/job.js';
import type { Page } from '../../context.js';

/** `at` is where the files were dropped on the land. */
export function openImportDialog(page: Page, files: readonly File[], at?: { x: number; z: number }): void {
  const host: ImportHost = {
    world: page.world,
    mayEdit: () => page.mayEdit,
    openWorld: (doc) => page.openWorld(doc),
    done({ stamp, blocksLeftOut }) {
      dialog.close();
      if (blocksLeftOut) page.toast(leftOutWarning(blocksLeftOut), { kind: 'warning' });
      if (stamp === undefined) return;
      page.tools.select('stamp');
      page.toast(`“${stamp}” is now your stamp. Click the land to place it.`, { kind: 'success' });
    },
  };
  const form = new ImportForm(host, new FormatsClient(), files, at && [at.x, at.z]);
  const dialog = page.dialog({
    ...JOB_DIALOG,
    title: `Import ${files.length === 1 ? files[0].name : plural(files.length, 'file')}`,
    render: ({ close }) => importDialog(form, close),
  });
  form.changed.on(() => dialog.refresh());
  void dialog.closed.then(() => form.close());
  void form.choose(form.destination);
}
