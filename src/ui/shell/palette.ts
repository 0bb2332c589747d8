import { css, html, nothing } from 'lit';
import { SearchX } from 'lucide';
import { adoptStyles, emptyState } from '../kit/index.js';
import type { Command } from './commands.js';
import { commandRow } from './menu.js';
import type { Shell } from './shell.js';

adoptStyles(css`
  .dialog.palette {
    width: min(520px, 100vw - 16px);
    max-height: min(460px, 80dvh);
    margin-top: 12dvh;
  }
  .palette .input {
    flex: none;
    height: 38px;
    font-size: 14px;
  }
  .palette .list {
    margin: 0 -8px -10px;
    overflow-y: auto;
  }
  .palette .list-item {
    cursor: pointer;
  }
  .dialog.palette > .card-body {
    overflow: hidden;
  }
`);

/** Finds any command by typing. */
export function openPalette(shell: Shell): void {
  let query = '';
  let selected = 0;
  const found = () => shell.commands.search(query);

  function run(command: Command | undefined): void {
    if (!command) return;
    dialog.close();
    void shell.commands.run(command.id);
  }

  function select(index: number): void {
    selected = index;
    dialog.refresh();
    document.getElementById(`command-${index}`)?.scrollIntoView({ block: 'nearest' });
  }

  function onKey(event: KeyboardEvent): void {
    const commands = found();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) select((selected + step + commands.length) % Math.max(1, commands.length));
    else if (event.key === 'Enter') run(commands[selected]);
    else return;
    event.preventDefault();
  }

  function onInput({ target }: Event): void {
    query = (target as HTMLInputElement).value;
    select(0);
  }

  const option = (command: Command, index: number) =>
    html`<li
      id="command-${index}"
      class="list-item"
      role="option"
      aria-selected=${index === selected}
      @pointermove=${() => index === selected || select(index)}
      @click=${() => run(command)}
    >
      ${commandRow(command)}
    </li>`;

  function render(): unknown {
    const commands = found();
    const isEmpty = commands.length === 0;
    return html`<input
        class="input"
        role="combobox"
        aria-label="Command"
        aria-controls="commands"
        aria-expanded=${!isEmpty}
        aria-activedescendant=${isEmpty ? nothing : `command-${selected}`}
        placeholder="Type a tool or a command…"
        autocomplete="off"
        autofocus
        @input=${onInput}
        @keydown=${onKey}
      />
      <ul id="commands" class="list" role="listbox" aria-label="Commands" ?hidden=${isEmpty}>
        ${commands.map(option)}
      </ul>
      ${isEmpty ? emptyState(SearchX, 'No such command', 'Try another word.') : nothing}`;
  }

  const dialog = shell.dialog({ title: 'Find a command', className: 'palette', render });
}
