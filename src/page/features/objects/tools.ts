/** The toolbar's entries for single objects and markers. */
import { Box, Flag, MousePointer2 } from 'lucide';
import type { PointerInput } from '../../../editor/gesture.js';
import type { GizmoMode } from '../../../editor/objects/gizmo.js';
import { PlaceGesture } from '../../../editor/objects/place-gesture.js';
import { SelectGesture } from '../../../editor/objects/select-gesture.js';
import type { Field, SettingValues } from '../../../editor/settings.js';
import { isShape, PLACEABLE_MODELS } from '../../../objects/models.js';
import { MAX_OBJECT_NAME_LENGTH, MAX_SCALE, MIN_SCALE } from '../../../objects/parameters.js';
import { textField } from '../../../ui/kit/index.js';
import { inspector, strayNotice } from '../../../ui/objects/inspector.js';
import { palette } from '../../../ui/objects/palette.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import type { Page } from '../../context.js';
import { numberSetting } from '../../tool-fields.js';
import { type Choices, modelsOf } from './choices.js';
import { sceneryDisplay } from './display.js';
import { SHAPE_SIZE, sizeSettingsOf } from './model-sizes.js';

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
  (values: SettingValues) =>
  ({ mod }: PointerInput) =>
    mod ? Number(values.snap === 0) : Number(values.snap);

const TURN = numberSetting('turn', 'Turn', [-180, 0, 180], { unit: '°', step: 1, advanced: true });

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
        ? 'G: next gizmo · Mod+D: duplicate · Delete: remove'
        : 'Click: select · Drag: move or box · Shift: add',
    settings: [{ type: 'choice', name: 'mode', label: 'Gizmo', value: 'move', options }, SNAP],
    header: () => strayNotice(display.editor),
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

export function placeTool(page: Page, choices: Choices, onPick: (model: string) => void): ToolEntry {
  const size = (name: keyof typeof SHAPE_SIZE, label: string) =>
    numberSetting(name, label, [0.1, SHAPE_SIZE[name], 200], {
      unit: 'm',
      log: true,
      step: 0.05,
      visible: () => isShape(choices.model),
    });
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
        models: modelsOf(page, PLACEABLE_MODELS),
        chosen: [choices.model],
        onPick,
        onImport: () => page.commands.run('add-model'),
        onImportFolder: () => page.commands.run('add-kit'),
      }),
    settings: [
      size('width', 'Width'),
      size('height', 'Height'),
      size('depth', 'Depth'),
      numberSetting('scale', 'Scale', [MIN_SCALE, 1, MAX_SCALE], {
        log: true,
        slides: { min: 0.01, max: 100 },
        visible: () => !isShape(choices.model),
      }),
      SNAP,
      TURN,
    ],
    gesture: ({ values }) =>
      new PlaceGesture(sceneryDisplay(page).editor, {
        step: stepOf(values),
        edit() {
          const [x, y = x, z = x] = sizeSettingsOf(choices.model).map((name) => Number(values[name]));
          return { tool: 'object', model: choices.model, scale: [x, y, z], turn: Number(values.turn) };
        },
      }),
  };
}

export function markerEntry(page: Page, choices: Choices): ToolEntry {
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
      textField({
        label: 'Marker name',
        value: choices.markerName,
        maxLength: MAX_OBJECT_NAME_LENGTH,
        onChange,
      }),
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
