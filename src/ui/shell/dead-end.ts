import { css, html, render } from 'lit';
import { TriangleAlert } from 'lucide';
import { adoptStyles, button, icon } from '../kit/index.js';

adoptStyles(css`
  .dead-end {
    gap: 12px;
    width: min(460px, 100vw - 24px);
    padding: 24px;
    font-size: 14px;
    overflow-wrap: anywhere;
  }
  .dead-end > .icon {
    width: 28px;
    height: 28px;
    color: var(--warning);
  }
`);

export interface DeadEnd {
  readonly title: string;
  readonly message: string;
  /** Reloading, if omitted. */
  readonly wayOut?: { readonly label: string; readonly href: string };
}

/** Takes the place of the editor when no world can be shown. */
export function showDeadEnd(parent: HTMLElement, { title, message, wayOut }: DeadEnd): void {
  parent.replaceChildren();
  render(
    html`<div class="surface stack dead-end" role="alert">
      ${icon(TriangleAlert)}
      <h2>${title}</h2>
      <p class="muted">${message}</p>
      <div class="actions">
        ${wayOut ? html`<a class="button primary" href=${wayOut.href}>${wayOut.label}</a>` : button({ label: 'Try again', kind: 'primary', onClick: () => location.reload() })}
      </div>
    </div>`,
    parent,
  );
}
