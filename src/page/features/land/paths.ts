/** Ramps, roads and rivers. */
import { nothing } from 'lit';
import { type Knot, knotsIn, type KnotSize } from '../../../editor/land/knots.js';
import { RampGesture } from '../../../editor/land/ramp-gesture.js';
import { SplineGesture } from '../../../editor/land/spline-gesture.js';
import type { Field } from '../../../editor/settings.js';
import type { Tool } from '../../../terrain/tool.js';
import { road, type Spline } from '../../../terrain/tools/paths.js';
import { river } from '../../../terrain/tools/river.js';
import { hasOwnLook, lookOver, type WaterLook } from '../../../terrain/water/look.js';
import { button, notice } from '../../../ui/kit/index.js';
import { riverPanel } from '../../../ui/land/water.js';
import { RampIcon, RiverIcon, RoadIcon } from '../../../ui/tools/icons.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import { MIRROR, mirrorField } from '../../brush-options.js';
import type { Page } from '../../context.js';
import { fieldsOf, parametersIn } from '../../tool-fields.js';
import { roadDetailsPanel } from '../zones/panels.js';
import { guidesIn } from './gesture-aids.js';
import { withLayerNames } from './paint.js';

/** A slider reports many values on its way. Only the one that it rests on amends the picked spline. */
const SETTLE_MS = 350;

const SPLINE_HINTS: Record<SplineGesture['state'], string> = {
  idle: 'Click: begin, or pick one',
  begun: 'Click: add the next point · Escape: stop',
  extending: 'Click: add a point · Enter: finish',
  picked: 'Drag: move a point · Delete: remove it · Click an end: extend',
};

function stripFields(page: Page, kind: string, width: number, shoulder: number, own: Field[] = []): Field[] {
  const [paint] = fieldsOf(kind, { paint: {} });
  const sizes = fieldsOf(kind, {
    width: { value: width, log: true },
    shoulder: { label: 'Shoulders', value: shoulder, step: 0.5 },
  });
  return [...sizes, ...own, withLayerNames(page, paint), MIRROR];
}

function rampTool(page: Page): ToolEntry {
  const settings = stripFields(page, 'ramp', 8, 6);
  let gesture: RampGesture | undefined;
  return {
    id: 'ramp',
    label: 'Ramp',
    icon: RampIcon,
    group: 'shape',
    shortcut: 'L',
    description: 'Joins two places at an even grade.',
    hint: () =>
      gesture?.slope === undefined ? 'Drag: from one end to the other' : `Slope: ${gesture.slope}°`,
    settings,
    gesture: ({ editor, values }) =>
      (gesture = new RampGesture(editor, guidesIn(page, 'ramp'), () => ({
        ...parametersIn(settings, values),
        ...mirrorField(values, editor),
      }))),
  };
}

type Look = Pick<ToolEntry, 'label' | 'icon' | 'shortcut' | 'description'> & {
  settings: Field[];
  /** More controls for the picked spline. */
  pickedPanel?: (gesture: SplineGesture) => unknown;
};

function splineTool(page: Page, kind: Tool<Spline>, look: Look): ToolEntry {
  const { editor } = page;
  const id = kind.name;
  let gesture: SplineGesture | undefined;
  let timer: number | undefined;
  editor.changed.on(() => {
    clearTimeout(timer);
    if (editor.toolId === id) timer = window.setTimeout(() => gesture?.applySettings(), SETTLE_MS);
  });
  const current = () => (editor.toolId === id ? gesture : undefined);
  page.selections.add({
    kind: id,
    id: () => current()?.pickedStroke,
    pick(stroke) {
      page.tools.select(id);
      current()?.pick({ stroke, index: 0 });
    },
  });

  const action = (label: string, act: (gesture: SplineGesture) => void, kind?: 'danger') =>
    button({
      label,
      kind,
      onClick() {
        if (gesture) act(gesture);
        page.refresh();
      },
    });
  return {
    ...look,
    id,
    group: 'shape',
    hint: () => SPLINE_HINTS[gesture?.state ?? 'idle'],
    panel: () =>
      !gesture || gesture.state === 'idle'
        ? nothing
        : [
            gesture.isSculptedOver
              ? [
                  notice(
                    'warning',
                    `The land here was changed after this ${id} was laid, so the ${id} is not cut into it.`,
                  ),
                  action('Lay again on top', (gesture) => gesture.layAgain()),
                ]
              : nothing,
            look.pickedPanel?.(gesture),
            action('Finish', (gesture) => gesture.pick(undefined)),
            action('Remove the point', (gesture) => gesture.removePoint()),
            action(`Remove the ${id}`, (gesture) => gesture.removeSpline(), 'danger'),
          ],
    gesture: ({ values }) =>
      (gesture = new SplineGesture(editor, guidesIn(page, id), {
        kind,
        settings: () => parametersIn(look.settings, values),
        setSetting: (name, value) => editor.setSetting(id, name, value),
        fields: () => mirrorField(values, editor),
      })),
  };
}

/** The picked point's width and depth, and the river's look. A slider shares its value when it is let go. */
function riverControls(page: Page): (gesture: SplineGesture) => unknown {
  let tried: Partial<Knot & WaterLook> = {};
  const onTry = (fields: typeof tried) => {
    tried = fields;
    page.refresh();
  };
  const share = (change: () => void) => {
    onTry({});
    page.attempt(change);
  };
  return (gesture) => {
    if (!gesture.pickedPoint) return nothing;
    const { edit, index } = gesture.pickedPoint;
    const { cell } = page.editor;
    const size = (name: KnotSize) => ({
      value: tried[name] ?? knotsIn(edit)[index][name] ?? (edit[name] as number),
      onInput: (metres: number) => onTry({ [name]: metres }),
      onChange: (metres: number) => share(() => gesture.resizePoint(name, metres)),
    });
    const [widths, depths] = [river.parameters.width.info, river.parameters.depth.info];
    return riverPanel({
      point: index + 1,
      width: { ...size('width'), min: widths.min! * cell, max: widths.max! * cell },
      depth: {
        ...size('depth'),
        min: 0,
        max: depths.max!,
        slides: { min: 0, max: Math.min(depths.max!, 10 * cell) },
      },
      look: {
        value: lookOver(page.view.environment.settings.water, { ...edit, ...tried }),
        onTry,
        onChange: (fields) => share(() => gesture.amend(fields)),
        onReset: hasOwnLook(edit as Partial<WaterLook>)
          ? () => share(() => gesture.amend({ color: undefined, clarity: undefined, glow: undefined }))
          : undefined,
      },
    });
  };
}

export function addPaths(page: Page): void {
  page.tools.add(rampTool(page));
  page.tools.add(
    splineTool(page, road, {
      label: 'Road',
      icon: RoadIcon,
      shortcut: 'O',
      pickedPanel: ({ pickedStroke }) => roadDetailsPanel(page, pickedStroke),
      description: 'Lays a road along a curve that stays editable.',
      settings: stripFields(
        page,
        'road',
        6,
        6,
        fieldsOf('road', { maxSlope: { label: 'Steepest', step: 1 } }),
      ),
    }),
  );
  page.tools.add(
    splineTool(page, river, {
      label: 'River',
      icon: RiverIcon,
      shortcut: 'N',
      pickedPanel: riverControls(page),
      description: 'Carves a river, always downhill, along a curve that stays editable.',
      settings: stripFields(
        page,
        'river',
        9,
        10,
        fieldsOf('river', { depth: { min: 0.1, max: 30, log: true, perCell: true } }),
      ),
    }),
  );
}
