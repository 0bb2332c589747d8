/** Turns the mouse, a pen, one finger and the Enter key into the editor's input. */
import { LOOK } from '../../editor/editor.js';
import type { HeldKeys, PointerInput } from '../../editor/gesture.js';
import { isTyping } from '../../ui/kit/shortcuts.js';
import type { Page } from '../context.js';

const SMOOTH_KEY = 'KeyE';
const PRIMARY_BUTTON = 0;
const ERASER_BUTTON = 5;
/** Stands for the Enter key among the pointers' ids. */
const KEYBOARD = -2;
/** Only then does the view show a focus ring and take Enter. After a click, Enter is more likely a slip. */
const REACHED_BY_TAB = 'reached-by-tab';
const NO_KEYS: HeldKeys = { shift: false, mod: false, alt: false, smooth: false };

class PointerFeed {
  private screen: PointerInput['screen'] | undefined;
  private keys = NO_KEYS;
  private pressure = 1;
  private lastHeight = 0;
  /** The pointer that is down, while it is the tool's. */
  private down: { id: number; isEraser: boolean; releaseGround: () => void } | undefined;

  constructor(private readonly page: Page) {}

  listen(): void {
    const { canvas, editor, view } = this.page;
    canvas.addEventListener('pointerdown', (event) => this.onDown(event));
    canvas.addEventListener('pointermove', (event) => this.onMove(event));
    canvas.addEventListener('pointerup', (event) => this.onUp(event));
    canvas.addEventListener('pointerleave', () => this.down ?? this.leave());
    for (const type of ['pointercancel', 'lostpointercapture'] as const) {
      canvas.addEventListener(type, ({ pointerId }) => pointerId === this.down?.id && editor.release());
    }
    // Despite `touch-action: none`, Chromium ends a quick drag with an unseen fling, and spends the next tap
    // on stopping it instead of on a click. A drag whose moves are cancelled starts no fling.
    canvas.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
    addEventListener('keydown', (event) => this.onKey(event, true));
    addEventListener('keyup', (event) => this.onKey(event, false));
    canvas.addEventListener('keyup', ({ key }) => key === 'Tab' && canvas.classList.add(REACHED_BY_TAB));
    addEventListener('pointerdown', () => canvas.classList.remove(REACHED_BY_TAB), true);
    addEventListener('blur', () => this.loseFocus());
    document.addEventListener('visibilitychange', () => this.loseFocus());
    view.controls.tookOver.on(() => {
      editor.cancel();
      this.leave();
    });
    view.camera.moved.on(() => this.screen && editor.point(this.input(performance.now())));
    editor.changed.on(() => {
      if (editor.isBusy) return;
      this.down?.releaseGround();
      this.down = undefined;
    });
  }

  private input(timeMs: number): PointerInput | undefined {
    if (!this.screen) return undefined;
    const { view } = this.page;
    const { screen, keys, pressure } = this;
    // A brush must rest on a hole too, or none could be filled.
    const hit = view.pick(screen.x, screen.y, { coversHoles: true });
    const ground = hit && { x: hit.x, z: hit.z, height: hit.y };
    this.lastHeight = ground?.height ?? this.lastHeight;
    const plane = ground ?? view.pickLevel(screen.x, screen.y, this.lastHeight);
    return {
      ...keys,
      shift: keys.shift || this.down?.isEraser === true,
      ground,
      plane,
      screen,
      pressure,
      timeMs,
    };
  }

  private note(event: PointerEvent): void {
    // The view fills the window.
    this.screen = { x: event.clientX, y: event.clientY };
    this.noteModifiers(event);
    // A pen reports no pressure as it lifts.
    if (event.type !== 'pointerup') this.pressure = event.pointerType === 'pen' ? event.pressure : 1;
  }

