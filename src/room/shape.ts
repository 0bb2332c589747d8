/** Checks for JSON from peers. Each returns the value with nothing but the expected parts, or throws. */
import { InputError } from '../base/input-error.js';

export type Shape<T> = (value: unknown) => T;

function refuse(expected: string): never {
  throw new InputError(`Expected ${expected}.`);
}

/** Larger than any place or length in a world. */
const FAR = 1e9;

export const numberShape =
  (min = -FAR, max = FAR): Shape<number> =>
  (value) =>
    typeof value === 'number' && value >= min && value <= max
      ? value
      : refuse(`a number from ${min} to ${max}`);

export const flag: Shape<boolean> = (value) => (typeof value === 'boolean' ? value : refuse('true or false'));

export const textShape =
  (maxLength: number): Shape<string> =>
  (value) =>
    typeof value === 'string' && value.length <= maxLength
      ? value
      : refuse(`text of at most ${maxLength} characters`);

export const matching =
  (pattern: RegExp): Shape<string> =>
  (value) =>
    typeof value === 'string' && pattern.test(value) ? value : refuse(`text like ${pattern}`);

export const listOf =
  <T>(item: Shape<T>, maxLength: number): Shape<T[]> =>
  (value) =>
    Array.isArray(value) && value.length <= maxLength
      ? value.map((entry) => item(entry))
      : refuse(`a list of at most ${maxLength}`);

export const pointShape: Shape<[number, number, number]> = (value) => {
  const [x, y, z] = listOf(numberShape(), 3)(value);
  return z === undefined ? refuse('three numbers') : [x, y, z];
};

/** Any object, unchecked inside: for values that their reader validates. */
export const anyObject: Shape<Record<string, unknown>> = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : refuse('an object');

type Shapes = Record<string, Shape<unknown>>;
export type ValuesOf<S extends Shapes> = { [Name in keyof S]: ReturnType<S[Name]> };

/** An object. Properties that are not named here are left out, so a later release may add some. */
export const recordShape =
  <Needed extends Shapes, Optional extends Shapes = Record<never, never>>(
    needed: Needed,
    optional?: Optional,
  ): Shape<ValuesOf<Needed> & Partial<ValuesOf<Optional>>> =>
  (value) => {
    const given = anyObject(value);
    const present = Object.entries(optional ?? {}).filter(([name]) => given[name] !== undefined);
    const entries = [...Object.entries(needed), ...present].map(([name, shape]) => [
      name,
      shape(given[name]),
    ]);
    return Object.fromEntries(entries) as ValuesOf<Needed> & Partial<ValuesOf<Optional>>;
  };
