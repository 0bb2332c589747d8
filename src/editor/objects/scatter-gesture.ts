import { InputError } from '../../base/input-error.js';
import { contentToJson } from '../../doc/log/content.js';
import type { Stroke } from '../../doc/world-doc.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Editor } from '../editor.js';
import type { Gesture, PointerInput } from '../gesture.js';
import { PIECE_MS } from '../stroke.js';
import type { ObjectEditor } from './object-editor.js';

/** The distance between dabs, as a part of the radius. */
const SPACING = 0.2;
/** Keeps a piece within a scatter's limits, however wide and dense the brush is. */
const MAX_PIECE_SITES = 50_000;
const MAX_PIECE_DABS = 64;

export interface ScatterBrush extends EditJson {
  readonly inner: number;
  readonly outer: number;
  readonly spacing: number;
}

interface Drawing {
  readonly stroke: Stroke;
  readonly brush: ScatterBrush;
  last?: { readonly x: number; readonly z: number };
  points: number[][];
  sinceMs: number;
}

/** Plants or erases along a drag. A second dab on one place adds nothing, so time plays no part. */
export class ScatterGesture implements Gesture {
  private drawing?: Drawing;

  /** `brushOf` gives the edit without its points. */
  constructor(
    private readonly editor: Editor,
    private readonly objects: ObjectEditor,
    private readonly brushOf: (erase: boolean) => ScatterBrush,
  ) {}

  hover(input: PointerInput | undefined): void {
    const { inner, outer } = this.drawing?.brush ?? this.brushOf(input?.shift ?? false);
    this.editor.setCursor(input?.ground && { x: input.ground.x, z: input.ground.z, inner, outer });
  }

  start(input: PointerInput): void {
    const stroke = this.editor.doc.beginStroke();
    this.drawing = { stroke, brush: this.brushOf(input.shift), points: [], sinceMs: input.timeMs };
    this.move(input);
  }

  move(input: PointerInput): void {
    const { drawing } = this;
    const { ground, pressure } = input;
    this.hover(input);
    if (!drawing) return;
    if (!ground) return void (drawing.last = undefined);
    const { outer, spacing } = drawing.brush;
    const most = Math.min(MAX_PIECE_DABS, MAX_PIECE_SITES / ((2 * outer) / spacing + 2) ** 2);
    const from = drawing.last ?? ground;
    const count = Math.hypot(ground.x - from.x, ground.z - from.z) / (SPACING * outer);
    for (let dab = drawing.last ? 1 : 0; dab <= count; dab++) {
      const share = dab / (count || 1);
      if (drawing.points.length + 1 > most) this.commit(drawing, input.timeMs);
      drawing.last = { x: from.x + (ground.x - from.x) * share, z: from.z + (ground.z - from.z) * share };
      drawing.points.push([drawing.last.x, drawing.last.z, pressure]);
    }
    if (drawing.last !== from && drawing.points.length > 0)
      this.objects.setPending([contentToJson(this.contentOf(drawing), this.editor.cell)]);
  }

  tick(timeMs: number): void {
    if (this.drawing && timeMs - this.drawing.sinceMs >= PIECE_MS) this.commit(this.drawing, timeMs);
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    if (this.drawing) this.commit(this.drawing, 0);
    this.drawing = undefined;
  }

  cancel(): void {
    this.objects.setPending([]);
    this.drawing?.stroke.cancel();
    this.drawing = undefined;
  }

  /** With its limits on slope and height settled against the ground as it is drawn. */
  private contentOf({ brush, points }: Drawing) {
    const { doc, cell } = this.editor;
    const { kind, values } = doc.parse({ ...brush, points });
    const probe = (x: number, z: number) => {
      const height = this.objects.picker.groundAt(x * cell, z * cell);
      if (height === undefined) throw new InputError('there is no land.');
      return height;
    };
    return { kind, values: kind.completion?.(values)?.(probe, cell) ?? values };
  }

  private commit(drawing: Drawing, timeMs: number): void {
    if (drawing.points.length > 0) drawing.stroke.commit(this.contentOf(drawing));
    drawing.points = [];
    drawing.sinceMs = timeMs;
    this.objects.setPending([]);
  }
}
