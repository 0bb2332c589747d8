import { css, html } from 'lit';
import { adoptStyles, typed } from '../kit/index.js';

adoptStyles(css`
  .world-title {
    width: 150px;
    min-width: 0;
    max-width: 220px;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  @supports (field-sizing: content) {
    .world-title {
      width: auto;
      field-sizing: content;
    }
  }
  .world-title:not(:hover, :focus),
  .world-title:read-only {
    border-color: transparent;
    background: none;
  }
`);

/** The world's name, edited in place. An empty name is put back. */
export function worldTitle(name: string, maxLength: number, rename?: (name: string) => unknown): unknown {
  const onCommit = (input: HTMLInputElement) => {
    input.value = input.value.trim() || name;
    if (input.value !== name) rename?.(input.value);
  };
  const onKey = ({ key, target }: KeyboardEvent) => {
    if (key === 'Enter') (target as HTMLInputElement).blur();
  };
  return html`<input
    class="input world-title wide-only"
    aria-label="World name"
    maxlength=${maxLength}
    spellcheck="false"
    ?readonly=${!rename}
    ${typed(name, onCommit)}
    @keydown=${onKey}
  />`;
}
