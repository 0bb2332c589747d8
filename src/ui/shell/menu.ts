import { css, html, nothing } from 'lit';
import { Check, Menu } from 'lucide';
import { adoptStyles, icon, keys } from '../kit/index.js';
import { isEnabled, MENUS, shortcutsOf, type Command, type Commands } from './commands.js';

adoptStyles(css`
  .menu {
    inset: calc(var(--control) + 28px) auto auto 10px;
    width: 302px;
    max-height: calc(100dvh - var(--control) - 38px);
    margin: 0;
    padding: 0 6px;
    background: var(--surface-solid);
  }
  .menu > .list {
    gap: 0;
    padding: 6px 0;
  }
  .menu > .list + .list {
    border-top: 1px solid var(--border);
  }
  .command-icon {
    display: flex;
    flex: none;
    width: 18px;
    color: var(--text-muted);
  }
`);

/** A command's icon, label, state and shortcut, for a `list-item`. */
export function commandRow(command: Command): unknown {
  const [shortcut] = shortcutsOf(command);
  return html`<span class="command-icon">${command.icon && icon(command.icon)}</span>
    <span class="grow truncate">${command.label}</span>
    ${command.checked?.() ? icon(Check) : nothing}
    ${shortcut && html`<span class="wide-only" aria-hidden="true">${keys(shortcut)}</span>`}`;
}

function moveFocus(event: KeyboardEvent): void {
  const menu = event.currentTarget as HTMLElement;
  // No key in the menu is a shortcut or moves the camera.
  event.stopPropagation();
  if (event.key === 'Tab') menu.hidePopover();
  const items = [...menu.querySelectorAll<HTMLElement>('button:enabled')];
  const index = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (index + 1) % items.length, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

export function mainMenu(commands: Commands): unknown {
  const item = (command: Command) =>
    html`<button
      class="list-item"
      role=${command.checked ? 'menuitemcheckbox' : 'menuitem'}
      aria-checked=${command.checked?.() ?? nothing}
      ?disabled=${!isEnabled(command)}
      @click=${() => {
        document.getElementById('main-menu')?.hidePopover();
        void commands.run(command.id);
      }}
    >
      ${commandRow(command)}
    </button>`;
  const sections = MENUS.map((menu) => commands.all.filter((command) => command.menu === menu))
    .filter((section) => section.length > 0)
    .map((section) => html`<div class="list" role="group">${section.map(item)}</div>`);
  const focusFirst = ({ target }: Event) =>
    (target as Element).querySelector<HTMLElement>('button:enabled')?.focus();
  return html`<button class="icon-button" aria-label="Menu" aria-haspopup="menu" popovertarget="main-menu">
      ${icon(Menu)}
    </button>
    <div
      id="main-menu"
      class="surface menu"
      role="menu"
      aria-label="Menu"
      popover
      @keydown=${moveFocus}
      @toggle=${focusFirst}
    >
      ${sections}
    </div>`;
}
