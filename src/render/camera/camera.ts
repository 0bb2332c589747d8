import { clamp } from '../../base/clamp.js';
import { ease, mix } from '../../base/interpolation.js';
import { Signal } from '../../base/signal.js';
import { add, dotPoints, lengthOfPoint, type Point3, subtract } from '../../base/vectors.js';
import { grow } from '../../terrain/space.js';
import type { Box } from '../geometry.js';
import { axesOf, eyeOf, FIELD_OF_VIEW, type Viewpoint } from './lens.js';

const MIN_DISTANCE = 1;
const MAX_DISTANCE = 2_000_000;
const MIN_ORBIT_PITCH = -30;
/** Metres that the user's moves keep between the eye and the ground. */
const CLEARANCE = 1;
/** The share of the screen that a framed box may reach across. */
const FRAMED_SHARE = 0.92;
const MIN_FRAMING_DISTANCE = 20;
const FLIGHT_SECONDS = 0.7;
const OVERHEAD = { yaw: 0, pitch: 90 };

export interface CameraWorld {
  heightAt(x: number, z: number): number | undefined;
  prefersReducedMotion(): boolean;
}

/** The nearest viewpoint with these angles that shows a box's floor and the middle of its lid. */
export function viewpointOver(box: Box, aspect: number, yaw: number, pitch: number): Viewpoint {
  const { minX, minY, minZ, maxX, maxY, maxZ } = box;
  const { right, up, forward } = axesOf(yaw, pitch);
  const centre = { x: mix(minX, maxX, 0.5), y: mix(minY, maxY, 0.2), z: mix(minZ, maxZ, 0.5) };
  const corners = [minX, maxX].flatMap((x) => [minZ, maxZ].map((z) => ({ x, y: minY, z })));
  const tangent = FRAMED_SHARE * Math.tan(FIELD_OF_VIEW / 2);
  const distances = [...corners, { ...centre, y: maxY }].map((point) => {
    const offset = subtract(point, centre);
    return (
      Math.max(Math.abs(dotPoints(offset, right)) / aspect, Math.abs(dotPoints(offset, up))) / tangent -
      dotPoints(offset, forward)
    );
  });
  return { ...centre, yaw, pitch, distance: Math.max(MIN_FRAMING_DISTANCE, ...distances) };
}

/** An island is met from low and close, under its sky; other land from above, whole. */
export function openingViewpoint(land: Box, aspect: number, seaLevel?: number): Viewpoint {
  if (seaLevel === undefined || seaLevel <= land.minY || seaLevel >= land.maxY)
    return viewpointOver(land, aspect, -15, 40);
  const shore = grow(land, -0.2 * Math.min(land.maxX - land.minX, land.maxZ - land.minZ));
  return viewpointOver({ ...shore, minY: seaLevel, maxY: land.maxY }, aspect, -20, 19);
}

/** The viewpoint and the ways to change it. It knows nothing of input devices. */
export class Camera {
  readonly moved = new Signal<{ byUser: boolean }>();
  private current: Viewpoint = { x: 0, y: 0, z: 0, yaw: -20, pitch: 32, distance: 400 };
  private flight?: { from: Viewpoint; to: Viewpoint; seconds: number };
  /** The angles to which the top view goes back. */
  private slanted = { yaw: -20, pitch: 32 };

  constructor(private readonly surroundings: CameraWorld) {}

  get viewpoint(): Viewpoint {
    return this.current;
  }

  set viewpoint(viewpoint: Viewpoint) {
    this.flight = undefined;
    this.place(viewpoint, false);
  }

  get position(): Point3 {
    return eyeOf(this.current);
  }

  get isFlying(): boolean {
    return this.flight !== undefined;
  }

  /** Whether it looks straight down, or is on its way there. */
  get isOverhead(): boolean {
    return (this.flight?.to ?? this.current).pitch === OVERHEAD.pitch;
  }

  /** Looks straight down with north at the top, or goes back to the angles that it had before. */
  toggleOverhead(): void {
    const goal = this.flight?.to ?? this.current;
    if (this.isOverhead) return this.flyTo({ ...goal, ...this.slanted });
    this.slanted = { yaw: goal.yaw, pitch: goal.pitch };
    this.flyTo({ ...goal, ...OVERHEAD });
  }

