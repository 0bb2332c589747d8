import { css, html, nothing, type TemplateResult } from 'lit';
import { adoptStyles } from './element.js';
import { icon, type Icon } from './pictures.js';

adoptStyles(css`
  .button,
  .icon-button {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    padding: 0 12px;
    border: 0;
    border-radius: var(--radius-small);
    background: var(--surface-raised);
    font-weight: 550;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
    transition: background-color 0.1s;
  }
  .button .icon {
    width: 16px;
    height: 16px;
  }
  .icon-button {
    width: var(--control);
    padding: 0;
  }
  .icon-button,
  .button.quiet {
    background: none;
  }
  :is(.button, .icon-button):not(:disabled):hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  .button.primary,
  :is(.button, .icon-button)[aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
  .button.danger {
    background: var(--danger);
    color: #2a0604;
  }
  :is(.button, .icon-button):disabled {
    opacity: 0.4;
    cursor: default;
  }
  .badge {
    position: absolute;
    top: -3px;
    right: -3px;
    min-width: 16px;
    padding: 0 4px;
    border-radius: 8px;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 10px;
    font-weight: 700;
    line-height: 16px;
  }
  .badge::before {
    content: attr(data-text);
  }
`);

interface ButtonOptions {
  label: string;
  icon?: Icon;
  disabled?: boolean;
  /** Makes it a toggle. */
  pressed?: boolean;
  onClick: (event: MouseEvent) => unknown;
}

export function button(options: ButtonOptions & { kind?: 'primary' | 'danger' | 'quiet' }): TemplateResult {
  return html`<button
    type="button"
    class="button ${options.kind ?? ''}"
    aria-pressed=${options.pressed ?? nothing}
    ?disabled=${options.disabled}
    @click=${options.onClick}
  >
    ${options.icon && icon(options.icon)}${options.label}
  </button>`;
}

interface IconButtonOptions extends ButtonOptions {
  icon: Icon;
  shortcut?: string;
  /** A second line for the tooltip. */
  description?: string;
  badge?: number | string;
}

/** The label becomes its accessible name and its tooltip. */
export function iconButton(options: IconButtonOptions): TemplateResult {
  return html`<button
    type="button"
    class="icon-button"
    aria-label=${options.label}
    aria-pressed=${options.pressed ?? nothing}
    data-tip=${options.label}
    data-tip-keys=${options.shortcut ?? nothing}
    data-tip-text=${options.description ?? nothing}
    ?disabled=${options.disabled}
    @click=${options.onClick}
  >
    ${icon(options.icon)}${options.badge ? html`<span class="badge" data-text=${options.badge}></span>` : nothing}
  </button>`;
}
