/** A walk through the view: it takes over the camera, and gives it back when it ends. */
import { RADIANS } from '../../base/angles.js';
import { Signal } from '../../base/signal.js';
import { add, type Point3, scalePoint, type Triple } from '../../base/vectors.js';
import { axesOf } from '../camera/lens.js';
import type { ObjectView } from '../objects/object-view.js';
import type { TerrainView } from '../view.js';
import { Collision } from './collision.js';
import { WalkControls } from './controls.js';
import { type Abilities, Walker, WALKER_HEIGHT } from './walker.js';

/** Metres around the walker in which the ground is kept. */
const GROUND_RADIUS = 48;
const DROP_HEIGHT = 1;
/** Metres under the lowest land at which a fall ends, back at the start. */
const ABYSS = 60;
const EYE_HEIGHT = WALKER_HEIGHT - 0.12;
/** Metres that the camera keeps from what is behind it. */
const CAMERA_GAP = 0.4;
/** From nearer than this the figure would fill the picture. */
const MIN_FIGURE_DISTANCE = 1;

export interface WalkOptions {
  readonly start: Triple;
  /** Degrees clockwise from north. As the camera looks if omitted. */
  readonly heading?: number;
  readonly abilities: () => Abilities;
  readonly isTyping: (event: KeyboardEvent) => boolean;
}

export class Walk {
  /** The walker or the camera has moved. */
  readonly moved = new Signal();
  readonly fell = new Signal();
  readonly controls: WalkControls;
  readonly walker: Walker;
  /** Where the figure faces, in degrees clockwise from north. */
  heading: number;
  showsFigure = true;
  private readonly collision: Collision;
  private readonly lifetime = new AbortController();
  /** Where the ground was last loaded around. */
  private loadedAt?: Triple;
  private isLoading = false;
  private lastPicture = '';

  constructor(
    private readonly view: TerrainView,
    private readonly objects: ObjectView,
    private readonly options: WalkOptions,
  ) {
    const { signal } = this.lifetime;
    const before = view.camera.viewpoint;
    this.heading = options.heading ?? before.yaw;
    this.collision = new Collision(view.streamer, view.scene.getEngine());
    // New ground may have come between the walker and its camera.
    this.collision.rebuilt.on(() => (this.lastPicture = ''));
    this.controls = new WalkControls(view.canvas, this.heading, options.isTyping, signal);
    const waterLevelAt = (x: number, z: number) => view.water.levelAt(x, z);
    this.walker = new Walker({ collision: this.collision, solids: objects, waterLevelAt }, this.dropPoint);
    view.controls.enabled = false;
    signal.addEventListener('abort', () => {
      this.collision.dispose();
      view.controls.enabled = true;
      view.camera.flyTo(before);
    });
    let lastMs = performance.now();
    const tick = () => {
      if (signal.aborted) return;
      requestAnimationFrame(tick);
      const seconds = Math.min(0.25, (performance.now() - lastMs) / 1000);
      lastMs = performance.now();
      this.advance(seconds);
    };
    requestAnimationFrame(tick);
  }

  end(): void {
    this.lifetime.abort();
  }

  private get dropPoint(): Triple {
    const [x, y, z] = this.options.start;
    return [x, y + DROP_HEIGHT, z];
  }

  /** Says whether the ground around the walker is there. Without it the walker waits, since it would fall. */
  private loadGround(): boolean {
    const { feet } = this.walker;
    const strayed = this.loadedAt
      ? Math.hypot(feet[0] - this.loadedAt[0], feet[2] - this.loadedAt[2])
      : Infinity;
    if (strayed > GROUND_RADIUS / 6 && !this.isLoading) {
      this.isLoading = true;
      void this.collision
        .keepAround(feet[0], feet[2], GROUND_RADIUS)
        .then(() => ([this.loadedAt, this.isLoading] = [feet, false]));
    }
    return strayed < GROUND_RADIUS / 2;
  }

  private advance(seconds: number): void {
    const intent = this.controls.read(seconds);
    if (this.loadGround()) this.walker.advance(seconds, intent, this.options.abilities());
    if (intent.x !== 0 || intent.z !== 0) this.heading = Math.atan2(intent.x, -intent.z) / RADIANS;
    if (!this.walker.floor && this.walker.feet[1] < (this.view.streamer.box?.minY ?? 0) - ABYSS) {
      this.walker.dropAt(this.dropPoint);
      this.fell.emit();
    }
    const { yaw, pitch, distance } = this.controls;
    // A walker at rest draws no frames.
    const picture = [this.walker.feet, yaw, pitch, distance].join();
    if (picture === this.lastPicture) return;
    this.lastPicture = picture;
    this.aim();
    this.moved.emit();
  }

  private aim(): void {
    const { yaw, pitch } = this.controls;
    const [x, y, z] = this.walker.feet;
    const head: Point3 = { x, y: y + EYE_HEIGHT, z };
    const back = { origin: head, direction: scalePoint(axesOf(yaw, pitch).forward, -1) };
    const ground = this.collision.cast(
      [x, head.y, z],
      [back.direction.x, back.direction.y, back.direction.z],
      this.controls.distance + CAMERA_GAP,
    );
    const distance = Math.max(
      0,
      Math.min(
        this.controls.distance,
        (ground?.distance ?? Infinity) - CAMERA_GAP,
        (this.objects.cast(back, ({ solid, scattered }) => solid && !scattered)?.distance ?? Infinity) -
          CAMERA_GAP,
      ),
    );
    this.showsFigure = distance >= MIN_FIGURE_DISTANCE;
    this.view.camera.setEye(add(head, back.direction, distance), yaw, pitch, Math.max(distance, 4));
  }
}