  /** For first-person views. */
  setEye(eye: Point3, yaw: number, pitch: number, distance = 10): void {
    this.viewpoint = { ...add(eye, axesOf(yaw, pitch).forward, distance), yaw, pitch, distance };
  }

  /** Fields that are absent stay as they are. Any other move ends the flight. */
  flyTo(fields: Partial<Viewpoint>): void {
    const from = this.current;
    const to = { ...from, ...fields };
    if (this.surroundings.prefersReducedMotion()) {
      this.viewpoint = to;
      return;
    }
    const turn = to.yaw - from.yaw;
    this.flight = { from, to: { ...to, yaw: to.yaw - 360 * Math.round(turn / 360) }, seconds: 0 };
    this.moved.emit({ byUser: false });
  }

  advance(seconds: number): void {
    if (!this.flight) return;
    const { from, to } = this.flight;
    this.flight.seconds += seconds;
    const t = ease(Math.min(1, this.flight.seconds / FLIGHT_SECONDS));
    if (t === 1) {
      this.viewpoint = to;
      return;
    }
    // A long flight backs away in the middle, so that the land does not rush past.
    const travel = subtract(to, from);
    const lift = Math.max(0, lengthOfPoint(travel) - Math.max(from.distance, to.distance)) * 2 * t * (1 - t);
    const distance = from.distance * (to.distance / from.distance) ** t + lift;
    const angles = { yaw: mix(from.yaw, to.yaw, t), pitch: mix(from.pitch, to.pitch, t) };
    this.place({ ...add(from, travel, t), ...angles, distance }, false);
  }

  /** Turns about `pivot`, which keeps its place on the screen. */
  orbit(yawDegrees: number, pitchDegrees: number, pivot: Point3 = this.current): void {
    const { current } = this;
    const yaw = current.yaw + yawDegrees;
    const pitch = clamp(current.pitch + pitchDegrees, Math.min(MIN_ORBIT_PITCH, current.pitch), 90);
    const [before, after] = [axesOf(current.yaw, current.pitch), axesOf(yaw, pitch)];
    const offset = subtract(current, pivot);
    const target = (['right', 'up', 'forward'] as const).reduce(
      (point, axis) => add(point, after[axis], dotPoints(offset, before[axis])),
      pivot,
    );
    this.steer({ ...current, ...target, yaw, pitch });
  }

  shift(offset: Point3): void {
    this.steer({ ...this.current, ...add(this.current, offset) });
  }

  /** Multiplies the distance to `anchor`, which keeps its place on the screen. */
  zoom(factor: number, anchor: Point3 = this.current): void {
    const reach = lengthOfPoint(subtract(this.position, anchor));
    const limited = clamp(factor, Math.min(1, (2 * MIN_DISTANCE) / reach), Math.max(1, MAX_DISTANCE / reach));
    const eye = add(anchor, subtract(this.position, anchor), limited);
    const { yaw, pitch } = this.current;
    const { forward } = axesOf(yaw, pitch);
    // Looking at the anchor's depth makes the speed of flight suit what the user zoomed to.
    const distance = Math.max(MIN_DISTANCE, dotPoints(subtract(anchor, eye), forward));
    this.steer({ ...add(eye, forward, distance), yaw, pitch, distance });
  }

  private steer(viewpoint: Viewpoint): void {
    const eye = eyeOf(viewpoint);
    const floor = (this.surroundings.heightAt(eye.x, eye.z) ?? -Infinity) + CLEARANCE;
    this.flight = undefined;
    this.place({ ...viewpoint, y: viewpoint.y + Math.max(0, floor - eye.y) }, true);
  }

  /** Viewpoints also come from links and peers, so one that is not made of numbers is ignored. */
  private place({ x, y, z, yaw, pitch, distance }: Viewpoint, byUser: boolean): void {
    if (![x, y, z, yaw, pitch, distance].every(Number.isFinite)) return;
    this.current = {
      x,
      y,
      z,
      yaw,
      pitch: clamp(pitch, -90, 90),
      distance: clamp(distance, MIN_DISTANCE, MAX_DISTANCE),
    };
    this.moved.emit({ byUser });
  }
}
