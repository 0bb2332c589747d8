import { Trees } from 'lucide';
import { layersOf } from '../../../doc/kinds/layers.js';
import { surroundingsOf } from '../../../doc/state/surroundings.js';
import { ScatterGesture, type ScatterLimit } from '../../../editor/objects/scatter-gesture.js';
import { NATURAL_MODELS, ROCKS } from '../../../objects/models.js';
import { UNTINTED } from '../../../objects/types.js';
import { paintOn } from '../../../render/ground/patch.js';
import { type Material, MATERIALS } from '../../../terrain/paint/layers.js';
import type { Surroundings } from '../../../terrain/tool.js';
import { palette } from '../../../ui/objects/palette.js';
import { scatterPanel } from '../../../ui/objects/scatter.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import type { Page } from '../../context.js';
import { fieldsOf, numberSetting } from '../../tool-fields.js';
import { type Choices, modelsOf } from './choices.js';
import { sceneryDisplay } from './display.js';

/** Metres above the sea up to which the ground is sand. */
const BEACH = 2;

/** Trees share their sites, so that one kind paints over another. Undergrowth, rocks and other models go between them. */
function seedOf(mix: readonly string[]): number {
  const classes = [['pine', 'oak', 'birch', 'palm'], ['bush'], ROCKS as readonly string[]];
  return 1 + classes.findIndex((models) => mix.some((model) => models.includes(model)));
}

/** The mix with a model added, or taken out if it was in. It never ends up empty. */
export function mixWith(mix: readonly string[], model: string): readonly string[] {
  const others = mix.filter((other) => other !== model);
  if (others.length === mix.length) return [...others.slice(-15), model];
  return others.length > 0 ? others : [model];
}

/** The fields that plant a mix on the same sites as the brush does, and keep it off the beach. */
export function plantingFields({ settings: { sea, seaLevel } }: Page['doc'], mix: readonly string[]): object {
  return { models: mix, seed: seedOf(mix), minHeight: sea ? seaLevel + BEACH : undefined };
}

const HINDRANCES: Record<ScatterLimit, string> = {
  minHeight: `“Keep off the beach” leaves ground bare up to ${BEACH} m above the sea.`,
  maxSlope: 'The slope here is more than “Steepest ground” allows.',
  layers: 'The ground here is not of a layer that “Only on layers” names.',
  avoidRoads: '“Keep off roads” leaves roads bare.',
  avoidWater: '“Keep out of water” leaves the sea, lakes and rivers bare.',
  avoidObjects: '“Keep off placed objects” leaves the ground around them bare.',
};

function whyNothing(limits: readonly ScatterLimit[]): string {
  if (limits.length === 0)
    return 'Paint on the land, or try a larger Radius, a smaller Spacing or more Density.';
  const where = limits.includes('layers') ? 'in the panel' : 'under “More settings”';
  return `${limits.map((limit) => HINDRANCES[limit]).join(' ')} Change that ${where}.`;
}

/** With the paint and the water as they are drawn. */
function drawnSurroundings({ doc, view, editor }: Page): Surroundings {
  const { streamer, water } = view;
  return surroundingsOf(doc.log, {
    paintAt: (x, z) => paintOn(streamer.shown, x * editor.cell, z * editor.cell),
    landRange: () => [streamer.box?.minY ?? 0, streamer.box?.maxY ?? 0],
    waters: () => water.waters,
    asset: (hash) => doc.assets.get(hash),
  });
}

export function scatterEntry(page: Page, choices: Choices): ToolEntry {
  const layers = new Set<Material>();
  let color = UNTINTED;
  const panel = () =>
    scatterPanel({
      layers: layersOf(page.doc.log).map(({ name }, index) => ({
        name,
        isChosen: layers.has(MATERIALS[index]),
        onToggle() {
          if (!layers.delete(MATERIALS[index])) layers.add(MATERIALS[index]);
          page.refresh();
        },
      })),
      tint: color === UNTINTED ? undefined : color,
      onTint(tint = UNTINTED) {
        color = tint;
        page.refresh();
      },
    });
  const onPick = (model: string) => {
    choices.mix = mixWith(choices.mix, model);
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
    header: () => palette({ models: modelsOf(page, NATURAL_MODELS), chosen: choices.mix, onPick }),
    panel,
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
      ...fieldsOf('scatter', {
        avoidRoads: { label: 'Keep off roads', value: true, advanced: true },
        avoidWater: { label: 'Keep out of water', value: true, advanced: true },
        avoidObjects: { label: 'Keep off placed objects', value: true, advanced: true },
        lean: { label: 'Lean with the slope', step: 0.05, advanced: true },
      }),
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
            layers: layers.size > 0 ? [...layers] : undefined,
            avoidRoads: values.avoidRoads,
            avoidWater: values.avoidWater,
            avoidObjects: values.avoidObjects,
            lean: values.lean,
            color,
          };
        },
        (limits) =>
          page.toast(`Nothing was planted. ${whyNothing(limits)}`, { id: 'scatter', kind: 'warning' }),
        () => drawnSurroundings(page),
      ),
  };
}
