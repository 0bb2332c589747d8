import { RADIANS } from '../../base/angles.js';
import { clamp } from '../../base/clamp.js';
import { Signal } from '../../base/signal.js';
import { add, lengthOfPoint, type Point3, scalePoint, subtract } from '../../base/vectors.js';
import { hitLevel } from '../geometry.js';
import type { Camera } from './camera.js';
import { CameraKeys } from './keys.js';
import type { Lens } from './lens.js';

const DEGREES_PER_PIXEL = 0.3;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
/** A trackpad's pinch arrives as Ctrl+wheel, in much smaller steps. */
const ZOOM_PER_PINCH_PIXEL = 0.01;
const MAX_ZOOM_STEP = 0.6;
const PIXELS_PER_WHEEL_UNIT = [1, 33, 400];

interface Pixel {
  readonly x: number;
  readonly y: number;
}

export interface ControlledView {
  readonly camera: Camera;
  readonly lens: Lens;
  pick(x: number, y: number): Point3 | undefined;
  requestFrame(): void;
}

const middleOf = (pixels: Pixel[]): Pixel => ({
  x: pixels.reduce((sum, { x }) => sum + x, 0) / pixels.length,
  y: pixels.reduce((sum, { y }) => sum + y, 0) / pixels.length,
});

/** Moves the camera by mouse, trackpad, touch and keys. Pointer events that it uses reach no other listener. */
export class CameraControls {
  /** Who gets a plain drag with the left button, a pen or one finger. */
  primaryDrag: 'tool' | 'look' = 'tool';
  enabled = true;
  /** A second finger has landed: whatever the first began is to be cancelled. */
  readonly tookOver = new Signal();
  readonly keys: CameraKeys;
  /** The fingers on the canvas, or the one pointer that drags the camera. */
  private readonly pointers = new Map<number, Pixel>();
  private drag?: { kind: 'orbit' | 'pan' | 'fingers'; anchor: Point3 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly view: ControlledView,
    signal: AbortSignal,
  ) {
    this.keys = new CameraKeys(
      view.camera,
      () => this.enabled,
      () => view.requestFrame(),
      signal,
    );
    const options = { capture: true, passive: false, signal };
    canvas.style.touchAction = 'none';
    canvas.addEventListener('pointerdown', (event) => this.press(event), options);
    canvas.addEventListener('pointermove', (event) => this.move(event), options);
    canvas.addEventListener('pointerup', (event) => this.release(event), options);
    canvas.addEventListener('pointercancel', (event) => this.release(event), options);
    canvas.addEventListener('wheel', (event) => this.scroll(event), options);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    // Without this, a middle press starts the browser's own scrolling on Windows.
    canvas.addEventListener('mousedown', (event) => event.button === 1 && event.preventDefault(), options);
  }

  private dragKindOf({ button, shiftKey, altKey }: PointerEvent): 'orbit' | 'pan' | undefined {
    if (button === 1 || (button === 0 && this.keys.isSpaceHeld)) return 'pan';
    const isOurs = button === 2 || (button === 0 && (altKey || this.primaryDrag === 'look'));
    if (!isOurs) return undefined;
    return shiftKey ? 'pan' : 'orbit';
  }

  private press(event: PointerEvent): void {
    if (!this.enabled) return;
    const isFinger = event.pointerType === 'touch';
    if (!isFinger || event.isPrimary) this.forgetPointers();
    const kind = this.pointers.size > 0 ? 'fingers' : this.dragKindOf(event);
    if (kind || isFinger) this.pointers.set(event.pointerId, this.pixelOf(event));
    if (!kind) return;
    if (kind === 'fingers' && !this.drag) this.tookOver.emit();
    this.drag = { kind, anchor: this.anchorAt(middleOf([...this.pointers.values()])) };
    event.stopImmediatePropagation();
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    if (!this.pointers.has(event.pointerId)) return;
    const before = [...this.pointers.values()];
    this.pointers.set(event.pointerId, this.pixelOf(event));
    if (!this.drag || !this.enabled) return;
    event.stopImmediatePropagation();
    const after = [...this.pointers.values()];
    const [from, to] = [middleOf(before), middleOf(after)];
    const { kind, anchor } = this.drag;
    if (kind === 'orbit' || after.length > 2) {
      this.view.camera.orbit(
        (to.x - from.x) * DEGREES_PER_PIXEL,
        (to.y - from.y) * DEGREES_PER_PIXEL,
        anchor,
      );
      return;
    }
    this.pan(from, to, anchor);
    if (after.length === 2) this.pinch(before, after, anchor);
  }

