/** The controls for a layer's grass. */
import { html, nothing } from 'lit';
import { sentenceCase } from '../../editor/wording.js';
import { type Grass, GRASS_DENSITIES, GRASS_HEIGHTS, GRASS_KINDS } from '../../terrain/paint/grass.js';
import { button, choice, slider, toggle } from '../kit/index.js';
import { colorRow, fieldControl, layerSection } from './panels.js';

export interface GrassControls {
  readonly grass: Grass | undefined;
  readonly hasOwnColor: boolean;
  /** Called while a slider moves, or a colour is being chosen. */
  readonly onTry: (fields: Partial<Grass>) => void;
  /** Takes the fields of a `grass` edit. */
  readonly onChange: (fields: Partial<Grass> & { layerColor?: boolean; delete?: boolean }) => void;
}

function grassFields(grass: Grass, { hasOwnColor, onTry, onChange }: GrassControls): unknown {
  const control = <Name extends keyof Grass>(name: Name) => fieldControl(grass, name, { onTry, onChange });
  return [
    choice({
      label: 'Kind',
      value: grass.kind,
      options: GRASS_KINDS.map((value) => ({ value, label: sentenceCase(value) })),
      onInput: (kind) => kind !== grass.kind && onChange({ kind }),
    }),
    slider({
      label: 'Grass density',
      description: 'Tufts a square metre.',
      ...{ ...GRASS_DENSITIES, step: 0.1 },
      ...control('density'),
    }),
    slider({ label: 'Grass height', ...GRASS_HEIGHTS, step: 0.05, unit: 'm', ...control('height') }),
    colorRow('Grass colour', control('color')),
    hasOwnColor
      ? button({ label: 'Follow the layer’s colour', onClick: () => onChange({ layerColor: true }) })
      : nothing,
    grass.kind === 'flowers' ? colorRow('Flower colour', control('blossom')) : nothing,
    html`<p class="small muted">Grass shows near the camera. Zoom in or take a walk to see it.</p>`,
  ];
}

export function grassSection(controls: GrassControls): unknown {
  const { grass, onChange } = controls;
  return layerSection('Ground cover', grass ? sentenceCase(grass.kind) : 'None', [
    toggle({
      label: 'Grow grass',
      description: 'It grows wherever the layer shows, and keeps off roads, water and holes.',
      value: grass !== undefined,
      onInput: (isOn) => onChange(isOn ? {} : { delete: true }),
    }),
    grass ? grassFields(grass, controls) : nothing,
  ]);
}
