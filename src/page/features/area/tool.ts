/** The area tool: its entry in the toolbar, its panel and its handles. */
import { nothing } from 'lit';
import { SquareDashed } from 'lucide';
import { CARGO } from '../../../doc/kinds/areas.js';
import { AreaGesture, type Grip } from '../../../editor/area/area-gesture.js';
import type { AreaMover } from '../../../editor/area/mover.js';
import { OUTLINE_SHAPE, type OutlineShape } from '../../../editor/area/outline-gesture.js';
import type { AreaSelection, Combination } from '../../../editor/area/selection.js';
import type { Field } from '../../../editor/settings.js';
import { sentenceCase } from '../../../editor/wording.js';
import { MAX_FEATHER } from '../../../terrain/area/index.js';
import { areaHandles } from '../../../ui/area/overlay.js';
import { areaActions, areaSection, placementFields } from '../../../ui/area/tool-panel.js';
import { choice, LiveArea, toggle } from '../../../ui/kit/index.js';
import { isEnabled } from '../../../ui/shell/commands.js';
import type { Page } from '../../context.js';
import { numberSetting } from '../../tool-fields.js';
import { guidesIn } from '../land/gesture-aids.js';

export const AREA = 'area';

const SETTINGS: Field[] = [
  OUTLINE_SHAPE,
  numberSetting('feather', 'Feather', [0, 8, MAX_FEATHER], {
    unit: 'm',
    step: 1,
    perCell: true,
    slides: { min: 0, max: 48 },
    description: 'How far outside its outline the area fades into the land around it.',
  }),
];

const COMBINATIONS = [
  { value: 'new', label: 'New' },
  { value: 'add', label: 'Add' },
  { value: 'subtract', label: 'Subtract' },
] as const;

/** The panel's buttons: each command's id, and the word that stands for it there. */
const ALWAYS = { 'area.all': 'All', 'area.paste': 'Paste', 'panel.reshape': 'Reshape' };
const WITH_AN_AREA = {
  'area.all': 'All',
  'area.invert': 'Invert',
  'area.deselect': 'None',
  'panel.reshape': 'Reshape',
  'area.copy': 'Copy',
  'area.cut': 'Cut',
  'area.paste': 'Paste',
  'area.duplicate': 'Duplicate',
};
const KEEPING = { 'area.stamp': 'To stamp', 'area.lock': 'Lock' };

const GRIP_HINTS: Record<Grip, string> = {
  move: 'Drag: move · Shift: keep to one direction',
  turn: 'Drag: turn · Shift: by 15°',
  lift: 'Drag: lift or sink',
};
const CURSORS: Record<Grip, string> = { move: 'move', turn: 'grab', lift: 'ns-resize' };

/** `confinementControl` draws the switch that keeps the other tools inside the area. */
export function addAreaTool(
  page: Page,
  selection: AreaSelection,
  mover: AreaMover,
  confinementControl: () => unknown,
): void {
  const { canvas, commands, editor, view } = page;
  const handles = new LiveArea();
  let gesture: AreaGesture | undefined;
  /** It goes back to a new outline with each deselection, so that a later drag inside moves the area again. */
  let combination: Combination = 'new';
  selection.changed.on(() => selection.area ?? (combination = 'new'));

  function drawHandles(): void {
    const active = editor.toolId === AREA && !editor.isSuspended && !view.isPresenting ? gesture : undefined;
    const { turn, lift } = mover.placement;
    const texts = active?.isDragging
      ? { turn: `${turn}°`, lift: `${lift > 0 ? '+' : ''}${lift} m` }
      : undefined;
    const shown = active?.handles ?? [];
    handles.draw(
      areaHandles(
        shown.map(({ grip, at }) => ({ grip, at, isHeld: grip === active?.grip, text: texts?.[grip] })),
      ),
    );
    if (active) canvas.style.cursor = active.grip ? CURSORS[active.grip] : 'crosshair';
  }
  view.drawn.on(() => {
    // While the area itself is dragged the handles go, and then nothing changes.
    const isMoving = gesture?.isDragging && gesture.grip === 'move';
    if (!isMoving || handles.element.firstElementChild) drawHandles();
  });
  editor.changed.on(drawHandles);
  page.slots.add({ slot: 'overlay', order: 5, render: () => handles.element });

  function hint(): string {
    const { grip, outline } = gesture!;
    if (grip && (editor.isBusy || grip !== 'move')) return GRIP_HINTS[grip];
    if (mover.isFloating) return 'Drag inside: move · Enter: place · Escape: cancel';
    if (!selection.area || outline.isDrawing || editor.isBusy) return outline.hint('select');
    if (combination !== 'new') return outline.hint(combination);
    return `${mover.middle ? 'Drag inside: move · ' : ''}Shift: add · Mod: subtract · Escape: deselect`;
  }

  const actions = (words: Record<string, string>) =>
    Object.entries(words).map(([id, label]) => {
      const command = commands.get(id)!;
      return { label, icon: command.icon!, disabled: !isEnabled(command), onClick: () => commands.run(id) };
    });

  function moveSection(): unknown {
    const sit = toggle({
      label: 'Sit on the ground',
      description: 'Raises or sinks it until its edge meets the land where it is put.',
      value: mover.sits,
      onInput: (sits) => mover.setSits(sits),
    });
    return [placementFields(mover.placement, (change) => page.attempt(() => mover.adjust(change))), sit];
  }

  const switches = () =>
    CARGO.map((cargo) =>
      toggle({
        label: sentenceCase(cargo),
        value: mover.carry.includes(cargo),
        onInput: (isOn) => mover.setCarries(cargo, isOn),
      }),
    );

  function panel(): unknown {
    if (!selection.area && !mover.isFloating) return areaActions(actions(ALWAYS));
    const onInput = (chosen: Combination) => {
      combination = chosen;
      page.refresh();
    };
    return [
      choice({ label: 'Next outline', options: COMBINATIONS, value: combination, onInput }),
      areaActions(actions({ ...WITH_AN_AREA, ...KEEPING })),
      confinementControl(),
      mover.middle ? areaSection('Move exactly', moveSection()) : nothing,
      mover.kind === 'paste' ? nothing : areaSection('What goes along', switches()),
    ];
  }

  page.tools.add({
    id: AREA,
    label: 'Select area',
    icon: SquareDashed,
    group: 'world',
    order: -1,
    shortcut: 'Shift+M',
    description: 'Selects a part of the land, to move, copy, reshape or lock it with all that is on it.',
    settings: SETTINGS,
    hint,
    panel,
    gesture: ({ values }) =>
      (gesture = new AreaGesture(selection, mover, {
        guides: guidesIn(page, AREA),
        shape: () => values.shape as OutlineShape,
        heading: () => view.camera.viewpoint.yaw,
        combination: () => combination,
        explain: (message) => page.toast(message, { id: AREA, kind: 'warning' }),
        onLevel: ({ x, y }, height) => view.pickLevel(x, y, height),
        onGround: ({ x, z }) => ({ x, y: view.heightAt(x, z) ?? 0, z }),
        metresPerPixel: (point) => Math.max(0, view.lens.depthOf(point)) / view.lens.focalLength,
        changed() {
          drawHandles();
          page.refresh();
        },
      })),
  });
}
