/** A marker's properties, one row each. */
import { css, html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { X } from 'lucide';
import { textOfValue, valueOfText } from '../../editor/objects/property-text.js';
import {
  MAX_OBJECT_NAME_LENGTH,
  MAX_PROPERTY_LENGTH,
  type PropertyChanges,
} from '../../objects/parameters.js';
import type { Marker, PropertyValue } from '../../objects/types.js';
import { adoptStyles, iconButton, typed } from '../kit/index.js';

adoptStyles(css`
  .marker-property {
    display: grid;
    grid-template-columns: 2fr 3fr auto;
    align-items: center;
    gap: 4px;
  }
  .marker-property > .input {
    width: 100%;
    min-width: 0;
  }
`);

export function propertyList(
  properties: Marker['properties'],
  onChange: (changes: PropertyChanges) => void,
): unknown {
  const row = ([name, value]: [string, PropertyValue]) =>
    html`<div class="marker-property">
      <span class="field-label truncate" data-tip=${name}>${name}</span>
      <input
        class="input"
        aria-label=${name}
        maxlength=${MAX_PROPERTY_LENGTH}
        ${typed(textOfValue(value), (input) => onChange({ [name]: valueOfText(input.value) }))}
      />
      ${iconButton({ label: `Remove ${name}`, icon: X, onClick: () => onChange({ [name]: null }) })}
    </div>`;
  const add = (input: HTMLInputElement) => {
    const [, name, text = ''] = /^([^=:]*)(?:[=:](.*))?$/.exec(input.value) ?? [];
    input.value = '';
    if (name?.trim()) onChange({ [name.trim()]: valueOfText(text.trim()) });
  };
  return html`${repeat(Object.entries(properties), ([name]) => name, row)}
    <input
      class="input"
      aria-label="New property"
      placeholder="Add a property: team = red"
      maxlength=${MAX_OBJECT_NAME_LENGTH + MAX_PROPERTY_LENGTH}
      ${typed('', add)}
    />`;
}
