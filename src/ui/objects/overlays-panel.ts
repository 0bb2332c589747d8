import { html, nothing } from 'lit';
import { ImagePlus, Trash2 } from 'lucide';
import type { SettingValues } from '../../editor/settings.js';
import { button, iconButton, numberField, slider, toggle } from '../kit/index.js';

export interface OverlaysPanel {
  readonly values: SettingValues;
  readonly onInput: (name: string, value: number | boolean) => void;
  /** The walker's slope limit. */
  readonly slope: number;
  readonly onSlope: (degrees: number) => void;
  readonly map?: { readonly at: readonly [number, number]; readonly width: number; readonly turn: number };
  /** Absent where the world cannot be edited. */
  readonly editMap?: { choose(): unknown; change(fields: object): void };
}

function mapSection({ map, editMap, values, onInput }: OverlaysPanel) {
  if (!map) {
    return html`<p class="small muted">
        Lay a photograph or a sketch of your plan over the ground. Everyone in the room gets it.
      </p>
      ${editMap && button({ label: 'Choose a picture…', icon: ImagePlus, onClick: () => editMap.choose() })}`;
  }
  const {
    at: [x, z],
    width,
    turn,
  } = map;
  const placing = (edit: NonNullable<typeof editMap>) =>
    html` ${numberField({ label: 'Centre x', unit: 'm', value: x, onInput: (x) => edit.change({ at: [x, z] }) })}
      ${numberField({ label: 'Centre z', unit: 'm', value: z, onInput: (z) => edit.change({ at: [x, z] }) })}
      ${numberField({ label: 'Map width', unit: 'm', value: width, onInput: (width) => edit.change({ width }) })}
      ${numberField({ label: 'Map turn', unit: '°', value: turn, onInput: (turn) => edit.change({ turn }) })}
      <div class="spread">
        ${button({ label: 'Another picture…', icon: ImagePlus, onClick: () => edit.choose() })}
        ${iconButton({ label: 'Remove the map for everyone', icon: Trash2, onClick: () => edit.change({ delete: true }) })}
      </div>`;
  return html`${toggle({ label: 'Show the map', value: values.map === true, onInput: (isOn) => onInput('map', isOn) })}
  ${slider({ label: 'Opacity', min: 0.1, max: 1, step: 0.05, value: Number(values.opacity), onInput: (value) => onInput('opacity', value) })}
  ${editMap && placing(editMap)}`;
}

export function overlaysPanel(panel: OverlaysPanel): unknown {
  const { values, onInput, slope, onSlope } = panel;
  const overlay = (name: string, label: string, controls: unknown) =>
    html`${toggle({ label, value: values[name] === true, onInput: (isOn) => onInput(name, isOn) })}${values[name] ? controls : nothing}`;
  const spacing = (name: string, label: string) =>
    slider({
      label,
      unit: 'm',
      min: 0.25,
      max: 500,
      log: true,
      step: 0.25,
      value: Number(values[name]),
      onInput: (value) => onInput(name, value),
    });
  return html`<div class="stack">
    ${overlay('walkable', 'Walkable ground', slider({ label: 'Slope limit', unit: '°', min: 5, max: 85, step: 1, value: slope, onInput: onSlope }))}
    ${overlay('contours', 'Contours', spacing('contourStep', 'Height between contours'))}
    ${overlay('grid', 'Grid', spacing('gridStep', 'Grid spacing'))}
    <h3 class="section-title">Paper map</h3>
    ${mapSection(panel)}
  </div>`;
}
