/** The toolbar's entries for objects. */
import { Box, Flag, MousePointer2, Trees } from 'lucide';
import { importedModels } from '../../doc/scenery.js';
import type { PointerInput } from '../../editor/gesture.js';
import type { GizmoMode } from '../../editor/objects/gizmo.js';
import { PlaceGesture } from '../../editor/objects/place-gesture.js';
import { ScatterGesture } from '../../editor/objects/scatter-gesture.js';
import { SelectGesture } from '../../editor/objects/select-gesture.js';
import type { Field, NumberField, Values } from '../../editor/settings.js';
import { BUILT_IN_MODELS, isShape, modelName, ROCKS } from '../../terrain/objects/models.js';
import { MAX_NAME_LENGTH } from '../../terrain/objects/parameters.js';
import { textField } from '../../ui/kit/index.js';
import { inspector } from '../../ui/objects/inspector.js';
import { palette } from '../../ui/objects/palette.js';
import type { ToolEntry } from '../../ui/tools/tools.js';
import type { Page } from '../context.js';
import { sceneryDisplay } from './display.js';

/** What the tools place next. It is no setting, since a world's imported models are its own. */
export interface Choices {
  model: string;
  mix: readonly string[];
  markerName: string;
}

/** Metres above the sea up to which the ground is sand. */
const BEACH = 2;

const SNAP: Field = {
  type: 'choice',
  name: 'snap',
  label: 'Snap',
  description: 'Snaps places and sizes to this grid, and turns to 15°. Hold Ctrl or Cmd for the opposite.',
  shared: true,
  value: 0,
  options: [0, 0.25, 0.5, 1, 2, 4, 8].map((value) => ({ value, label: value > 0 ? `${value} m` : 'Off' })),
};
const stepOf =
  (values: Values) =>
  ({ mod }: PointerInput) =>
    mod ? Number(values.snap === 0) : Number(values.snap);

const number = (
  name: string,
  label: string,
  [min, value, max]: number[],
  more: Partial<NumberField> = {},
): Field => ({
  type: 'number',
  name,
  label,
  min,
  value,
  max,
  ...more,
});
const TURN = number('turn', 'Turn', [-180, 0, 180], { unit: '°', step: 1, advanced: true });

const names = new Map<string, string>();

function modelsOf({ doc }: Page) {
  return [...BUILT_IN_MODELS, ...importedModels(doc.log).filter((hash) => doc.assets.has(hash))].map(
    (model) => {
      if (!names.has(model)) names.set(model, modelName(model, doc.assets.get(model)));
      return { model, name: names.get(model)! };
    },
  );
}

export function selectTool(page: Page): ToolEntry {
  const display = sceneryDisplay(page);
  const options = ['Move', 'Rotate', 'Scale'].map((label) => ({ value: label.toLowerCase(), label }));
  return {
    id: 'select',
    label: 'Select objects',
    icon: MousePointer2,
    group: 'objects',
    shortcut: 'G',
    description: 'Selects objects and markers, and moves, rotates and scales them.',
    hint: () =>
      display.editor.selected.size > 0
        ? 'G: next gizmo · Mod+D: duplicate · Delete: delete'
        : 'Click: select · Drag: move or box · Shift: add',
    settings: [{ type: 'choice', name: 'mode', label: 'Gizmo', value: 'move', options }, SNAP],
    panel: () =>
      inspector({
        objects: display.editor,
        nameOf: (thing) => display.nameOf(thing),
        authorOf: ({ author }) => page.doc.authors().find(({ id }) => id === author),
        onDuplicate: () => page.commands.run('duplicate-objects'),
        attempt: page.attempt,
      }),
    gesture: ({ editor, values }) =>
      new SelectGesture(display.editor, {
        mode: () => values.mode as GizmoMode,
        step: stepOf(values),
        nextMode: () =>
          editor.setSetting(
            'select',
            'mode',
            options[(options.findIndex(({ value }) => value === values.mode) + 1) % options.length].value,
          ),
      }),
  };
}

