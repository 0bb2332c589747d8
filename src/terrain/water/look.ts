/** How water looks. The world has one look, and a lake or a river may replace any part of it. */
import { color, number, optional } from '../parameters/index.js';

export interface WaterLook {
  /** `#rrggbb`: the colour of water too deep to see through. */
  readonly color: string;
  /** Metres of water through which the floor still shows. */
  readonly clarity: number;
  /** From 0, for water, to 1, for lava that shines in its own colour. */
  readonly glow: number;
}

export const MAX_CLARITY = 50;

export const WATER_LOOKS = {
  water: { color: '#1c4a69', clarity: 17, glow: 0 },
  swamp: { color: '#3a4220', clarity: 1.2, glow: 0 },
  lava: { color: '#ff5a14', clarity: 0, glow: 1 },
} as const satisfies Record<string, WaterLook>;

export const lookParameters = {
  color: optional(color('The colour of deep water.')),
  clarity: optional(
    number('The depth through which the floor shows.', { min: 0, max: MAX_CLARITY, unit: 'm', steps: 100 }),
  ),
  glow: optional(number('How much it shines by itself. Lava has 1.', { min: 0, max: 1, steps: 100 })),
};

export const isSameLook = (a: WaterLook, b: WaterLook): boolean =>
  a.color === b.color && a.clarity === b.clarity && a.glow === b.glow;

export const hasOwnLook = ({ color, clarity, glow }: Partial<WaterLook>): boolean =>
  (color ?? clarity ?? glow) !== undefined;

/** `base`, with the parts that `own` gives in their place. */
export const lookOver = (base: WaterLook, own: Partial<WaterLook>): WaterLook => ({
  color: own.color ?? base.color,
  clarity: own.clarity ?? base.clarity,
  glow: own.glow ?? base.glow,
});
