/** Zones, paths and what they repeat, as plain data. Metres; x east, z south. */
import type { Triple } from '../../base/vectors.js';
import type { Spot } from '../parameters.js';
import type { PropertyValue } from '../types.js';

/** What a zone, a path and a road tell the game. */
export interface Described {
  readonly id: string;
  /** Empty if it has none. */
  readonly name: string;
  readonly properties: Readonly<Record<string, PropertyValue>>;
  /** Left out of the feed for games. */
  readonly private: boolean;
  /** Who made it or changed it last. */
  readonly author: string;
}

export const SIDES = ['middle', 'left', 'right', 'both'] as const;

/** How a path or a road repeats a model. The fields are those of their edits. */
export interface Repeat {
  /** `NO_MODEL` while it repeats nothing. */
  readonly model: string;
  readonly spacing: number;
  /** Left and right are as seen from the first point towards the second. */
  readonly side: (typeof SIDES)[number];
  readonly offset: number;
  /** Left undefined, it depends on the model: see `isJoined`. */
  readonly joined?: boolean;
  readonly scale: Triple;
  readonly turn: number;
  readonly above: number;
  readonly color: string;
  readonly solid: boolean;
}

export interface Zone extends Described {
  readonly kind: 'zone';
  readonly outline: readonly Spot[];
  /** Above the ground. */
  readonly height: number;
}

export interface Path extends Described {
  readonly kind: 'path';
  readonly points: readonly Spot[];
  /** Whether the last point joins the first. */
  readonly closed: boolean;
  readonly repeat: Repeat;
}

/** What `road-details` has said of a road. Its id is the stroke that made the road. */
export interface RoadDetails extends Described {
  readonly repeat: Repeat;
}

export type ZoneOrPath = Zone | Path;

export const cornersOf = (drawn: ZoneOrPath): readonly Spot[] =>
  drawn.kind === 'zone' ? drawn.outline : drawn.points;

export const isClosed = (drawn: ZoneOrPath): boolean => drawn.kind === 'zone' || drawn.closed;
