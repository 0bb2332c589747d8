import { css, html, render } from 'lit';
import { X } from 'lucide';
import { adoptStyles, button, iconButton } from '../kit/index.js';

adoptStyles(css`
  .dialog {
    flex-direction: column;
    width: min(440px, 100vw - 16px);
    max-width: none;
    max-height: calc(100dvh - 32px);
    padding: 0;
    background: var(--surface-solid);
    outline: none;
    overflow-wrap: break-word;
  }
  .dialog[open] {
    display: flex;
    animation: appear 0.12s ease-out;
  }
  .dialog.wide {
    width: min(820px, 100vw - 16px);
  }
  .dialog::backdrop {
    background: rgb(8 10 14 / 0.5);
  }
  .dialog > .card-title {
    overflow-wrap: anywhere;
    padding: 12px 12px 6px 20px;
    font-size: 16px;
  }
  .dialog > .card-body {
    gap: 12px;
    padding: 4px 20px 20px;
    outline: none;
  }
  .dialog > .card-body > .actions:last-child {
    position: sticky;
    bottom: -20px;
    margin: -6px 0 -20px;
    padding: 12px 0 16px;
    background: var(--surface-solid);
  }
`);

export interface Dialog {
  readonly close: () => void;
  readonly refresh: () => void;
  readonly closed: Promise<void>;
}

export interface DialogOptions {
  readonly title: string;
  readonly wide?: boolean;
  readonly className?: string;
  /** A control with `autofocus` gets the focus. */
  readonly render: (dialog: Dialog) => unknown;
}

/** Opens a modal dialog. Esc, its close button and a click beside it close it. */
export function openDialog(options: DialogOptions): Dialog {
  const element = document.createElement('dialog');
  element.className = `surface dialog ${options.wide ? 'wide' : ''} ${options.className ?? ''}`;
  element.ariaLabel = options.title;
  let onClosed = () => {};
  const dialog: Dialog = {
    closed: new Promise((resolve) => (onClosed = resolve)),
    close() {
      element.close();
      element.remove();
      onClosed();
    },
    refresh() {
      render(
        html`<div class="spread card-title">
            <h2>${options.title}</h2>
            ${iconButton({ label: 'Close', icon: X, onClick: dialog.close })}
          </div>
          <div class="stack card-body" tabindex="0">${options.render(dialog)}</div>`,
        element,
      );
    },
  };
  element.addEventListener('close', dialog.close);
  // A drag that starts on a control and ends outside is a click on the dialog element too.
  let pressedOutside = false;
  element.addEventListener('pointerdown', ({ target }) => (pressedOutside = target === element));
  element.addEventListener('click', ({ target }) => {
    if (pressedOutside && target === element) dialog.close();
  });
  dialog.refresh();
  document.body.append(element);
  element.showModal();
  if (!element.querySelector('[autofocus]')) element.querySelector<HTMLElement>('.card-body')?.focus();
  return dialog;
}

export interface Question {
  readonly title: string;
  readonly message: unknown;
  /** The label of the button that says yes. */
  readonly action: string;
  /** The label of the button that says no. It is "Cancel" if omitted. */
  readonly refusal?: string;
  readonly danger?: boolean;
}

export async function confirm(
  { title, message, action, refusal = 'Cancel', danger }: Question,
  open: typeof openDialog,
): Promise<boolean> {
  let confirmed = false;
  const content = ({ close }: Dialog) => {
    const accept = () => {
      confirmed = true;
      close();
    };
    return html`<p>${message}</p>
      <div class="actions">
        ${button({ label: refusal, onClick: close })}
        ${button({ label: action, kind: danger ? 'danger' : 'primary', onClick: accept })}
      </div>`;
  };
  await open({ title, render: content }).closed;
  return confirmed;
}
