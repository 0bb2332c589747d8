/** The panels for lakes, for a river's point, and for how water looks. */
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ChevronDown } from 'lucide';
import { isSameLook, MAX_CLARITY, WATER_LOOKS, type WaterLook } from '../../terrain/water/look.js';
import { button, choice, icon, notice, select, slider, textField, type Tone } from '../kit/index.js';
import { colorRow, fieldControl } from './panels.js';

export interface LookFields {
  readonly value: WaterLook;
  /** Called while a value is being chosen. */
  readonly onTry: (fields: Partial<WaterLook>) => void;
  readonly onChange: (fields: Partial<WaterLook>) => void;
  /** Given while a lake or a river has a look of its own. */
  readonly onReset?: () => void;
}

const KINDS = [
  { label: 'Water', value: WATER_LOOKS.water },
  { label: 'Swamp', value: WATER_LOOKS.swamp },
  { label: 'Lava', value: WATER_LOOKS.lava },
];

export function lookFields(label: string, { value, onTry, onChange, onReset }: LookFields): unknown {
  const field = <Name extends keyof WaterLook>(name: Name) => fieldControl(value, name, { onTry, onChange });
  const kind = KINDS.find((kind) => isSameLook(kind.value, value))?.value ?? value;
  return html`${choice<WaterLook>({ label, options: KINDS, value: kind, onInput: onChange })}
    ${onReset ? button({ label: 'Use the world’s water', onClick: onReset }) : nothing}
    <details class="tool-more">
      <summary class="spread small muted">Colour, clarity and glow${icon(ChevronDown)}</summary>
      <div class="stack">
        ${colorRow('Water colour', field('color'))}
        ${slider({ label: 'Clarity', min: 0, max: MAX_CLARITY, step: 0.1, unit: 'm', ...field('clarity') })}
        ${slider({ label: 'Glow', min: 0, max: 1, step: 0.05, ...field('glow') })}
      </div>
    </details>`;
}

type Slider = Omit<Parameters<typeof slider>[0], 'label'>;

export interface LakePanel {
  readonly id: string;
  readonly name: string;
  readonly maxNameLength: number;
  readonly onRename: (name: string) => void;
  readonly level: Slider;
  readonly status?: { readonly tone: Tone; readonly text: string };
  /** Given while the lake spills. */
  readonly onShowSpill?: () => void;
  readonly look: LookFields;
  readonly onFinish: () => void;
  readonly onDelete: () => void;
}

export const lakePanel = (lake: LakePanel): unknown =>
  keyed(lake.id, [
    textField({
      label: 'Lake name',
      value: lake.name,
      maxLength: lake.maxNameLength,
      onChange: lake.onRename,
    }),
    slider({ label: 'Level', unit: 'm', ...lake.level }),
    lake.status ? notice(lake.status.tone, lake.status.text) : nothing,
    lake.onShowSpill ? button({ label: 'Show where it spills', onClick: lake.onShowSpill }) : nothing,
    lookFields('Filled with', lake.look),
    button({ label: 'Finish', onClick: lake.onFinish }),
    button({ label: 'Delete the lake', kind: 'danger', onClick: lake.onDelete }),
  ]);

export interface LakesPanel {
  readonly lakes: readonly { readonly id: string; readonly name: string }[];
  readonly onPick: (id: string | undefined) => void;
  readonly look: LookFields;
}

export function lakesPanel({ lakes, onPick, look }: LakesPanel): unknown {
  const options = [{ id: undefined, name: 'Pick one…' }, ...lakes].map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  return html`${lakes.length > 0 ? select({ label: 'Lakes', value: undefined, options, onInput: onPick }) : nothing}
    ${lookFields('The world’s water', look)}
    <p class="small muted">
      The sea looks like this, and so does each lake and river until it gets its own look.
    </p>`;
}

export interface RiverPanel {
  /** Counted from 1. */
  readonly point: number;
  readonly width: Slider;
  readonly depth: Slider;
  readonly look: LookFields;
}

export const riverPanel = ({ point, width, depth, look }: RiverPanel): unknown => [
  keyed(point, [
    slider({ label: `Width at point ${point}`, unit: 'm', log: true, ...width }),
    slider({ label: `Depth at point ${point}`, unit: 'm', ...depth }),
  ]),
  lookFields('Filled with', look),
];