export function placeTool(page: Page, choices: Choices): ToolEntry {
  const size = (name: string, label: string, value: number) =>
    number(name, label, [0.1, value, 200], {
      unit: 'm',
      log: true,
      step: 0.05,
      visible: () => isShape(choices.model),
    });
  const onPick = (model: string) => {
    choices.model = model;
    page.refresh();
  };
  return {
    id: 'place',
    label: 'Place objects',
    icon: Box,
    group: 'objects',
    shortcut: 'I',
    description: 'Places one shape, tree, rock or model of your own.',
    hint: 'Click: place · Drag: place and turn',
    header: () =>
      palette({
        models: modelsOf(page),
        chosen: [choices.model],
        onPick,
        onImport: () => page.commands.run('add-model'),
      }),
    settings: [
      size('width', 'Width', 4),
      size('height', 'Height', 3),
      size('depth', 'Depth', 4),
      number('scale', 'Scale', [0.01, 1, 100], { log: true, visible: () => !isShape(choices.model) }),
      SNAP,
      TURN,
    ],
    gesture: ({ values }) =>
      new PlaceGesture(sceneryDisplay(page).editor, {
        step: stepOf(values),
        edit() {
          const [x, y, z] = (
            isShape(choices.model) ? ['width', 'height', 'depth'] : ['scale', 'scale', 'scale']
          ).map((name) => Number(values[name]));
          return { tool: 'object', model: choices.model, scale: [x, y, z], turn: Number(values.turn) };
        },
      }),
  };
}

/** Trees share their sites, so that one kind paints over another. Undergrowth, rocks and other models go between them. */
function seedOf(mix: readonly string[]): number {
  const classes = [['pine', 'oak', 'birch', 'palm'], ['bush'], ROCKS as readonly string[]];
  return 1 + classes.findIndex((models) => mix.some((model) => models.includes(model)));
}

export function scatterTool(page: Page, choices: Choices): ToolEntry {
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
      number('outer', 'Radius', [2, 24, 100], { unit: 'm', log: true, perCell: true }),
      number('spacing', 'Spacing', [1, 5, 40], { unit: 'm', log: true, step: 0.5, perCell: true }),
      number('power', 'Density', [0.05, 0.85, 1], { step: 0.05 }),
      {
        type: 'toggle',
        name: 'erase',
        label: 'Erase',
        description: 'Removes what was scattered, of any model.',
        value: false,
      },
      number('scale', 'Scale', [0.05, 1, 20], { log: true, advanced: true }),
      number('variety', 'Variety of size', [0, 0.3, 0.8], { step: 0.05, advanced: true }),
      number('maxSlope', 'Steepest ground', [0, 38, 90], { unit: '°', step: 1, advanced: true }),
      { type: 'toggle', name: 'dry', label: 'Keep off the beach', value: true, advanced: true },
    ],
    gesture: ({ editor, values }) =>
      new ScatterGesture(editor, sceneryDisplay(page).editor, (isInverted) => {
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
      }),
  };
}

export function markerTool(page: Page, choices: Choices): ToolEntry {
  const onChange = (name: string) => (choices.markerName = name.trim() || 'marker');
  return {
    id: 'marker',
    label: 'Marker',
    icon: Flag,
    group: 'objects',
    shortcut: 'X',
    description: 'Marks a spawn point, a pickup or any other place for the game.',
    hint: 'Click: place · Drag: place and aim',
    header: () =>
      textField({ label: 'Marker name', value: choices.markerName, maxLength: MAX_NAME_LENGTH, onChange }),
    settings: [SNAP],
    gesture: ({ values }) =>
      new PlaceGesture(sceneryDisplay(page).editor, {
        step: stepOf(values),
        edit: () => ({ tool: 'marker', name: choices.markerName, turn: 0 }),
        // Its properties are next.
        placed: () => queueMicrotask(() => page.tools.select('select')),
      }),
  };
}
