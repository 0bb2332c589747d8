import { plus, type Triple } from '../../base/vectors.js';
import { sceneryOf } from '../../doc/state/objects.js';
import { arrange } from '../../objects/scenery.js';
import type { Thing } from '../../objects/types.js';
import { CLICK_PIXELS, type Gesture, type Pixel, pixelsBetween, type PointerInput } from '../gesture.js';
import { type Drag, type GizmoMode, type Handle, handleAt, handlesOf, slide } from './gizmo.js';
import { changeOf, keyOf, type ObjectEditor, thingOf } from './object-editor.js';
import type { Outline } from './picker.js';

const HOT = '#ffe14d';

/** A drag shows this many of a larger selection, evenly spread. The others follow when it ends. */
const MAX_PREVIEWED = 300;

function sampleOf(things: readonly Thing[]): readonly Thing[] {
  const stride = things.length / MAX_PREVIEWED;
  if (stride <= 1) return things;
  return Array.from({ length: MAX_PREVIEWED }, (_, index) => things[Math.floor(index * stride)]);
}

const middles = new WeakMap<readonly Thing[], Triple>();

/** At height 0. */
function middleOf(things: readonly Thing[]): Triple {
  const middle =
    middles.get(things) ??
    things.reduce<Triple>((sum, { x, z }) => plus(sum, [x, 0, z], 1 / things.length), [0, 0, 0]);
  middles.set(things, middle);
  return middle;
}

const isFarFrom = (a: Pixel, b: Pixel): boolean => pixelsBetween(a, b) > CLICK_PIXELS;

type State =
  | { readonly name: 'idle' }
  | {
      readonly name: 'dragging';
      readonly from: Pixel;
      readonly things: readonly Thing[];
      readonly drag: Drag;
      hasMoved?: boolean;
      /** What the drag so far changes. */
      fieldsOf?: (thing: Thing) => object;
    }
  | { readonly name: 'boxing'; readonly from: Pixel; to: Pixel; readonly kept: readonly Thing[] };

export interface SelectOptions {
  mode(): GizmoMode;
  nextMode(): void;
  /** The grid's step in metres, or 0. */
  step(input: PointerInput): number;
}

/** Selecting by click or by box, and dragging the selection or its gizmo. */
export class SelectGesture implements Gesture {
  private state: State = { name: 'idle' };
  /** The handle that is under the pointer, or held. */
  private hot?: string;

  constructor(
    private readonly objects: ObjectEditor,
    private readonly options: SelectOptions,
  ) {
    objects.outlines = () => this.outlines();
  }

  hover(input: PointerInput | undefined): void {
    const hot =
      input && handleAt(this.handles(this.objects.selection), input.screen, this.objects.picker)?.id;
    const hasChanged = hot !== this.hot;
    this.hot = hot;
    if (hasChanged) this.objects.changed.emit();
  }

  start(input: PointerInput): void {
    const { objects } = this;
    const { picker, selection } = objects;
    const from = input.screen;
    const handle = input.shift ? undefined : handleAt(this.handles(selection), from, picker);
    const hit = handle ? undefined : picker.pick(from);
    this.hot = handle?.id;
    if (handle) this.state = { name: 'dragging', from, things: selection, drag: handle.begin(input) };
    else if (!hit) this.state = { name: 'boxing', from, to: from, kept: input.shift ? selection : [] };
    else {
      const others = selection.filter((thing) => keyOf(thing) !== keyOf(hit.thing));
      const wasSelected = others.length < selection.length;
      if (input.shift) return objects.select(wasSelected ? others : [...others, hit.thing]);
      const things = wasSelected ? [hit.thing, ...others] : [hit.thing];
      objects.select(things);
      this.state = { name: 'dragging', from, things, drag: slide(picker, things, hit.point, input) };
    }
  }

  move(input: PointerInput): void {
    const { state, objects } = this;
    if (state.name === 'boxing') {
      state.to = input.screen;
      objects.changed.emit();
    } else if (state.name === 'dragging' && (state.hasMoved ||= isFarFrom(state.from, input.screen))) {
      const fieldsOf = (state.fieldsOf = state.drag(input, this.options.step(input)) ?? state.fieldsOf);
      if (fieldsOf)
        objects.setPending(sampleOf(state.things).map((thing) => changeOf(thing, fieldsOf(thing))));
    }
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { state, objects } = this;
    this.state = { name: 'idle' };
    if (state.name === 'dragging') {
      const { things, fieldsOf } = state;
      objects.commit(fieldsOf ? things.map((thing) => changeOf(thing, fieldsOf(thing))) : []);
    }
    if (state.name === 'boxing') objects.select([...state.kept, ...this.within(state.from, state.to)]);
  }

  cancel(): void {
    this.state = { name: 'idle' };
    this.objects.setPending([]);
  }

  key(key: string): boolean {
    if (this.state.name !== 'idle' || this.objects.selection.length === 0) return false;
    if (key === 'Escape') this.objects.select([]);
    else if (key === 'g') this.options.nextMode();
    else return false;
    return true;
  }

  dispose(): void {
    this.objects.outlines = () => [];
    this.objects.select([]);
  }

  private within(a: Pixel, b: Pixel): Thing[] {
    if (!isFarFrom(a, b)) return [];
    const { objects, markers } = sceneryOf(this.objects.doc.log);
    const found: Thing[] = [];
    for (const things of [markers.values(), objects.values()]) {
      for (const thing of things) {
        const position = this.objects.positionOf(thing);
        const pixel = position && this.objects.picker.project(position);
        const isInside =
          pixel && (pixel.x - a.x) * (pixel.x - b.x) <= 0 && (pixel.y - a.y) * (pixel.y - b.y) <= 0;
        if (isInside && !this.objects.isHidden(thing)) found.push(thing);
      }
    }
    return found;
  }

  private handles(things: readonly Thing[]): Handle[] {
    const positions = sampleOf(things)
      .map((thing) => this.objects.positionOf(thing))
      .filter((position) => position !== undefined);
    if (positions.length === 0) return [];
    const mean = positions.reduce<Triple>(
      (sum, position) => plus(sum, position, 1 / positions.length),
      [0, 0, 0],
    );
    const pivot = things.length > MAX_PREVIEWED ? plus(middleOf(things), [0, mean[1], 0]) : mean;
    return handlesOf(this.options.mode(), this.objects.picker, things, pivot);
  }

  /** What is previewed of the selection, as the drag so far leaves it. */
  private dragged(things: readonly Thing[]): Thing[] {
    const { doc, pending } = this.objects;
    const edits = pending.flatMap((content) => this.objects.preview(content, doc.author) ?? []);
    const scenery = arrange(edits, 1, sceneryOf(doc.log));
    return sampleOf(things).flatMap((thing) => thingOf(scenery, keyOf(thing)) ?? []);
  }

  private outlines(): Outline[] {
    const { state, objects } = this;
    if (state.name === 'boxing') {
      const { from, to } = state;
      const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from].map((pixel) =>
        objects.picker.rayAt(pixel),
      );
      return [
        {
          points: corners.map(({ origin, direction }) => plus(origin, direction, 1e5)),
          color: '#ffffff',
          width: 1.5,
        },
      ];
    }
    return this.handles(state.name === 'dragging' ? this.dragged(state.things) : objects.selection).flatMap(
      ({ id, outlines }) =>
        outlines.map((outline) => ({ ...outline, width: 3, color: id === this.hot ? HOT : outline.color })),
    );
  }
}