  private release(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId) || !this.drag) return;
    event.stopImmediatePropagation();
    if (this.pointers.size === 0) this.drag = undefined;
  }

  private forgetPointers(): void {
    this.pointers.clear();
    this.drag = undefined;
  }

  /** The land follows the pointer; near the horizon, where that would fling it, the camera slides instead. */
  private pan(from: Pixel, to: Pixel, anchor: Point3): void {
    const { lens, camera } = this.view;
    const rays = [from, to].map(({ x, y }) => lens.rayAt(x, y));
    const [start, end] = rays.map((ray) => (ray.direction.y < -0.12 ? hitLevel(ray, anchor.y) : undefined));
    const slide = add(scalePoint(lens.right, from.x - to.x), lens.up, to.y - from.y);
    camera.shift(
      start && end ? subtract(start, end) : scalePoint(slide, lens.depthOf(anchor) / lens.focalLength),
    );
  }

  private pinch(before: Pixel[], after: Pixel[], anchor: Point3): void {
    const [old, now] = [before, after].map(([a, b]) => ({
      span: Math.max(1, Math.hypot(b.x - a.x, b.y - a.y)),
      angle: Math.atan2(b.y - a.y, b.x - a.x) / RADIANS,
    }));
    this.view.camera.zoom(old.span / now.span, anchor);
    this.view.camera.orbit(((old.angle - now.angle + 540) % 360) - 180, 0, anchor);
  }

  private scroll(event: WheelEvent): void {
    if (!this.enabled) return;
    event.preventDefault();
    const unit = PIXELS_PER_WHEEL_UNIT[event.deltaMode];
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (Math.abs(across) > Math.abs(down)) {
      this.view.camera.orbit(-across * DEGREES_PER_PIXEL, 0);
      return;
    }
    const isPinch = event.ctrlKey && Math.abs(down) < 50;
    const step = down * (isPinch ? ZOOM_PER_PINCH_PIXEL : ZOOM_PER_WHEEL_PIXEL);
    this.view.camera.zoom(
      Math.exp(clamp(step, -MAX_ZOOM_STEP, MAX_ZOOM_STEP)),
      this.anchorAt(this.pixelOf(event)),
    );
  }

  /** The ground under a pixel, or failing that a point as far off as what the camera looks at. */
  private anchorAt({ x, y }: Pixel): Point3 {
    const { viewpoint } = this.view.camera;
    const ray = this.view.lens.rayAt(x, y);
    const level = hitLevel(ray, viewpoint.y);
    const isNear = level && lengthOfPoint(subtract(level, ray.origin)) < 2 * viewpoint.distance;
    return this.view.pick(x, y) ?? (isNear ? level : add(ray.origin, ray.direction, viewpoint.distance));
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}

/** How to move the camera, for the list of shortcuts. */
export const CAMERA_HELP: readonly { readonly input: string; readonly action: string }[] = [
  { input: 'Right drag or Alt+drag', action: 'Orbit' },
  { input: 'Middle drag or Space+drag', action: 'Pan' },
  { input: 'Wheel or pinch', action: 'Zoom to the cursor' },
  { input: 'W A S D', action: 'Fly' },
  { input: 'Q Z', action: 'Rise and sink' },
  { input: 'Arrow keys', action: 'Turn and tilt' },
  { input: 'Two fingers', action: 'Pan, zoom and turn' },
  { input: 'Three fingers', action: 'Orbit' },
];
