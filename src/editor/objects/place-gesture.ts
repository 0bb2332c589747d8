import type { Triple } from '../../base/vectors.js';
import type { EditJson } from '../../terrain/tool.js';
import { type Gesture, pixelsBetween, type PointerInput } from '../gesture.js';
import type { ObjectEditor } from './object-editor.js';
import { snapPlace, snapTo, TURN_STEP, wrapDegrees } from './snapping.js';

/** A drag must be this long before it gives a direction. */
const TURN_PIXELS = 16;

interface Spot {
  readonly x: number;
  readonly z: number;
  readonly top?: { readonly y: number; readonly fixed: boolean };
}

export interface PlaceOptions {
  /** The edit without its place. */
  edit(): EditJson & { readonly model?: string; readonly scale?: Triple; readonly turn: number };
  /** The grid's step in metres, or 0. */
  step(input: PointerInput): number;
  /** If given, what was placed is selected, and then this is called. */
  placed?(): void;
}

/** A ghost follows the pointer, a click places it, and a drag turns it towards the pointer first. */
export class PlaceGesture implements Gesture {
  private pressed?: { readonly input: PointerInput; readonly spot: Spot; turn?: number };

  constructor(
    private readonly objects: ObjectEditor,
    private readonly options: PlaceOptions,
  ) {}

  hover(input: PointerInput | undefined): void {
    const spot = input && this.spotAt(input);
    this.objects.setPending(spot ? [this.editAt(spot, input)] : []);
  }

  start(input: PointerInput): void {
    const spot = this.spotAt(input);
    this.pressed = spot && { input, spot };
    this.move(input);
  }

  move(input: PointerInput): void {
    const { pressed } = this;
    if (!pressed) return;
    if (input.plane && pixelsBetween(input.screen, pressed.input.screen) >= TURN_PIXELS) {
      const degrees =
        (Math.atan2(input.plane.x - pressed.spot.x, pressed.spot.z - input.plane.z) * 180) / Math.PI;
      pressed.turn = wrapDegrees(snapTo(degrees, this.options.step(input) && TURN_STEP));
    }
    this.objects.setPending([this.editAt(pressed.spot, input, pressed.turn)]);
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    if (!this.pressed) return;
    this.pressed = undefined;
    if (!this.options.placed) return void this.objects.commit(this.objects.pending);
    this.objects.add(this.objects.pending);
    this.options.placed();
  }

  cancel(): void {
    this.pressed = undefined;
    this.objects.setPending([]);
  }

  dispose(): void {
    this.cancel();
  }

  /** On top of a placed object if the pointer is on one, and otherwise on the ground. */
  private spotAt({ screen, ground }: PointerInput): Spot | undefined {
    const hit = this.objects.picker.pick(screen);
    if (!hit?.isTop || hit.thing.kind === 'marker' || hit.thing.scattered)
      return ground && { x: ground.x, z: ground.z };
    return { x: hit.point[0], z: hit.point[2], top: { y: hit.point[1], fixed: hit.thing.fixed } };
  }

  private editAt({ x, z, top }: Spot, input: PointerInput, turn?: number): EditJson {
    const edit = { ...this.options.edit(), ...(turn !== undefined && { turn }) };
    const at = snapPlace(x, z, edit, this.options.step(input));
    const ground = this.objects.picker.groundAt(...at);
    if (!top) return { ...edit, at };
    return top.fixed || ground === undefined
      ? { ...edit, at, y: top.y }
      : { ...edit, at, above: top.y - ground };
  }
}
