/** Says when the land on the screen is not yet, or cannot be, all that the document holds. */
import type { Edit } from '../../doc/log/edit.js';
import type { Task } from '../../ui/shell/notifications.js';
import type { Page } from '../context.js';
import { saveFileAction } from '../world-file.js';

const UNKNOWN_EDITS =
  'This world has edits from a newer Terrajam. They are kept and passed on, but not shown. Update to see everything.';

function showProgress(page: Page): void {
  let running: (Task & { finish: () => void }) | undefined;
  const work = (task: Task) => new Promise<void>((finish) => (running = { ...task, finish }));
  // A merge cannot be taken back, but the edits are saved whether or not their replay ends.
  const wayOut = { label: 'Your worlds', run: () => page.commands.run('home') };
  page.world.progress.on(({ done, total }) => {
    if (done < total) {
      if (!running) void page.task('Bringing the land up to date…', work, { wayOut });
      running?.progress(done / total);
    } else {
      running?.finish();
      running = undefined;
    }
  });
}

function warnOfUnknownEdits({ doc, toast }: Page): void {
  const check = (edits: readonly Edit[]) => {
    if (!edits.some((edit) => !edit.kind && doc.log.isInForce(edit))) return;
    toast(UNKNOWN_EDITS, { kind: 'warning', sticky: true });
    stop();
  };
  const stop = doc.changed.on(({ added }) => check(added));
  check(doc.log.edits);
}

export function install(page: Page): void {
  void page.engineFailure.then((cause) => {
    const text = `The land can no longer be computed: ${cause} Your edits are safe; reload to go on.`;
    page.toast(text, { id: 'engine', kind: 'error', action: saveFileAction(page) });
  });
  showProgress(page);
  warnOfUnknownEdits(page);
}
