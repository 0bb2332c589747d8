/** An area: a part of the land, given by outlines, with a feathered edge. */
import { InputError } from '../../base/input-error.js';
import {
  boolean,
  choice,
  length,
  list,
  optional,
  type Parameter,
  record,
  withDefault,
} from '../parameters/index.js';
import { type Bounds, grow } from '../space.js';
import { boundsOfCorners, type Outline, outline } from './outline.js';

export const MAX_FEATHER = 256;
export const MAX_AREA_PARTS = 64;
/** For all of an area's outlines together. */
export const MAX_AREA_POINTS = 4000;

export interface AreaPart {
  readonly mode: 'add' | 'subtract';
  readonly outline: Outline;
}

/** In cells. The values of any edit that has `areaFields` are an Area. */
export interface Area {
  /** Without one, the area starts as the whole map. */
  readonly outline?: Outline | undefined;
  /** How far outside its edge the area fades to nothing. */
  readonly feather: number;
  /** Added to the outline or taken from it, in order. */
  readonly parts?: readonly AreaPart[] | undefined;
  /** Swaps inside and outside, after the parts. */
  readonly invert?: boolean | undefined;
}

export const WHOLE_MAP: Area = { feather: 0 };

/** Spread these into a tool's parameters, and call `checkArea` from its `check`. */
export const areaFields = {
  outline: optional(outline('The edge of the area: [[x, z], …]. Without one it is the whole map.')),
  feather: withDefault(length('How far outside its edge the area fades.', { min: 0, max: MAX_FEATHER }), 0),
  parts: optional(
    list(
      'Further outlines, which are added or subtracted in order.',
      record('An outline, and what it does.', {
        mode: withDefault(
          choice('Whether it adds to the area or takes from it.', ['add', 'subtract']),
          'add',
        ),
        outline: outline('Its edge: [[x, z], …].'),
      }),
      { max: MAX_AREA_PARTS },
    ),
  ),
  invert: optional(boolean('Takes all that lies outside instead.')),
};

/** An area as one parameter. */
export const areaParameter = (description: string): Parameter<Area> => record(description, areaFields);

/** Only the area, out of an edit's values. */
export const areaOf = ({ outline, feather, parts, invert }: Area): Area => ({
  outline,
  feather,
  parts,
  invert,
});

/** The area's fields as a script writes them, in metres, for spreading into an edit. */
export const areaToJson = (area: Area, cell: number): Record<string, unknown> =>
  areaParameter('').toJson(area, cell) as Record<string, unknown>;

/** Reads the fields of an area as a script writes them. Throws an InputError. */
export function parseArea(json: unknown, cell: number): Area {
  const area = areaParameter('').parse(json, cell);
  checkArea(area);
  return area;
}

export const outlinesOf = ({ outline, parts = [] }: Area): Outline[] => [
  ...(outline ? [outline] : []),
  ...parts.map((part) => part.outline),
];

export function checkArea(area: Area): void {
  const count = outlinesOf(area).reduce((sum, { length }) => sum + length, 0);
  if (count > MAX_AREA_POINTS)
    throw new InputError(`${count} points are past the limit of ${MAX_AREA_POINTS} for an area.`);
}

/** The area with an outline added or subtracted, whether or not it is inverted. */
export function withPart(area: Area, mode: AreaPart['mode'], outline: Outline): Area {
  const adds = (mode === 'add') !== Boolean(area.invert);
  return { ...area, parts: [...(area.parts ?? []), { mode: adds ? 'add' : 'subtract', outline }] };
}

export const inverted = (area: Area): Area => ({ ...area, invert: area.invert ? undefined : true });

/** Whether it takes in all the land beyond its outlines, however far that goes. */
export const isUnbounded = ({ outline, invert }: Area): boolean => !outline !== Boolean(invert);

/** The rectangle around the outlines that give the area its extent, without the feather. Undefined if it has none. */
export function outlineBounds(area: Area): Bounds | undefined {
  if (isUnbounded(area)) return undefined;
  const widening = area.invert ? 'subtract' : 'add';
  const parts = area.parts?.filter(({ mode }) => mode === widening);
  const corners = outlinesOf({ ...area, parts }).flat();
  return corners.length > 0 ? boundsOfCorners(corners) : undefined;
}

/** The vertices that may have a weight. Undefined if the area is unbounded, or has no outline that gives it any land. */
export function boundsOfArea(area: Area): Bounds | undefined {
  const bounds = outlineBounds(area);
  if (!bounds) return undefined;
  const { minX, minZ, maxX, maxZ } = grow(bounds, area.feather);
  // Adding zero turns −0 into 0, as storing it would.
  return {
    minX: Math.floor(minX),
    minZ: Math.floor(minZ),
    maxX: Math.ceil(maxX) + 0,
    maxZ: Math.ceil(maxZ) + 0,
  };
}
