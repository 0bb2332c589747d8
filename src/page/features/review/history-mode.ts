/** Puts the timeline and the named versions on the page. */
import { MAX_VERSION_NAME_LENGTH } from '../../../doc/kinds/remarks.js';
import { carryOut, effectOf, planGoBack } from '../../../doc/review/reverts.js';
import { findVersion, nameVersion, type Version, versionsOf } from '../../../doc/review/versions.js';
import { whoIsIn } from '../../../editor/people.js';
import { Timeline } from '../../../editor/review/timeline.js';
import { actionWords, renamingWords } from '../../../editor/review/words.js';
import { type HistoryContext, historyPanel, timelineBar } from '../../../ui/review/history.js';
import type { Page } from '../../context.js';
import { outline } from '../../outline.js';
import { type Mode, screenOf } from './mode.js';

async function goBack(page: Page, timeline: Timeline, version: Version): Promise<void> {
  const { doc } = page;
  const plan = planGoBack(doc.log, findVersion(doc.log, version.id));
  const effect = effectOf(doc.log, plan);
  const action = actionWords(effect, ['reverts', 'restores']);
  if (!action) return void page.toast('The world is already as it was then.');
  const isSure = await page.confirm({
    title: `Go back to “${version.name}”?`,
    message: `This ${action} for everyone.${renamingWords(effect)} Nothing is lost: you can undo it, and review lists it.`,
    action: 'Go back',
  });
  if (isSure && carryOut(doc, plan)) await timeline.seek(Infinity);
}

export function openHistory(page: Page, reviewSince: (version: string) => void): Mode {
  const { doc } = page;
  const timeline = new Timeline(page.world, screenOf(page));
  const context = (): HistoryContext => ({
    timeline,
    versions: versionsOf(doc.log),
    whoIs: whoIsIn(doc),
    mayEdit: page.mayEdit,
    maxNameLength: MAX_VERSION_NAME_LENGTH,
    onName: (name) => nameVersion(doc, name),
    onView: ({ id }) => void timeline.view(findVersion(doc.log, id)),
    onGoBack: (version) => void goBack(page, timeline, version),
    onReviewSince: ({ id }) => reviewSince(id),
    onExport: ({ id }) =>
      void import('../exchange/export.js').then(({ openExportDialog }) => openExportDialog(page, id)),
  });

  const stopListening = timeline.changed.on(() => {
    const step = timeline.isNow || timeline.version ? undefined : timeline.steps[timeline.position - 1];
    outline(page, 'timeline', step?.footprint, step && whoIsIn(doc)(step.author).color);
    page.refresh();
  });
  const removeBar = page.slots.add({ slot: 'bottom-center', render: () => timelineBar(context()) });
  return {
    render: () => historyPanel(context()),
    close() {
      stopListening();
      removeBar();
      outline(page, 'timeline', undefined);
      timeline.close();
    },
  };
}
