/** What the object tools need to know of the view. Positions are world metres, and pixels are CSS pixels. */
import type { Ray, Triple } from '../../base/vectors.js';
import type { Thing } from '../../objects/types.js';
import type { Layout } from '../../terrain/source.js';
import type { Pixel } from '../gesture.js';

export interface Hit {
  readonly thing: Thing;
  readonly point: Triple;
  /** Whether the surface there is level enough to stand something on. */
  readonly isTop: boolean;
}

/** Drawn over everything, at a fixed width on screen. */
export interface Outline {
  readonly points: readonly Triple[];
  readonly color: string;
  readonly width?: number;
  /** The radius of a disc on each point. */
  readonly knob?: number;
}

export interface Picker {
  /** The committed thing that shows under a pixel. */
  pick(pixel: Pixel): Hit | undefined;
  /** Undefined behind the camera. */
  project(point: Triple): Pixel | undefined;
  rayAt(pixel: Pixel): Ray<Triple>;
  metresPerPixel(point: Triple): number;
  groundAt(x: number, z: number): number | undefined;
  /** Undefined until the land has arrived. */
  layout(): Layout | undefined;
}
