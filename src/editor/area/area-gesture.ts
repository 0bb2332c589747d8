import { RADIANS } from '../../base/angles.js';
import type { Point3 } from '../../base/vectors.js';
import type { Position } from '../../terrain/tools/mirror.js';
import {
  CLICK_PIXELS,
  type Gesture,
  type Guides,
  type HeldKeys,
  type Pixel,
  pixelsBetween,
  type PointerInput,
} from '../gesture.js';
import type { Adjustment, AreaMover } from './mover.js';
import { OutlineGesture, type OutlineHost } from './outline-gesture.js';
import type { AreaSelection, Combination } from './selection.js';

/** What a press takes hold of. */
export type Grip = 'move' | 'turn' | 'lift';

/** The view and the page, as far as the area tool needs them. */
export interface AreaHost extends Pick<OutlineHost, 'shape' | 'heading' | 'explain'> {
  readonly guides: Guides;
  /** What an outline does when no key is held. */
  combination(): Combination;
  /** Where the line of sight through a pixel meets a level plane. */
  onLevel(pixel: Pixel, height: number): Position | undefined;
  /** A place on the drawn ground. */
  onGround(place: Position): Point3;
  metresPerPixel(point: Point3): number;
  /** The grip under the pointer, or the one that is held, has changed. */
  changed(): void;
}

/** Where each handle stands, in pixels from the middle of the area. The middle itself stays free for dragging. */
const HANDLE_OFFSETS = { turn: { x: 72, y: 0 }, lift: { x: 0, y: -64 } };
/** Wide enough for a finger. */
const HANDLE_PIXELS = 22;
const TURN_STEP = 15;
/** Within this many degrees a turn snaps to a quarter, which keeps every height exact. */
const QUARTER_PULL = 3;

interface Drag {
  readonly grip: Grip;
  readonly from: Pixel;
  /** The point that was grabbed, or for a handle the middle of the area. */
  readonly anchor: Point3;
  /** Undefined if the area was not floating yet. */
  readonly before: Adjustment | undefined;
  /** Undefined until the press has become a drag. */
  at?: Pixel;
  unapplied?: PointerInput | undefined;
}

const toStep = (value: number, step: number) => Number((step * Math.round(value / step)).toFixed(6));

/** The area tool: a drag beside the area draws an outline, one inside it moves it, and two handles turn and lift it. */
export class AreaGesture implements Gesture {
  readonly outline: OutlineGesture;
  /** What a press would take hold of, or has. */
  grip: Grip | undefined;
  private drag: Drag | undefined;
  /** The press under way put a floating area down, so it does not also deselect it. */
  private hasPlaced = false;

  constructor(
    private readonly selection: AreaSelection,
    private readonly mover: AreaMover,
    private readonly host: AreaHost,
  ) {
    this.outline = new OutlineGesture(host.guides, {
      ...host,
      drawn: (corners, keys) => selection.draw(corners, this.combinationOf(keys)),
      clicked: (keys) => !this.hasPlaced && this.combinationOf(keys) === 'new' && selection.set(undefined),
    });
  }

  get isDragging(): boolean {
    return this.drag?.at !== undefined;
  }

  /** Where the handles are on the screen. One that is held follows the pointer. */
  get handles(): { grip: 'turn' | 'lift'; at: Pixel }[] {
    const { middle } = this.mover;
    const pixel = middle && !this.outline.isDrawing && this.host.guides.screenOf(middle);
    if (!pixel) return [];
    const { grip: held, at } = this.drag ?? {};
    return (['turn', 'lift'] as const).flatMap((grip) => {
      if (at) return grip === held ? { grip, at } : [];
      return { grip, at: { x: pixel.x + HANDLE_OFFSETS[grip].x, y: pixel.y + HANDLE_OFFSETS[grip].y } };
    });
  }

  hover(input: PointerInput | undefined): void {
    this.outline.hover(input);
    const grip = input && this.gripAt(input);
    if (grip === this.grip) return;
    this.grip = grip;
    this.host.changed();
  }

