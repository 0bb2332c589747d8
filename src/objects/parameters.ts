/** The kinds of value that only objects and markers have. */
import { clamp } from '../base/clamp.js';
import { inEdit } from '../base/input-error.js';
import type { Triple } from '../base/vectors.js';
import { isRecord, list, number, type Parameter, refuse, text } from '../terrain/parameters/index.js';
import { type Bounds, CELL_LIMIT } from '../terrain/space.js';
import { BUILT_IN_MODELS, isBuiltIn } from './models.js';
import type { PropertyValue } from './types.js';

export const MIN_SCALE = 0.001;
export const MAX_SCALE = 10_000;
export const MAX_OBJECT_NAME_LENGTH = 60;
export const MAX_PROPERTIES = 64;
export const MAX_PROPERTY_LENGTH = 1000;

export type Spot = readonly [x: number, z: number];

/** Metres, to a millimetre: sixteenths of a cell are too coarse for fitting walls together. */
export function spot(description: string): Parameter<Spot> {
  const metres = number('', { min: -1e9, max: 1e9, unit: 'm', steps: 1000 });
  const pair = list(description, metres, { min: 2, max: 2 }) as Parameter<Spot>;
  return {
    ...pair,
    info: { type: 'point', description },
    parse(json, cell) {
      const value = pair.parse(json, cell);
      const isInReach = value.every((metres) => Math.abs(metres) <= CELL_LIMIT * cell);
      return isInReach ? value : refuse(json, `a position within ±${CELL_LIMIT * cell} m`);
    },
  };
}

/** The vertices around a spot. */
export function boundsAt([x, z]: Spot, cell: number): Bounds {
  const [minX, minZ] = [x, z].map((metres) => Math.floor(clamp(metres / cell, -CELL_LIMIT, CELL_LIMIT - 1)));
  return { minX, minZ, maxX: minX + 1, maxZ: minZ + 1 };
}

/** A script may give one number for all three axes. */
export function scale(description: string): Parameter<Triple> {
  const factor = number('', { min: MIN_SCALE, max: MAX_SCALE, steps: 1000 });
  const triple = list(description, factor, { min: 3, max: 3 }) as Parameter<Triple>;
  return {
    ...triple,
    parse: (json, cell) =>
      triple.parse(typeof json === 'number' ? Array(3).fill(factor.parse(json, cell)) : json, cell),
  };
}

/** One of `names`, or the hash of an imported model. */
export function model(description: string, names: readonly string[] = BUILT_IN_MODELS): Parameter<string> {
  const test = new RegExp(`^(${names.join('|')}|[0-9a-f]{64})$`);
  const name = `one of ${names.join(', ')}, or the hash of an imported model`;
  const parameter = text(description, { max: 64, pattern: { test, name } });
  return {
    ...parameter,
    info: { type: 'model', description, options: names },
    parse: (json) => parameter.parse(typeof json === 'string' ? json.toLowerCase() : json, 1),
  };
}

export const assetsAmong = (models: readonly (string | undefined)[]): string[] =>
  models.filter((model): model is string => model !== undefined && !isBuiltIn(model));

/** `null` removes a property. */
export type PropertyChanges = Readonly<Record<string, PropertyValue | null>>;

function checkProperties(json: unknown): PropertyChanges {
  if (!isRecord(json)) refuse(json, 'an object like {"team":"red"}');
  const entries = Object.entries(json);
  if (entries.length > MAX_PROPERTIES) refuse(entries.length, `at most ${MAX_PROPERTIES} properties`);
  for (const [key, value] of entries) {
    if (key.length < 1 || key.length > MAX_OBJECT_NAME_LENGTH)
      refuse(key, `a name of 1 to ${MAX_OBJECT_NAME_LENGTH} characters`);
    const isText = typeof value === 'string' && value.length <= MAX_PROPERTY_LENGTH;
    if (isText || value === null || typeof value === 'boolean' || Number.isFinite(value)) continue;
    inEdit(key, () =>
      refuse(value, `a number, true, false, null or text of at most ${MAX_PROPERTY_LENGTH} characters`),
    );
  }
  return Object.fromEntries(entries) as PropertyChanges;
}

/** Stored as JSON text. */
export function properties(description: string): Parameter<PropertyChanges> {
  const stored = text(description, {
    max: 8 * MAX_PROPERTIES * (MAX_OBJECT_NAME_LENGTH + MAX_PROPERTY_LENGTH),
  });
  return {
    info: { type: 'properties', description, max: MAX_PROPERTIES },
    parse: checkProperties,
    toJson: (value) => value,
    write: (encoder, value) => stored.write(encoder, JSON.stringify(value)),
    read: (decoder) => checkProperties(JSON.parse(stored.read(decoder))),
  };
}
