import { startDraft, turnIntoDraft } from '../../../doc/review/drafting.js';
import { titleQuestion } from '../../../ui/review/drafts.js';
import type { Page } from '../../context.js';

/**
 * Makes the tools work in a draft, or with none on the team's land. An area that still floats is dropped, since it was
 * taken from the land that is being left.
 */
export function enterDraft({ editor, doc }: Page, id: string | undefined): void {
  editor.release();
  if (id !== doc.log.draft) editor.takeBackUnfinished?.();
  doc.setDraft(id);
}

/** Asks for a title, and starts a draft: an empty one to work in, or one of the finished strokes that are `taken`. */
export function askForDraft(page: Page, taken?: readonly string[], onDone?: () => void): void {
  const { doc } = page;
  const [title, action, explanation] = taken
    ? [
        'Turn it into a draft',
        'Make the draft',
        'The work leaves the team’s land, and waits until somebody accepts it.',
      ]
    : [
        'Start a draft',
        'Start',
        'Every tool works as usual, but the team’s land changes only when somebody accepts it.',
      ];
  function onSend(name: string): void {
    if (taken) turnIntoDraft(doc, name, taken);
    else enterDraft(page, startDraft(doc, name));
    dialog.close();
    onDone?.();
  }
  const dialog = page.dialog({ title, render: () => titleQuestion(explanation, action, onSend) });
  document.querySelector<HTMLElement>('dialog[open] .composer input')?.focus();
}
