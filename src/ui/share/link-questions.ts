/** What the user is asked before a world changes its link. */
import { html, nothing } from 'lit';
import { button, notice } from '../kit/index.js';
import { type Dialog, openDialog } from '../shell/dialogs.js';

/** Settles with the answer that was given, or with `refusal` if the dialog is closed. */
async function ask<Answer>(
  open: typeof openDialog,
  title: string,
  refusal: Answer,
  content: (answer: (value: Answer) => () => void) => unknown,
): Promise<Answer> {
  let given = refusal;
  const answerIn = (dialog: Dialog) => (value: Answer) => () => {
    given = value;
    dialog.close();
  };
  await open({ title, render: (dialog) => content(answerIn(dialog)) }).closed;
  return given;
}

/** Which links to use for a known world that is opened with an unknown one. */
export const askAboutSecondLink = (
  worldName: string,
  wasReplaced: boolean,
): Promise<'mine' | 'both' | 'new'> =>
  ask<'mine' | 'both' | 'new'>(
    openDialog,
    'Use a second link to this world?',
    'mine',
    (answer) =>
      html`${wasReplaced ? notice('warning', 'This link was replaced on this device. Using it lets its holders back in.') : nothing}
        <p>
          You have “${worldName || 'this world'}” under another link. If you use both, everyone who holds
          either can read all of the world and edit it, through this device. Anyone with the world file can
          make a link, so go on only if you trust whoever sent this one.
        </p>
        ${wasReplaced ? nothing : html`<p>If a teammate has replaced a leaked link, use only the new one.</p>`}
        <div class="actions">
          ${button({ label: 'Keep to my link', kind: wasReplaced ? 'primary' : undefined, onClick: answer('mine') })}
          ${button({ label: 'Use both links', onClick: answer('both') })}
          ${wasReplaced ? nothing : button({ label: 'Use only the new link', onClick: answer('new') })}
        </div>`,
  );

export const askToReplaceLinks = (open: typeof openDialog): Promise<boolean> =>
  ask(
    open,
    'Replace the links?',
    false,
    (answer) =>
      html`<p>
          The world and its history stay, and get a new edit link and a new watch link. This device stops
          meeting anyone who holds an old one.
        </p>
        <p>
          <strong>Send the new link to your team.</strong> Each of them opens it and chooses “Use only the new
          link”, which brings their work along. Restart any keeper with it.
        </p>
        <p>
          <strong>It takes nothing back.</strong> Holders of an old link keep their copy. They can still reach
          a teammate who has not switched, and what they edit there comes along with that teammate. You can
          revert it in Review.
        </p>
        <div class="actions">
          ${button({ label: 'Cancel', onClick: answer(false) })}
          ${button({ label: 'Replace links', kind: 'danger', onClick: answer(true) })}
        </div>`,
  );
