import { add, scalePoint } from '../../base/vectors.js';
import type { Camera } from './camera.js';
import { axesOf } from './lens.js';

const FLIGHT_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyQ', 'KeyZ'];
const TURN_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
const DEGREES_PER_SECOND = 80;
/** Speed, as a share of the distance to what the camera looks at. */
const DISTANCES_PER_SECOND = 0.8;
const MIN_METRES_PER_SECOND = 8;

/** Whether the focused element needs this key itself. */
function isTaken(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement) || target === document.body || target instanceof HTMLCanvasElement)
    return false;
  const takesText = 'textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=color])';
  if (target.isContentEditable || target.matches(takesText) || target.closest('dialog, [role=menu]'))
    return true;
  return !FLIGHT_KEYS.includes(event.code);
}

/** Flies the camera while keys are held. Keys count by position, so every layout has the same cluster. */
export class CameraKeys {
  private readonly held = new Set<string>();
  private lastMs = 0;

  constructor(
    private readonly camera: Camera,
    private readonly isEnabled: () => boolean,
    private readonly wake: () => void,
    signal: AbortSignal,
  ) {
    window.addEventListener('keydown', (event) => this.press(event), { signal });
    window.addEventListener('keyup', (event) => this.release(event), { signal });
    window.addEventListener('blur', () => this.held.clear(), { signal });
  }

  get isSpaceHeld(): boolean {
    return this.held.has('Space');
  }

  get isMoving(): boolean {
    return this.held.size > Number(this.isSpaceHeld);
  }

  /** Moves for the time since the last call. Presses and releases call it too, so a tap between frames counts. */
  advance(): void {
    const now = performance.now();
    const seconds = Math.min(0.25, (now - this.lastMs) / 1000);
    this.lastMs = now;
    if (!this.isEnabled()) this.held.clear();
    if (!this.isMoving) return;

    const axis = (plus: string, minus: string) => Number(this.held.has(plus)) - Number(this.held.has(minus));
    const turn = DEGREES_PER_SECOND * seconds;
    this.camera.orbit(axis('ArrowRight', 'ArrowLeft') * turn, axis('ArrowDown', 'ArrowUp') * turn);
    const { yaw, distance } = this.camera.viewpoint;
    const { right, up, forward } = axesOf(yaw, 0);
    const level = add(scalePoint(forward, axis('KeyW', 'KeyS')), right, axis('KeyD', 'KeyA'));
    const metres = Math.max(MIN_METRES_PER_SECOND, distance * DISTANCES_PER_SECOND) * seconds;
    this.camera.shift(scalePoint(add(level, up, axis('KeyQ', 'KeyZ') * 0.6), metres));
  }

  private press(event: KeyboardEvent): void {
    // macOS sends no keyup while Cmd is down, so a shortcut lets go of everything.
    if (event.ctrlKey || event.metaKey || event.altKey) {
      this.held.clear();
      return;
    }
    const isOurs = [...FLIGHT_KEYS, ...TURN_KEYS, 'Space'].includes(event.code);
    if (!isOurs || !this.isEnabled() || event.defaultPrevented) return;
    if (isTaken(event)) {
      // Space still presses a focused button, but it must also pan after a click on the toolbar.
      if (event.code === 'Space' && event.target instanceof HTMLButtonElement) this.held.add('Space');
      return;
    }
    this.advance();
    this.held.add(event.code);
    if (this.isMoving) this.wake();
  }

  private release(event: KeyboardEvent): void {
    if (!this.held.has(event.code)) return;
    this.advance();
    this.held.delete(event.code);
  }
}
