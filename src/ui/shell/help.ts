import { css, html, nothing } from 'lit';
import { join } from 'lit/directives/join.js';
import { adoptStyles, keys } from '../kit/index.js';
import { shortcutsOf, type Command } from './commands.js';

adoptStyles(css`
  .help {
    columns: 3 220px;
    column-gap: 28px;
  }
  .help section {
    margin-bottom: 14px;
  }
  .help h3 {
    break-after: avoid;
  }
  .help dl > div {
    min-height: 24px;
    break-inside: avoid;
    border-bottom: 1px solid rgb(255 255 255 / 0.05);
  }
  .help dd {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 2px 6px;
    padding: 2px 0;
  }
`);

export interface HelpLine {
  /** Shortcuts or words, with " or " between alternatives. */
  readonly input: string;
  readonly action: string;
}

/** The list of shortcuts: those of the commands, and the inputs that are not commands. */
export function helpSheet(
  commands: readonly Command[],
  inputs: Record<string, readonly HelpLine[]>,
): unknown {
  const linesOf = (section: Command['section']) =>
    commands
      .filter((command) => command.section === section && command.shortcut)
      .map((command) => ({ input: shortcutsOf(command)[0], action: command.label }));
  const sections = {
    ...inputs,
    Tools: linesOf('tools'),
    Commands: linesOf(undefined),
    Panels: linesOf('panels'),
  };
  const line = ({ input, action }: HelpLine) =>
    html`<div class="spread">
      <dt>${action}</dt>
      <dd>${join(input.split(' or ').map(keys), html`<span class="muted small">or</span>`)}</dd>
    </div>`;
  const section = ([title, lines]: [string, readonly HelpLine[]]) =>
    lines.length === 0
      ? nothing
      : html`<section>
          <h3 class="section-title">${title}</h3>
          <dl>${lines.map(line)}</dl>
        </section>`;
  return html`<div class="help">${Object.entries(sections).map(section)}</div>`;
}
