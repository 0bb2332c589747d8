import type { Position } from '../../terrain/tools/mirror.js';

/** A line on the ground that a gesture shows, in metres. */
export interface Guide {
  readonly points: readonly Position[];
  readonly emphasis: 'strong' | 'faint';
  readonly closed?: boolean;
  /** A disc on each point, in place of the line. */
  readonly handles?: boolean;
}

/** The view, as far as the land tools' gestures need it. */
export interface Guides {
  /** Replaces all that was shown before. */
  show(guides: readonly Guide[]): void;
  /** Where a place on the ground is on the screen, unless it is out of sight. */
  screenOf(place: Position): { x: number; y: number } | undefined;
}

export const pixelsBetween = (a: { x: number; y: number }, b: { x: number; y: number }): number =>
  Math.hypot(a.x - b.x, a.y - b.y);

/** A press that moves no further than this is a click. */
export const CLICK_PIXELS = 6;

export const scaled = ({ x, z }: Position, factor: number): Position => ({ x: x * factor, z: z * factor });
