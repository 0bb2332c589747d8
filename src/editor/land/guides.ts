import type { Position } from '../../terrain/tools/mirror.js';
import type { Pixel } from '../gesture.js';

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
  screenOf(place: Position): Pixel | undefined;
}

export const scaled = ({ x, z }: Position, factor: number): Position => ({ x: x * factor, z: z * factor });
