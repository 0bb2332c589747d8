import { clamp } from './clamp.js';

/** Pinned land tools use this, so its arithmetic never changes. */
export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;
/** 0 at `from`, 1 at `to`, and linear between them. */
export const shareBetween = (from: number, to: number, value: number): number =>
  clamp((value - from) / (to - from), 0, 1);
export const ease = (t: number): number => t * t * (3 - 2 * t);
