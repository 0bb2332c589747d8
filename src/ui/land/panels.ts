/** The panels for the layers of paint, and for the sea and the sun. */
import { css, html, nothing } from 'lit';
import { ChevronDown } from 'lucide';
import { adoptStyles, icon, slider, textField, toggle } from '../kit/index.js';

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
    <summary class="row" aria-label=${title}>
      <span class="grow">${title}</span
      ><span class="small muted truncate">${status}</span>${icon(ChevronDown)}
    </summary>
    <div class="stack">${content}</div>
  </details>`;

type Slider = Parameters<typeof slider>[0];
export type SliderValue = Pick<Slider, 'value' | 'onInput' | 'onChange'>;

export interface SkyPanel {
  readonly mayEdit: boolean;
  readonly sea: boolean;
  readonly onSea: (sea: boolean) => unknown;
  readonly seaLevel: SliderValue & Pick<Slider, 'min' | 'max' | 'slides'>;
  readonly sunAzimuth: SliderValue;
  readonly sunElevation: SliderValue;
}

export const skyPanel = ({ mayEdit, sea, onSea, seaLevel, sunAzimuth, sunElevation }: SkyPanel): unknown =>
  html`<div class="stack" ?inert=${!mayEdit}>
    ${toggle({ label: 'Sea', value: sea, onInput: onSea })}
    ${sea ? slider({ label: 'Sea level', step: 0.1, unit: 'm', ...seaLevel }) : nothing}
    ${slider({ label: 'Sun direction', min: 0, max: 360, step: 1, unit: '°', ...sunAzimuth })}
    ${slider({ label: 'Sun height', min: 0, max: 90, step: 1, unit: '°', ...sunElevation })}
    <p class="small muted">Everyone in the room sees the same sea and sun.</p>
  </div>`;
