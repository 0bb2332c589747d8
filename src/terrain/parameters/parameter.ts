import type { Decoder } from 'lib0/decoding';
import type { Encoder } from 'lib0/encoding';
import { InputError } from '../../base/input-error.js';

/** A parameter as plain data: what `terrajam tools`, the settings panel and the tests' generator read. */
export interface ParameterInfo {
  readonly type: string;
  readonly description: string;
  /** For a `length` the range is in cells; for text and lists it bounds the length. */
  readonly min?: number;
  readonly max?: number;
  readonly unit?: string;
  readonly options?: readonly (string | number)[];
  /** As in a script. */
  readonly default?: unknown;
  readonly optional?: boolean;
  readonly of?: ParameterInfo;
  readonly fields?: Readonly<Record<string, ParameterInfo>>;
}

/** One kind of value in an edit. Reading what was written gives the same value; both ways in are checked. */
export interface Parameter<T> {
  readonly info: ParameterInfo;
  /** From a script's JSON, in metres, to the quantised value. `cell` is the world's metres a cell. */
  parse(json: unknown, cell: number): T;
  toJson(value: T, cell: number): unknown;
  write(encoder: Encoder, value: T): void;
  read(decoder: Decoder): T;
}

export type Fields = Readonly<Record<string, Parameter<unknown>>>;
export type ValueOf<P> = P extends Parameter<infer T> ? T : never;
export type Values<F extends Fields> = { readonly [Name in keyof F]: ValueOf<F[Name]> };

/** A bad value, short enough for a message. */
export function shown(value: unknown): string {
  const text = typeof value === 'object' || typeof value === 'string' ? safeJson(value) : undefined;
  const full = text ?? String(value);
  return full.length > 60 ? `${full.slice(0, 60)}…` : full;
}

function safeJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

export function refuse(value: unknown, expected: string): never {
  throw new InputError(`expected ${expected}, but got ${shown(value)}.`);
}

/** `json` stands in where a script omits the parameter. */
export function withDefault<T>(parameter: Parameter<T>, json: unknown): Parameter<T> {
  return { ...parameter, info: { ...parameter.info, default: json } };
}
