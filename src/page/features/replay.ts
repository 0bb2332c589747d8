/** Says when the land on the screen is not yet, or cannot be, all that the document holds. */
import { skippedEditsWarning } from '../../formats/export-scene.js';
import type { Task } from '../../ui/shell/notifications.js';
import type { Page } from '../context.js';
import { saveFileAction } from '../world-file.js';

const UNKNOWN_EDITS =
  'This world has edits from a newer Terrajam. They are kept and passed on, but not shown. Update to see everything.';
const UNKNOWN_REMARKS =
  'This world has remarks from a newer Terrajam. The level is complete without them. Update to read them.';
/** Counting goes through the whole log, so it is not done for each edit. */
const RECOUNT_MS = 2000;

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

/** Keeps a lasting warning up for as long as there is a text for it. One that the user closed stays closed. */
function warning({ toast }: Page): (text: string | false) => void {
  let shown: { text: string; dismiss: () => void } | undefined;
  return (text) => {
    if (text === shown?.text) return;
    shown?.dismiss();
    shown = text ? { text, dismiss: toast(text, { kind: 'warning', sticky: true }) } : undefined;
  };
}

function warnOfUnknownEdits(page: Page): void {
  const { log } = page.doc;
  const warn = warning(page);
  const check = () =>
    warn(
      log.creation !== undefined && (log.unknown > 0 ? UNKNOWN_EDITS : log.ignored > 0 && UNKNOWN_REMARKS),
    );
  page.doc.changed.on(check);
  check();
}

async function warnOfSkippedEdits(page: Page): Promise<void> {
  const { doc, world } = page;
  const warn = warning(page);
  await page.shown;
  let isStale = true;
  // An entry that is no edit at all changes only the Yjs document.
  doc.ydoc.on('afterTransaction', () => (isStale = true));
  for (;;) {
    if (isStale && !page.editor.isBusy) {
      isStale = false;
      const count = await world.countSkipped();
      warn(count > 0 && `${skippedEditsWarning(count)} All other work shows as usual.`);
    }
    await new Promise((resolve) => setTimeout(resolve, RECOUNT_MS));
  }
}

export function install(page: Page): void {
  void page.engineFailure.then((cause) => {
    const text = `The land can no longer be computed: ${cause} Your edits are safe; reload to go on.`;
    page.toast(text, { id: 'engine', kind: 'error', action: saveFileAction(page) });
  });
  showProgress(page);
  warnOfUnknownEdits(page);
  // It fails only with the engine, which is reported above.
  warnOfSkippedEdits(page).catch(() => {});
}
