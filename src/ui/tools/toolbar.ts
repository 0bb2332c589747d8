import { css, html, nothing } from 'lit';
import { adoptStyles, iconButton } from '../kit/index.js';
import { TOOL_GROUPS, type ToolEntry, type Tools } from './tools.js';

adoptStyles(css`
  .toolbar {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 5px;
    max-height: 100%;
    padding: 5px;
    overflow: hidden auto;
  }
  .tool-group {
    display: grid;
    flex: none;
    grid-template-columns: repeat(2, auto);
    justify-content: start;
    gap: 2px;
  }
  .tool-group > .section-title {
    grid-column: 1 / -1;
    padding: 2px 4px 0;
    font-size: 9.5px;
  }
  @media (min-width: 1000px) and (max-height: 830px) and (pointer: coarse) {
    .tool-group {
      grid-template-columns: repeat(3, auto);
    }
  }
  @media (min-width: 1000px) and (max-height: 660px) {
    .tool-group {
      grid-template-columns: repeat(4, auto);
    }
  }
  @media (max-width: 700px) {
    .frame .slot-left {
      flex-direction: column-reverse;
      align-items: stretch;
    }
    .toolbar {
      flex-direction: row;
      align-self: center;
      max-width: 100%;
      overflow: auto hidden;
      /* The right edge glows while there is more to scroll to. */
      background:
        linear-gradient(to left, var(--surface-solid) 28px, transparent) right / 48px 100% no-repeat local,
        linear-gradient(to left, rgb(255 255 255 / 0.3), transparent) right / 22px 100% no-repeat,
        var(--surface-solid);
    }
    .tool-group {
      display: flex;
    }
    .tool-group + .tool-group {
      padding-left: 5px;
      border-left: 1px solid var(--border);
    }
  }
`);

/** Looking and measuring share the first group. */
const groupOf = ({ group }: ToolEntry) => (group === 'inspect' ? 'look' : group);

export function toolbar(tools: Tools): unknown {
  const toolButton = (tool: ToolEntry) =>
    iconButton({ ...tool, pressed: tool === tools.current, onClick: () => tools.select(tool.id) });
  const groups = TOOL_GROUPS.map((group) => {
    const members = tools.offered.filter((tool) => groupOf(tool) === group);
    if (members.length === 0) return nothing;
    return html`<div class="tool-group" role="group" aria-label=${group}>
      <span class="section-title wide-only" aria-hidden="true">${group}</span>${members.map(toolButton)}
    </div>`;
  });
  return html`<nav class="surface toolbar" aria-label="Tools">${groups}</nav>`;
}
