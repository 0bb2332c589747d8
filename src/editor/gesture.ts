import type { Position } from '../terrain/tools/mirror.js';

/** What a tool is made of. Nothing here knows the DOM, so gestures are tested without a browser. */

/** A place on the land, in metres. */
export interface GroundPoint {
  readonly x: number;
  readonly z: number;
  readonly height: number;
}

/** CSS pixels from the view's top left. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export const pixelsBetween = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

/** A press that moves no further than this is a click. */
export const CLICK_PIXELS = 6;

export interface HeldKeys {
  /** Inverts a brush. */
  readonly shift: boolean;
  /** Ctrl or Cmd. */
  readonly mod: boolean;
  readonly alt: boolean;
  /** The key that makes any brush smooth. */
  readonly smooth: boolean;
}

export interface PointerInput extends HeldKeys {
  /** Where the pointer meets the land, if it does. */
  readonly ground?: GroundPoint;
  /** Where it meets a level plane at the height of the land that it last touched. */
  readonly plane?: { readonly x: number; readonly z: number };
  readonly screen: Pixel;
  /** 0–1 from a pen; 1 from anything else. */
  readonly pressure: number;
  readonly timeMs: number;
}

/** A tool's state machine. Every `start` is followed by exactly one `finish` or `cancel`. */
export interface Gesture {
  /** The pointer moved with no button down, a setting changed, or (undefined) the pointer left the view. */
  hover?(input: PointerInput | undefined): void;
  start?(input: PointerInput): void;
  move?(input: PointerInput): void;
  /** Time passes while the button is down. */
  tick?(timeMs: number): void;
  /** The button came up, or (undefined) the focus or the pointer was lost: keep what was done. */
  finish?(input: PointerInput | undefined): void;
  /** Esc, or a second finger: take back what was done. */
  cancel?(): void;
  /** Gets `KeyboardEvent.key` before the shortcuts do, and returns true if it used it. */
  key?(key: string): boolean;
  /** Another tool was selected. */
  dispose?(): void;
}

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
