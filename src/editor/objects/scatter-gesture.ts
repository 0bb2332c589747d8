import { InputError } from '../../base/input-error.js';
import { contentToJson, type EditContent } from '../../doc/log/content.js';
import type { Stroke } from '../../doc/world-doc.js';
import { plant, type Scatter } from '../../objects/scatter.js';
import type { EditJson, Surroundings } from '../../terrain/tool.js';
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

/** The limits that the first version of the edit cannot say. */
const NO_LATER_LIMITS = { layers: undefined, avoidRoads: false, avoidWater: false, avoidObjects: false };
const LIMITS = ['minHeight', 'maxSlope', 'layers', 'avoidRoads', 'avoidWater', 'avoidObjects'] as const;
/** A parameter of the brush that kept the ground bare. */
export type ScatterLimit = (typeof LIMITS)[number];

interface Drawing {
  readonly stroke: Stroke;
  readonly brush: ScatterBrush;
  /** As they were when the stroke began. */
  readonly around?: Surroundings;
  last?: { readonly x: number; readonly z: number };
  points: number[][];
  sinceMs: number;
  hasActed: boolean;
  readonly hindrances: Set<ScatterLimit>;
}

/** Plants or erases along a drag. A second dab on one place adds nothing, so time plays no part. */
export class ScatterGesture implements Gesture {
  private drawing?: Drawing;

  /**
   * `brushOf` gives the edit without its points. `plantedNothing` is told which limits were the reason for a stroke
   * that had no effect: none, if the brush covered no site on the land. `surroundings` is for a brush that has limits besides
   * slope and height.
   */
  constructor(
    private readonly editor: Editor,
    private readonly objects: ObjectEditor,
    private readonly brushOf: (erase: boolean) => ScatterBrush,
    private readonly plantedNothing: (limits: ScatterLimit[]) => void,
    private readonly surroundings?: () => Surroundings,
  ) {}

  hover(input: PointerInput | undefined): void {
    const { inner, outer } = this.drawing?.brush ?? this.brushOf(input?.shift ?? false);
    this.editor.setCursor(input?.ground && { x: input.ground.x, z: input.ground.z, inner, outer });
  }

  start(input: PointerInput): void {
    const stroke = this.editor.doc.beginStroke();
    const brush = this.brushOf(input.shift);
    this.drawing = {
      stroke,
      brush,
      around: this.surroundings?.(),
      points: [],
      sinceMs: input.timeMs,
      hasActed: false,
      hindrances: new Set(),
    };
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
    const { drawing } = this;
    this.drawing = undefined;
    if (!drawing) return;
    this.commit(drawing, 0);
    if (!drawing.hasActed && !drawing.brush.erase) this.plantedNothing([...drawing.hindrances]);
  }

  cancel(): void {
    this.objects.setPending([]);
    this.drawing?.stroke.cancel();
    this.drawing = undefined;
  }

  /**
   * With its limits and its lean settled against the ground as it is drawn. The outcome is all that counts, so the later
   * limits are then left out, and teammates who have not updated still see the forest.
   */
  private contentOf({ brush, points, around }: Pick<Drawing, 'brush' | 'points' | 'around'>) {
    const { doc, cell } = this.editor;
    const { kind, values } = doc.parse({ ...brush, points }) as EditContent<Scatter>;
    const probe = (x: number, z: number) => {
      const height = this.objects.picker.groundAt(x * cell, z * cell);
      if (height === undefined) throw new InputError('there is no land.');
      return height;
    };
    const settled = kind.completion?.(values)?.(probe, cell, around) ?? values;
    return doc.parse({
      ...contentToJson({ kind, values: settled }, cell),
      ...NO_LATER_LIMITS,
    }) as EditContent<Scatter>;
  }

  /** The limits that, each on its own, keep some site under the dabs bare. */
  private hindrancesTo({ brush, points, around }: Drawing): ScatterLimit[] {
    // A limit that any land meets still leaves out the sites that have none.
    const free = { ...brush, ...NO_LATER_LIMITS, minHeight: undefined, maxSlope: 90 };
    const countWith = (limit: object) =>
      plant(this.contentOf({ brush: { ...free, ...limit }, points, around }).values, '', 1).length;
    const sites = countWith({});
    return LIMITS.filter((name) => brush[name] !== undefined && countWith({ [name]: brush[name] }) < sites);
  }

  /** A piece that plants nothing is not written, or it would be an undo step that does nothing. */
  private commit(drawing: Drawing, timeMs: number): void {
    const content = drawing.points.length > 0 ? this.contentOf(drawing) : undefined;
    if (content && (content.values.erase || plant(content.values, '', 1).length > 0)) {
      drawing.stroke.commit(content);
      drawing.hasActed = true;
    } else if (content && !drawing.hasActed) {
      for (const limit of this.hindrancesTo(drawing)) drawing.hindrances.add(limit);
    }
    drawing.points = [];
    drawing.sinceMs = timeMs;
    this.objects.setPending([]);
  }
}
