/** Symmetry and limits: the settings that most land tools share, and the fields that they become in an edit. */
import { clamp } from '../base/clamp.js';
import type { Editor } from '../editor/editor.js';
import type { ChoiceField, Field, NumberField, SettingValues } from '../editor/settings.js';
import type { Creation } from '../terrain/creation.js';
import { HexGrid } from '../terrain/hex/grid.js';
import { BLOCK_CELLS, MAX_HEIGHT_METRES } from '../terrain/space.js';
import type { Mirror, MirrorKind } from '../terrain/tools/mirror.js';

const MIRROR_LABELS: Record<MirrorKind | 'none', string> = {
  none: 'Off',
  'east-west': 'East and west',
  'north-south': 'North and south',
  both: 'All four quarters',
  'half-turn': 'Half turn',
  'quarter-turn': 'Quarter turns',
};

export const MIRROR: ChoiceField = {
  type: 'choice',
  name: 'mirror',
  label: 'Symmetry',
  description: 'Repeats your work about the middle of the world, so that a map is fair.',
  value: 'none',
  options: Object.entries(MIRROR_LABELS).map(([value, label]) => ({ value, label })),
  shared: true,
  local: true,
  advanced: true,
};

/** In cells. Everyone has the same centre: the middle of the first blocks, or of the hexagon there. */
export function mirrorOf({ mirror }: SettingValues, creation: Creation | undefined): Mirror {
  if (!creation || !mirror || mirror === 'none') return undefined;
  const [x, z] = creation.blocks.map((count) => (count * BLOCK_CELLS) / 2);
  const grid = new HexGrid(creation);
  const centre = creation.hex ? grid.centreOf(...grid.cellAt(x, z)) : { x, z };
  return { kind: mirror as MirrorKind, centre: { ...centre, pressure: 1 } };
}

export function mirrorField(values: SettingValues, { doc, cell }: Editor): { mirror?: object } {
  const mirror = mirrorOf(values, doc.creation);
  return mirror
    ? { mirror: { kind: mirror.kind, centre: [mirror.centre.x * cell, mirror.centre.z * cell] } }
    : {};
}

function rangeFields(
  quantity: 'Height' | 'Slope',
  range: Pick<NumberField, 'min' | 'max' | 'slides' | 'unit' | 'step'>,
  from: number,
  to: number,
): Field[] {
  const common = { local: true, advanced: true };
  const number = {
    ...common,
    ...range,
    type: 'number',
    visible: (values: SettingValues) => values[`by${quantity}`] === true,
  } as const;
  return [
    {
      ...common,
      type: 'toggle',
      name: `by${quantity}`,
      label: `Limit by ${quantity.toLowerCase()}`,
      value: false,
    },
    { ...number, name: `min${quantity}`, label: quantity === 'Height' ? 'Lowest' : 'Gentlest', value: from },
    { ...number, name: `max${quantity}`, label: quantity === 'Height' ? 'Highest' : 'Steepest', value: to },
  ];
}

/** What a slider of heights spans, with cells of 1 m. */
export const USUAL_HEIGHTS = { min: -50, max: 150 };

export const LIMITS: Field[] = [
  ...rangeFields(
    'Height',
    { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, slides: USUAL_HEIGHTS, unit: 'm', step: 0.1 },
    0,
    40,
  ),
  ...rangeFields('Slope', { min: 0, max: 90, unit: '°', step: 1 }, 0, 30),
];

export const clampMetres = (metres: number): number => clamp(metres, -MAX_HEIGHT_METRES, MAX_HEIGHT_METRES);

export function limitsField(values: SettingValues): { limits?: object } {
  const range = (quantity: string) => {
    if (!values[`by${quantity}`]) return {};
    const [min, max] = [values[`min${quantity}`], values[`max${quantity}`]].map(Number).sort((a, b) => a - b);
    return { [`min${quantity}`]: min, [`max${quantity}`]: max };
  };
  return values.byHeight || values.bySlope ? { limits: { ...range('Height'), ...range('Slope') } } : {};
}
