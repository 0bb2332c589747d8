import { css, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ChevronDown } from 'lucide';
import type { Editor } from '../../editor/editor.js';
import { resolved, type Field, type FieldValue, type SettingValues } from '../../editor/settings.js';
import { adoptStyles, choice, icon, select, slider, toggle } from '../kit/index.js';
import type { ToolEntry } from './tools.js';

adoptStyles(css`
  .tool-panel {
    flex: none;
    width: 216px;
    max-height: 100%;
    overflow: hidden auto;
  }
  .tool-panel summary {
    border-radius: var(--radius-small);
    outline-offset: -2px;
    list-style: none;
    cursor: pointer;
  }
  .tool-panel summary::-webkit-details-marker {
    display: none;
  }
  .tool-panel summary > .icon:last-child {
    width: 15px;
    color: var(--text-muted);
  }
  .tool-panel:not([open]) > summary > .icon:last-child,
  .tool-more:not([open]) > summary > .icon {
    rotate: -90deg;
  }
  .tool-panel > summary {
    height: calc(var(--control) + 8px);
    padding: 0 12px;
    font-weight: 600;
  }
  .tool-panel > .stack {
    gap: 8px;
    padding: 0 12px 10px;
  }
  .tool-more > .stack {
    gap: 8px;
    padding-top: 6px;
  }
  .tool-more > summary {
    min-height: 24px;
  }
  @media (max-width: 700px) {
    .tool-panel {
      width: auto;
      max-height: 40dvh;
    }
  }
`);

/** The panel is this narrow, so longer lists of options drop down. */
const MAX_SEGMENT_CHARACTERS = 22;

function control(field: Field, value: FieldValue, onInput: (value: FieldValue) => void): unknown {
  switch (field.type) {
    case 'number':
      return slider({ ...field, value: value as number, onInput });
    case 'toggle':
      return toggle({ ...field, value: value as boolean, onInput });
    case 'choice': {
      const fits = field.options.map(({ label }) => label).join(' ').length <= MAX_SEGMENT_CHARACTERS;
      return (fits ? choice : select)<FieldValue>({ ...field, value, onInput });
    }
  }
}

/** A control for each setting that is visible beside these `values`. */
export const settingControls = (
  fields: readonly Field[],
  values: SettingValues,
  cell: number,
  onInput: (name: string, value: FieldValue) => void,
): unknown[] =>
  fields
    .filter((field) => field.visible?.(values) ?? true)
    .map((field) =>
      keyed(
        field,
        control(resolved(field, values, cell), values[field.name], (value) => onInput(field.name, value)),
      ),
    );

/** The selected tool's settings, drawn from their description. On a phone it starts folded. */
export function toolPanel(tool: ToolEntry | undefined, editor: Editor): unknown {
  if (!tool || !(tool.settings?.length || tool.header || tool.panel)) return nothing;
  const values = editor.settings(tool.id);
  const controls = (advanced: boolean) =>
    settingControls(
      (tool.settings ?? []).filter((field) => Boolean(field.advanced) === advanced),
      values,
      editor.cell,
      (name, value) => editor.setSetting(tool.id, name, value),
    );
  const more = controls(true);
  return html`<details class="surface tool-panel" ?open=${innerWidth > 700 && innerHeight > 450}>
    <summary class="row">
      ${icon(tool.icon)}<span class="grow">${tool.label}</span>${icon(ChevronDown)}
    </summary>
    <div class="stack">
      ${tool.header?.()}${controls(false)}${tool.panel?.()}
      <details class="tool-more" ?hidden=${more.length === 0}>
        <summary class="spread small muted">More settings${icon(ChevronDown)}</summary>
        <div class="stack">${more}</div>
      </details>
    </div>
  </details>`;
}
