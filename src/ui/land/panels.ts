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

export interface LayerFields {
  readonly name: string;
  readonly color: string;
  readonly maxNameLength: number;
  readonly onRename: (name: string) => unknown;
  /** Called while a colour is being chosen. */
  readonly onTryColor: (color: string) => void;
  readonly onColor: (color: string) => unknown;
}

export function layerFields({
  name,
  color,
  maxNameLength,
  onRename,
  onTryColor,
  onColor,
}: LayerFields): unknown {
  const colorOf = (event: Event) => (event.target as HTMLInputElement).value;
  return html`<div class="row layer-fields">
    ${textField({ label: 'Layer name', value: name, maxLength: maxNameLength, onChange: onRename })}
    <input
      type="color"
      class="input layer-color"
      aria-label="Layer colour"
      .value=${color}
      @input=${(event: Event) => onTryColor(colorOf(event))}
      @change=${(event: Event) => onColor(colorOf(event))}
    />
  </div>`;
}

/** A folding part of the layer panel. `status` is a word or two that shows while it is folded too. */
export const layerSection = (title: string, status: string, content: unknown): unknown =>
  html`<details class="tool-more layer-section">
    <summary class="row" aria-label=${title}>
      <span class="grow">${title}</span
      ><span class="small muted truncate">${status}</span>${icon(ChevronDown)}
    </summary>
    <div class="stack">${content}</div>
  </details>`;

type Slider = Parameters<typeof slider>[0];
type SliderValue = Pick<Slider, 'value' | 'onInput' | 'onChange'>;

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
