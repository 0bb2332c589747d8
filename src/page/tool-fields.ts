import { clamp } from '../base/clamp.js';
import { builtInKinds } from '../doc/kinds/index.js';
import type { ChoiceField, Field, NumberField, ToggleField, SettingValues } from '../editor/settings.js';
import { sentenceCase } from '../editor/wording.js';
import type { ParameterInfo } from '../terrain/parameters/index.js';

type Overrides = Partial<Omit<NumberField, 'type'> | Omit<ToggleField, 'type'> | Omit<ChoiceField, 'type'>>;

function fieldOf(name: string, info: ParameterInfo): Field {
  const base = { name, label: sentenceCase(name), description: info.description };
  if (info.type === 'boolean') return { ...base, type: 'toggle', value: info.default === true };
  if (info.options) {
    const options = info.options.map((value) => ({ value, label: sentenceCase(String(value)) }));
    return { ...base, type: 'choice', options, value: (info.default ?? info.options[0]) as string | number };
  }
  const { min, max, type } = info;
  if (!['number', 'integer', 'length', 'height'].includes(type) || min === undefined || max === undefined) {
    throw new Error(`The parameter ${name} is a ${type}, which has no control.`);
  }
  const value = (info.default as number | undefined) ?? clamp(0, min, max);
  const perCell = type === 'length';
  const [step, unit] = [type === 'integer' ? 1 : undefined, perCell ? 'm' : info.unit];
  return { ...base, type: 'number', value, min, max, step, unit, perCell };
}

/**
 * Settings for the named parameters of a kind of edit, in the order given. Type, range, unit and tooltip come
 * from the parameter's description, unless overridden.
 */
export function fieldsOf(kind: string, wanted: Record<string, Overrides>): Field[] {
  return Object.entries(wanted).map(([name, overrides]) => {
    const parameter = builtInKinds.scriptTools.get(kind)?.parameters[name];
    if (!parameter) throw new Error(`The edit ${kind} has no parameter ${name}.`);
    return { ...fieldOf(name, parameter.info), ...overrides } as Field;
  });
}

/** A number setting that is no edit's parameter. */
export const numberSetting = (
  name: string,
  label: string,
  [min, value, max]: [min: number, usual: number, max: number],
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

/** For a power that is a share of the way, and never none of it. */
export const share = (value: number): Overrides => ({ value, min: 0.01, step: 0.01 });

/** The settings that go into an edit by name. */
export const parametersIn = (settings: readonly Field[], values: SettingValues): SettingValues =>
  Object.fromEntries(settings.filter(({ local }) => !local).map(({ name }) => [name, values[name]]));
