import { RADIANS } from '../base/angles.js';
import type { Gesture, GroundPoint, PointerInput } from './gesture.js';

/** The ground is read at least this many times along a line, and at least twice a cell. */
const MIN_PIECES = 512;

/** The ground's height, and its rise a metre towards the east and the south. Undefined off the land. */
export type GroundReader = (
  x: number,
  z: number,
) => { readonly height: number; readonly east: number; readonly south: number } | undefined;

export type RulerEnds = readonly [from: GroundPoint, to: GroundPoint];

export interface Measurement {
  readonly from: GroundPoint;
  readonly to: GroundPoint;
  /** Metres: on the map, through the air, and over the ground. */
  readonly level: number;
  readonly straight: number;
  readonly overGround: number;
  readonly rise: number;
  /** Degrees of the straight line. */
  readonly slope: number;
  /** Degrees of the steepest ground under the line, whichever way it falls, since that is what stops a walker. */
  readonly steepest: number;
  /** The height of the lowest ground under the line. */
  readonly lowest: number;
  readonly leavesLand: boolean;
}

/** Measures the ground as it is now. An end keeps its own height only if its land is gone. */
export function measure(ends: RulerEnds, groundAt: GroundReader, cell: number): Measurement {
  const [from, to] = ends.map((end) => ({ ...end, height: groundAt(end.x, end.z)?.height ?? end.height }));
  const [dx, dz, rise] = [to.x - from.x, to.z - from.z, to.height - from.height];
  const level = Math.hypot(dx, dz);
  const pieces = Math.max(MIN_PIECES, Math.ceil((2 * level) / cell));
  let [overGround, height, lowest, gradient, leavesLand] = [0, from.height, from.height, 0, false];
  for (let piece = 0; piece <= pieces; piece++) {
    const ground = groundAt(from.x + (dx * piece) / pieces, from.z + (dz * piece) / pieces);
    const next = ground?.height ?? height;
    if (piece > 0) overGround += Math.hypot(level / pieces, next - height);
    if (ground) gradient = Math.max(gradient, Math.hypot(ground.east, ground.south));
    else leavesLand = true;
    lowest = Math.min(lowest, (height = next));
  }
  return {
    from,
    to,
    level,
    straight: Math.hypot(level, rise),
    overGround,
    rise,
    slope: Math.atan2(Math.abs(rise), level) / RADIANS,
    steepest: Math.atan(gradient) / RADIANS,
    lowest,
    leavesLand,
  };
}

export type Obstacle = 'edge' | 'slope' | 'sea';

/** Why the line cannot be walked, by the rule of the overlay of walkable ground. Undefined if it can. */
export function obstacleOn(
  { leavesLand, steepest, lowest }: Measurement,
  { maxSlope, seaLevel = -Infinity }: { maxSlope: number; seaLevel?: number },
): Obstacle | undefined {
  if (leavesLand) return 'edge';
  if (steepest > maxSlope) return 'slope';
  return lowest < seaLevel ? 'sea' : undefined;
}

/** A drag picks two places. They stay until the next drag, or until the tool is left. */
export class RulerGesture implements Gesture {
  private from?: GroundPoint;

  constructor(private readonly show: (ends: RulerEnds | undefined) => void) {}

  start({ ground }: PointerInput): void {
    this.from = ground;
    this.show(undefined);
  }

  move({ ground }: PointerInput): void {
    this.from ??= ground;
    if (this.from && ground) this.show([this.from, ground]);
  }

  cancel(): void {
    this.show(undefined);
  }

  dispose(): void {
    this.show(undefined);
  }
}
