import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { X } from 'lucide';
import { iconButton, type Icon } from '../kit/index.js';
import type { Commands } from './commands.js';
import { Registry } from './registry.js';

/** A panel at the right of the view, or at the bottom on a phone. It gets a command and a top-bar button. */
export interface Panel {
  readonly id: string;
  readonly label: string;
  readonly icon: Icon;
  readonly shortcut?: string;
  readonly order?: number;
  readonly button?: boolean;
  /** More words that find it in the palette. */
  readonly keywords?: string;
  readonly enabled?: () => boolean;
  readonly badge?: () => number | string | undefined;
  readonly render: () => unknown;
  readonly onOpen?: () => unknown;
  readonly onClose?: () => unknown;
}

/** One panel is open at a time. */
export class Panels extends Registry<Panel> {
  private shown: Panel | undefined;
  /** The button that opened the panel by keyboard. It gets the focus back. */
  private opener: HTMLElement | undefined;

  constructor(
    onChange: () => void,
    private readonly commands: Commands,
  ) {
    super(onChange);
  }

  /** The open panel's id. */
  get current(): string | undefined {
    return this.shown?.id;
  }

  override add(panel: Panel): () => void {
    const { id, label, icon, shortcut, keywords, enabled } = panel;
    const run = () => this.toggle(id);
    const removeCommand = this.commands.add({
      id: `panel.${id}`,
      label,
      icon,
      shortcut,
      keywords,
      enabled,
      section: 'panels',
      run,
    });
    const remove = super.add(panel);
    return () => {
      if (this.shown === panel) this.close();
      removeCommand();
      remove();
    };
  }

  open(id: string | undefined): void {
    if (id === this.current) return;
    if (document.activeElement?.closest('.side-panel')) this.opener?.focus();
    this.opener = undefined;
    const previous = this.shown;
    this.shown = this.all.find((panel) => panel.id === id);
    previous?.onClose?.();
    this.shown?.onOpen?.();
    this.onChange();
  }

  close(): void {
    this.open(undefined);
  }

  toggle(id: string): void {
    this.open(id === this.current ? undefined : id);
  }

  renderButtons(): unknown {
    const buttons = this.all
      .filter((panel) => panel.button !== false)
      .map(({ id, label, icon, shortcut, badge }) => {
        const pressed = id === this.current;
        return iconButton({
          label,
          icon,
          shortcut,
          pressed,
          badge: badge?.(),
          onClick: (event) => this.toggleByButton(id, event),
        });
      });
    return buttons.length > 0 ? html`<div class="surface bar panel-buttons">${buttons}</div>` : nothing;
  }

  renderOpen(): unknown {
    if (!this.shown) return nothing;
    const { id, label, render } = this.shown;
    return keyed(
      id,
      html`<aside class="surface side-panel" aria-label=${label} tabindex="-1">
        <div class="spread card-title">
          <h2>${label}</h2>
          ${iconButton({ label: 'Close', icon: X, onClick: () => this.close() })}
        </div>
        <div class="stack card-body">${render()}</div>
      </aside>`,
    );
  }

  /** All the tools lie between a button and its panel in the Tab order, so a key press takes the focus along. */
  private toggleByButton(id: string, { detail: clicks, currentTarget }: MouseEvent): void {
    this.toggle(id);
    if (clicks > 0 || !this.shown) return;
    this.opener = currentTarget as HTMLElement;
    queueMicrotask(() => document.querySelector<HTMLElement>('.side-panel')?.focus());
  }
}