  private noteModifiers({ shiftKey, ctrlKey, metaKey, altKey }: MouseEvent | KeyboardEvent): void {
    this.keys = { ...this.keys, shift: shiftKey, mod: ctrlKey || metaKey, alt: altKey };
  }

  private press(id: number, isEraser: boolean, timeMs: number): void {
    const { editor, view } = this.page;
    // Aiming at the ground as it was keeps the path from depending on how soon each dab is drawn.
    const down = (this.down = { id, isEraser, releaseGround: view.holdGround() });
    // Browsers deliver pending moves just before a frame, so only then is it certain that there were none.
    const tick = (frameMs: number) => {
      if (this.down !== down) return;
      requestAnimationFrame(tick);
      editor.tick(frameMs);
    };
    requestAnimationFrame(tick);
    editor.press(this.input(timeMs)!);
  }

  private get isIdle(): boolean {
    const { editor, doc } = this.page;
    return !this.down && !editor.isSuspended && editor.toolId !== LOOK && doc.creation !== undefined;
  }

  private onDown(event: PointerEvent): void {
    if (!this.isIdle || ![PRIMARY_BUTTON, ERASER_BUTTON].includes(event.button)) return;
    this.page.canvas.focus({ preventScroll: true });
    this.page.canvas.setPointerCapture(event.pointerId);
    this.note(event);
    this.press(event.pointerId, event.button === ERASER_BUTTON, event.timeStamp);
  }

  private onMove(event: PointerEvent): void {
    if (this.down && event.pointerId !== this.down.id) return;
    // While a second button is held, the first one's release arrives as a move.
    if (this.down && event.button === PRIMARY_BUTTON && (event.buttons & 1) === 0) return this.onUp(event);
    // A slow frame joins several moves into one event. A plain-http page cannot take them apart.
    const moves = this.down ? (event.getCoalescedEvents?.() ?? []) : [];
    for (const move of moves.length > 0 ? moves : [event]) {
      this.note(move);
      this.page.editor.point(this.input(move.timeStamp));
    }
  }

  private onUp(event: PointerEvent): void {
    if (event.pointerId !== this.down?.id) return;
    this.note(event);
    this.page.editor.release(this.input(event.timeStamp));
  }

  private onKey(event: KeyboardEvent, isDown: boolean): void {
    const { canvas, editor } = this.page;
    const before = JSON.stringify(this.keys);
    this.noteModifiers(event);
    if (event.code === SMOOTH_KEY)
      this.keys = { ...this.keys, smooth: isDown && !this.keys.mod && !isTyping(event) };
    if (JSON.stringify(this.keys) !== before) editor.point(this.input(event.timeStamp));

    if (event.key !== 'Enter') return;
    if (!isDown && this.down?.id === KEYBOARD) editor.release(this.input(event.timeStamp));
    const isForTool = event.target === canvas && !event.repeat && !event.defaultPrevented;
    if (isDown && isForTool && this.isIdle && canvas.classList.contains(REACHED_BY_TAB)) {
      this.screen = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
      this.pressure = 1;
      this.press(KEYBOARD, false, event.timeStamp);
    }
  }

  private leave(): void {
    this.screen = undefined;
    this.page.editor.point(undefined);
  }

  private loseFocus(): void {
    this.keys = NO_KEYS;
    this.page.editor.release();
    this.leave();
  }
}

export function install(page: Page): void {
  const { canvas, editor, view } = page;
  new PointerFeed(page).listen();

  const shareWithCamera = () => {
    const isLooking = editor.toolId === LOOK || editor.isSuspended;
    view.controls.primaryDrag = isLooking ? 'look' : 'tool';
    canvas.style.cursor = isLooking ? 'grab' : 'crosshair';
  };
  editor.changed.on(shareWithCamera);
  shareWithCamera();

  page.drops.listen(({ clientX, clientY }) => {
    const hit = view.pick(clientX, clientY);
    return hit && { x: hit.x, z: hit.z, height: hit.y };
  });
}
