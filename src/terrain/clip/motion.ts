import { cosDegrees, sinDegrees } from '../../base/angles.js';
import { boundsOfCorners } from '../area/outline.js';
import type { Bounds } from '../space.js';
import type { Position } from '../tools/mirror.js';

export const FLIPS = ['none', 'east-west', 'north-south'] as const;
export type Flip = (typeof FLIPS)[number];

export interface MotionFields {
  /** Metres east and south. */
  readonly by: readonly [x: number, z: number];
  /** Degrees clockwise, seen from above. */
  readonly turn: number;
  /** Which sides swap. */
  readonly mirror: Flip;
}

/** Makes quarter turns exact, so that they take vertices to vertices. */
const rounded = (value: number): number => Math.round(value * 2 ** 40) / 2 ** 40;

/** Mirrors and then turns about a pivot, and then shifts. It is the same on every machine. */
export class Motion {
  private readonly xx: number;
  private readonly xz: number;
  private readonly zx: number;
  private readonly zz: number;
  /** Where the pivot goes. */
  private readonly goal: Position;

  /** The pivot, and every position that the motion takes or gives, is in steps of `unit` metres. */
  constructor(
    private readonly pivot: Position,
    private readonly fields: MotionFields,
    unit = 1,
  ) {
    const { by, turn, mirror } = fields;
    const [cos, sin] = [rounded(cosDegrees(turn)), rounded(sinDegrees(turn))];
    const [east, south] = [mirror === 'east-west' ? -1 : 1, mirror === 'north-south' ? -1 : 1];
    [this.xx, this.xz, this.zx, this.zz] = [cos * east, -sin * south, sin * east, cos * south];
    this.goal = { x: pivot.x + by[0] / unit, z: pivot.z + by[1] / unit };
  }

  /** Whether it changes no direction. */
  get isShift(): boolean {
    return this.xx === 1 && this.zz === 1;
  }

  get mirrors(): boolean {
    return this.fields.mirror !== 'none';
  }

  get isStill(): boolean {
    return this.isShift && this.fields.by.every((metres) => metres === 0);
  }

  forward(x: number, z: number): Position {
    const [east, south] = [x - this.pivot.x, z - this.pivot.z];
    return {
      x: this.goal.x + this.xx * east + this.xz * south,
      z: this.goal.z + this.zx * east + this.zz * south,
    };
  }

  back(x: number, z: number): Position {
    const east = x - this.goal.x;
    const south = z - this.goal.z;
    return {
      x: this.pivot.x + this.xx * east + this.zx * south,
      z: this.pivot.z + this.xz * east + this.zz * south,
    };
  }

  /** The whole-numbered rectangle around where a rectangle goes. */
  boundsOf({ minX, minZ, maxX, maxZ }: Bounds): Bounds {
    const moved = boundsOfCorners([minX, maxX].flatMap((x) => [minZ, maxZ].map((z) => this.forward(x, z))));
    return {
      minX: Math.floor(moved.minX),
      minZ: Math.floor(moved.minZ),
      maxX: Math.ceil(moved.maxX),
      maxZ: Math.ceil(moved.maxZ),
    };
  }

  /** A thing's turn afterwards, from 0 to 360. A model cannot be mirrored, so it faces where its image would. */
  turnOf(degrees: number): number {
    const { turn, mirror } = this.fields;
    if (this.isShift) return degrees;
    const flipped = mirror === 'none' ? degrees : mirror === 'east-west' ? -degrees : 180 - degrees;
    return (flipped + turn + 720) % 360;
  }

  tiltOf(tilt: readonly [x: number, z: number]): readonly [x: number, z: number] {
    return this.mirrors ? [tilt[0], 0 - tilt[1]] : tilt;
  }
}
