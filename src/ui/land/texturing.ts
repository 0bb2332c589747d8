/** The controls for a layer's rule, and for the built-in texturing. */
import { html, nothing } from 'lit';
import type { PaintRule, Texturing } from '../../terrain/paint/texturing.js';
import { MAX_HEIGHT_METRES } from '../../terrain/space.js';
import { button, slider, toggle } from '../kit/index.js';
import { layerSection } from './panels.js';

interface Range {
  readonly min: number;
  readonly max: number;
}

interface Controls<Fields> {
  /** The heights of the land, which the sliders span. */
  readonly heights: Range;
  /** Called while a slider moves. */
  readonly onTry: (fields: Partial<Fields>) => void;
  readonly onChange: (fields: Partial<Fields>) => void;
}

const ANY_HEIGHT = { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, step: 0.5, unit: 'm' };
const ANY_SLOPE = { min: 0, max: 90, step: 1, unit: '°' };
const PERCENT = { min: 0, max: 100, step: 1, unit: '%' };

const handlers = <Fields>(
  { onTry, onChange }: Controls<Fields>,
  fieldsOf: (value: number) => Partial<Fields>,
) => ({
  onInput: (value: number) => onTry(fieldsOf(value)),
  onChange: (value: number) => onChange(fieldsOf(value)),
});

export interface RuleControls extends Controls<PaintRule> {
  readonly rule: PaintRule | undefined;
  /** The rule's limits in words. */
  readonly summary: string;
  /** The names of the layers whose rules lie over this one. */
  readonly above: readonly string[];
  readonly onSwitch: (isOn: boolean) => void;
  readonly onRaise: () => void;
}

function ruleFields(rule: PaintRule, controls: RuleControls): unknown {
  const { heights, above, onRaise } = controls;
  const { minSlope = 0, maxSlope = 90, minHeight = heights.min, maxHeight = heights.max } = rule;
  const height = { ...ANY_HEIGHT, slides: heights };
  const isEmpty = minSlope > maxSlope || (rule.minHeight ?? -Infinity) > (rule.maxHeight ?? Infinity);
  // At its slider's end a height is no limit, so that the rule also covers land that is later dug or raised beyond it.
  const lowest = (value: number) => ({ minHeight: value === heights.min ? ANY_HEIGHT.min : value });
  const highest = (value: number) => ({ maxHeight: value === heights.max ? ANY_HEIGHT.max : value });
  const share = (name: 'softness' | 'noise') => ({
    ...PERCENT,
    value: Math.round(100 * rule[name]),
    ...handlers(controls, (value) => ({ [name]: value / 100 })),
  });
  return [
    slider({
      label: 'Slope from',
      ...ANY_SLOPE,
      value: minSlope,
      ...handlers(controls, (minSlope) => ({ minSlope })),
    }),
    slider({
      label: 'Slope up to',
      ...ANY_SLOPE,
      value: maxSlope,
      ...handlers(controls, (maxSlope) => ({ maxSlope })),
    }),
    slider({ label: 'Height from', ...height, value: minHeight, ...handlers(controls, lowest) }),
    slider({ label: 'Height up to', ...height, value: maxHeight, ...handlers(controls, highest) }),
    isEmpty
      ? html`<p class="small muted">A range ends before it starts, so the rule covers nothing.</p>`
      : nothing,
    slider({ label: 'Soft edge', ...share('softness') }),
    slider({ label: 'Ragged edge', ...share('noise') }),
    above.length > 0 && !isEmpty
      ? [
          html`<p class="small muted">It lies under ${above.join(', ')}.</p>`,
          button({ label: 'Put on top', onClick: onRaise }),
        ]
      : nothing,
  ];
}

export function ruleSection(controls: RuleControls): unknown {
  const { rule, summary, onSwitch } = controls;
  return layerSection('Rule', rule ? summary : 'None', [
    toggle({
      label: 'Cover by slope and height',
      description: 'The layer follows the land as it changes, under hand paint.',
      value: rule !== undefined,
      onInput: onSwitch,
    }),
    rule ? ruleFields(rule, controls) : nothing,
  ]);
}

export interface TexturingControls extends Controls<Texturing> {
  readonly texturing: Texturing;
  /** Where the snow starts now, whether or not that was set. */
  readonly snowLine: number;
  readonly hasSea: boolean;
  readonly rockSlopes: Range;
  readonly maxBeachHeight: number;
  /** Absent while there is nothing to reset. */
  readonly onReset?: () => void;
}

export function texturingPanel(controls: TexturingControls): unknown {
  const { texturing, snowLine, heights, hasSea, rockSlopes, maxBeachHeight, onChange, onReset } = controls;
  const part = (label: string, name: 'snow' | 'rock' | 'beach', field: unknown) => [
    toggle({ label, value: texturing[name], onInput: (isOn) => onChange({ [name]: isOn }) }),
    texturing[name] ? field : nothing,
  ];
  const snow = slider({
    label: 'Snow line',
    description: 'Until it is set, it follows the height of the land.',
    ...ANY_HEIGHT,
    slides: { min: heights.min, max: Math.max(heights.max, Math.ceil(controls.snowLine)) },
    value: Math.round(10 * snowLine) / 10,
    ...handlers(controls, (snowLine) => ({ snowLine })),
  });
  const rock = slider({
    label: 'Rock from',
    ...ANY_SLOPE,
    ...rockSlopes,
    value: texturing.rockSlope,
    ...handlers(controls, (rockSlope) => ({ rockSlope })),
  });
  const beach = slider({
    label: 'Beach height',
    ...{ min: 0, max: maxBeachHeight, step: 0.05, unit: 'm', slides: { min: 0, max: 20 } },
    value: texturing.beachHeight,
    ...handlers(controls, (beachHeight) => ({ beachHeight })),
  });
  return layerSection('Built-in texturing', onReset ? 'changed' : '', [
    part('Snow on high ground', 'snow', snow),
    part('Rock on steep ground', 'rock', rock),
    hasSea ? part('Sand by the sea', 'beach', beach) : nothing,
    onReset ? button({ label: 'Reset texturing', onClick: onReset }) : nothing,
  ]);
}
