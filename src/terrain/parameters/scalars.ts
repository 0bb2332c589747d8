import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { readVarInt, readVarUint } from 'lib0/decoding';
import { writeUint8Array, writeVarInt, writeVarString, writeVarUint } from 'lib0/encoding';
import { readBytes } from '../../base/bytes.js';
import { MAX_HEIGHT_METRES, UNITS_PER_METRE } from '../space.js';
import { type Parameter, refuse, withDefault } from './parameter.js';

/** Positions and lengths are stored in sixteenths of a cell. */
export const STEPS_PER_CELL = 16;

interface Range {
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
}

const isWithin = (value: unknown, min: number, max: number): value is number =>
  typeof value === 'number' && value >= min && value <= max;

/** Adding zero turns −0 into 0, so that equal values have equal bytes. */
export const quantise = (value: number, steps: number): number => Math.round(value * steps) / steps + 0;

/** Stored in whole multiples of 1/`steps`. */
export function number(
  description: string,
  { steps = 10_000, ...range }: Range & { steps?: number },
): Parameter<number> {
  const { min, max, unit } = range;
  const checked = (value: unknown) =>
    isWithin(value, min, max)
      ? value
      : refuse(value, `a number from ${min} to ${max}${unit ? ` ${unit}` : ''}`);
  return {
    info: { type: 'number', description, ...range },
    parse: (json) => quantise(checked(json), steps),
    toJson: (value) => value,
    write: (encoder, value) => writeVarInt(encoder, Math.round(value * steps)),
    read: (decoder) => checked(readVarInt(decoder) / steps + 0),
  };
}

export function integer(description: string, range: Range): Parameter<number> {
  const { min, max } = range;
  return {
    ...number(description, { ...range, steps: 1 }),
    info: { type: 'integer', description, ...range },
    parse: (json) =>
      isWithin(json, min, max) && Number.isInteger(json)
        ? json + 0
        : refuse(json, `a whole number from ${min} to ${max}`),
  };
}

/** Metres in a script; cells in the value and in the range. */
export function length(description: string, { min, max }: Range): Parameter<number> {
  return {
    ...number(description, { min, max, steps: STEPS_PER_CELL }),
    info: { type: 'length', description, min, max, unit: 'cells' },
    parse: (json, cell) =>
      isWithin(json, min * cell, max * cell)
        ? quantise(json / cell, STEPS_PER_CELL)
        : refuse(json, `a length from ${min * cell} to ${max * cell} m`),
    toJson: (value, cell) => value * cell,
  };
}

/** Metres, to the precision of the stored heights. */
export function height(description: string): Parameter<number> {
  const range = { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, unit: 'm' };
  return {
    ...number(description, { ...range, steps: UNITS_PER_METRE }),
    info: { type: 'height', description, ...range },
  };
}

/** Stored by position: a later release may add options only at the end, in a new tool version. */
export function choice<const T extends string | number>(
  description: string,
  options: readonly T[],
): Parameter<T> {
  const expected = `one of ${options.join(', ')}`;
  return {
    info: { type: 'choice', description, options },
    parse: (json) =>
      options.find((option) => option === (typeof json === 'string' ? json.toLowerCase() : json)) ??
      refuse(json, expected),
    toJson: (value) => value,
    write: (encoder, value) => writeVarUint(encoder, options.indexOf(value)),
    read: (decoder) => options[readVarUint(decoder)] ?? refuse('another', expected),
  };
}

export function boolean(description: string): Parameter<boolean> {
  return {
    info: { type: 'boolean', description },
    parse: (json) => (typeof json === 'boolean' ? json : refuse(json, 'true or false')),
    toJson: (value) => value,
    write: (encoder, value) => writeVarUint(encoder, Number(value)),
    read: (decoder) => readVarUint(decoder) !== 0,
  };
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

interface TextRules {
  readonly min?: number;
  readonly max: number;
  readonly pattern?: { readonly test: RegExp; readonly name: string };
}

export function text(description: string, { min = 0, max, pattern }: TextRules): Parameter<string> {
  const checked = (value: unknown) =>
    typeof value === 'string' && isWithin(value.length, min, max) && (pattern?.test.test(value) ?? true)
      ? value
      : refuse(value, pattern?.name ?? `text of ${min} to ${max} characters`);
  return {
    info: { type: 'text', description, min, max },
    parse: checked,
    toJson: (value) => value,
    write: writeVarString,
    read: (decoder) => checked(utf8.decode(readBytes(decoder, readVarUint(decoder)))),
  };
}

/** `byteCount` bytes, as lower-case hexadecimal. */
export function hex(description: string, byteCount: number, type = 'hex'): Parameter<string> {
  const pattern = new RegExp(`^[0-9a-f]{${2 * byteCount}}$`, 'i');
  return {
    info: { type, description },
    parse: (json) =>
      typeof json === 'string' && pattern.test(json)
        ? json.toLowerCase()
        : refuse(json, `${2 * byteCount} hexadecimal digits`),
    toJson: (value) => value,
    write: (encoder, value) => writeUint8Array(encoder, hexToBytes(value)),
    read: (decoder) => bytesToHex(readBytes(decoder, byteCount)),
  };
}

/** An asset's hash. The tool lists it in its `assets` too. */
export const asset = (description: string): Parameter<string> => hex(description, 32, 'asset');

export function color(description: string): Parameter<string> {
  const parameter = text(description, {
    max: 7,
    pattern: { test: /^#[0-9a-f]{6}$/i, name: 'a colour like #e69f00' },
  });
  return {
    ...parameter,
    info: { type: 'color', description },
    parse: (json) => parameter.parse(json, 1).toLowerCase(),
  };
}

/** A stroke's id: its replica, a full stop, and its number there. */
export function strokeId(description: string): Parameter<string> {
  const pattern = { test: /^[0-9a-f]{16}\.(0|[1-9]\d{0,14})$/, name: "a stroke's id" };
  return { ...text(description, { max: 32, pattern }), info: { type: 'stroke', description } };
}

/** 0 where a script omits it. */
export const seed = (description: string): Parameter<number> =>
  withDefault(integer(description, { min: 0, max: 2 ** 32 - 1 }), 0);
