import { Trees } from 'lucide';
import { ScatterGesture, type ScatterLimit } from '../../../editor/objects/scatter-gesture.js';
import { isShape, ROCKS } from '../../../objects/models.js';
import { palette } from '../../../ui/objects/palette.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import type { Page } from '../../context.js';
import { numberSetting } from '../../tool-fields.js';
import { type Choices, modelsOf } from './choices.js';
import { sceneryDisplay } from './display.js';

/** Metres above the sea up to which the ground is sand. */
const BEACH = 2;

/** Trees share their sites, so that one kind paints over another. Undergrowth, rocks and other models go between them. */
function seedOf(mix: readonly string[]): number {
  const classes = [['pine', 'oak', 'birch', 'palm'], ['bush'], ROCKS as readonly string[]];
  return 1 + classes.findIndex((models) => mix.some((model) => models.includes(model)));
}

const HINDRANCES: Record<ScatterLimit, string> = {
  minHeight: `“Keep off the beach” leaves ground bare up to ${BEACH} m above the sea.`,
  maxSlope: 'The slope here is more than “Steepest ground” allows.',
};

function whyNothing(limits: readonly ScatterLimit[]): string {
  if (limits.length === 0)
    return 'Paint on the land, or try a larger Radius, a smaller Spacing or more Density.';
  return `${limits.map((limit) => HINDRANCES[limit]).join(' ')} Change that under “More settings”.`;
}

export function scatterEntry(page: Page, choices: Choices): ToolEntry {
  const onPick = (model: string) => {
    const others = choices.mix.filter((other) => other !== model);
    choices.mix =
      others.length === choices.mix.length
        ? [...others.slice(-15), model]
        : others.length > 0
          ? others
          : [model];
    page.refresh();
  };
  return {
    id: 'scatter',
    label: 'Scatter',
    icon: Trees,
    group: 'objects',
    shortcut: 'J',
    description: 'Paints forests and fields of rocks from a mix of models.',
    hint: 'Drag: plant · Shift: erase',
    header: () =>
      palette({ models: modelsOf(page).filter(({ model }) => !isShape(model)), chosen: choices.mix, onPick }),
    settings: [
      numberSetting('outer', 'Radius', [2, 24, 100], { unit: 'm', log: true, perCell: true }),
      numberSetting('spacing', 'Spacing', [1, 5, 40], { unit: 'm', log: true, step: 0.5, perCell: true }),
      numberSetting('power', 'Density', [0.05, 0.85, 1], { step: 0.05 }),
      {
        type: 'toggle',
        name: 'erase',
        label: 'Erase',
        description: 'Removes what was scattered, of any model.',
        value: false,
      },
      numberSetting('scale', 'Scale', [0.05, 1, 20], { log: true, advanced: true }),
      numberSetting('variety', 'Variety of size', [0, 0.3, 0.8], { step: 0.05, advanced: true }),
      numberSetting('maxSlope', 'Steepest ground', [0, 38, 90], { unit: '°', step: 1, advanced: true }),
      { type: 'toggle', name: 'dry', label: 'Keep off the beach', value: true, advanced: true },
    ],
    gesture: ({ editor, values }) =>
      new ScatterGesture(
        editor,
        sceneryDisplay(page).editor,
        (isInverted) => {
          const [outer, spacing, power, scale, variety, maxSlope] = [
            'outer',
            'spacing',
            'power',
            'scale',
            'variety',
            'maxSlope',
          ].map((name) => Number(values[name]));
          if (isInverted !== values.erase)
            return { tool: 'scatter', erase: true, inner: outer, outer, spacing };
          const { sea, seaLevel } = page.doc.settings;
          const [minScale, maxScale] = [scale * (1 - variety), scale * (1 + variety)];
          const minHeight = sea && values.dry ? seaLevel + BEACH : undefined;
          return {
            tool: 'scatter',
            models: choices.mix,
            seed: seedOf(choices.mix),
            inner: 0.7 * outer,
            outer,
            spacing,
            power,
            minScale,
            maxScale,
            maxSlope,
            minHeight,
          };
        },
        (limits) =>
          page.toast(`Nothing was planted. ${whyNothing(limits)}`, { id: 'scatter', kind: 'warning' }),
      ),
  };
}
