import type { Gesture, GroundPoint, PointerInput } from './gesture.js';

const GROUND_PIECES = 512;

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
}

export function measure(
  from: GroundPoint,
  to: GroundPoint,
  groundAt: (x: number, z: number) => number | undefined,
): Measurement {
  const [dx, dz, rise] = [to.x - from.x, to.z - from.z, to.height - from.height];
  const level = Math.hypot(dx, dz);
  let [overGround, height] = [0, from.height];
  for (let piece = 1; piece <= GROUND_PIECES; piece++) {
    const next =
      groundAt(from.x + (dx * piece) / GROUND_PIECES, from.z + (dz * piece) / GROUND_PIECES) ?? height;
    overGround += Math.hypot(level / GROUND_PIECES, next - height);
    height = next;
  }
  return {
    from,
    to,
    level,
    straight: Math.hypot(level, rise),
    overGround,
    rise,
    slope: (Math.atan2(Math.abs(rise), level) * 180) / Math.PI,
  };
}

/** A drag measures between two places. The result stays until the next one, or until the tool is left. */
export class RulerGesture implements Gesture {
  private from?: GroundPoint;

  constructor(
    private readonly groundAt: (x: number, z: number) => number | undefined,
    private readonly show: (measurement: Measurement | undefined) => void,
  ) {}

  start({ ground }: PointerInput): void {
    this.from = ground;
    this.show(undefined);
  }

  move({ ground }: PointerInput): void {
    this.from ??= ground;
    if (this.from && ground) this.show(measure(this.from, ground, this.groundAt));
  }

  cancel(): void {
    this.show(undefined);
  }

  dispose(): void {
    this.show(undefined);
  }
}