  start(input: PointerInput): void {
    const { mover, host } = this;
    const grip = (this.grip = this.gripAt(input));
    if (grip) {
      const anchor = host.onGround(grip === 'move' ? input.plane! : mover.middle!);
      const before = mover.isFloating ? mover.placement : undefined;
      this.drag = { grip, from: input.screen, anchor, before };
      return;
    }
    this.hasPlaced = mover.isFloating;
    if (this.hasPlaced) void mover.place();
    else this.outline.start(input);
  }

  move(input: PointerInput): void {
    const { drag } = this;
    if (!drag) return this.outline.move(input);
    if (!drag.at && pixelsBetween(input.screen, drag.from) <= CLICK_PIXELS) return;
    drag.at = input.screen;
    drag.unapplied = input;
  }

  /** However often the pointer reports, the area follows it once a frame. */
  tick(): void {
    const { drag } = this;
    if (!drag?.unapplied) return;
    this.mover.adjust(this.changeBy(drag, drag.unapplied));
    drag.unapplied = undefined;
  }

  finish(input: PointerInput | undefined): void {
    if (!this.drag) return this.outline.finish(input);
    if (input) this.move(input);
    this.tick();
    this.drag = undefined;
    this.host.changed();
  }

  cancel(): void {
    const { drag, mover } = this;
    this.drag = undefined;
    if (drag?.before) mover.adjust(drag.before);
    else if (drag) mover.cancel();
    else this.outline.cancel();
    this.host.changed();
  }

  key(key: string): boolean {
    const { mover } = this;
    if (this.outline.key(key)) return true;
    if (this.drag) return false;
    if (key === 'Enter' && mover.isFloating) void mover.place();
    else if (key === 'Escape' && mover.isFloating) mover.cancel();
    else return false;
    return true;
  }

  dispose(): void {
    this.outline.dispose();
  }

  private combinationOf({ shift, mod }: HeldKeys): Combination {
    if (!this.selection.area) return 'new';
    return mod ? 'subtract' : shift ? 'add' : this.host.combination();
  }

  private gripAt(input: PointerInput): Grip | undefined {
    const { mover } = this;
    if (this.outline.isDrawing) return undefined;
    const handle = this.handles.find(({ at }) => pixelsBetween(at, input.screen) <= HANDLE_PIXELS);
    if (handle) return handle.grip;
    const mayMove = mover.isFloating || this.combinationOf(input) === 'new';
    return mayMove && input.plane && mover.contains(input.plane) ? 'move' : undefined;
  }

  private changeBy(drag: Drag, { screen, shift }: PointerInput): Partial<Adjustment> {
    const { grip, from, anchor } = drag;
    const { by = [0, 0], turn = 0, lift = 0 } = drag.before ?? {};
    if (grip === 'lift') {
      const rise = (from.y - screen.y) * this.host.metresPerPixel(anchor);
      return { lift: toStep(lift + rise, shift ? 1 : 0.1) };
    }
    // Heights move unchanged, so on this plane the point that was grabbed stays under the pointer.
    const [start, now] = [from, screen].map((pixel) => this.host.onLevel(pixel, anchor.y));
    if (!start || !now) return {};
    if (grip === 'turn') {
      const bearing = ({ x, z }: Position) => Math.atan2(z - anchor.z, x - anchor.x) / RADIANS;
      const exact = turn + bearing(now) - bearing(start);
      const isNearQuarter = Math.abs(exact - toStep(exact, 90)) <= QUARTER_PULL;
      const degrees = toStep(exact, isNearQuarter ? 90 : shift ? TURN_STEP : 1);
      return { turn: degrees - 360 * Math.round(degrees / 360) };
    }
    // Whole cells take vertices to vertices, so no detail is blurred.
    const [east, south] = [by[0] + now.x - start.x, by[1] + now.z - start.z].map((metres) =>
      toStep(metres, this.mover.cell),
    );
    if (!shift) return { by: [east, south] };
    return { by: Math.abs(east) >= Math.abs(south) ? [east, 0] : [0, south] };
  }
}
