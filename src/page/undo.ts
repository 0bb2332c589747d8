import { redoAndTell, undoAndTell } from '../editor/review/undoing.js';
import type { Page } from './context.js';

/** Undoes or redoes one step and says which. It does neither behind a preview, where the result would not show. */
export function takeStep(page: Page, step: 'Undo' | 'Redo'): void {
  const id = 'undo';
  if (page.shownFilter.value) {
    const action = { label: 'Show it', run: () => page.panels.close() };
    page.toast(`${step} changes the world as it is now, which you are not looking at.`, { id, action });
    return;
  }
  const outcome = step === 'Undo' ? undoAndTell(page.doc) : redoAndTell(page.doc);
  if (outcome) page.toast(outcome, { id });
}
