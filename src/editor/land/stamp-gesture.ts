import { clamp } from '../../base/clamp.js';
import { distanceBetween } from '../../terrain/tools/course.js';
import type { Position } from '../../terrain/tools/mirror.js';
import type { Editor } from '../editor.js';
import { CLICK_PIXELS, type Gesture, pixelsBetween, type PointerInput } from '../gesture.js';
import { PendingEdit } from './pending-edit.js';

/** Metres, and degrees clockwise. */
export interface StampPlace extends Position {
  readonly radius: number;
  readonly rotation: number;
}

export interface StampTool {
  /** The edit without its place. */
  fields(): { readonly radius: number; readonly height: number; readonly rotation: number };
  readonly radii: { readonly min: number; readonly max: number };
  /** Shows where a click would put the stamp, or nothing. */
  outline(place: StampPlace | undefined): void;
  placed(): void;
}

const DRAG_PIXELS = 3 * CLICK_PIXELS;

/** A press shows the stamp in the ground; dragging out from it scales and turns it; letting go keeps it. */
export class StampGesture implements Gesture {
  private press:
    { at: Position; screen: PointerInput['screen']; pending: PendingEdit; isDrag: boolean } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly tool: StampTool,
  ) {}

  hover(input: PointerInput | undefined): void {
    const { radius, rotation } = this.tool.fields();
    const at = input?.ground;
    this.editor.setCursor(at && { x: at.x, z: at.z, inner: 0, outer: radius });
    this.tool.outline(at && { x: at.x, z: at.z, radius, rotation });
  }

  start(input: PointerInput): void {
    if (!input.ground) return;
    this.press = {
      at: input.ground,
      screen: input.screen,
      pending: new PendingEdit(this.editor),
      isDrag: false,
    };
    this.tool.outline(undefined);
    this.move(input);
  }

  move({ plane, screen, shift }: PointerInput): void {
    const { press, editor } = this;
    if (!press) return;
    const { at, pending } = press;
    const fields = this.tool.fields();
    let { radius, rotation } = fields;
    press.isDrag ||= pixelsBetween(screen, press.screen) > DRAG_PIXELS;
    if (press.isDrag) {
      if (!plane) return;
      const { min, max } = this.tool.radii;
      radius = clamp(distanceBetween(at, plane), min * editor.cell, max * editor.cell);
      rotation = (Math.atan2(plane.z - at.z, plane.x - at.x) * 180) / Math.PI;
    }
    const height = ((shift ? -fields.height : fields.height) * radius) / fields.radius;
    editor.setCursor({ x: at.x, z: at.z, inner: 0, outer: radius });
    pending.show({ tool: 'stamp', ...fields, at: [at.x, at.z], radius, rotation, height });
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { press } = this;
    this.press = undefined;
    press?.pending.commit();
    if (press) this.tool.placed();
  }

  cancel(): void {
    this.press?.pending.drop();
    this.press = undefined;
  }

  dispose(): void {
    this.tool.outline(undefined);
  }
}
