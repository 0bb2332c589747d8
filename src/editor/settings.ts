/** The tools' settings: local to this device, and never part of the document. */
import { clamp } from '../base/clamp.js';

export type FieldValue = number | boolean | string;
export type SettingValues = Readonly<Record<string, FieldValue>>;

interface BaseField {
  readonly name: string;
  readonly label: string;
  readonly description?: string;
  /** One value serves every tool that has a shared field of this name. */
  readonly shared?: boolean;
  /** Steers the gesture, and is not a parameter of the edit. */
  readonly local?: boolean;
  /** Sits under "More" in the panel. */
  readonly advanced?: boolean;
  readonly visible?: (values: SettingValues) => boolean;
  /** What other fields become when this one changes. */
  readonly adjust?: (values: SettingValues, before: SettingValues) => SettingValues;
}

export interface NumberField extends BaseField {
  readonly type: 'number';
  /** The default. */
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly unit?: string;
  readonly log?: boolean;
  /** The part of the range that the slider spans, in cells' lengths unless the field is a count. */
  readonly slides?: { readonly min: number; readonly max: number };
  /** The default and the range are for 1 m cells, and grow with the world's. */
  readonly perCell?: boolean;
  /** The name of a field that this one never exceeds. */
  readonly ceiling?: string;
}

export interface ToggleField extends BaseField {
  readonly type: 'toggle';
  readonly value: boolean;
}

export interface ChoiceField extends BaseField {
  readonly type: 'choice';
  readonly value: string | number;
  readonly options: readonly { readonly value: string | number; readonly label: string }[];
}

export type Field = NumberField | ToggleField | ChoiceField;

/** A field with the range that it has beside these `values`, in a world of `cell` metres a cell. */
export function resolved(field: Field, values: SettingValues, cell: number): Field {
  if (field.type !== 'number') return field;
  const scale = field.perCell ? cell : 1;
  const max = field.ceiling ? Number(values[field.ceiling]) : field.max * scale;
  const value = Math.min(max, field.value * scale);
  const usual = field.unit ? cell : 1;
  const slides = field.slides && {
    min: Math.max(field.min, field.slides.min * usual),
    max: Math.min(max, field.slides.max * usual),
  };
  return { ...field, slides, value, min: field.min * scale, max, step: field.step && field.step * scale };
}

/** Stored values may be from another release, so anything that does not fit gives way to the default. */
function fit(field: Field, value: unknown): FieldValue {
  switch (field.type) {
    case 'number':
      return Number.isFinite(value) ? clamp(value as number, field.min, field.max) : field.value;
    case 'toggle':
      return typeof value === 'boolean' ? value : field.value;
    case 'choice':
      return field.options.find((option) => option.value === value)?.value ?? field.value;
  }
}

interface Configurable {
  readonly id: string;
  readonly settings?: readonly Field[];
}

export class ToolSettings {
  /** `chosen` holds what differs from the defaults, and can be stored as JSON. */
  constructor(
    private readonly cell: () => number,
    readonly chosen: Record<string, unknown> = {},
  ) {}

  /** A live view: it always gives the current values. */
  of(tool: Configurable): SettingValues {
    const values = {};
    for (const field of tool.settings ?? []) {
      const get = () => fit(resolved(field, values, this.cell()), this.chosen[this.keyOf(tool, field)]);
      Object.defineProperty(values, field.name, { get, enumerable: true });
    }
    return values;
  }

  set(tool: Configurable, name: string, value: FieldValue): void {
    const fieldNamed = (wanted: string) => {
      const field = tool.settings?.find((other) => other.name === wanted);
      if (!field) throw new Error(`The tool ${tool.id} has no setting ${wanted}.`);
      return field;
    };
    const field = fieldNamed(name);
    const values = this.of(tool);
    const before = { ...values };
    this.chosen[this.keyOf(tool, field)] = value;
    for (const [other, adjusted] of Object.entries(field.adjust?.(values, before) ?? {})) {
      this.chosen[this.keyOf(tool, fieldNamed(other))] = adjusted;
    }
  }

  private keyOf(tool: Configurable, field: Field): string {
    const scale = field.type === 'number' && field.perCell ? `@${this.cell()}` : '';
    return `${field.shared ? '' : tool.id}.${field.name}${scale}`;
  }
}
