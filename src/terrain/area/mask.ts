/** A mask: where an edit may act. The edit carries it, so nothing that happens later changes what the edit did. */
import { entryOf } from '../../base/collections.js';
import { list, optional, type Parameter, record, STEPS_PER_CELL, text } from '../parameters/index.js';
import { hash } from '../presets/noise.js';
import { TILE_VERTICES } from '../space.js';
import { type Area, areaFields, areaOf, areaParameter, checkArea } from './area.js';
import type { Outline } from './outline.js';
import { AreaShape, FULL_TILE } from './shape.js';

export const MAX_EXCLUSIONS = 1024;

export interface Exclusion extends Area {
  /** The id of the lock that it was taken from, if it was. */
  readonly lock?: string | undefined;
}

export interface Mask {
  /** The edit acts only here. */
  readonly inside?: Area | undefined;
  /** It leaves these alone. */
  readonly outside?: readonly Exclusion[] | undefined;
}

export const maskParameter: Parameter<Mask> = record('Where the edit may act.', {
  inside: optional(areaParameter('It acts only in this area.')),
  outside: optional(
    list(
      'It leaves these areas alone.',
      record('An area.', {
        ...areaFields,
        lock: optional(text('Filled in: the lock that it stands for.', { min: 1, max: 64 })),
      }),
      { max: MAX_EXCLUSIONS },
    ),
  ),
});

export function checkMask({ inside, outside = [] }: Mask): void {
  for (const area of inside ? [inside, ...outside] : outside) checkArea(area);
}

/** A weight for each of a tile's vertices. Undefined if all are 0, and `FULL_TILE` if all are 1. */
export type TileWeights = Float32Array | undefined;

export function multiplied(a: TileWeights, b: TileWeights): TileWeights {
  if (!a || !b) return undefined;
  return a === FULL_TILE ? b : b === FULL_TILE ? a : a.map((weight, index) => weight * b[index]);
}

function complement(weights: TileWeights): TileWeights {
  if (!weights || weights === FULL_TILE) return weights ? undefined : FULL_TILE;
  const rest = new Float32Array(TILE_VERTICES);
  for (let index = 0; index < TILE_VERTICES; index++) rest[index] = 1 - weights[index];
  return rest;
}

const KEPT_SHAPES = 64;
const recentShapes = new Map<string, AreaShape>();
const shapes = new WeakMap<Area, AreaShape>();

/** Equal areas have equal keys. */
export function keyOfArea({ outline = [], feather, parts = [], invert = false }: Area): string {
  const keyOf = (corners: Outline) =>
    corners.map(({ x, z }) => `${STEPS_PER_CELL * x} ${STEPS_PER_CELL * z}`).join(' ');
  return [feather, invert, keyOf(outline), ...parts.map((part) => part.mode + keyOf(part.outline))].join();
}

/** An area's shape. The same area recurs in every piece and preview of a stroke, so recent shapes are kept. */
export function shapeOf(area: Area): AreaShape {
  if (recentShapes.size > KEPT_SHAPES) recentShapes.clear();
  const shape = shapes.get(area) ?? entryOf(recentShapes, keyOfArea(area), () => new AreaShape(areaOf(area)));
  shapes.set(area, shape);
  return shape;
}

/** A mask made ready for questions. Positions are in cells. */
export class MaskShape {
  private readonly inside: AreaShape | undefined;
  private readonly outside: readonly AreaShape[];

  constructor({ inside, outside = [] }: Mask) {
    this.inside = inside && shapeOf(inside);
    this.outside = outside.map(shapeOf);
  }

  readonly tileWeights = (key: number): TileWeights =>
    this.outside.reduce(
      (weights, shape) => weights && multiplied(weights, complement(shape.tileWeights(key))),
      this.inside ? this.inside.tileWeights(key) : FULL_TILE,
    );

  weightAt(x: number, z: number): number {
    return this.outside.reduce(
      (weight, shape) => weight * (1 - shape.weightAt(x, z)),
      this.inside?.weightAt(x, z) ?? 1,
    );
  }

  /** Whether the edit may act on one thing at this place. Feathers do not count. */
  allows(x: number, z: number): boolean {
    return (this.inside?.contains(x, z) ?? true) && !this.outside.some((shape) => shape.contains(x, z));
  }

  /** The same for one of many scattered things, which thin out over a feather. A place always gets the same answer. */
  allowsByChance(x: number, z: number): boolean {
    return (hash(Math.round(16 * x), Math.round(16 * z), 0) >>> 0) / 2 ** 32 < this.weightAt(x, z);
  }
}
