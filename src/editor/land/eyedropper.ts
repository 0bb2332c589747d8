import type { Gesture, GroundPoint, PointerInput } from '../gesture.js';

export interface Dropper {
  /** Whether this press takes a value from the ground, in place of using the tool. */
  isWanted(input: PointerInput): boolean;
  take(ground: GroundPoint): void;
  done(): void;
}

/** Lets a press take one of a tool's settings from the ground. */
export class EyedropperGesture implements Gesture {
  private isTaking = false;

  constructor(
    private readonly tool: Gesture,
    private readonly dropper: Dropper,
  ) {}

  hover(input: PointerInput | undefined): void {
    this.tool.hover?.(input && this.dropper.isWanted(input) ? undefined : input);
  }

  start(input: PointerInput): void {
    this.isTaking = this.dropper.isWanted(input);
    if (this.isTaking) this.move(input);
    else this.tool.start?.(input);
  }

  move(input: PointerInput): void {
    if (!this.isTaking) this.tool.move?.(input);
    else if (input.ground) this.dropper.take(input.ground);
  }

  tick(timeMs: number): void {
    if (!this.isTaking) this.tool.tick?.(timeMs);
  }

  finish(input: PointerInput | undefined): void {
    if (this.isTaking) this.dropper.done();
    else this.tool.finish?.(input);
  }

  cancel(): void {
    if (this.isTaking) this.dropper.done();
    else this.tool.cancel?.();
  }

  dispose(): void {
    this.dropper.done();
    this.tool.dispose?.();
  }
}
