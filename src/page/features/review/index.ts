/** Review and history. Only their registrations, and the notice on coming back, load with the page. */
import { History, ScanSearch } from 'lucide';
import { emptyState, progressBar } from '../../../ui/kit/index.js';
import type { Panel } from '../../../ui/shell/panels.js';
import type { Page } from '../../context.js';
import type { Mode } from './mode.js';
import { watchForNews } from './news.js';

/** The tools are put away meanwhile, and taking one up ends the mode. */
function addMode(page: Page, panel: Omit<Panel, 'render'>, load: () => Promise<() => Mode>): void {
  const { editor, panels, tools } = page;
  let mode: Mode | undefined;
  let leave: (() => void) | undefined;

  async function onOpen(): Promise<void> {
    const resume = editor.suspend();
    const stopListening = tools.picked.on(() => panels.close());
    const thisVisit = (leave = () => {
      stopListening();
      mode?.close();
      mode = leave = undefined;
      resume();
    });
    const [open] = await Promise.all([load(), page.ready]);
    if (leave === thisVisit) mode = open();
    page.refresh();
  }

  const waiting = () =>
    page.doc.creation
      ? progressBar('Loading')
      : emptyState(panel.icon, 'No world yet', 'This opens once it has arrived.');

  panels.add({
    ...panel,
    onOpen,
    onClose: () => leave?.(),
    render: () => mode?.render() ?? waiting(),
  });
}

export function install(page: Page): void {
  let nextStart: string | undefined;
  const reviewSince = (start: string) => {
    page.panels.close();
    nextStart = start;
    page.panels.open('review');
  };
  const lastLook = watchForNews(page, () => reviewSince('last-look'));
  const badge = () => {
    const edits = page.panels.current === 'review' ? undefined : lastLook.current?.news?.edits;
    return edits && (edits > 99 ? '99+' : edits);
  };

  addMode(
    page,
    { id: 'review', label: 'Review', icon: ScanSearch, shortcut: 'R', order: 10, badge },
    async () => {
      const [{ ReviewMode }, look] = await Promise.all([import('./review-mode.js'), lastLook.loaded]);
      const start = nextStart;
      nextStart = undefined;
      return () => new ReviewMode(page, { lastLook: look, from: start });
    },
  );
  addMode(
    page,
    { id: 'history', label: 'History', icon: History, shortcut: 'Shift+R', order: 11 },
    async () => {
      const { openHistory } = await import('./history-mode.js');
      return () => openHistory(page, reviewSince);
    },
  );
}
