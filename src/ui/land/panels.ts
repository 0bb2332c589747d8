/** The panel for the layers of paint. */
import { css, html, nothing } from 'lit';
import { ChevronDown } from 'lucide';
import { adoptStyles, icon, type slider, textField } from '../kit/index.js';

adoptStyles(css`
  .layer-fields {
    align-items: end;
  }
  .layer-fields > .field {
    flex: 1;
    min-width: 0;
  }
  .layer-color {
    flex: none;
    width: 40px;
    padding: 2px;
    cursor: pointer;
  }
  .layer-section {
    border-top: 1px solid var(--hover);
  }
  .layer-section > summary {
    padding-top: 6px;
  }
`);

export interface TriedColor {
  readonly value: string;
  /** Called while a colour is being chosen. */
  readonly onInput: (color: string) => unknown;
  readonly onChange: (color: string) => unknown;
}

export function colorInput(label: string, { value, onInput, onChange }: TriedColor): unknown {
  const colorOf = (event: Event) => (event.target as HTMLInputElement).value;
  return html`<input
    type="color"
    class="input layer-color"
    aria-label=${label}
    .value=${value}
    @input=${(event: Event) => onInput(colorOf(event))}
    @change=${(event: Event) => onChange(colorOf(event))}
  />`;
}

/** A colour with its label. `actions` follow the swatch. */
export const colorRow = (label: string, color: TriedColor, actions: unknown = nothing): unknown =>
  html`<div class="row">
    <span class="field-label grow">${label}</span>${colorInput(label, color)}${actions}
  </div>`;

/** A control for one field of `values`. It tries a value while it moves, and changes the field when it is let go. */
export const fieldControl = <Fields, Name extends keyof Fields>(
  values: Fields,
  name: Name,
  { onTry, onChange }: Record<'onTry' | 'onChange', (fields: Partial<Fields>) => void>,
) => ({
  value: values[name],
  onInput: (value: Fields[Name]) => onTry({ [name]: value } as unknown as Partial<Fields>),
  onChange: (value: Fields[Name]) => onChange({ [name]: value } as unknown as Partial<Fields>),
});

export interface LayerFields {
  readonly name: string;
  readonly maxNameLength: number;
  readonly onRename: (name: string) => unknown;
  /** Omitted while a picture gives the layer its colour. */
  readonly color?: TriedColor;
}

export const layerFields = ({ name, maxNameLength, onRename, color }: LayerFields): unknown =>
  html`<div class="row layer-fields">
    ${textField({ label: 'Layer name', value: name, maxLength: maxNameLength, onChange: onRename })}
    ${color ? colorInput('Layer colour', color) : nothing}
  </div>`;

/** A folding part of the layer panel. `status` is a word or two that shows while it is folded too. */
export const layerSection = (
  title: string,
  status: string,
  content: unknown,
  { open = false } = {},
): unknown =>
  html`<details class="tool-more layer-section" ?open=${open}>
    <summary class="row">
      <span class="grow">${title}</span
      ><span class="small muted truncate">${status}</span>${icon(ChevronDown)}
    </summary>
    <div class="stack">${content}</div>
  </details>`;

type Slider = Parameters<typeof slider>[0];
export type SliderValue = Pick<Slider, 'value' | 'onInput' | 'onChange'>;
