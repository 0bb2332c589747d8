import { css, html } from 'lit';
import type { NumberField, SettingValues } from '../../editor/settings.js';
import { adoptStyles, button, numberField } from '../kit/index.js';

adoptStyles(css`
  .walk-bar {
    flex-wrap: wrap;
    justify-content: center;
    gap: 6px 14px;
    padding: 6px 8px;
  }
  .walk-bar .number-field {
    gap: 6px;
    margin-inline: 6px;
  }
  .walk-bar .number-field .input {
    width: 56px;
  }
  .walk-bar .field-label {
    white-space: nowrap;
  }
  @media (max-height: 450px) {
    .walk-bar > .row {
      display: none;
    }
  }
`);

export interface WalkBar {
  readonly abilities: readonly NumberField[];
  readonly values: SettingValues;
  readonly onInput: (name: string, value: number) => void;
  /** A value has been typed, so the keys should walk again. */
  readonly onDone: () => void;
  readonly onStop: () => void;
}

export function walkBar({ abilities, values, onInput, onDone, onStop }: WalkBar): unknown {
  const fields = abilities.map((field) =>
    numberField({
      ...field,
      value: Number(values[field.name]),
      onInput: (value) => onInput(field.name, value),
    }),
  );
  return html`<div
    class="surface row walk-bar"
    @keyup=${({ key }: KeyboardEvent) => key === 'Enter' && onDone()}
  >
    <div class="row wide-only">${fields}</div>
    ${button({ label: 'Stop walking', onClick: onStop })}
  </div>`;
}
