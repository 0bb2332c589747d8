/** Keys, a mouse and fingers, as a walker's intent and its camera. */
import { RADIANS } from '../../base/angles.js';
import { clamp } from '../../base/clamp.js';
import { Signal } from '../../base/signal.js';
import type { Intent } from './walker.js';

const KEYS = /^(Key[WASD]|Arrow\w+|Space|Shift\w+)$/;
const DEGREES_PER_PIXEL = 0.25;
const TURN_DEGREES_PER_SECOND = 130;
const RUN = 2;
/** Pixels of a finger's drag that give full speed. */
const STICK_PIXELS = 50;
const MAX_CAMERA_DISTANCE = 20;

/** Where the thumb came down, and how far it has been pushed since: CSS pixels. */
export interface Stick {
  readonly x: number;
  readonly y: number;
  readonly right: number;
  readonly down: number;
}

export class WalkControls {
  /** Undefined when the thumb lifts. */
  readonly stickMoved = new Signal<Stick | undefined>();
  pitch = 12;
  /** Metres from the head to the camera; 0 looks through the walker's eyes. */
  distance = 6;
  private readonly held = new Set<string>();
  /** Keys that went down since the last frame, so that a tap between frames counts. */
  private readonly tapped = new Set<string>();
  private readonly pointers = new Map<number, { x: number; y: number; isStick: boolean }>();
  private stick: Stick | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    public yaw: number,
    isTyping: (event: KeyboardEvent) => boolean,
    signal: AbortSignal,
  ) {
    const onKey = (event: KeyboardEvent) => {
      if (!KEYS.test(event.code) || event.ctrlKey || event.metaKey || isTyping(event)) return;
      const isForControl =
        event.target !== canvas && event.target !== document.body && !event.code.startsWith('Key');
      if (isForControl) return;
      event.preventDefault();
      this.held.add(event.code);
      this.tapped.add(event.code);
    };
    addEventListener('keydown', onKey, { signal });
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
    canvas.addEventListener('pointerdown', (event) => this.press(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.drag(event), { signal });
    canvas.addEventListener('lostpointercapture', (event) => this.lift(event), { signal });
    canvas.addEventListener('wheel', (event) => this.zoom(event), { signal, passive: false });
  }

  jump(): void {
    this.tapped.add('Space');
  }

  /** What is asked for over the next `seconds`. */
  read(seconds: number): Intent {
    const any = (...codes: string[]) =>
      Number(codes.some((code) => this.held.has(code) || this.tapped.has(code)));
    this.yaw += (any('ArrowRight') - any('ArrowLeft')) * TURN_DEGREES_PER_SECOND * seconds;
    const forward =
      any('KeyW', 'ArrowUp') - any('KeyS', 'ArrowDown') - (this.stick?.down ?? 0) / STICK_PIXELS;
    const right = any('KeyD') - any('KeyA') + (this.stick?.right ?? 0) / STICK_PIXELS;
    const share = (any('ShiftLeft', 'ShiftRight') ? RUN : 1) / Math.max(1, Math.hypot(forward, right));
    const [sin, cos, jump] = [Math.sin(this.yaw * RADIANS), Math.cos(this.yaw * RADIANS), any('Space') > 0];
    this.tapped.clear();
    return { x: share * (forward * sin + right * cos), z: share * (right * sin - forward * cos), jump };
  }

  private press({ pointerId, pointerType, clientX: x, clientY: y }: PointerEvent): void {
    this.canvas.focus({ preventScroll: true });
    this.canvas.setPointerCapture(pointerId);
    const isStick = pointerType === 'touch' && !this.stick && x < this.canvas.clientWidth / 2;
    this.pointers.set(pointerId, { x, y, isStick });
    if (isStick) this.setStick({ x, y, right: 0, down: 0 });
  }

  private drag({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const from = this.pointers.get(pointerId);
    if (from?.isStick) {
      const share = Math.min(1, STICK_PIXELS / Math.hypot(x - from.x, y - from.y));
      this.setStick({ x: from.x, y: from.y, right: share * (x - from.x), down: share * (y - from.y) });
    } else if (from) {
      this.yaw += (x - from.x) * DEGREES_PER_PIXEL;
      this.pitch = clamp(this.pitch + (y - from.y) * DEGREES_PER_PIXEL, -80, 85);
      this.pointers.set(pointerId, { ...from, x, y });
    }
  }

  private lift({ pointerId }: PointerEvent): void {
    if (this.pointers.get(pointerId)?.isStick) this.setStick(undefined);
    this.pointers.delete(pointerId);
  }

  private setStick(stick: Stick | undefined): void {
    this.stick = stick;
    this.stickMoved.emit(stick);
  }

  private zoom(event: WheelEvent): void {
    event.preventDefault();
    this.distance = clamp(
      this.distance + Math.sign(event.deltaY) * Math.min(1, Math.abs(event.deltaY) / 20),
      0,
      MAX_CAMERA_DISTANCE,
    );
  }
}
