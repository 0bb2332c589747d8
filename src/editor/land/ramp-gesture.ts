import { distanceBetween } from '../../terrain/tools/course.js';
import type { Editor } from '../editor.js';
import {
  CLICK_PIXELS,
  type Gesture,
  type GroundPoint,
  type Guides,
  pixelsBetween,
  type PointerInput,
} from '../gesture.js';
import { PendingEdit } from './pending-edit.js';

/** A ramp runs from where the pointer goes down to where it comes up, or from one click to the next. */
export class RampGesture implements Gesture {
  /** The slope of the ramp in the making, in degrees. */
  slope: number | undefined;
  private from: GroundPoint | undefined;
  private press: { screen: PointerInput['screen']; isFirst: boolean; pending: PendingEdit } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly guides: Guides,
    /** The edit without its ends. */
    private readonly fields: () => object,
  ) {}

  hover(input: PointerInput | undefined): void {
    this.showTo(input?.ground);
  }

  start(input: PointerInput): void {
    const isFirst = !this.from;
    this.from ??= input.ground;
    if (!this.from) return;
    this.press = { screen: input.screen, isFirst, pending: new PendingEdit(this.editor) };
    this.move(input);
  }

  move({ ground: to, screen }: PointerInput): void {
    const { from, press } = this;
    if (!from || !to || !press) return;
    this.showTo(to);
    const isClick = press.isFirst && pixelsBetween(screen, press.screen) <= CLICK_PIXELS;
    if (isClick || distanceBetween(from, to) < this.editor.cell) return press.pending.show(undefined);
    const ends = { from: [from.x, from.z], to: [to.x, to.z], fromHeight: from.height, toHeight: to.height };
    press.pending.show({ tool: 'ramp', ...this.fields(), ...ends });
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { press } = this;
    this.press = undefined;
    const awaitsSecondClick =
      press?.isFirst && input && pixelsBetween(input.screen, press.screen) <= CLICK_PIXELS;
    if (!awaitsSecondClick) this.from = undefined;
    press?.pending.commit();
  }

  cancel(): void {
    this.press?.pending.drop();
    this.press = this.from = undefined;
  }

  key(key: string): boolean {
    if (key !== 'Escape' || !this.from) return false;
    this.dispose();
    return true;
  }

  dispose(): void {
    this.from = undefined;
    this.showTo(undefined);
  }

  private showTo(to: GroundPoint | undefined): void {
    const { from } = this;
    const points = from ? (to ? [from, to] : [from]) : [];
    this.guides.show([
      { points, emphasis: 'strong' },
      { points, emphasis: 'strong', handles: true },
    ]);
    const slope =
      from &&
      to &&
      Math.round((Math.atan2(Math.abs(to.height - from.height), distanceBetween(from, to)) * 180) / Math.PI);
    if (slope === this.slope) return;
    this.slope = slope;
    this.editor.changed.emit();
  }
}
