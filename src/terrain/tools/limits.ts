/** Confines a brush to a range of heights and slopes. */
import { tanDegrees } from '../../base/angles.js';
import { InputError } from '../../base/input-error.js';
import { height, number, optional, record, type ValueOf, withDefault } from '../parameters/index.js';
import { MAX_HEIGHT, UNITS_PER_METRE } from '../space.js';

const SLOPE_FEATHER_DEGREES = 4;
const STEEPEST_DEGREES = 89.99;
/** Past any height and any rise. */
const FAR = 64 * MAX_HEIGHT;

const slope = (description: string) =>
  optional(number(description, { min: 0, max: 90, unit: '°', steps: 10 }));

export const limitsParameter = optional(
  record('Leaves ground outside these ranges alone. Each dab judges the ground as it finds it.', {
    minHeight: optional(height('The lowest ground to touch.')),
    maxHeight: optional(height('The highest ground to touch.')),
    minSlope: slope('The gentlest ground to touch.'),
    maxSlope: slope('The steepest ground to touch.'),
    feather: withDefault(
      number('How far inside the heights the brush reaches full strength.', { min: 0, max: 1000, unit: 'm' }),
      1,
    ),
  }),
);
export type Limits = ValueOf<typeof limitsParameter>;

export function checkLimits(limits: Limits): void {
  const { minHeight = -Infinity, maxHeight = Infinity, minSlope = 0, maxSlope = 90 } = limits ?? {};
  if (minHeight > maxHeight) throw new InputError('limits: minHeight must not be above maxHeight.');
  if (minSlope > maxSlope) throw new InputError('limits: minSlope must not be above maxSlope.');
}

export const limitsSlope = (limits: Limits): boolean =>
  (limits?.minSlope ?? 0) > 0 || (limits?.maxSlope ?? 90) < 90;

/** The stored height that ground of this slope gains over one cell. */
export const riseOf = (degrees: number, cell: number): number =>
  tanDegrees(Math.min(degrees, STEEPEST_DEGREES)) * cell * UNITS_PER_METRE;

/** The arguments of the `limitDab` kernel. */
export type Fade = readonly [bySlope: boolean, low: number, lowRate: number, high: number, highRate: number];

export function fadesOf(limits: Limits, cell: number): Fade[] {
  if (!limits) return [];
  const { minHeight, maxHeight, minSlope = 0, maxSlope = 90, feather } = limits;
  const fades: Fade[] = [];
  if (minHeight !== undefined || maxHeight !== undefined) {
    const rate = 1 / Math.max(1, feather * UNITS_PER_METRE);
    const low = minHeight === undefined ? -FAR : minHeight * UNITS_PER_METRE - 1;
    fades.push([false, low, rate, maxHeight === undefined ? FAR : maxHeight * UNITS_PER_METRE + 1, rate]);
  }
  if (limitsSlope(limits)) {
    const rise = (degrees: number) => 2 * riseOf(degrees, cell);
    const rate = (from: number, to: number) => 1 / Math.max(1, rise(to) - rise(from));
    const feathered = Math.min(SLOPE_FEATHER_DEGREES, (maxSlope - minSlope) / 2);
    const low =
      minSlope > 0 ? ([rise(minSlope), rate(minSlope, minSlope + feathered)] as const) : ([-FAR, 1] as const);
    const high =
      maxSlope < 90
        ? ([rise(maxSlope) + 1, rate(maxSlope - feathered, maxSlope)] as const)
        : ([FAR, 1] as const);
    fades.push([true, ...low, ...high]);
  }
  return fades;
}
