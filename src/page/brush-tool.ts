import { builtInKinds } from '../doc/kinds/index.js';
import { BrushGesture, type BrushMode } from '../editor/brush-gesture.js';
import type { Editor } from '../editor/editor.js';
import type { GroundPoint } from '../editor/gesture.js';
import type { Field, SettingValues } from '../editor/settings.js';
import type { EditJson } from '../terrain/tool.js';
import type { ToolEntry } from '../ui/tools/tools.js';
import { LIMITS, limitsField, MIRROR, mirrorField } from './brush-options.js';
import { fieldsOf, parametersIn } from './tool-fields.js';

const radius = { shared: true, max: 512, step: undefined };
/** A length as a setting shows it. */
export const roundedLength = (metres: number) => Number(metres.toPrecision(3));

/** Every brush has the same rings, so changing tools never changes their size. */
const RINGS = fieldsOf('raise', {
  outer: {
    ...radius,
    label: 'Outer radius',
    value: 28,
    min: 1,
    log: true,
    adjust: ({ outer }, before) => ({
      inner: roundedLength((Number(before.inner) * Number(outer)) / Number(before.outer)),
    }),
  },
  inner: {
    ...radius,
    label: 'Inner radius',
    value: 4,
    ceiling: 'outer',
  },
});
const FALLOFF = fieldsOf('raise', { falloff: { value: 'smooth', shared: true, advanced: true } });

const MAX_REACH = 64;
/** A brush smooths forms of about this part of its radius. */
const REACH_PER_RADIUS = 1 / 6;

/** The smoothing reach, in cells, at which a brush of this size visibly softens what it covers. */
export function reachFor(outerMetres: number, cell: number): number {
  const wanted = Math.max(1, (outerMetres / cell) * REACH_PER_RADIUS);
  return Math.min(MAX_REACH, 2 ** Math.floor(Math.log2(wanted)));
}

export interface BrushOptions extends Omit<ToolEntry, 'gesture' | 'hint'> {
  /** The kind of edit, if that is not `id`. */
  readonly kind?: string;
  /** What a drag does, for the hint line. The label if omitted. */
  readonly verb?: string;
  /** Fields to add to the edit, or replace in it, beside the settings that are not `local`. */
  readonly edit?: (values: SettingValues, start: GroundPoint, editor: Editor) => Record<string, unknown>;
  /** What changes in the edit while Shift is held. */
  readonly inverse?: {
    readonly verb: string;
    readonly edit: Record<string, unknown> | ((values: SettingValues) => object);
  };
  /** Its own settings of size, in place of the shared rings and falloff. */
  readonly rings?: readonly Field[];
  /** The distance between dabs, as a part of the outer radius. */
  readonly spacing?: number;
}

/** A round brush: its rings, its settings, and the keys that every brush has. */
export function brushTool(options: BrushOptions): ToolEntry {
  const { id, kind = id, verb = options.label.toLowerCase(), inverse, spacing } = options;
  const modifiers = builtInKinds.scriptTools.get(kind)?.parameters.mirror ? [MIRROR, ...LIMITS] : [];
  const { rings = RINGS } = options;
  const settings: Field[] = [
    ...rings,
    ...(options.settings ?? []),
    ...(options.rings ? [] : FALLOFF),
    ...modifiers,
  ];

  function editOf(editor: Editor, mode: BrushMode, start: GroundPoint): EditJson {
    const values = editor.settings(id);
    if (mode === 'smooth' && id !== 'smooth') {
      const { outer, inner, falloff, power, wide } = editor.settings('smooth');
      const reach = wide ? reachFor(Number(outer), editor.cell) : 1;
      return { tool: 'smooth', outer, inner, falloff, power, reach, ...mirrorField(values, editor) };
    }
    const inverted = typeof inverse?.edit === 'function' ? inverse.edit(values) : inverse?.edit;
    return {
      tool: kind,
      ...parametersIn(settings, values),
      ...mirrorField(values, editor),
      ...limitsField(values),
      ...options.edit?.(values, start, editor),
      ...(mode === 'inverse' && inverted),
    };
  }

  const hints = [`Drag: ${verb}`, inverse && `Shift: ${inverse.verb}`, id !== 'smooth' && 'KeyE: smooth'];
  return {
    ...options,
    settings,
    hint: hints.filter(Boolean).join(' · '),
    gesture: ({ editor, values }) =>
      new BrushGesture(editor, {
        radii: () => ({ inner: Number(values.inner ?? values.outer), outer: Number(values.outer) }),
        edit: (mode, start) => editOf(editor, mode, start),
        spacing,
      }),
  };
}
