/** The scatter brush's tint, and the layers that it keeps to. */
import { html, nothing } from 'lit';
import { button, toggle } from '../kit/index.js';
import { colorInput, layerSection } from '../land/panels.js';

export interface ScatterControls {
  readonly layers: readonly { name: string; isChosen: boolean; onToggle: () => void }[];
  readonly tint: string | undefined;
  readonly onTint: (tint?: string) => void;
}

export function scatterPanel({ layers, tint, onTint }: ScatterControls): unknown {
  const chosen = layers.filter(({ isChosen }) => isChosen).map(({ name }) => name);
  return [
    html`<div class="row">
      <span class="grow field-label">Tint</span>
      ${tint ? button({ label: 'No tint', onClick: () => onTint() }) : nothing}
      ${colorInput('Tint', { value: tint ?? '#ffffff', onInput: onTint, onChange: onTint })}
    </div>`,
    layerSection(
      'Only on layers',
      chosen.join(', ') || 'any',
      layers.map(({ name, isChosen, onToggle }) =>
        toggle({ label: name, value: isChosen, onInput: onToggle }),
      ),
    ),
  ];
}
