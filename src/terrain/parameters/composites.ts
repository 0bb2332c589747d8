import { readVarUint } from 'lib0/decoding';
import { writeVarUint } from 'lib0/encoding';
import { readCount } from '../../base/bytes.js';
import { inEdit, InputError } from '../../base/input-error.js';
import { type Fields, type Parameter, refuse, shown, type Values } from './parameter.js';

export function optional<T>(parameter: Parameter<T>): Parameter<T | undefined> {
  return {
    info: { ...parameter.info, optional: true },
    parse: (json, cell) => (json === undefined ? undefined : parameter.parse(json, cell)),
    toJson: (value, cell) => (value === undefined ? undefined : parameter.toJson(value, cell)),
    write(encoder, value) {
      writeVarUint(encoder, Number(value !== undefined));
      if (value !== undefined) parameter.write(encoder, value);
    },
    read: (decoder) => (readVarUint(decoder) === 0 ? undefined : parameter.read(decoder)),
  };
}

/** `of` must take at least a byte. */
export function list<T>(
  description: string,
  of: Parameter<T>,
  { min = 0, max }: { min?: number; max: number },
): Parameter<readonly T[]> {
  const expected = min === max ? `a list of ${max}` : `a list of ${min} to ${max} entries`;
  const checked = (count: number) => (count >= min && count <= max ? count : refuse(count, expected));
  return {
    info: { type: 'list', description, min, max, of: of.info },
    parse(json, cell) {
      if (!Array.isArray(json)) refuse(json, expected);
      checked(json.length);
      return Array.from(json, (entry, index) => inEdit(`entry ${index + 1}`, () => of.parse(entry, cell)));
    },
    toJson: (values, cell) => values.map((value) => of.toJson(value, cell)),
    write(encoder, values) {
      writeVarUint(encoder, values.length);
      for (const value of values) of.write(encoder, value);
    },
    read: (decoder) => Array.from({ length: checked(readCount(decoder)) }, () => of.read(decoder)),
  };
}

export const isRecord = (json: unknown): json is Record<string, unknown> =>
  typeof json === 'object' && json !== null && !Array.isArray(json);

/** Fields are stored in the order given. A script may write their names in any letter case. */
export function record<F extends Fields>(description: string, fields: F): Parameter<Values<F>> {
  const entries = Object.entries(fields);
  const names = new Map(entries.map(([name]) => [name.toLowerCase(), name]));
  const build = (valueOf: (name: string, field: Parameter<unknown>) => unknown) => {
    const values: Record<string, unknown> = {};
    for (const [name, field] of entries) {
      const value = valueOf(name, field);
      if (value !== undefined) values[name] = value;
    }
    return values as Values<F>;
  };

  function byFieldName(json: Record<string, unknown>): Map<string, unknown> {
    const given = new Map<string, unknown>();
    for (const [key, value] of Object.entries(json)) {
      if (value === undefined) continue;
      const name = names.get(key.toLowerCase());
      if (!name)
        throw new InputError(
          `unknown field ${shown(key)}. The fields are ${[...names.values()].join(', ')}.`,
        );
      if (given.has(name)) throw new InputError(`${name} is given twice.`);
      given.set(name, value);
    }
    return given;
  }

  return {
    info: {
      type: 'record',
      description,
      fields: Object.fromEntries(entries.map(([name, { info }]) => [name, info])),
    },
    parse(json, cell) {
      const given = byFieldName(isRecord(json) ? json : refuse(json, 'an object'));
      return build((name, field) => {
        const value = given.has(name) ? given.get(name) : field.info.default;
        if (value === undefined && !field.info.optional) throw new InputError(`${name} is missing.`);
        return inEdit(name, () => field.parse(value, cell));
      });
    },
    toJson: (values, cell) => build((name, field) => field.toJson(values[name], cell)),
    write(encoder, values) {
      for (const [name, field] of entries) field.write(encoder, values[name]);
    },
    read: (decoder) => build((_name, field) => field.read(decoder)),
  };
}
